//! Makes tasks of named values. What it can't hold goes into the description, never nowhere.

use std::collections::HashSet;

use chrono::NaiveTime;
use handler_domain::field::{FieldKind, Parcel, PortableSchedule, TaskField};
use handler_domain::text::{clip, normalize, tag_name};
use handler_domain::time::{DateOrder, DateReader, Instant, Length, Minutes, PhraseReader, When};
use handler_domain::{Lang, Portable, Remark, Result, Status, limits};

use super::cells::{self, StatusWords};
use super::links::Links;
use super::row::{Relation, Row, add_paragraph};
use crate::column::{Column, Holds};
use crate::options::{Context, Options};
use crate::preview::Reading;
use crate::syntax::exceptions;

const PROGRESS_STEP: usize = 5_000;

pub(super) struct Intake<'a> {
    pub options: &'a Options,
    pub context: &'a Context,
    pub data: Portable,
    pub columns: Vec<(String, Column)>,
    /// As the person said, or as the file's own dates show.
    pub date_order: Option<DateOrder>,
    schedules: Vec<PortableSchedule>,
    links: Links,
    progress: &'a mut dyn FnMut(usize),
}

/// One value, with what its file calls it.
#[derive(Clone, Copy)]
struct Cell<'a> {
    label: &'a str,
    text: &'a str,
}

impl<'a> Intake<'a> {
    pub fn new(
        options: &'a Options,
        context: &'a Context,
        progress: &'a mut dyn FnMut(usize),
    ) -> Self {
        Self {
            options,
            context,
            data: Portable::default(),
            columns: Vec::new(),
            date_order: options.date_order,
            schedules: Vec::new(),
            links: Links::default(),
            progress,
        }
    }

    pub fn lang(&self) -> Lang {
        self.context.lang
    }

    pub fn doubt(&mut self, line: u64, reason: String) {
        self.data.remarks.push(Remark {
            line,
            skipped: false,
            reason,
        });
    }

    pub fn skip(&mut self, line: u64, reason: String) {
        self.data.remarks.push(Remark {
            line,
            skipped: true,
            reason,
        });
    }

    /// Reads one value. `label` is what the file calls it.
    pub fn set(&mut self, row: &mut Row, column: Column, label: &str, text: &str) -> Result<()> {
        let text = text.trim();
        let is_free_text = matches!(column, Column::Title | Column::Description);
        if text.is_empty() || (!is_free_text && cells::is_placeholder(text)) {
            return Ok(());
        }
        let line = row.task.line;
        let taken = self.take(row, column, Cell { label, text });
        if !taken.map_err(|error| error.at_line(line))? {
            self.keep_in_doubt(row, label, text);
        }
        Ok(())
    }

    pub fn keep_in_doubt(&mut self, row: &mut Row, label: &str, text: &str) {
        row.keep(label, text);
        let shown = clip(text, 60);
        let reason = tr!(
            self.lang(),
            "{label} \"{shown}\" was not understood; it is in the description",
            "{label}「{shown}」を読めないため、説明に残しました"
        );
        self.doubt(row.task.line, reason);
    }

    /// Says whether the value was understood.
    fn take(&mut self, row: &mut Row, column: Column, cell: Cell) -> Result<bool> {
        let text = cell.text;
        match column.holds() {
            Holds::Field(field) => return self.take_field(row, field, cell),
            Holds::Created => {
                let Some(at) = self.instant(text)? else {
                    return Ok(false);
                };
                row.task.created = Some(at);
            }
            Holds::Completed => match cells::tick(text) {
                Some(true) => row.set_status(Status::Done),
                Some(false) => {}
                None => {
                    let Some(at) = self.instant(text)? else {
                        return Ok(false);
                    };
                    row.task.closed = Some(at);
                }
            },
            Holds::Id => row.task.uid = Some(text.to_owned()),
            Holds::Exceptions => {
                let Some(exceptions) = exceptions::parse(text) else {
                    return Ok(false);
                };
                row.schedule.exceptions = exceptions;
            }
            Holds::Subtasks => row.refer(Relation::Subtasks, text),
            Holds::Blocks => row.refer(Relation::Blocks, text),
            Holds::Other => row.keep(cell.label, &cells::names(text).join(", ")),
            Holds::Nothing => {}
        }
        Ok(true)
    }

