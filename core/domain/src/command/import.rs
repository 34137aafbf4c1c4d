//! Another tool's tasks, as one change.

use std::collections::HashMap;

use super::draft::{Draft, TextEdit};
use super::import_reply::Summary;
use super::values::Values;
use super::{import_known, import_schedule, milestones, projects};
use crate::error::Result;
use crate::field::{Parcel, Portable, PortableTask, Remark, Status, Supplement, TaskField};
use crate::id::Id;
use crate::lang::Lang;
use crate::log::stored::import_keys;
use crate::log::{EntityKind, Field, Property};
use crate::query::relations::Relation;
use crate::query::{self, Book};
use crate::strings::{
    checked_line, checked_text, clip, fits_a_line, non_empty, normalize, one_line, required_line,
    tag_name,
};
use crate::time::Dates;
use crate::{argument, limits};

pub(super) fn import(draft: &mut Draft, parcel: &Parcel, is_dry_run: bool) -> Result<()> {
    let data = &parcel.data;
    limits::check_import_count(data.tasks.len() + data.milestones.len())?;
    let rows = identify(draft, parcel)?;
    let has_extras = import_extras(draft, data)?;
    let mut importer = Importer {
        milestones: known_milestones(&draft.book)?,
        summary: Summary {
            has_extras,
            days_off: data.days_off.len(),
            remarks: data.remarks.clone(),
            ..Summary::default()
        },
        draft,
    };
    for row in &data.milestones {
        importer.milestone(row)?;
    }
    for row in &rows {
        importer.task(row, &rows)?;
    }
    for row in rows
        .iter()
        .filter(|row| row.is_new && row.may_be_in_a_cycle)
    {
        importer.drop_cycles(row)?;
    }
    let summary = importer.summary;
    summary.tell(&mut draft.reply, is_dry_run, draft.book.lang);
    Ok(())
}

/// A task of the file, with the task that it is or will be.
struct Row<'a> {
    task: &'a PortableTask,
    supplement: &'a Supplement,
    /// Where its rule puts it.
    usual: Dates,
    key: String,
    id: Id,
    is_new: bool,
    may_be_in_a_cycle: bool,
}

fn identify<'a>(draft: &mut Draft, parcel: &'a Parcel) -> Result<Vec<Row<'a>>> {
    let tasks = &parcel.data.tasks;
    let keys = import_keys(tasks);
    let existing = import_known::existing(&draft.book, tasks, &keys)?;
    let may_be_in_a_cycle = leading_to_cycles(tasks);
    let mut rows = Vec::with_capacity(tasks.len());
    for (place, (task, key)) in tasks.iter().zip(keys).enumerate() {
        rows.push(Row {
            task,
            supplement: parcel.supplement(place),
            usual: parcel.usual_dates(place),
            key,
            id: existing[place].unwrap_or_else(|| draft.new_id()),
            is_new: existing[place].is_none(),
            may_be_in_a_cycle: may_be_in_a_cycle[place],
        });
    }
    Ok(rows)
}

/// For each task, whether its links can be followed without end. The others need no check.
fn leading_to_cycles(tasks: &[PortableTask]) -> Vec<bool> {
    let mut open_links = vec![0; tasks.len()];
    let mut linked_from: Vec<Vec<usize>> = vec![Vec::new(); tasks.len()];
    for (place, task) in tasks.iter().enumerate() {
        for &target in task.parent.iter().chain(&task.after) {
            if let Some(sources) = linked_from.get_mut(target) {
                sources.push(place);
                open_links[place] += 1;
            }
        }
    }
    let mut ends: Vec<usize> = (0..tasks.len())
        .filter(|&place| open_links[place] == 0)
        .collect();
    while let Some(end) = ends.pop() {
        for &source in &linked_from[end] {
            open_links[source] -= 1;
            if open_links[source] == 0 {
                ends.push(source);
            }
        }
    }
    open_links
        .into_iter()
        .map(|count: usize| count > 0)
        .collect()
}

