//! Makes tasks of named values. What it can't hold goes into the description, never nowhere.

use std::collections::HashSet;

use chrono::NaiveDate;
use handler_domain::field::{FieldKind, Parcel, Supplement, TaskField};
use handler_domain::text::{clip, normalize, tag_name};
use handler_domain::time::DateOrder;
use handler_domain::{Lang, Portable, Remark, Result, Status, limits};

use super::effort::Effort;
use super::file::check_size;
use super::links::Links;
use super::row::{Relation, Row, add_paragraph};
use super::{cells, statuses};
use crate::column::{Column, Holds};
use crate::options::{Choices, Context, Options};
use crate::preview::{Outline, Reading};
use crate::syntax::exceptions;

const PROGRESS_STEP: usize = 5_000;

pub(super) struct Intake<'a> {
    pub options: &'a Options,
    pub sheet: Option<&'a str>,
    pub context: &'a Context,
    pub data: Portable,
    pub outline: Outline,
    /// As the person said, or as the file's own dates show.
    pub date_order: Option<DateOrder>,
    /// Whether the file is of a kind in which `2/3` can only be in February.
    pub has_months_first: bool,
    /// The middle of the year or the month that the file says it is about.
    pub period: Option<NaiveDate>,
    pub effort: Effort,
    /// That of the tasks' texts. A file can have one long text copied into any number of them.
    size: u64,
    supplements: Vec<Supplement>,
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
        choices: &'a Choices,
        context: &'a Context,
        progress: &'a mut dyn FnMut(usize),
    ) -> Self {
        Self {
            options: &choices.options,
            sheet: choices.sheet.as_deref(),
            context,
            data: Portable::default(),
            outline: Outline::default(),
            date_order: choices.options.date_order,
            has_months_first: false,
            period: None,
            effort: Effort::default(),
            size: 0,
            supplements: Vec::new(),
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
            "{label}「{shown}」を読めないため、説明に残します"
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
                row.supplement.exceptions = exceptions;
            }
            Holds::StartTime => return self.take_time(row, TaskField::Start, text),
            Holds::DueTime => return self.take_time(row, TaskField::Due, text),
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
            FieldKind::Line(line) => {
                (line.set)(&mut row.task, &mut row.supplement, Some(text.to_owned()))
            }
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
                let Some(words) = statuses::in_cell(text) else {
                    return Ok(false);
                };
                row.take_status(words, cell.label, text);
            }
            FieldKind::Repeat => return Ok(self.take_repeat(row, text)),
            FieldKind::Start | FieldKind::Due | FieldKind::Plan => {
                return self.take_dates(row, field, text);
            }
            FieldKind::Appointment | FieldKind::Estimate | FieldKind::Remind => {
                return Ok(self.take_schedule(&mut row.supplement, field, text));
            }
            FieldKind::Quote => return Ok(false),
        }
        Ok(true)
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
        self.settle_years(&mut row);
        self.settle_times(&mut row);
        self.settle_repeat(&mut row);
        let mut seen = HashSet::new();
        row.task.tags.retain(|tag| seen.insert(normalize(tag)));
        if row.task.project.is_none() {
            row.task.project.clone_from(&self.options.project);
        }
        add_paragraph(&mut row.task.description, &row.kept.join("\n"));
        self.size += row.size();
        check_size(self.size)?;
        self.links.note(place, row.references);
        self.data.tasks.push(row.task);
        if row.supplement != Supplement::default() {
            self.supplements.resize_with(place, Supplement::default);
            self.supplements.push(row.supplement);
        }
        if count.is_multiple_of(PROGRESS_STEP) {
            (self.progress)(count);
        }
        Ok(Some(place))
    }

    /// `outcome` is how the file's reader ended.
    pub fn finish(mut self, outcome: Result<()>) -> Reading {
        let outcome = outcome.and_then(|()| self.links.resolve(&mut self.data, self.context.lang));
        self.data.tasks.shrink_to_fit();
        Reading {
            parcel: outcome.map(|()| Parcel {
                data: self.data,
                supplements: self.supplements,
                default_reminder: None,
            }),
            outline: self.outline,
        }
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
