//! Dragging, by mouse, pen or finger.

use handler_domain::command::placing::Held;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, Event, PointerEvent};

use super::drag::{Drag, Grip, Point};
use crate::platform::{dom, imports, sleep, spawn};

/// A press that moves less than this is a click.
const SLACK: i32 = 4;
const FINGER_SLACK: i32 = 10;
/// A finger that moves sooner than this scrolls.
const HOLD_MS: u32 = 400;
const BEAT_MS: u32 = 30;

#[derive(Clone, Copy, Default)]
pub struct Dragging {
    drag: RwSignal<Option<Drag>>,
    /// What a finger has rested on for long enough.
    lifted: RwSignal<Option<Held>>,
    beat: Trigger,
}

impl Dragging {
    pub(super) fn listen(self, release: impl Fn(Drag) + 'static) {
        window_event_listener(ev::pointermove, move |event| self.follow(&event));
        window_event_listener(ev::pointercancel, move |_| {
            self.take();
        });
        window_event_listener(ev::pointerup, move |_| {
            if let Some(drag) = self.take() {
                release(drag);
                imports::swallow_click();
            }
        });
        let keep = Closure::<dyn Fn(Event)>::new(move |event| self.keep_from_the_browser(&event));
        imports::on_touch_move(keep.into_js_value());
    }

    pub fn current(self) -> Option<Drag> {
        self.drag.get().filter(|drag| drag.is_under_way)
    }

    pub fn is_lifted(self, held: Held) -> bool {
        self.lifted.get() == Some(held)
    }

    /// Where the pointer is. Whatever asks is run again and again during a drag, even while that is held still.
    pub fn at_each_beat(self) -> Option<Drag> {
        self.beat.track();
        untrack(|| self.current())
    }

    pub fn press(self, event: &PointerEvent, held: impl Into<Held>, grip: Grip) {
        if event.button() != 0 || self.drag.get_untracked().is_some() {
            return;
        }
        let drag = Drag::begin(held.into(), grip, event);
        self.drag.set(Some(drag));
        if drag.must_rest {
            spawn(async move {
                sleep(HOLD_MS).await;
                if self
                    .drag
                    .get()
                    .is_some_and(|own| own.pressed_at == drag.pressed_at)
                {
                    self.lifted.set(Some(drag.held));
                }
            });
        }
    }

    /// Ends the press, and gives the drag if it had become one.
    pub fn take(self) -> Option<Drag> {
        self.drag.get_untracked()?;
        mark(None);
        self.lifted.set(None);
        self.drag.write().take().filter(|drag| drag.is_under_way)
    }

    /// What it was picked up from has slid so far left and up.
    pub fn slide(self, left: i32, up: i32) {
        if let Some(drag) = &mut *self.drag.write() {
            drag.from.x -= left;
            drag.from.y -= up;
        }
    }

    /// Once a finger has rested, the browser neither scrolls nor offers its menu.
    fn keep_from_the_browser(self, event: &Event) {
        let is_ours = |drag: Drag| drag.is_under_way || drag.must_rest && has_rested(drag, event);
        if event.cancelable() && self.drag.get_untracked().is_some_and(is_ours) {
            event.prevent_default();
        }
    }

    fn follow(self, event: &PointerEvent) {
        let Some(mut drag) = self.drag.get_untracked() else {
            return;
        };
        drag.at = Point::of(event);
        let slack = if drag.must_rest { FINGER_SLACK } else { SLACK };
        let distance = (drag.at.x - drag.from.x).abs() + (drag.at.y - drag.from.y).abs();
        if !drag.is_under_way && distance > slack {
            if drag.must_rest && !has_rested(drag, event) {
                self.take();
                return;
            }
            drag.is_under_way = true;
            spawn(self.scroll_at_edges(drag.pressed_at));
        }
        self.drag.set(Some(drag));
        if drag.is_under_way && drag.seeks_a_place() {
            mark(drag.place());
        }
    }

    async fn scroll_at_edges(self, pressed_at: f64) {
        loop {
            sleep(BEAT_MS).await;
            let Some(drag) = self.current().filter(|drag| drag.pressed_at == pressed_at) else {
                return;
            };
            let down = imports::scroll_at_edges(drag.at.x, drag.at.y);
            if down != 0.0 {
                self.slide(0, down as i32);
            }
            if drag.seeks_a_place() {
                mark(drag.place());
            }
            self.beat.notify();
        }
    }
}

/// By the events' own times, which a busy page doesn't stretch.
fn has_rested(drag: Drag, event: &Event) -> bool {
    event.time_stamp() - drag.pressed_at >= HOLD_MS.into()
}

fn mark(place: Option<Element>) {
    if let Some(earlier) = dom::find("[data-over]") {
        earlier.remove_attribute("data-over").ok();
    }
    if let Some(place) = place {
        place.set_attribute("data-over", "").ok();
    }
}