/// Adds projects, days off and scratchpad text, but overwrites none. Says whether anything was new.
fn import_extras(draft: &mut Draft, data: &Portable) -> Result<bool> {
    let mut has_new_project = false;
    for project in &data.projects {
        if draft.book.projects.named(&project.name).is_none()
            && let Some(id) = projects::named_or_new(draft, &project.name)?
        {
            let goal = checked_line(argument::GOAL, project.goal.as_deref().unwrap_or_default())?;
            let mut values = Values::of(Property::Goal, goal);
            values.set(Property::Archived, project.archived);
            draft.set(id, EntityKind::Project, values)?;
            has_new_project = true;
        }
    }
    let mut days_off = Values::default();
    for (day, name) in &data.days_off {
        if !draft
            .book
            .settings
            .calendar
            .days_off
            .contains_key(&day.date)
        {
            days_off.set(Field::DayOff(day.date), clip(name, 100));
        }
    }
    draft.set(Id::SETTINGS, EntityKind::Settings, days_off)?;
    let (scratchpad, _) = draft.book.scratchpad()?;
    if !scratchpad.contains(&data.scratchpad) {
        let addition = TextEdit {
            append_argument: argument::APPEND,
            argument: argument::CONTENT,
            content: None,
            append: Some(&data.scratchpad),
        };
        draft.set_text(Id::SCRATCHPAD, EntityKind::Scratchpad, &addition)?;
    }
    Ok(has_new_project || draft.has_changed(Id::SETTINGS) || draft.has_changed(Id::SCRATCHPAD))
}

#[derive(PartialEq, Eq, Hash)]
struct MilestoneName {
    project: Option<Id>,
    normalized: String,
}

fn known_milestones(book: &Book) -> Result<HashMap<MilestoneName, Id>> {
    let mut known = HashMap::new();
    for milestone in query::milestones::all(book)? {
        let name = MilestoneName {
            project: book.project_id(&milestone),
            normalized: normalize(&milestone.title),
        };
        known.insert(name, milestone.id);
    }
    Ok(known)
}

struct Importer<'d, 'b> {
    draft: &'d mut Draft<'b>,
    milestones: HashMap<MilestoneName, Id>,
    summary: Summary,
}

impl Importer<'_, '_> {
    /// The milestone of this name and project, made now if there is none.
    fn milestone(&mut self, row: &PortableTask) -> Result<Id> {
        let project =
            projects::named_or_new(self.draft, row.project.as_deref().unwrap_or_default())?;
        let title = clip(&row.title, limits::LINE_CHARS - 1);
        let name = MilestoneName {
            project,
            normalized: normalize(&title),
        };
        if let Some(&id) = self.milestones.get(&name) {
            return Ok(id);
        }
        let id = milestones::create(self.draft, title)?;
        let mut values = Values::of(TaskField::Project, project);
        values.set(TaskField::Due, row.due);
        values.set(TaskField::Status, row.status);
        values.set(
            Field::TEXT,
            checked_text(TaskField::Description, &row.description)?,
        );
        self.draft.set(id, EntityKind::Milestone, values)?;
        self.milestones.insert(name, id);
        self.summary.milestones += 1;
        Ok(id)
    }

    fn task(&mut self, row: &Row, rows: &[Row]) -> Result<()> {
        if !row.is_new {
            self.summary.known += 1;
            return Ok(());
        }
        let task = row.task;
        let mut values = self
            .own_values(task, row.supplement)
            .map_err(|error| error.at_line(task.line))?;
        let dates = import_schedule::values(self.draft, task, row.supplement, row.usual);
        values.extend(dates.map_err(|error| error.at_line(task.line))?);
        let id_at = |place: usize| rows.get(place).map(|other| other.id);
        values.set(TaskField::Parent, task.parent.and_then(id_at));
        for earlier in task.after.iter().filter_map(|&place| id_at(place)) {
            values.set(Field::After(earlier), true);
        }
        values.set(Property::ImportKey, row.key.clone());
        self.summary.added += 1;
        if task.status == Status::Done {
            self.summary.done += 1;
        }
        if row.may_be_in_a_cycle {
            self.draft.set(row.id, EntityKind::Task, values.filled())
        } else {
            self.draft.add_unseen(row.id, values.filled())
        }
    }

