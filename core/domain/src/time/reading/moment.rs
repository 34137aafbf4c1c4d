//! The date and time that a whole phrase comes to.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use super::fault::Fault;
use super::reader::{DateOrder, PhraseReader};
use super::time_of_day::{TimeOfDay, last_hour};
use crate::time::grammar::{Day, Half, Phrase, Which, Zone};
use crate::time::{Instant, MINUTE, When, add_days};

impl PhraseReader<'_> {
    /// `present` is the date being changed. It gives whichever of day and time is not said.
    pub(in crate::time) fn when(
        &self,
        phrase: &Phrase,
        present: Option<When>,
    ) -> Result<When, Fault> {
        let when = match (&phrase.day, self.time_of_day(phrase)?) {
            _ if phrase.has_end() && phrase.repeat.is_none() => return Err(Fault::IsARange),
            _ if phrase.repeat.is_some() => return Err(Fault::NotUnderstood),
            (Some(day), _) if day.counts_minutes() => self.minutes_on(day, present)?,
            (Some(day), Some(time)) => self.day_and_time(phrase, day, time, present)?,
            (Some(day), None) => When {
                date: self.checked_date(phrase, day, present)?,
                time: present
                    .and_then(|when| when.time)
                    .filter(|_| !phrase.is_all_day),
            },
            (None, Some(time)) => self.time_alone(phrase, time, present)?,
            (None, None) => self.own_day(present).unwrap_or(self.dates.today).into(),
        };
        when.is_in_range().then_some(when).ok_or(Fault::NoSuchDate)
    }

    pub(super) fn time_of_day(&self, phrase: &Phrase) -> Result<Option<TimeOfDay>, Fault> {
        // Programs write a date as its midnight in UTC.
        let is_a_date = phrase.day.is_some()
            && phrase.clock.is_some_and(|clock| {
                (clock.hour, clock.minute, clock.half) == (0, 0, Half::Stamp)
                    && clock.zone == Some(Zone::MinutesEast(0))
            });
        if is_a_date {
            return Ok(None);
        }
        let is_in_words = matches!(
            phrase.day,
            Some(Day::Near(_) | Day::Weekday(..) | Day::InWeek(..))
        );
        TimeOfDay::of(phrase, self.is_from_file && !is_in_words)
    }

    fn own_day(&self, present: Option<When>) -> Option<NaiveDate> {
        present.map(|when| when.date).or(self.day_at_hand)
    }

    /// The day, which must fall on the weekday that was given with it.
    pub(super) fn checked_date(
        &self,
        phrase: &Phrase,
        day: &Day,
        present: Option<When>,
    ) -> Result<NaiveDate, Fault> {
        let date = self.date(day, present.map(|when| when.date));
        let Some(said) = phrase.weekday else {
            return date;
        };
        if date == Err(Fault::UnclearOrder) {
            return self.order_by_weekday(phrase, day);
        }
        match date? {
            date if date.weekday() == said => Ok(date),
            date => Err(Fault::WrongWeekday { date, said }),
        }
    }

    /// The weekday of `Fri 1/8` shows which number is the month.
    fn order_by_weekday(&self, phrase: &Phrase, day: &Day) -> Result<NaiveDate, Fault> {
        let in_order = |order: DateOrder| {
            let mut reader = *self;
            reader.dates.order = Some(order);
            reader.checked_date(phrase, day, None).ok()
        };
        let month_first = in_order(DateOrder::MonthFirst);
        month_first
            .xor(in_order(DateOrder::DayFirst))
            .ok_or(Fault::UnclearOrder)
    }

    fn day_and_time(
        &self,
        phrase: &Phrase,
        day: &Day,
        time: TimeOfDay,
        present: Option<When>,
    ) -> Result<When, Fault> {
        let date = self.checked_date(phrase, day, present)?;
        let when = self.local(phrase, time.on(date))?;
        // `sat 9am`, said on a Saturday at ten.
        let is_next_weeks = matches!(day, Day::Weekday(Which::Unsaid, _))
            && !self.dates.looks_back
            && self.is_over(phrase, when);
        if is_next_weeks {
            return self.local(phrase, time.on(add_days(date, 7)));
        }
        Ok(when)
    }

    fn time_alone(
        &self,
        phrase: &Phrase,
        time: TimeOfDay,
        present: Option<When>,
    ) -> Result<When, Fault> {
        let today = self.dates.today;
        if let Some(day) = self.own_day(present) {
            return self.local(phrase, time.on(day));
        }
        let when = self.local(phrase, time.on(today))?;
        let days = match (self.dates.looks_back, self.now()) {
            (false, Some(now)) if when < now => 1,
            (true, Some(now)) if when > now => -1,
            _ => return Ok(when),
        };
        self.local(phrase, time.on(add_days(today, days)))
    }

    /// Whether it has passed. "This evening" hasn't at seven, although its usual time has.
    pub(in crate::time) fn is_over(&self, phrase: &Phrase, when: When) -> bool {
        let hour = self.now().and_then(|now| now.time).map(|time| time.hour());
        match (phrase.clock, phrase.part, hour) {
            (None, Some(part), Some(hour)) if when.date == self.dates.today => {
                hour >= last_hour(part)
            }
            _ => self.has_passed(when),
        }
    }

    /// `in 45 minutes` or `+2h`.
    fn minutes_on(&self, day: &Day, present: Option<When>) -> Result<When, Fault> {
        let clock = self.clock.ok_or(Fault::NotUnderstood)?;
        let (from, amount) = match (day, present) {
            (Day::FromNow(amount), _) => (clock.now, amount),
            (Day::Shift(amount) | Day::Later(amount), Some(when)) if when.time.is_some() => {
                (clock.instant(when), amount)
            }
            (Day::Later(amount), _) => (clock.now, amount),
            _ => return Err(Fault::NoTimeToShift),
        };
        Ok(clock.local(from + amount.count * MINUTE))
    }

    /// A time in the phrase's own zone, if it names one, as the local clock shows it.
    pub(super) fn local(&self, phrase: &Phrase, when: When) -> Result<When, Fault> {
        match phrase.clock.and_then(|clock| clock.zone) {
            None => Ok(when),
            Some(Zone::Unclear) => Err(Fault::UnclearZone),
            Some(Zone::MinutesEast(minutes)) => {
                let clock = self.clock.ok_or(Fault::NotUnderstood)?;
                let wall = NaiveDateTime::new(when.date, when.time.unwrap_or(NaiveTime::MIN));
                let at = wall.and_utc().timestamp_millis() - Instant::from(minutes) * MINUTE;
                // The clock knows no instant before 1970.
                let local = clock.local(at);
                let is_same_time = (local.date - when.date).num_days().abs() <= 2;
                is_same_time.then_some(local).ok_or(Fault::NoSuchDate)
            }
        }
    }
}
