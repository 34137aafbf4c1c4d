//! Makes tasks of named values. What it can't hold goes into the description, never nowhere.

use handler_domain::text::{clip, fold, tag_name};
use handler_domain::time::{DateOrder, DateReader, Instant, Rule, When};
use handler_domain::{Portable, PortableTask, Remark, Result, Status, limits};

use super::cells::{self, Standing};
use super::links::Links;
use crate::{Column, Context, Options, Reading};

const PROGRESS_STEP: usize = 5_000;

pub(super) struct Intake<'a> {
    pub options: &'a Options,
    pub context: &'a Context,
    pub data: Portable,
    pub columns: Vec<(String, Column)>,
    /// As the person said, or as the file's own dates show.
    pub date_order: Option<DateOrder>,
    links: Links,
    progress: &'a mut dyn FnMut(usize),
}

/// A task being read.
#[derive(Default)]
pub(super) struct Row {
    pub task: PortableTask,
    /// Whether the file said how it stands, as opposed to only giving a date of completion.
    pub has_status: bool,
    /// What the model has no place for, a line each.
    kept: Vec<String>,
    references: Vec<(Column, String)>,
}

impl Row {
    pub fn at(line: u64) -> Self {
        Self {
            task: PortableTask {
                line,
                ..PortableTask::default()
            },
            ..Self::default()
        }
    }

    pub fn keep(&mut self, label: &str, text: &str) {
        self.kept.push(if label.is_empty() {
            text.to_owned()
        } else {
            format!("{label}: {text}")
        });
    }

    pub fn set_status(&mut self, status: Status) {
        (self.task.status, self.has_status) = (status, true);
    }
}