    /// All but a task's links to other tasks.
    fn own_values(&mut self, task: &PortableTask, supplement: &Supplement) -> Result<Values> {
        let mut texts = Texts {
            description: task.description.clone(),
            overlong: 0,
        };
        let mut values = self.draft.birth()?;
        let title = texts.line(Some(&task.title)).unwrap_or_default();
        values.set(TaskField::Title, required_line(TaskField::Title, &title)?);
        for (field, line) in TaskField::lines() {
            values.set(field, texts.line((line.get)(task, supplement)));
        }
        for tag in &task.tags {
            if let Some(tag) = texts.line(Some(&tag_name(tag))) {
                values.set(Field::Tag(tag), true);
            }
        }
        let project = texts.line(task.project.as_deref());
        let project_id =
            projects::named_or_new(self.draft, project.as_deref().unwrap_or_default())?;
        values.set(TaskField::Project, project_id);
        if let Some(title) = texts.line(task.milestone.as_deref()) {
            let milestone = PortableTask {
                title,
                project,
                ..PortableTask::default()
            };
            values.set(TaskField::Milestone, self.milestone(&milestone)?);
        }
        values.set(
            Field::TEXT,
            checked_text(TaskField::Description, &texts.description)?,
        );
        for _ in 0..texts.overlong {
            self.doubt(task, overlong_reason(self.draft.book.lang));
        }

        values.set(TaskField::Status, task.status);
        values.set(TaskField::Priority, task.priority);
        values.set(Property::Created, task.created);
        if !task.status.is_open() {
            values.set(Property::Closed, task.closed);
        }
        Ok(values)
    }

    fn drop_cycles(&mut self, row: &Row) -> Result<()> {
        let task = self.draft.task(row.id)?;
        for relation in [Relation::Parent, Relation::After] {
            for &target in relation.stored_in(&task) {
                if !relation.is_cut(&self.draft.book, &task, target)? {
                    continue;
                }
                let mut values = Values::default();
                values.clear(match relation {
                    Relation::Parent => Field::Task(TaskField::Parent),
                    Relation::After => Field::After(target),
                });
                self.draft.set_on(&task, values)?;
                let other = clip(&self.draft.task(target)?.title, 60);
                let reason = tr!(
                    self.draft.book.lang,
                    "its link to \"{other}\" closes a cycle, and was left out",
                    "「{other}」への関係は循環するため外しました"
                );
                self.doubt(row.task, reason);
            }
        }
        Ok(())
    }

    fn doubt(&mut self, task: &PortableTask, reason: String) {
        self.summary.remarks.push(Remark {
            line: task.line,
            skipped: false,
            reason,
        });
    }
}

/// A row's texts. One that is too long for its field is cut there, and kept whole in the description.
struct Texts {
    description: String,
    overlong: usize,
}

impl Texts {
    fn line(&mut self, text: Option<&str>) -> Option<String> {
        let text = text?;
        if fits_a_line(text) {
            return non_empty(one_line(text));
        }
        self.description = format!("{text}\n\n{}", self.description)
            .trim_end()
            .to_owned();
        self.overlong += 1;
        Some(clip(text, limits::LINE_CHARS - 1))
    }
}

fn overlong_reason(lang: Lang) -> String {
    tr!(
        lang,
        "a field is over 1,000 characters; it is whole in the description",
        "1,000字を超える項目は、全文を説明に入れました"
    )
}
