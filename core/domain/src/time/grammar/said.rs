//! What a phrase says, before a calendar and a clock make a date of it.

use chrono::{NaiveDate, Weekday};

use crate::time::{MonthDay, Repeat};

/// Any of a day, a time and a repeat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub day: Option<Day>,
    /// Given beside the day, as in `1/15(木)`. The two must agree.
    pub weekday: Option<Weekday>,
    pub clock: Option<ClockTime>,
    pub part: Option<Part>,
    pub is_all_day: bool,
    pub repeat: Option<Repeat>,
    pub hours: Option<Hours>,
    pub reach: Option<Reach>,
}

/// How far something goes on from its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hours {
    To(ClockTime, Option<Part>),
    For(u32),
}

/// How far something, or its repeat, goes on from its first day.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    To(Box<Phrase>),
    For(Amount),
    Times(u32),
    /// As in `every day next week`.
    During(Box<Stretch>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Day {
    /// So many days from today, by a word such as "tomorrow".
    Near(i64),
    FromNow(Amount),
    /// `a week from friday`.
    From(Box<Day>, Amount),
    /// `a week later`: than the date being changed, or else than now.
    Later(Amount),
    /// `+1w`, from the date being changed.
    Shift(Amount),
    Weekday(Which, Weekday),
    /// So many weeks from this one.
    InWeek(i64, Option<Weekday>),
    Weekend(i64),
    InMonth(Month, Option<MonthDay>),
    /// The next such month and day, as for 年度末.
    Yearly(u32, u32),
    QuarterEnd,
    /// `3/4`, where either number may be the month.
    Numbers(u32, u32, Year),
    /// `12-22`, as replies print a month and day within six months either way.
    Printed(u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Which {
    Unsaid,
    This,
    AfterToday,
    BeforeToday,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Month {
    Unsaid,
    FromNow(i64),
    Named(u32, Year),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Year {
    Unsaid,
    FromNow(i32),
    Full(i32),
    /// Two digits.
    Short(u32),
    /// Two digits after a space, which might be an hour.
    Loose(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub count: i64,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Minute,
    Day,
    BusinessDay,
    Week,
    Month,
    Year,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClockTime {
    pub hour: u32,
    /// Negative in `quarter to 4`.
    pub minute: i32,
    pub half: Half,
    pub zone: Option<Zone>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Half {
    /// `3:30` or `3時`.
    Unsaid,
    Am,
    Pm,
    /// `03:30`, on the 24-hour clock.
    Literal,
    /// `T03:30` or `3:30:00`, as a machine writes it.
    Stamp,
    /// `25時`, which runs on into the next day.
    Overnight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zone {
    MinutesEast(i32),
    /// `ET` or `IST`, whose offset depends on the season or the country.
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Morning,
    Midday,
    Afternoon,
    EndOfDay,
    Evening,
    Night,
    Midnight,
}

/// Some days in a row, or one.
#[derive(Clone, Debug, PartialEq)]
pub enum Stretch {
    Day(Phrase),
    Week(i64),
    Month(Month),
    Year(Year),
    /// `week`: today and seven days more.
    SevenDays,
    LastDays(u32),
    NextDays(u32),
    /// As the end of a range: so many days in all.
    Length(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub first: Stretch,
    pub last: Option<Stretch>,
}

impl Phrase {
    pub fn of_day(day: Day) -> Self {
        Self {
            day: Some(day),
            ..Self::default()
        }
    }

    pub fn has_time(&self) -> bool {
        self.clock.is_some() || self.part.is_some()
    }

    pub fn has_end(&self) -> bool {
        self.hours.is_some() || self.reach.is_some()
    }

    /// What two phrases say together, unless both say the same kind of thing.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let (day, weekday) = match (&self.day, &other.day) {
            (Some(one), Some(another)) => match (one.weekday(), another.weekday()) {
                (Some(weekday), None) => (Some(another), Some(weekday)),
                (None, Some(weekday)) => (Some(one), Some(weekday)),
                _ => return None,
            },
            (one, another) => (one.as_ref().or(another.as_ref()), None),
        };
        let both = Self {
            day: day.cloned(),
            weekday: either(either(self.weekday, other.weekday)?, weekday)?,
            clock: either(self.clock, other.clock)?,
            part: either(self.part, other.part)?,
            is_all_day: self.is_all_day || other.is_all_day,
            repeat: either(self.repeat, other.repeat)?,
            hours: either(self.hours, other.hours)?,
            reach: either(self.reach.clone(), other.reach.clone())?,
        };
        let is_timed_twice = both.has_time()
            && (both.is_all_day || both.day.as_ref().is_some_and(Day::counts_minutes));
        (!is_timed_twice).then_some(both)
    }
}

/// The one that is there, if any. It fails where both are.
fn either<T>(one: Option<T>, other: Option<T>) -> Option<Option<T>> {
    match (one, other) {
        (Some(_), Some(_)) => None,
        (one, other) => Some(one.or(other)),
    }
}

/// `next week` as a period is all of it.
impl From<Phrase> for Range {
    fn from(phrase: Phrase) -> Self {
        let first = match phrase.day {
            Some(Day::InWeek(weeks, None)) => Stretch::Week(weeks),
            Some(Day::InMonth(month, None)) => Stretch::Month(month),
            _ => Stretch::Day(phrase),
        };
        Self { first, last: None }
    }
}

impl Day {
    pub fn on(year: Year, month: u32, day: u32) -> Self {
        Self::InMonth(Month::Named(month, year), Some(MonthDay::Day(day)))
    }

    pub fn weekday(&self) -> Option<Weekday> {
        match *self {
            Self::Weekday(_, weekday) => Some(weekday),
            Self::InWeek(_, weekday) => weekday,
            _ => None,
        }
    }

    /// The date, where its year, month and day were all said.
    pub fn in_full(&self) -> Option<NaiveDate> {
        match *self {
            Self::InMonth(Month::Named(month, Year::Full(year)), Some(MonthDay::Day(day))) => {
                NaiveDate::from_ymd_opt(year, month, day)
            }
            _ => None,
        }
    }

    /// Whether it names a week or a month, in which any day would do.
    pub fn is_rough(&self) -> bool {
        matches!(
            self,
            Self::InWeek(_, None) | Self::InMonth(_, None) | Self::Weekend(_)
        )
    }

    pub fn counts_minutes(&self) -> bool {
        matches!(self, Self::FromNow(amount) | Self::Later(amount) | Self::Shift(amount) if amount.unit == Unit::Minute)
    }
}

impl Amount {
    pub const fn new(count: i64, unit: Unit) -> Self {
        Self { count, unit }
    }

    pub fn times(self, factor: i64) -> Self {
        Self::new(self.count * factor, self.unit)
    }
}