pub(super) fn add_paragraph(description: &mut String, text: &str) {
    if !text.is_empty() {
        *description += if description.is_empty() { "" } else { "\n\n" };
        *description += text;
    }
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
            links: Links::default(),
            progress,
        }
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
        if text.is_empty()
            || (column != Column::Title
                && column != Column::Description
                && cells::is_placeholder(text))
        {
            return Ok(());
        }
        if self
            .understand(row, column, label, text)
            .map_err(|error| error.at_line(row.task.line))?
            .is_none()
        {
            self.keep_in_doubt(row, label, text);
        }
        Ok(())
    }

    pub fn keep_in_doubt(&mut self, row: &mut Row, label: &str, text: &str) {
        row.keep(label, text);
        let shown = clip(text, 60);
        let reason = tr!(
            self.context.lang,
            "{label} \"{shown}\" was not understood; it is in the description",
            "{label}「{shown}」を読めないため、説明に残しました"
        );
        self.doubt(row.task.line, reason);
    }

    fn understand(
        &mut self,
        row: &mut Row,
        column: Column,
        label: &str,
        text: &str,
    ) -> Result<Option<()>> {
        let task = &mut row.task;
        match column {
            Column::Title => text.clone_into(&mut task.title),
            Column::Description => add_paragraph(&mut task.description, text),
            Column::WaitingOn => task.waiting_on = Some(text.to_owned()),
            Column::DoneWhen => task.done_when = Some(text.to_owned()),
            Column::Id => task.uid = Some(text.to_owned()),
            Column::Tags => task.tags.extend(
                cells::list(text)
                    .iter()
                    .map(|tag| tag_name(tag))
                    .filter(|tag| !tag.is_empty()),
            ),
            Column::Project | Column::Milestone => {
                let names = cells::relations(text).unwrap_or_else(|| vec![text.to_owned()]);
                *(if column == Column::Project {
                    &mut task.project
                } else {
                    &mut task.milestone
                }) = names.first().cloned();
                if names.len() > 1 {
                    row.keep(label, &names.join(", "));
                }
            }
            Column::Parent | Column::After | Column::Subtasks | Column::Blocks => {
                row.references.push((column, text.to_owned()))
            }
            Column::Priority => {
                return Ok(cells::priority(text).map(|priority| task.priority = priority));
            }
            Column::Repeat => {
                return Ok(Rule::parse(text)
                    .ok()
                    .map(|_| task.repeat = Some(text.to_owned())));
            }
            Column::Status => {
                return Ok(cells::standing(text).map(|standing| stand(row, standing, label, text)));
            }
            Column::Start | Column::Due => return self.dates(row, column, text),
            Column::Created => return Ok(self.instant(text)?.map(|at| task.created = Some(at))),
            Column::Completed => match cells::tick(text) {
                Some(true) => row.set_status(Status::Done),
                Some(false) => {}
                None => return Ok(self.instant(text)?.map(|at| task.closed = Some(at))),
            },
            Column::Other => row.keep(
                label,
                &cells::relations(text).map_or_else(|| text.to_owned(), |names| names.join(", ")),
            ),
            Column::Ignore => {}
        }
        Ok(Some(()))
    }

    fn reader(&self, looks_back: bool) -> DateReader<'_> {
        DateReader {
            today: self.context.clock.today(),
            calendar: &self.context.calendar,
            order: self.date_order,
            looks_back,
        }
    }

    fn date(&self, text: &str, looks_back: bool) -> Result<Option<When>> {
        if let Some(at) = cells::stamp(text) {
            return Ok(Some(self.context.clock.local(at)));
        }
        let (reader, text) = (self.reader(looks_back), cells::without_zone(text));
        let when = When::from_iso(text)
            .or_else(|| reader.absolute(text))
            .or_else(|| cells::serial_date(text));
        if when.is_none() && reader.is_ambiguous(text) {
            refuse!(
                "In \"{text}\" the day and the month can't be told apart. Say which comes first with --date-order dmy or --date-order mdy.",
                "「{text}」は月と日の順序が分かりません。--date-order mdy（月が先）か --date-order dmy（日が先）を指定してください。"
            );
        }
        Ok(when)
    }

    /// A bare date stands for its noon, which is the same day in most zones.
    fn instant(&self, text: &str) -> Result<Option<Instant>> {
        let at = |when: When| {
            self.context.clock.instant(When {
                time: when.time.or(chrono::NaiveTime::from_hms_opt(12, 0, 0)),
                ..when
            })
        };
        Ok(cells::stamp(text)
            .or(self.date(text, true)?.map(at))
            .filter(|&at| at >= 0))
    }

    /// A date, or a range that gives both.
    fn dates(&mut self, row: &mut Row, column: Column, text: &str) -> Result<Option<()>> {
        let (first, last) = cells::range(text);
        let Some(mut from) = self.date(first, false)? else {
            return Ok(None);
        };
        // Spreadsheets and databases write midnight where there is no time.
        from.time = from
            .time
            .filter(|&time| time != chrono::NaiveTime::MIN || !cells::has_seconds(first));
        match last {
            Some(last) => {
                let same_day = || self.reader(false).read(last, Some(from)).ok().flatten();
                let Some(to) = (if cells::has_year(last) {
                    self.date(last, false)?
                } else {
                    same_day()
                }) else {
                    return Ok(None);
                };
                (row.task.start, row.task.due) = (Some(from), Some(to));
            }
            None if column == Column::Start => row.task.start = Some(from),
            None => row.task.due = Some(from),
        }
        if !cells::has_year(first) {
            let reason = tr!(
                self.context.lang,
                "\"{first}\" has no year; it was taken as {}",
                "「{first}」には年がないため、{} としました",
                from.date
            );
            self.doubt(row.task.line, reason);
        }
        Ok(Some(()))
    }

    /// Takes a finished row, and gives its place among the tasks unless it was skipped.
    pub fn push(&mut self, mut row: Row) -> Result<Option<usize>> {
        let (lang, place) = (self.context.lang, self.data.tasks.len());
        if row.task.title.is_empty() {
            self.skip(
                row.task.line,
                tr!(lang, "it has no title", "タイトルがありません"),
            );
            return Ok(None);
        }
        if place >= limits::IMPORT_TASKS {
            refuse!(
                "The file has more than 200,000 tasks. Split it.",
                "タスクが200,000件を超えています。ファイルを分けてください。"
            );
        }
        match row.task.closed {
            Some(_) if !row.has_status => row.task.status = Status::Done,
            Some(at) if row.task.status.is_open() => {
                row.task.closed = None;
                row.keep(
                    &Column::Completed.label(lang),
                    &self.context.clock.local(at).date.to_string(),
                );
            }
            _ => {}
        }
        let mut seen = std::collections::HashSet::new();
        row.task.tags.retain(|tag| seen.insert(fold(tag)));
        row.task.project = row.task.project.or_else(|| self.options.project.clone());
        add_paragraph(&mut row.task.description, &row.kept.join("\n"));
        self.links.note(place, row.references);
        self.data.tasks.push(row.task);
        if (place + 1).is_multiple_of(PROGRESS_STEP) {
            (self.progress)(place + 1);
        }
        Ok(Some(place))
    }

    pub fn finish(mut self) -> Result<Reading> {
        self.links.resolve(&mut self.data, self.context.lang)?;
        Ok(Reading {
            data: self.data,
            columns: self.columns,
        })
    }
}

fn stand(row: &mut Row, standing: Standing, label: &str, text: &str) {
    match standing {
        Standing::Is(status) => row.set_status(status),
        Standing::Roughly(status) => {
            row.set_status(status);
            row.keep(label, text);
        }
        Standing::Waiting => {
            row.set_status(Status::Todo);
            row.task.waiting_on.get_or_insert_with(|| text.to_owned());
        }
    }
}
