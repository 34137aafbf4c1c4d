//! How much room there is. Whatever asks is run again after a scroll or a change of size.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Element;

use crate::platform::values::forever;
use crate::platform::{dom, imports};

/// These two are as the style sheets have them.
const PHONE_WIDTH: f64 = 720.0;
const NARROW_WIDTH: f64 = 1_100.0;

/// A length that the style sheets give twice.
#[derive(Clone, Copy)]
pub struct Pixels {
    pub desktop: i64,
    pub phone: i64,
}

impl Pixels {
    pub const fn everywhere(length: i64) -> Self {
        Self {
            desktop: length,
            phone: length,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Viewport {
    moved: Trigger,
}

impl Viewport {
    pub fn start() -> Self {
        let moved = Trigger::new();
        imports::on_scroll(forever(move || moved.notify()));
        Self { moved }
    }

    /// For a change of layout that the browser doesn't announce.
    pub fn measure_again(self) {
        self.moved.notify();
    }

    pub fn is_phone(self) -> bool {
        self.moved.track();
        number(window().inner_width()).is_some_and(|width| width <= PHONE_WIDTH)
    }

    /// Otherwise the detail stands in for the view.
    pub fn has_room_for_detail(self) -> bool {
        number(window().inner_width()).is_some_and(|width| width > NARROW_WIDTH)
    }

    pub fn length(self, pixels: Pixels) -> i64 {
        if self.is_phone() {
            pixels.phone
        } else {
            pixels.desktop
        }
    }

    pub fn height(self) -> f64 {
        self.moved.track();
        number(window().inner_height()).unwrap_or_default()
    }

    pub fn main_width(self) -> Option<i64> {
        self.moved.track();
        Some(dom::find("main")?.client_width().into())
    }

    /// How far an element's top is below that of the window.
    pub fn top_of(self, element: &Element) -> f64 {
        self.moved.track();
        element.get_bounding_client_rect().top()
    }

    /// Scrolls a list no further than it takes to bring a stretch of the window into sight.
    pub fn scroll_to(self, list: &Element, top: f64, bottom: f64) {
        let Ok(Some(scroller)) = list.closest("main, [data-scrolls]") else {
            return;
        };
        let area = scroller.get_bounding_client_rect();
        let down = (bottom - area.bottom()).max(0.0);
        let up = (area.top() - top).max(0.0);
        scroller.scroll_by_with_x_and_y(0.0, down - up);
        self.measure_again();
    }
}

fn number(value: Result<JsValue, JsValue>) -> Option<f64> {
    value.ok()?.as_f64()
}
