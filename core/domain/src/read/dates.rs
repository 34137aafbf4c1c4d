//! Dates as replies print them.

use chrono::{Datelike, NaiveDate};

use crate::Book;
use crate::time::{Instant, Period, When, add_days, add_months, weekday_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `01-11 15:00`
    Bare,
    /// `01-11 15:00 (holiday)`
    Listed,
    /// `01-11 Mon 15:00 (Coming of Age Day)`
    Full,
}

impl Book<'_> {
    /// The year is left out within six months of today.
    pub fn date(&self, date: NaiveDate) -> String {
        if add_months(self.today, -6) < date && date < add_months(self.today, 6) {
            format!("{:02}-{:02}", date.month(), date.day())
        } else {
            date.to_string()
        }
    }

    pub fn when(&self, when: When, style: Style) -> String {
        let mut text = self.date(when.date);
        if style == Style::Full {
            text += &self.weekday(when.date);
        }
        text.extend(when.clock_time().map(|time| format!(" {time}")));
        match (style, self.holiday(when.date)) {
            (Style::Listed, Some(_)) => text + self.lang.pick(" (holiday)", "（休日）"),
            (Style::Full, Some(name)) => tr!(self.lang, "{text} ({name})", "{text}（{name}）"),
            _ => text,
        }
    }

    /// An instant in the local zone.
    pub fn moment(&self, at: Instant) -> String {
        self.when(self.clock.local(at), Style::Bare)
    }

    /// `2026-12-25 Fri`.
    pub(crate) fn today_in_full(&self) -> String {
        format!("{}{}", self.today, self.weekday(self.today))
    }

    pub(crate) fn period(&self, period: Period) -> String {
        if period.first == period.last {
            self.when(period.first.into(), Style::Full)
        } else {
            format!("{}..{}", self.date(period.first), self.date(period.last))
        }
    }

    /// The holidays and own days off from today on, or nothing.
    pub(crate) fn days_off_ahead(&self, days: i64) -> Option<String> {
        const MOST: usize = 12;
        let ahead = Period {
            first: self.today,
            last: add_days(self.today, days),
        }
        .days();
        let named: Vec<String> = ahead
            .filter_map(|day| Some(format!("{} {}", self.date(day), self.holiday(day)?)))
            .collect();
        let list = named[..named.len().min(MOST)].join(", ")
            + &self.and_more(named.len().saturating_sub(MOST));
        (!named.is_empty())
            .then(|| tr!(self.lang, "Days off ahead: {list}", "この先の休み: {list}"))
    }

    fn weekday(&self, date: NaiveDate) -> String {
        tr!(
            self.lang,
            " {}",
            "({})",
            weekday_name(date.weekday(), self.lang)
        )
    }
}
