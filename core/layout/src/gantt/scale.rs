//! Which days are in the window, and how wide each is.

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::time::{Period, add_days};

/// Far-off dates stop this many days outside the window.
const MARGIN_DAYS: i64 = 20;
/// A day's number fits in it.
pub(super) const LEAST_LABEL_WIDTH: i64 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    #[default]
    Days,
    Weeks,
    Months,
}

impl Zoom {
    pub fn day_width(self) -> i64 {
        match self {
            Self::Days => 28,
            Self::Weeks => 12,
            Self::Months => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scale {
    pub zoom: Zoom,
    pub first: NaiveDate,
    pub days: i64,
}

impl Scale {
    /// A window of this width, with today a fifth of the way in.
    pub fn around(today: NaiveDate, zoom: Zoom, width: i64) -> Self {
        let days = (width / zoom.day_width() + 1).max(1);
        let first = add_days(today, -days / 5);
        Self { zoom, first, days }
    }

    /// A window on these days, to be stretched to this width: at the finest zoom whose labels then still have room.
    pub fn fitting(days: Period, width: i64) -> Self {
        let count = days.count_days();
        let zoom = match width / count.max(1) {
            LEAST_LABEL_WIDTH.. => Zoom::Days,
            day if 7 * day >= LEAST_LABEL_WIDTH => Zoom::Weeks,
            _ => Zoom::Months,
        };
        Self {
            zoom,
            first: days.first,
            days: count,
        }
    }

    pub fn width(self) -> i64 {
        self.days * self.day_width()
    }

    pub fn day_width(self) -> i64 {
        self.zoom.day_width()
    }

    pub fn period(self) -> Period {
        Period {
            first: self.first,
            last: add_days(self.first, self.days - 1),
        }
    }

    pub fn left_of(self, date: NaiveDate) -> i64 {
        let days = (date - self.first).num_days();
        days.clamp(-MARGIN_DAYS, self.days + MARGIN_DAYS) * self.day_width()
    }

    pub fn right_of(self, date: NaiveDate) -> i64 {
        self.left_of(date) + self.day_width()
    }

    /// The first day of the window that is half a screen away.
    pub fn paged(self, direction: Direction) -> NaiveDate {
        add_days(self.first, direction.sign() * (self.days / 2).max(1))
    }

    /// The whole days that a movement comes nearest to.
    pub fn days_in(self, pixels: f64) -> i64 {
        (pixels / self.day_width() as f64).round() as i64
    }
}
