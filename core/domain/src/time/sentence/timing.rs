//! The one date or repeat that the phrases of a line come to.

use std::ops::Range;

use super::cues::with_cue;
use super::search::{Candidate, range_in, search};
use crate::error::{Error, Result};
use crate::time::grammar::{Day, Half, Hours, Month, Phrase};
use crate::time::reading::Fault;
use crate::time::{End, Length, Period, PhraseReader, Repeat, Slot, When, add_months};

/// What a line says of time.
#[derive(Default)]
pub struct Timing {
    /// In the order in which they were typed.
    pub found: Vec<Found>,
    pub due: Option<When>,
    pub length: Length,
    pub repeat: Option<Repeat>,
    /// Why words that stand where a date does were left in the title.
    pub doubt: Option<Error>,
}

/// Some words that gave part of it.
pub struct Found {
    /// In bytes, with their particle.
    pub span: Range<usize>,
    pub has_day: bool,
    pub has_time: bool,
    pub has_repeat: bool,
    pub has_length: bool,
}

impl PhraseReader<'_> {
    /// `is_wanted` says whether some words may be taken from the title.
    pub(crate) fn timing_in(&self, line: &str, is_wanted: impl Fn(&Found) -> bool) -> Timing {
        let mut search = search(line);
        if search
            .candidates
            .iter()
            .any(|found| found.phrase.repeat.is_some())
        {
            search
                .candidates
                .iter_mut()
                .for_each(Candidate::turn_into_an_end);
        }
        let mut timing = Timing::default();
        let (deadlines, others): (Vec<Candidate>, Vec<Candidate>) =
            (search.candidates.into_iter()).partition(|candidate| candidate.is_deadline);
        let mut whole = Phrase::default();
        let mut leaves_a_day = search.mentions_a_day;
        for candidate in deadlines.iter().chain(&others) {
            let found = Found::of(candidate);
            if !is_wanted(&found) || self.looks_to_the_past(candidate) {
                leaves_a_day |= found.has_day && is_wanted(&found);
            } else if let Some(more) = whole
                .and(&candidate.phrase)
                .filter(|_| !found.has_day || whole.day.is_none())
            {
                whole = more;
                let place = timing
                    .found
                    .partition_point(|other| other.span.start < found.span.start);
                timing.found.insert(place, found);
            }
        }
        // The time of `Move the friday call to the office at 3pm` is not today's.
        let is_adrift = leaves_a_day && whole.day.is_none() && whole.repeat.is_none();
        if timing.found.is_empty()
            || is_adrift
            || search.mentions_a_repeat && whole.repeat.is_none()
        {
            return Timing::default();
        }
        if whole.part.is_none()
            && !matches!(whole.hours, Some(Hours::To(end, _)) if end.half != Half::Unsaid)
        {
            whole.clock = whole.clock.map(|clock| with_cue(clock, line));
        }
        let has_an_end = (deadlines.iter()).any(|end| {
            end.phrase.day.is_some() && end.phrase.repeat.is_none() && is_wanted(&Found::of(end))
        });
        let settled = if whole.repeat.is_some() && (has_an_end || search.names_a_bound) {
            Err(Fault::BoundedRepeat)
        } else {
            self.settle(&whole, &mut timing)
        };
        match settled {
            Ok(()) => timing,
            Err(fault) => {
                let words: Vec<&str> = (timing.found.iter())
                    .map(|found| &line[found.span.clone()])
                    .collect();
                Timing {
                    doubt: Some(fault.about(&words.join(" "))),
                    ..Timing::default()
                }
            }
        }
    }

    /// `先週の`, `yesterday`, or a noun's date that was nearer last time than it is next.
    fn looks_to_the_past(&self, candidate: &Candidate) -> bool {
        let Ok(Slot { begin: when, .. }) = self.slot(&candidate.phrase, None) else {
            return false;
        };
        let is_by_calendar = matches!(
            candidate.phrase.day,
            Some(Day::InMonth(Month::Named(..), _) | Day::Numbers(..))
        );
        let is_past = when.date < self.dates.today;
        if candidate.dates_a_noun {
            is_past || when.date > add_months(self.dates.today, 6)
        } else {
            is_past && !is_by_calendar && candidate.phrase.day.is_some()
        }
    }

    fn settle(&self, phrase: &Phrase, timing: &mut Timing) -> Result<(), Fault> {
        let today = self.dates.today;
        if phrase.repeat.is_some() {
            let recurrence = self.recurrence(phrase)?;
            let first = self.first_due(&recurrence, self.day_at_hand.unwrap_or(today));
            if recurrence.from.is_some_and(|from| from < today) {
                return Err(Fault::Past);
            }
            let repeat = self.repeat_from(&recurrence, first.date);
            if matches!(repeat.end, Some(End::Until(last)) if last < first.date) {
                return Err(Fault::EndsBeforeItBegins);
            }
            timing.repeat = Some(repeat);
            timing.length = recurrence.length;
            timing.due = Some(first);
            return Ok(());
        }
        let slot = self.slot(phrase, None)?;
        let mut due = slot.begin;
        if phrase.has_end() {
            let is_over = self.now().is_some_and(|now| slot.is_over(now));
            if is_over && self.day_at_hand.is_none() {
                return Err(Fault::Past);
            }
            timing.due = Some(due);
            timing.length = slot.length;
            return Ok(());
        }
        // A time alone goes on the day that the person has in view, whichever that is.
        let is_in_view = phrase.day.is_none() && self.day_at_hand.is_some();
        if self.is_over(phrase, due) && !is_in_view {
            return Err(Fault::Past);
        }
        // `tonight`, typed at nine.
        if self.has_passed(due) && !is_in_view {
            due.time = None;
        }
        timing.due = Some(due);
        Ok(())
    }

    /// The days of `Ski trip jan 11-13` or `Trip jan 4`, and where their words are. They may be past.
    pub(crate) fn days_in(&self, line: &str) -> Result<Option<(Period, Range<usize>)>> {
        let (days, span) = if let Some((range, span)) = range_in(line) {
            (self.days_of(&range), span)
        } else if let Some(found) = search(line)
            .candidates
            .into_iter()
            .find(|found| found.phrase.day.is_some())
        {
            (self.days_of(&found.phrase.into()), found.span)
        } else {
            return Ok(None);
        };
        let days = days.map_err(|fault| fault.about(&line[span.clone()]))?;
        Ok(Some((days, span)))
    }
}

impl Found {
    fn of(candidate: &Candidate) -> Self {
        Self {
            span: candidate.span.clone(),
            has_day: candidate.phrase.day.is_some(),
            has_time: candidate.phrase.has_time(),
            has_repeat: candidate.phrase.repeat.is_some()
                || candidate.phrase.reach.is_some() && candidate.phrase.day.is_none(),
            has_length: candidate.phrase.hours.is_some()
                || candidate.phrase.has_end() && candidate.phrase.day.is_some(),
        }
    }
}