    fn take_field(&mut self, row: &mut Row, field: TaskField, cell: Cell) -> Result<bool> {
        let text = cell.text;
        match field.kind() {
            FieldKind::Line(line) => (line.set)(&mut row.task, Some(text.to_owned())),
            FieldKind::Title => text.clone_into(&mut row.task.title),
            FieldKind::Description => add_paragraph(&mut row.task.description, text),
            FieldKind::Project => row.task.project = first_name(row, cell),
            FieldKind::Milestone => row.task.milestone = first_name(row, cell),
            FieldKind::Tags => {
                let tags = cells::list(text).into_iter().map(|tag| tag_name(&tag));
                row.task.tags.extend(tags.filter(|tag| !tag.is_empty()));
            }
            FieldKind::Parent => row.refer(Relation::Parent, text),
            FieldKind::After => row.refer(Relation::After, text),
            FieldKind::Priority => {
                let Some(priority) = cells::priority(text) else {
                    return Ok(false);
                };
                row.task.priority = priority;
            }
            FieldKind::Status => {
                let Some(words) = cells::status(text) else {
                    return Ok(false);
                };
                take_status(row, words, cell);
            }
            FieldKind::Repeat => return Ok(self.take_repeat(row, text)),
            FieldKind::Start | FieldKind::Due => return self.take_dates(row, field, text),
            FieldKind::Appointment | FieldKind::Plan | FieldKind::Estimate | FieldKind::Remind => {
                return self.take_schedule(&mut row.schedule, field, text);
            }
            FieldKind::Quote => return Ok(false),
        }
        Ok(true)
    }

    fn take_schedule(
        &self,
        schedule: &mut PortableSchedule,
        field: TaskField,
        text: &str,
    ) -> Result<bool> {
        Ok(match field {
            TaskField::Plan => {
                schedule.plan = self.date(text, self.dates())?;
                schedule.plan.is_some()
            }
            TaskField::Estimate => {
                schedule.estimate = Minutes::parse(text).ok();
                schedule.estimate.is_some()
            }
            TaskField::Remind => {
                schedule.remind = self.dates().read_reminder(text, true).ok();
                schedule.remind.is_some()
            }
            _ => Length::parse(text)
                .map(|length| schedule.length = length)
                .is_ok(),
        })
    }

    /// A time or a day in its words makes the due date, unless the row has one of its own.
    fn take_repeat(&self, row: &mut Row, text: &str) -> bool {
        // People type repeats, so `at 3` is in the afternoon.
        let reader = PhraseReader {
            is_from_file: false,
            ..self.dates()
        };
        let Ok(recurrence) = reader.read_repeat(text) else {
            return false;
        };
        let first = row.task.due.map_or(
            reader.first_due(&recurrence, reader.dates.today).date,
            |due| due.date,
        );
        row.task.repeat = Some(reader.repeat_from(&recurrence, first).stored_name());
        if recurrence.length != Length::Unsaid {
            row.schedule.length = Some(recurrence.length);
        }
        if let Some(due) = &mut row.task.due {
            due.time = due.time.or(recurrence.time);
        } else if recurrence.time.is_some() || recurrence.from.is_some() {
            row.task.due = Some(reader.first_due(&recurrence, reader.dates.today));
        }
        true
    }

    /// A date, or a range that gives both.
    fn take_dates(&mut self, row: &mut Row, field: TaskField, text: &str) -> Result<bool> {
        let (first, last) = cells::range(text);
        let Some(mut from) = self.date(first, self.dates())? else {
            return Ok(false);
        };
        // Spreadsheets and databases write midnight where there is no time.
        if from.time == Some(NaiveTime::MIN) && cells::has_seconds(first) {
            from.time = None;
        }
        if let Some(last) = last {
            let to = if cells::has_year(last) {
                self.date(last, self.dates())?
            } else {
                self.dates()
                    .read(last, Some(from.date.into()))
                    .ok()
                    .flatten()
            };
            if to.is_none() {
                return Ok(false);
            }
            row.task.start = Some(from);
            row.task.due = to;
        } else if field == TaskField::Start {
            row.task.start = Some(from);
        } else {
            // A repeat in an earlier column may have given the time.
            let repeats_at = row
                .task
                .repeat
                .as_ref()
                .and(row.task.due)
                .and_then(|due| due.time);
            from.time = from.time.or(repeats_at);
            row.task.due = Some(from);
        }
        if !cells::has_year(first) {
            let reason = tr!(
                self.lang(),
                "\"{first}\" has no year; it was taken as {}",
                "「{first}」には年がないため、{} としました",
                from.date
            );
            self.doubt(row.task.line, reason);
        }
        Ok(true)
    }

