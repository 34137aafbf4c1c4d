//! A repeat that is given as an iCalendar rule.
//!
//! A library lists the rule's dates. The Handler repeat that comes nearest is checked against that list,
//! and each difference becomes an exception. Where none comes near, each date is a task of its own.

mod likeness;
mod listing;
mod rule;

use std::collections::BTreeMap;

use handler_domain::Result;
use handler_domain::field::Exception;
use handler_domain::time::{DAY_MINUTES, Dates, End, Repeat, When, add_days};

use self::likeness::Match;
use self::listing::Listing;
pub(super) use self::rule::Rrule;
use super::intake::Intake;
use super::row::Row;
use super::zoned::{Zoned, shifted};

/// What a file says of single occurrences, by when each was due: its new dates, or none.
/// One that the rule doesn't give is added.
pub(super) type Edits = BTreeMap<When, Option<Dates>>;

/// The dates of a row, moved along with the one of them that was at `from`.
pub(super) fn moved(dates: Dates, from: When, to: When) -> Dates {
    let shift = |when: When| shifted(when, from, to);
    Dates {
        start: dates.start.map(shift),
        due: dates.due.map(shift),
        ..dates
    }
}

impl Intake<'_> {
    /// A rule that can't be followed is kept in the description.
    pub(super) fn take_rule(
        &mut self,
        row: &mut Row,
        text: &str,
        anchor: &Zoned,
    ) -> Result<Option<Rrule>> {
        let rule = Rrule::counting_from(text, anchor, &mut self.effort)?;
        if rule.is_none() {
            self.keep_in_doubt(row, "RRULE", text);
        }
        Ok(rule)
    }

    /// Takes a finished row whose `rule` counts from `anchor`, and gives the place of its first task.
    pub(super) fn push_repeating(
        &mut self,
        mut row: Row,
        rule: &Rrule,
        anchor: &Zoned,
        mut edits: Edits,
    ) -> Result<Option<usize>> {
        let due = *row
            .task
            .due
            .get_or_insert(anchor.local(&self.context.clock));
        let own = row.dates();
        let last_edit = edits.keys().next_back().copied();
        let mut listing = Listing::of(rule, anchor, due, last_edit, self)?;
        let nearest = self.nearest_repeat(&mut row, rule, &mut listing);

        let mut place = None;
        if let Some(Match { repeat, pairs }) = nearest {
            let course = pairs.iter().map(|pair| {
                // A deadline keeps to the person's clock, and an appointment to its own zone's.
                let taken = |at: When| if own.slot().is_some() { at } else { pair.usual };
                let edited = |at: When| {
                    edits
                        .remove(&at)
                        .unwrap_or(Some(moved(own, due, taken(at))))
                };
                Exception {
                    usual: moved(own, due, pair.usual),
                    moved: pair.actual.and_then(edited),
                }
            });
            let ends = pairs.first().zip(pairs.last());
            let end = ends.and_then(|(first, last)| listing.end(repeat, first.usual, last.usual));
            if let Some(series) = in_series(&row, repeat, end, course.collect()) {
                place = self.push(series)?;
            }
        } else {
            for occurrence in &listing.occurrences {
                edits
                    .entry(occurrence.due)
                    .or_insert(Some(moved(own, due, occurrence.due)));
            }
        }
        let first_apart = self.push_apart(&row, anchor, edits)?;
        let place = place.or(first_apart);
        if place.is_none() {
            let reason = tr!(
                self.lang(),
                "every occurrence of \"{}\" is left out or stands by itself",
                "「{}」の回は、すべて除かれているか個別に取り込まれています",
                row.task.title
            );
            self.skip(row.task.line, reason);
        }
        Ok(place)
    }

    /// Where it needs exceptions, the listing is narrowed to the dates that get them.
    fn nearest_repeat(
        &mut self,
        row: &mut Row,
        rule: &Rrule,
        listing: &mut Listing,
    ) -> Option<Match> {
        let nearest = likeness::nearest(rule, &listing.occurrences);
        if listing.occurrences.len() < 2 || nearest.as_ref().is_some_and(Match::is_exact) {
            return nearest;
        }
        if row.dates().slot().is_none() && nearest.as_ref().is_some_and(Match::has_no_other_days) {
            let reason = tr!(
                self.lang(),
                "\"{}\" repeats at one time on your clock, and not with its own zone's summer time",
                "「{}」は夏時間に合わせず、毎回同じ時刻に繰り返します",
                row.task.title
            );
            self.doubt(row.task.line, reason);
            return nearest;
        }
        let today = self.context.clock.today();
        // An appointment that is past is over, while a task is still due.
        let is_appointment = row.supplement.length.is_some();
        let was_cut = listing.narrow(is_appointment.then_some(today));
        let nearest = likeness::nearest(rule, &listing.occurrences);
        if nearest.is_none() {
            listing.keep_nearest(today);
        }
        self.tell_of_narrowing(row, rule, listing, was_cut, nearest.is_some());
        nearest
    }

    /// Takes a task for each occurrence that has dates, and gives the place of the first.
    pub(super) fn push_apart(
        &mut self,
        row: &Row,
        anchor: &Zoned,
        edits: Edits,
    ) -> Result<Option<usize>> {
        let mut first = None;
        for (at, dates) in edits {
            let Some(dates) = dates.filter(|dates| dates.due.is_some_and(|due| due.is_in_range()))
            else {
                continue;
            };
            // Counted in whole days from the first, it is the same in whichever zone it is read.
            let minutes = row.task.due.unwrap_or(at).minutes_until(at);
            let days = (minutes as f64 / f64::from(DAY_MINUTES)).round() as i64;
            let place = self.push(row.occurrence(dates, add_days(anchor.wall.date(), days)))?;
            first = first.or(place);
        }
        Ok(first)
    }

    fn tell_of_narrowing(
        &mut self,
        row: &mut Row,
        rule: &Rrule,
        listing: &Listing,
        was_cut: bool,
        is_a_series: bool,
    ) {
        let lang = self.lang();
        let (Some(first), Some(last)) = (listing.occurrences.first(), listing.occurrences.last())
        else {
            return;
        };
        let (title, first, last) = (&row.task.title, first.due.date, last.due.date);
        let reason = match (is_a_series, was_cut) {
            (true, false) => return,
            (true, true) => tr!(
                lang,
                "the dates of \"{title}\" need exceptions, for its rule or its time zone; those from {first} to {last} were taken",
                "「{title}」には日付や時刻が変わる回があるため（夏時間など）、{first} から {last} までの回だけを取り込みます"
            ),
            (false, _) => tr!(
                lang,
                "Handler has no repeat like that of \"{title}\"; its dates from {first} to {last} were taken one by one",
                "「{title}」に当たる繰り返しがないため、{first} から {last} までの回を1件ずつ取り込みます"
            ),
        };
        self.doubt(row.task.line, reason);
        row.keep("RRULE", &rule.text);
    }
}

/// The row as a series, which begins with the first occurrence that is not left out.
/// `course` has every occurrence that was listed, whether or not it is an exception.
fn in_series(row: &Row, repeat: Repeat, end: Option<End>, course: Vec<Exception>) -> Option<Row> {
    let anchor = course.first()?.usual.due?.date;
    let left_out = course.iter().take_while(|one| one.moved.is_none()).count();
    let first = course.get(left_out)?;
    let repeat = if left_out > 0 {
        repeat.pinned_to(anchor)
    } else {
        repeat
    };
    let mut series = row.clone();
    series.set_dates(first.moved?);
    series.task.repeat = Some(repeat.ending(end).stored_name());
    let rest = course.into_iter().skip(left_out);
    series.supplement.exceptions = rest.filter(|one| one.moved != Some(one.usual)).collect();
    Some(series)
}
