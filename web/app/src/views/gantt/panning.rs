//! Moving the window of days: by a wheel, by a swipe, or by holding a drag at its edge.

use handler_layout::gantt::Scale;
use leptos::ev::{PointerEvent, WheelEvent};
use leptos::prelude::*;

use crate::platform::{dom, sleep, spawn};
use crate::state::{Grip, Parameter, Workspace};

/// Browsers limit how often an address may change, so it follows in a pause.
const PAUSE_MS: u32 = 250;
const EDGE: f64 = 24.0;
const EDGE_STEP: f64 = 8.0;
/// A finger that has moved less is not swiping yet.
const SLACK: i32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Panning {
    workspace: Workspace,
    scale: Memo<Scale>,
    /// How far the window is past the address's day. Movements of less than a day add up in it.
    pixels: RwSignal<f64>,
    /// Where a finger last was, and whether it has begun to swipe.
    finger: StoredValue<Option<(i32, bool)>>,
}

impl Panning {
    /// `scale` is the window with `pixels` taken into account.
    pub fn start(workspace: Workspace, scale: Memo<Scale>, pixels: RwSignal<f64>) -> Self {
        let finger = StoredValue::new(None);
        let panning = Self {
            workspace,
            scale,
            pixels,
            finger,
        };
        Effect::new(move || {
            if let Some(drag) = workspace.dragging.at_each_beat() {
                untrack(|| {
                    panning.follow_drag(drag.at.x.into(), matches!(drag.grip, Grip::Bar { .. }))
                });
            }
        });
        panning
    }

    fn pan(self, by: f64) {
        let pixels = self.pixels.get() + by;
        self.pixels.set(pixels);
        spawn(async move {
            sleep(PAUSE_MS).await;
            if self.pixels.try_get() == Some(pixels) {
                let (router, scale) = (self.workspace.router, self.scale.get());
                self.pixels
                    .set(pixels - (scale.days_in(pixels) * scale.day_width()) as f64);
                router.replace(&router.here().with(Parameter::At, &scale.first.to_string()));
            }
        });
    }

    pub fn follow_wheel(self, event: &WheelEvent) {
        if event.delta_x().abs() > event.delta_y().abs() {
            event.prevent_default();
            self.pan(event.delta_x());
        }
    }

    pub fn press(self, event: &PointerEvent) {
        let is_a_finger = event.pointer_type() == "touch";
        self.finger
            .set_value(is_a_finger.then_some((event.client_x(), false)));
    }

    pub fn follow_finger(self, event: &PointerEvent) {
        let Some((last, is_swiping)) = self.finger.get_value() else {
            return;
        };
        let x = event.client_x();
        if self.workspace.dragging.current().is_some() {
            self.finger.set_value(None);
        } else if is_swiping || (x - last).abs() > SLACK {
            self.finger.set_value(Some((x, true)));
            // The first move only tells a swipe from a drag, which the window's own listener has yet to hear of.
            if is_swiping {
                self.pan((last - x).into());
            }
        }
    }

    /// A name is picked up left of the days, so only a bar takes the window that way.
    fn follow_drag(self, x: f64, is_a_bar: bool) {
        let Some(days) = dom::find(".shades").map(|days| days.get_bounding_client_rect()) else {
            return;
        };
        let before = self.scale.get();
        if x > days.right() - EDGE {
            self.pan(EDGE_STEP);
        } else if is_a_bar && x < days.left() + EDGE {
            self.pan(-EDGE_STEP);
        }
        let slid = (self.scale.get().first - before.first).num_days() * before.day_width();
        if slid != 0 {
            self.workspace.dragging.slide(slid as i32, 0);
        }
    }
}
