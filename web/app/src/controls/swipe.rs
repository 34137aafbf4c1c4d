//! A sideways swipe of a row. The browser takes any that begins upwards or downwards, and scrolls.

use handler_domain::command::moves::Direction;
use leptos::ev::PointerEvent;
use leptos::prelude::*;

/// The row begins to follow the finger after this many pixels.
const SLACK: i32 = 16;
/// Letting go this far out acts.
const FAR_ENOUGH: i32 = 88;

#[derive(Clone, Copy, Default)]
pub(super) struct Swipe {
    from: StoredValue<Option<(i32, i32)>>,
    /// To the right.
    pixels: RwSignal<i32>,
}

impl Swipe {
    pub fn press(self, event: &PointerEvent) {
        if event.pointer_type() == "touch" {
            self.from
                .set_value(Some((event.client_x(), event.client_y())));
        }
    }

    pub fn follow(self, event: &PointerEvent) {
        let Some((x, y)) = self.from.get_value() else {
            return;
        };
        let (right, down) = (event.client_x() - x, event.client_y() - y);
        if self.pixels() != 0 || right.abs() > SLACK.max(2 * down.abs()) {
            self.pixels.set(right);
        }
    }

    pub fn pixels(self) -> i32 {
        self.pixels.get()
    }

    /// Which way it would act if it were let go now.
    pub fn direction(self) -> Option<Direction> {
        match self.pixels() {
            right if right >= FAR_ENOUGH => Some(Direction::Forward),
            right if right <= -FAR_ENOUGH => Some(Direction::Back),
            _ => None,
        }
    }

    pub fn end(self) -> Option<Direction> {
        let direction = self.direction();
        self.from.set_value(None);
        if self.pixels() != 0 {
            self.pixels.set(0);
        }
        direction
    }
}
