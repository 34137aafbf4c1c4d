//! Dragging, by mouse, pen or finger. A place that takes a task says so with `data-drop`.

use handler_domain::time::{When, add_days};
use handler_domain::{Id, Status};
use leptos::ev;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use crate::actions::{self, Part};
use crate::app::app;
use crate::platform;

/// A press that moves less than this is a click.
const SLACK: i32 = 4;
const SCROLL_EDGE: f64 = 48.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// The task goes to the place where it is dropped.
    Task,
    /// A bar in a chart whose days are this many pixels wide.
    Bar(Part, i32),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Drag {
    pub task: Id,
    pub grip: Grip,
    from: (i32, i32),
    at: (i32, i32),
    is_under_way: bool,
}

thread_local! {
    static DRAG: ArcRwSignal<Option<Drag>> = ArcRwSignal::new(None);
}

fn signal() -> ArcRwSignal<Option<Drag>> {
    DRAG.with(Clone::clone)
}

pub fn current() -> Option<Drag> {
    signal().get().filter(|drag| drag.is_under_way)
}

impl Drag {
    /// For a bar: what has moved, and by how many days.
    pub fn shift(self) -> Option<(Part, i64)> {
        let Grip::Bar(part, day_width) = self.grip else {
            return None;
        };
        Some((
            part,
            (f64::from(self.at.0 - self.from.0) / f64::from(day_width)).round() as i64,
        ))
    }

    fn place(self) -> Option<Element> {
        document()
            .element_from_point(self.at.0 as f32, self.at.1 as f32)?
            .closest("[data-drop]")
            .ok()?
    }

    fn drop(self) -> Option<()> {
        if let Some((part, days)) = self.shift() {
            return (days != 0).then(|| actions::shift(&[self.task], part, days));
        }
        let place = self.place()?;
        let words = place.get_attribute("data-drop")?;
        let day = |text: &str| When::from_iso(text).map(|when| when.date);
        match words.split(' ').collect::<Vec<_>>()[..] {
            ["status", status] => actions::set_status(&[self.task], Status::parse(status).ok()?),
            ["day", date] => actions::reschedule(self.task, day(date)?),
            ["row", other] => actions::move_to(self.task, Id::parse(other)?),
            ["days", first, width] => {
                let days = (f64::from(self.at.0) - place.get_bounding_client_rect().left())
                    / f64::from(width.parse::<u32>().ok()?);
                actions::reschedule(self.task, add_days(day(first)?, days as i64));
            }
            _ => {}
        }
        Some(())
    }
}

pub fn press(event: &PointerEvent, task: Id, grip: Grip) {
    if event.button() == 0 && signal().get_untracked().is_none() {
        let at = (event.client_x(), event.client_y());
        signal().set(Some(Drag {
            task,
            grip,
            from: at,
            at,
            is_under_way: false,
        }));
    }
}

/// Gives up the drag, and says whether there was one.
pub fn cancel() -> bool {
    mark(None);
    signal()
        .try_update(Option::take)
        .flatten()
        .is_some_and(|drag| drag.is_under_way)
}

fn mark(place: Option<Element>) {
    platform::find("[data-over]").and_then(|earlier| earlier.remove_attribute("data-over").ok());
    place.and_then(|place| place.set_attribute("data-over", "").ok());
}

fn follow(event: &PointerEvent) {
    let Some(drag) = signal().get_untracked() else {
        return;
    };
    let at = (event.client_x(), event.client_y());
    let drag = Drag {
        at,
        is_under_way: drag.is_under_way
            || (at.0 - drag.from.0).abs() + (at.1 - drag.from.1).abs() > SLACK,
        ..drag
    };
    signal().set(Some(drag));
    if drag.is_under_way && drag.grip == Grip::Task {
        mark(drag.place());
        if let Some(main) = platform::find("main") {
            let (area, y) = (main.get_bounding_client_rect(), f64::from(at.1));
            main.scroll_by_with_x_and_y(
                0.0,
                ((y - area.bottom() + SCROLL_EDGE).max(0.0) + (y - area.top()).min(0.0)) / 2.0,
            );
        }
    }
}

pub fn listen() {
    window_event_listener(ev::pointermove, |event| follow(&event));
    window_event_listener(ev::pointercancel, |_| _ = cancel());
    window_event_listener(ev::pointerup, |_| {
        let drag = signal().get_untracked();
        if cancel() {
            drag.and_then(Drag::drop);
            // The release would also click the link that it is on.
            let click = window_event_listener(ev::click, |event| event.prevent_default());
            set_timeout(|| click.remove(), std::time::Duration::ZERO);
        }
    });
}

/// The title that follows the pointer.
pub fn ghost() -> Option<AnyView> {
    let drag = current().filter(|drag| drag.grip == Grip::Task)?;
    let title = app().read(|book| book.task(drag.task))?.title.clone();
    Some(
        view! { <div class="ghost" style=format!("left:{}px;top:{}px", drag.at.0, drag.at.1)>{title}</div> }.into_any(),
    )
}
