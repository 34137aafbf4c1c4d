//! Dragging, by mouse, pen or finger.

use std::time::Duration;

use handler_domain::Id;
use handler_domain::command::{TaskEdit, moves};
use handler_domain::query::shifting::{Part, Shift};
use handler_domain::time::add_days;
use handler_layout::gantt::Scale;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::drop_target::DropTarget;
use super::tasks::Tasks;
use super::viewport::Viewport;
use crate::platform::dom;

/// A press that moves less than this is a click.
const SLACK: i32 = 4;
const SCROLL_EDGE: f64 = 48.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// The task goes to the place where it is dropped.
    Task,
    Bar {
        part: Part,
        scale: Scale,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    fn of(event: &PointerEvent) -> Self {
        Self {
            x: event.client_x(),
            y: event.client_y(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Drag {
    pub task: Id,
    pub grip: Grip,
    pub at: Point,
    from: Point,
    is_under_way: bool,
}

impl Drag {
    /// For a bar: what has moved, and by how many days.
    pub fn shift(self) -> Option<Shift> {
        let Grip::Bar { part, scale } = self.grip else {
            return None;
        };
        let days = scale.days_in((self.at.x - self.from.x).into());
        Some(Shift { part, days })
    }

    fn place(self) -> Option<Element> {
        let under = document().element_from_point(self.at.x as f32, self.at.y as f32)?;
        under.closest("[data-drop]").ok()?
    }
}

#[derive(Clone, Copy)]
pub struct Dragging {
    drag: RwSignal<Option<Drag>>,
}

impl Dragging {
    pub fn start(tasks: Tasks, viewport: Viewport) -> Self {
        let drag = RwSignal::new(None);
        let dragging = Self { drag };
        window_event_listener(ev::pointermove, move |event| {
            dragging.follow(Point::of(&event), viewport);
        });
        window_event_listener(ev::pointercancel, move |_| {
            dragging.take();
        });
        window_event_listener(ev::pointerup, move |_| {
            if let Some(drag) = dragging.take() {
                release(tasks, drag);
                swallow_the_next_click();
            }
        });
        dragging
    }

    pub fn current(self) -> Option<Drag> {
        self.drag.get().filter(|drag| drag.is_under_way)
    }

    pub fn press(self, event: &PointerEvent, task: Id, grip: Grip) {
        if event.button() != 0 || self.drag.get_untracked().is_some() {
            return;
        }
        let at = Point::of(event);
        self.drag.set(Some(Drag {
            task,
            grip,
            at,
            from: at,
            is_under_way: false,
        }));
    }

    /// Ends the press, and gives the drag if it had become one.
    pub fn take(self) -> Option<Drag> {
        mark(None);
        self.drag.write().take().filter(|drag| drag.is_under_way)
    }

    fn follow(self, at: Point, viewport: Viewport) {
        let Some(mut drag) = self.drag.get_untracked() else {
            return;
        };
        drag.at = at;
        if (at.x - drag.from.x).abs() + (at.y - drag.from.y).abs() > SLACK {
            drag.is_under_way = true;
        }
        self.drag.set(Some(drag));
        if drag.is_under_way && drag.grip == Grip::Task {
            mark(drag.place());
            let y = f64::from(at.y);
            viewport.scroll_towards(y, y + SCROLL_EDGE, 0.5);
        }
    }
}

fn mark(place: Option<Element>) {
    if let Some(earlier) = dom::find("[data-over]") {
        earlier.remove_attribute("data-over").ok();
    }
    if let Some(place) = place {
        place.set_attribute("data-over", "").ok();
    }
}

fn release(tasks: Tasks, drag: Drag) {
    let id = drag.task;
    if let Some(shift) = drag.shift() {
        if shift.days != 0 {
            tasks.shift(&[id], shift);
        }
        return;
    }
    let Some(place) = drag.place() else { return };
    let attribute = place.get_attribute("data-drop").unwrap_or_default();
    match DropTarget::from_attribute(&attribute) {
        Some(DropTarget::Status(status)) => tasks.edit(&[id], &TaskEdit::of_status(status)),
        Some(DropTarget::Day(day)) => tasks.make(|book| moves::reschedule(book, id, day)),
        Some(DropTarget::Row(other)) => tasks.make(|book| moves::move_to(book, id, other)),
        Some(DropTarget::Days { first, day_width }) => {
            let x = f64::from(drag.at.x) - place.get_bounding_client_rect().left();
            let day = add_days(first, x as i64 / day_width);
            tasks.make(|book| moves::reschedule(book, id, day));
        }
        None => {}
    }
}

/// The release would also click the link that it is on.
fn swallow_the_next_click() {
    let click = window_event_listener(ev::click, |event| event.prevent_default());
    set_timeout(|| click.remove(), Duration::ZERO);
}
