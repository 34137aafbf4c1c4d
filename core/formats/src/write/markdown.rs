//! A checklist under a heading per project, with subtasks inside their parents.

use std::collections::{BTreeMap, HashSet};

use handler_domain::field::{Export, FieldKind, Parcel, Supplement, TaskField};
use handler_domain::time::{Instant, When};
use handler_domain::{Portable, PortableTask};

use super::references::{prerequisites, short_id};
use crate::column::Column;
use crate::options::Context;
use crate::syntax::exceptions;
use crate::syntax::markdown::{MARKS, box_sign, boxes_escaped, escaped};

pub(super) fn write(parcel: &Parcel, context: &Context) -> String {
    let data = &parcel.data;
    let mut checklist = Checklist {
        parcel,
        data,
        context,
        needs_id: prerequisites(data),
        subtasks: vec![Vec::new(); data.tasks.len()],
    };
    let mut projects: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    for (place, task) in data.tasks.iter().enumerate() {
        match task
            .parent
            .and_then(|parent| checklist.subtasks.get_mut(parent))
        {
            Some(siblings) => siblings.push(place),
            None => projects
                .entry(task.project.as_deref())
                .or_default()
                .push(place),
        }
    }
    let mut text = tr!(context.lang, "# Tasks\n", "# タスク\n");
    for (project, roots) in projects {
        text += &match project {
            Some(name) => format!("\n## {}\n\n", escaped(name)),
            None => "\n".to_owned(),
        };
        text += &checklist.items(&roots, project);
    }
    text
}

struct Checklist<'a> {
    parcel: &'a Parcel,
    data: &'a Portable,
    context: &'a Context,
    needs_id: HashSet<usize>,
    /// By the place of their parent.
    subtasks: Vec<Vec<usize>>,
}

impl Checklist<'_> {
    fn items(&self, roots: &[usize], heading: Option<&str>) -> String {
        let mut text = String::new();
        let mut pending: Vec<(usize, usize)> =
            roots.iter().rev().map(|&place| (place, 0)).collect();
        while let Some((place, depth)) = pending.pop() {
            let indent = "  ".repeat(depth);
            text += &format!("{indent}- {}\n", self.line(place, heading));
            for line in self.data.tasks[place].description.lines() {
                text += &format!("{indent}  {}\n", boxes_escaped(line));
            }
            for &subtask in self.subtasks[place].iter().rev() {
                pending.push((subtask, depth + 1));
            }
        }
        text
    }

    fn line(&self, place: usize, heading: Option<&str>) -> String {
        let task = &self.data.tasks[place];
        let day = |at: Instant| self.context.clock.local(at).date.to_string();
        let supplement = self.parcel.supplement(place);
        let mut line = Line::default();
        for field in TaskField::exported_as(Export::Markdown) {
            line.add_field(task, supplement, field, heading);
        }
        let exceptions = exceptions::text(&supplement.exceptions);
        line.named
            .extend(exceptions.map(|text| named(Column::Exceptions.name(), &text)));
        line.mark(
            Column::Id,
            self.needs_id.contains(&place).then(|| short_id(place)),
        );
        line.mark(Column::Created, task.created.map(day));
        line.mark(Column::Completed, task.closed.map(day));
        line.text()
    }
}

fn named(name: &str, value: &str) -> String {
    format!("[{name}:: {}]", escaped(value))
}

/// The parts of a task's line, in the order in which they are written.
#[derive(Default)]
struct Line {
    tick_box: String,
    words: Vec<String>,
    /// `[name:: value]`, for what Obsidian has no mark for.
    named: Vec<String>,
    /// The tags that a `#` wouldn't make one.
    named_tags: Vec<String>,
    /// Each with its place among [`MARKS`].
    marked: Vec<(usize, String)>,
}

impl Line {
    fn add_field(
        &mut self,
        task: &PortableTask,
        supplement: &Supplement,
        field: TaskField,
        heading: Option<&str>,
    ) {
        let named = |value: &str| named(field.name(), value);
        match field.kind() {
            FieldKind::Status => self.tick_box = format!("[{}]", box_sign(task.status)),
            FieldKind::Title => self.words.push(escaped(&task.title)),
            FieldKind::Tags => {
                for tag in &task.tags {
                    if tag.starts_with(char::is_alphabetic) {
                        self.words.push(format!("#{}", escaped(tag)));
                    } else {
                        self.named_tags.push(named(tag));
                    }
                }
            }
            FieldKind::Project => {
                let project = task.project.as_deref();
                if project != heading {
                    self.named.push(named(project.unwrap_or("(no project)")));
                }
            }
            FieldKind::Milestone => self.named.extend(task.milestone.as_deref().map(named)),
            FieldKind::Line(line) => self.named.extend((line.get)(task, supplement).map(named)),
            FieldKind::Priority => {
                let level = task.priority.level().to_string();
                if let Some(place) = MARKS.iter().position(|mark| mark.own_value == Some(&level)) {
                    self.marked.push((place, MARKS[place].sign.to_string()));
                }
            }
            FieldKind::After => {
                let ids: Vec<String> = task.after.iter().copied().map(short_id).collect();
                self.mark(Column::After, (!ids.is_empty()).then(|| ids.join(",")));
            }
            FieldKind::Repeat => self.mark(Column::Repeat, task.repeat.clone()),
            FieldKind::Start => self.mark(Column::Start, task.start.map(When::spaced)),
            FieldKind::Due => self.mark(Column::Due, task.due.map(When::spaced)),
            // These two are told by the lines around this one.
            FieldKind::Description | FieldKind::Parent => {}
            FieldKind::Plan => self.mark(Column::Plan, supplement.plan.map(When::spaced)),
            FieldKind::Appointment | FieldKind::Estimate | FieldKind::Remind => {
                self.named
                    .extend(supplement.words(field).as_deref().map(named));
            }
            FieldKind::Quote => {}
        }
    }

    fn mark(&mut self, column: Column, value: Option<String>) {
        if let Some(value) = value
            && let Some(place) = MARKS.iter().position(|mark| mark.column == column)
        {
            self.marked
                .push((place, format!("{} {value}", MARKS[place].sign)));
        }
    }

    fn text(mut self) -> String {
        self.marked.sort();
        let mut parts = vec![self.tick_box];
        parts.extend(self.words);
        parts.extend(self.named);
        parts.extend(self.named_tags);
        parts.extend(self.marked.into_iter().map(|(_, text)| text));
        parts.join(" ")
    }
}
