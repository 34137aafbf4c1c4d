//! Where a series goes on once an occurrence is settled, and what it passes over on the way.

use chrono::NaiveDate;

use super::draft::Draft;
use crate::error::Result;
use crate::field::TaskField;
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::texts::dates::{self, Style};
use crate::time::{End, When, add_days};

const MOST_NAMED: usize = 5;
/// Only a wrong clock makes a task later than this.
const LONGEST_DELAY_DAYS: i64 = 36_500;

/// From one occurrence to the next that is still to do.
pub(super) struct Way {
    /// Those that were neither done nor skipped, and are past.
    passed_over: Vec<When>,
    /// `None` where the series ends.
    pub next: Option<NaiveDate>,
}

impl Way {
    pub fn on(
        book: &Book,
        task: &Task,
        present: &Occurrence,
        date: NaiveDate,
        on: Option<When>,
    ) -> Result<Self> {
        let (series, calendar) = (present.series, &book.settings.calendar);
        let now = on.unwrap_or(book.now);
        let own_due = task.dates_of(date).due;
        let mut way = Self {
            passed_over: Vec::new(),
            next: None,
        };
        let mut from = present.date;
        // Moving it back is how a person mends what a wrong clock did, so the series goes on from there.
        if let Some(due) = own_due.filter(|_| present.is_from_the_future(book.clock.now)) {
            from = from.min(due.date);
        }
        if series.repeat.rule.after_completion {
            from = now.date;
        } else if date != present.date {
            way.passed_over.extend(task.due);
        }
        let is_last =
            matches!(series.repeat.end, Some(End::Times(times)) if present.count + 1 >= times);
        let earliest = add_days(now.date, -LONGEST_DELAY_DAYS);
        for day in series
            .days(series.after(from, calendar), earliest, calendar)
            .filter(|_| !is_last)
        {
            let due = task
                .dates_of(day)
                .due
                .filter(|&due| Some(due) != own_due || series.repeat.rule.after_completion);
            match due {
                _ if day == date || task.is_settled(day) => {}
                Some(due) if day < date && date != present.date || due.is_past(now) => {
                    way.passed_over.push(due)
                }
                Some(_) => {
                    way.next = Some(day);
                    break;
                }
                // It was put off onto this one, and is not done twice.
                None => {}
            }
        }
        if way.next.is_none() && series.repeat.end.is_none() {
            let label = book.label(task)?;
            refuse!(
                NotAllowed in TaskField::Repeat,
                "the next date of {label} would be past the year 9999. Clear repeat, then complete it.",
                "{label} の次回が9999年より後になります。repeat を空にしてから完了してください。";
                "The next date of {label} would be past the year 9999. Stop it repeating, then complete it.",
                "{label}の次回が9999年より後になります。繰り返しをやめてから完了してください。"
            );
        }
        Ok(way)
    }

    pub fn tell(&self, draft: &mut Draft, task: &Task) -> Result<()> {
        let book = &draft.book;
        let label = book.label(task)?;
        let words = |when: &When| dates::when(book, *when, Style::Bare);
        let count = self.passed_over.len();
        let missed = match &self.passed_over[..] {
            [first, .., last] if count > MOST_NAMED => {
                tr!(
                    book.lang,
                    "{count} from {} to {}",
                    "{}〜{} の{count}回",
                    words(first),
                    words(last)
                )
            }
            few => few.iter().map(words).collect::<Vec<_>>().join(", "),
        };
        if count > 0 {
            draft.reply.note(tr!(
                book.lang,
                "{label} passed over, not done: {missed}",
                "{label} で実施しなかった回: {missed}"
            ));
        }
        if self.next.is_none() {
            draft.reply.note(tr!(
                book.lang,
                "{label} has no more occurrences: its repeat has ended.",
                "{label} の繰り返しは、これで終わりです。"
            ));
        }
        Ok(())
    }
}
