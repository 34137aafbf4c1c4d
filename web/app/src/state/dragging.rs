//! Dragging, by mouse, pen or finger.

use std::time::Duration;

use handler_domain::command::placing::Held;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{Element, Event, PointerEvent};

use super::drag::{Drag, Grip, Point};
use super::dropping::release;
use super::tasks::Tasks;
use super::viewport::Viewport;
use crate::platform::dom;

/// A press that moves less than this is a click.
const SLACK: i32 = 4;
/// A finger that moves sooner than this scrolls.
const HOLD_MS: f64 = 300.0;
const SCROLL_EDGE: f64 = 48.0;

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

    pub fn press(self, event: &PointerEvent, held: impl Into<Held>, grip: Grip) {
        if event.button() != 0 || self.drag.get_untracked().is_some() {
            return;
        }
        self.drag.set(Some(Drag::begin(held.into(), grip, event)));
    }

    /// For what has no grip: once a finger has rested on it, the browser neither scrolls nor offers its menu.
    pub fn keep_if_held(self, event: &Event) {
        let is_held = |drag: Drag| event.time_stamp() - drag.pressed_at > HOLD_MS;
        if event.cancelable() && self.drag.get_untracked().is_some_and(is_held) {
            event.prevent_default();
        }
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
        if drag.is_under_way && drag.seeks_a_place() {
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

/// The release would also click the link that it is on.
fn swallow_the_next_click() {
    let click = window_event_listener(ev::click, |event| event.prevent_default());
    set_timeout(|| click.remove(), Duration::ZERO);
}
