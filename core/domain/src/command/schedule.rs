//! Start dates, due dates and repeats.

use std::collections::HashSet;

use super::draft::{Draft, Values};
use crate::log::Field;
use crate::read::Style;
use crate::text::fold;
use crate::time::{Rule, Series, When};
use crate::{Id, Result, Task, TaskInput};

/// Marks an occurrence that has no start although its series has one.
const NO_START: &str = "none";

impl Draft<'_> {
    pub(super) fn schedule(&mut self, id: Id, input: &TaskInput) -> Result<()> {
        let task = self.task(id)?;
        let start = self.new_date(&task, "start", input.start.as_deref(), task.start)?;
        let due = self.new_date(&task, "due", input.due.as_deref(), task.due)?;
        let rule = match input.repeat.as_deref() {
            Some(text) if clears(text) => None,
            Some(text) => Some(Rule::parse(text).map_err(|error| error.about("repeat"))?),
            None => task.repeat(),
        };
        let stored = |when: Option<When>| when.map(|when| when.to_string());
        let mut values = Values::new();
        match (rule, &task.occurrence) {
            (None, None) => {
                values.extend(start.map(|start| (Field::Start, stored(start))));
                values.extend(due.map(|due| (Field::Due, stored(due))));
            }
            (None, Some(_)) => {
                values.push((Field::Repeat, None));
                values.push((Field::Start, stored(start.unwrap_or(task.start))));
                values.push((Field::Due, stored(due.unwrap_or(task.due))));
            }
            (Some(rule), Some(occurrence)) if rule == occurrence.series.rule => {
                let (series, date) = (occurrence.series, occurrence.date);
                if due == Some(None) {
                    refuse!(
                        "due: a repeating task needs a date. Clear repeat too.",
                        "due: 繰り返すタスクには期限が必要です。repeat も空にしてください。"
                    );
                }
                let moved_start = |start: Option<When>| {
                    stored(start)
                        .or(Some(NO_START.into()))
                        .filter(|_| start != series.start_of(date))
                };
                values.extend(
                    input
                        .repeat
                        .as_ref()
                        .map(|_| (Field::Repeat, Some(series.to_string()))),
                );
                // This also settles a plain date that came from a device that didn't know of the repeat.
                let plain = [
                    (Field::Start, start.map(|_| series.start)),
                    (Field::Due, due.map(|_| Some(series.due))),
                ];
                for (field, own) in plain
                    .into_iter()
                    .filter(|(field, _)| !task.record.tips(field).is_empty())
                {
                    values.extend(own.map(|own| (field, stored(own))));
                }
                values.extend(start.map(|start| (Field::StartOf(date), moved_start(start))));
                values.extend(due.map(|due| {
                    (
                        Field::DueOf(date),
                        stored(due.filter(|&due| due != series.due.on(date))),
                    )
                }));
            }
            (Some(rule), _) => {
                let series =
                    self.new_series(rule, start.unwrap_or(task.start), due.unwrap_or(task.due));
                if task.record.get(&Field::Done(series.due.date)).is_some() {
                    refuse!(
                        "repeat: it would start on {}, and that day's is already done. Give another due date.",
                        "repeat: 初回が {} になりますが、その日の分は完了済みです。別の期限を指定してください。",
                        series.due.date
                    );
                }
                values.extend([
                    (Field::Start, stored(series.start)),
                    (Field::Due, stored(Some(series.due))),
                ]);
                let moved = task
                    .record
                    .winners()
                    .filter(|tip| matches!(tip.field, Field::StartOf(d) | Field::DueOf(d) if d >= series.due.date));
                values.extend(moved.map(|tip| (tip.field.clone(), None)));
                values.push((Field::Repeat, Some(series.to_string())));
            }
        }
        self.set_on(&task, values)
    }

    pub(super) fn new_series(&self, rule: Rule, start: Option<When>, due: Option<When>) -> Series {
        let from = start.map_or(self.book.today, |start| start.date.max(self.book.today));
        let first = || {
            rule.first_on_or_after(from, &self.book.settings.calendar)
                .into()
        };
        Series {
            rule,
            start,
            due: due.unwrap_or_else(first),
        }
    }

    /// `None` leaves the date alone.
    fn new_date(
        &mut self,
        task: &Task,
        argument: &str,
        text: Option<&str>,
        present: Option<When>,
    ) -> Result<Option<Option<When>>> {
        let Some(text) = text else { return Ok(None) };
        if clears(text) {
            return Ok(Some(None));
        }
        let date = self
            .book
            .dates()
            .read(text, present)
            .map_err(|error| error.about(argument))?;
        if date.is_none() {
            let label = self.book.label(task)?;
            self.reply.note(tr!(
                self.book.lang,
                "{label} has no {argument} date to shift: skipped.",
                "{label} には {argument} の日付がないため、ずらしていません。"
            ));
        }
        Ok(date.map(Some))
    }

    /// Points out dates that can't all be kept. The person may mean it, so nothing is refused.
    pub(super) fn warn_of_clashes(&mut self, moved: &[Id]) -> Result<()> {
        let book = &self.book;
        let lang = book.lang;
        let mut warnings = Vec::new();
        let mut pairs = HashSet::new();
        for &id in moved {
            let task = self.task(id)?;
            let label = book.label(&task)?;
            if !task.is_open() {
                continue;
            }
            if task
                .start
                .zip(task.due)
                .is_some_and(|(start, due)| start.date > due.date)
            {
                warnings.push(tr!(
                    lang,
                    "warning: {label} starts after it is due",
                    "注意: {label} の開始日が期限より後です"
                ));
            }
            if let Some(milestone) = book.live(task.milestone)?
                && let Some((due, limit)) = task
                    .due
                    .zip(milestone.due)
                    .filter(|(due, limit)| due.date > limit.date)
            {
                let (name, due, limit) = (
                    book.name(&milestone)?,
                    book.when(due, Style::Bare),
                    book.when(limit, Style::Bare),
                );
                warnings.push(tr!(
                    lang,
                    "warning: {label} (due {due}) is past its milestone {name} ({limit})",
                    "注意: {label}（期限 {due}）がマイルストーン {name}（{limit}）より後です"
                ));
            }
            let earlier = book
                .blockers(&task)?
                .into_iter()
                .map(|blocker| (blocker, task.clone()));
            for (first, second) in earlier.chain(
                book.dependents(&task)?
                    .into_iter()
                    .map(|next| (task.clone(), next)),
            ) {
                if let Some((due, next)) = first
                    .due
                    .zip(second.start.or(second.due))
                    .filter(|(due, next)| due.date > next.date)
                    && pairs.insert((first.id, second.id))
                {
                    let (first, second) = (book.label(&first)?, book.name(&second)?);
                    let (due, next) = (book.when(due, Style::Bare), book.when(next, Style::Bare));
                    warnings.push(tr!(
                        lang,
                        "warning: {first} (due {due}) is past {second} ({next}), which depends on it",
                        "注意: {first}（期限 {due}）が、後続の {second}（{next}）より後です"
                    ));
                }
            }
        }
        warnings
            .into_iter()
            .for_each(|warning| self.reply.note(warning));
        Ok(())
    }
}

fn clears(text: &str) -> bool {
    matches!(fold(text).as_str(), "" | "none" | "never" | "なし")
}