    /// Whether `27/01/05` begins with its year.
    pub fn is_year_first(&self) -> bool {
        self.lang() == Lang::Ja && self.options.date_order.is_none()
    }

    fn dates(&self) -> PhraseReader<'_> {
        let dates = DateReader {
            today: self.context.clock.today(),
            calendar: &self.context.calendar,
            order: self.date_order,
            looks_back: false,
        };
        PhraseReader {
            clock: Some(self.context.clock),
            is_year_first: self.is_year_first(),
            is_from_file: true,
            ..dates.into()
        }
    }

    fn date(&self, text: &str, reader: PhraseReader) -> Result<Option<When>> {
        // In this form even midnight is an instant: Taskwarrior writes every date so.
        if let Some(at) = cells::compact_stamp(text) {
            return Ok(Some(self.context.clock.local(at)));
        }
        let text = cells::without_zone(text);
        let when = When::from_iso(text)
            .or_else(|| reader.absolute(text))
            .or_else(|| cells::serial_date(text));
        if when.is_none() && reader.is_ambiguous(text) {
            refuse!(
                Ambiguous,
                "In \"{text}\" the day and the month can't be told apart. Say which comes first with --date-order dmy or --date-order mdy.",
                "「{text}」は月と日の順序が分かりません。--date-order mdy（月が先）か --date-order dmy（日が先）を指定してください。"
            );
        }
        Ok(when)
    }

    /// A past time. A bare date stands for its noon, which is the same day in most zones.
    fn instant(&self, text: &str) -> Result<Option<Instant>> {
        let mut past = self.dates();
        past.dates.looks_back = true;
        let instant = |when: When| {
            let time = when.time.or(NaiveTime::from_hms_opt(12, 0, 0));
            self.context.clock.instant(When { time, ..when })
        };
        let at = cells::stamp(text).or(self.date(text, past)?.map(instant));
        Ok(at.filter(|&at| at >= 0))
    }

    /// Takes a finished row, and gives its place among the tasks unless it was skipped.
    pub fn push(&mut self, mut row: Row) -> Result<Option<usize>> {
        let lang = self.lang();
        if row.task.title.is_empty() {
            self.skip(
                row.task.line,
                tr!(lang, "it has no title", "タイトルがありません"),
            );
            return Ok(None);
        }
        let place = self.data.tasks.len();
        let count = place + 1;
        limits::check_import_count(count)?;
        match row.task.closed {
            Some(_) if !row.has_status => row.task.status = Status::Done,
            Some(at) if row.task.status.is_open() => {
                row.task.closed = None;
                let day = self.context.clock.local(at).date;
                row.keep(&Column::Completed.label(lang), &day.to_string());
            }
            _ => {}
        }
        let mut seen = HashSet::new();
        row.task.tags.retain(|tag| seen.insert(normalize(tag)));
        if row.task.project.is_none() {
            row.task.project.clone_from(&self.options.project);
        }
        add_paragraph(&mut row.task.description, &row.kept.join("\n"));
        self.links.note(place, row.references);
        self.data.tasks.push(row.task);
        if row.schedule != PortableSchedule::default() {
            self.schedules.resize_with(place, PortableSchedule::default);
            self.schedules.push(row.schedule);
        }
        if count.is_multiple_of(PROGRESS_STEP) {
            (self.progress)(count);
        }
        Ok(Some(place))
    }

    pub fn finish(mut self) -> Result<Reading> {
        self.links.resolve(&mut self.data, self.context.lang)?;
        Ok(Reading {
            parcel: Parcel {
                data: self.data,
                schedules: self.schedules,
                default_reminder: None,
            },
            columns: self.columns,
        })
    }
}

/// Where a cell names several, all are kept in the description.
fn first_name(row: &mut Row, cell: Cell) -> Option<String> {
    let names = cells::names(cell.text);
    if names.len() > 1 {
        row.keep(cell.label, &names.join(", "));
    }
    names.into_iter().next()
}

fn take_status(row: &mut Row, words: StatusWords, cell: Cell) {
    match words {
        StatusWords::Exactly(status) => row.set_status(status),
        StatusWords::Roughly(status) => {
            row.set_status(status);
            row.keep(cell.label, cell.text);
        }
        StatusWords::Waiting => {
            row.set_status(Status::Todo);
            row.task
                .waiting_on
                .get_or_insert_with(|| cell.text.to_owned());
        }
    }
}
