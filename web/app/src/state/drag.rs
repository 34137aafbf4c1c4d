//! A drag under way: what is held, how, and where it would land.

use chrono::NaiveDate;
use handler_domain::command::placing::Held;
use handler_domain::query::shifting::{Part, Shift};
use handler_domain::time::{DAY_MINUTES, Minutes, When};
use handler_layout::gantt::Scale;
use handler_layout::timetable::{STEP, minutes_in};
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use super::drop_target::DropTarget;
use crate::platform::dom::comes_from;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// The task goes to the place where it is dropped.
    Task,
    /// A block of a timetable, which begins at this minute of its day.
    Block {
        begin: i64,
    },
    /// The end of such a block, which is so many minutes long.
    End {
        length: i64,
    },
    Bar {
        part: Part,
        scale: Scale,
    },
    /// The task that it is dropped on comes after this one.
    Link,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub(super) fn of(event: &PointerEvent) -> Self {
        Self {
            x: event.client_x(),
            y: event.client_y(),
        }
    }

    /// A span lies over other days than its own, so this looks through what is on top.
    fn place(self) -> Option<Element> {
        let under = document().elements_from_point(self.x as f32, self.y as f32);
        let mut elements = under
            .iter()
            .filter_map(|element| element.dyn_into::<Element>().ok());
        elements.find(|element| element.has_attribute("data-drop"))
    }

    /// On the hours of a timetable: the day, and how far down it this is.
    fn on_hours(self) -> Option<(NaiveDate, u32, f64)> {
        let place = self.place()?;
        let DropTarget::Hours { day, first } = DropTarget::of(&place)? else {
            return None;
        };
        Some((
            day,
            first,
            f64::from(self.y) - place.get_bounding_client_rect().top(),
        ))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Drag {
    pub held: Held,
    pub grip: Grip,
    pub at: Point,
    pub(super) from: Point,
    /// What it was picked up from.
    pub(super) origin: Option<DropTarget>,
    /// How far down a timetable that was. The page may scroll meanwhile.
    depth: f64,
    pub(super) pressed_at: f64,
    /// A finger drags only by a grip, or once it has rested.
    pub(super) must_rest: bool,
    pub(super) is_under_way: bool,
}

impl Drag {
    pub(super) fn begin(held: Held, grip: Grip, press: &PointerEvent) -> Self {
        let at = Point::of(press);
        Self {
            held,
            grip,
            at,
            from: at,
            origin: at.place().as_ref().and_then(DropTarget::of),
            depth: at.on_hours().map_or(0.0, |(_, _, depth)| depth),
            pressed_at: press.time_stamp(),
            must_rest: press.pointer_type() != "mouse" && !comes_from(press, ".grip"),
            is_under_way: false,
        }
    }

    pub fn seeks_a_place(self) -> bool {
        matches!(self.grip, Grip::Task | Grip::Block { .. } | Grip::Link)
    }

    pub(super) fn place(self) -> Option<Element> {
        self.at.place()
    }

    /// For a bar: what has moved, and by how many days.
    pub fn shift(self) -> Option<Shift> {
        let Grip::Bar { part, scale } = self.grip else {
            return None;
        };
        let days = scale.days_in((self.at.x - self.from.x).into());
        Some(Shift { part, days })
    }

    /// For the end of a block: how long that has become.
    pub fn length(self) -> Option<Minutes> {
        let Grip::End { length } = self.grip else {
            return None;
        };
        let minutes = length + minutes_in((self.at.y - self.from.y).into());
        Some(Minutes(u32::try_from(minutes).unwrap_or(0).max(STEP)))
    }

    /// Over the hours of a timetable: when it would begin.
    pub fn time(self) -> Option<When> {
        let (day, first, depth) = self.at.on_hours()?;
        let minute = match self.grip {
            Grip::Block { begin } => begin + minutes_in(depth - self.depth),
            _ => (60 * i64::from(first) + minutes_in(depth)).min((DAY_MINUTES - STEP).into()),
        };
        Some(When::at_minute(day, minute))
    }
}
