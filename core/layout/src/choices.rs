//! What a picker offers for a field. Each choice has the words that set it.

use std::sync::Arc;

use handler_domain::field::TaskField;
use handler_domain::query::importance::Ranking;
use handler_domain::read::Style;
use handler_domain::text::{capitalised, normalize, normalize_for_search, tag_name};
use handler_domain::texts::values;
use handler_domain::time::{Minutes, Reminder};
use handler_domain::{Book, Colour, Priority, Result, Status, Task, Value};

use crate::dates::day;
use crate::filter::{priority_label, tags};
use crate::form;

const MOST: usize = 40;
const ESTIMATES: [u32; 6] = [15, 30, 60, 120, 240, 480];
const LEADS: [u32; 4] = [0, 15, 30, 60];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub label: String,
    /// What tells it from others of that label.
    pub note: String,
    pub words: String,
    /// Whether all the tasks have it.
    pub is_set: bool,
    pub colour: Option<Colour>,
}

impl Choice {
    fn new(label: impl Into<String>, words: impl ToString) -> Self {
        Self {
            label: label.into(),
            words: words.to_string(),
            ..Self::default()
        }
    }

    fn set_if(self, is_set: bool) -> Self {
        Self { is_set, ..self }
    }

    fn noting(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// Choosing a set's member puts it in, or takes it out.
    fn toggling(mut self) -> Self {
        self.words.insert(0, if self.is_set { '-' } else { '+' });
        self
    }
}

/// Whether it holds several values, so that its picker stays open.
pub fn is_a_set(field: TaskField) -> bool {
    matches!(field, TaskField::Tags | TaskField::After)
}

/// Whether there is any use in typing.
pub fn takes_words(field: TaskField) -> bool {
    !matches!(
        field,
        TaskField::Status | TaskField::Priority | TaskField::Appointment
    )
}

/// Best first. `tasks` are those that are being edited.
pub fn of(book: &Book, field: TaskField, tasks: &[Arc<Task>], typed: &str) -> Result<Vec<Choice>> {
    let picker = Picker {
        book,
        field,
        tasks,
        typed: typed.trim(),
    };
    let mut choices = match field {
        TaskField::Status => picker.statuses(),
        TaskField::Priority => picker.priorities(),
        TaskField::Appointment => picker.kinds(),
        TaskField::Project => picker.projects(),
        TaskField::Tags => picker.tags()?,
        TaskField::Parent | TaskField::After | TaskField::Milestone => picker.other_tasks()?,
        TaskField::Estimate | TaskField::Remind => picker.lengths()?,
        _ => Vec::new(),
    };
    choices.truncate(MOST);
    let can_be_cleared = takes_words(field) && !is_a_set(field) && picker.typed.is_empty();
    if can_be_cleared && !picker.all(|task| task.value(field) == Value::Empty) {
        choices.insert(0, Choice::new(book.lang.pick("None", "なし"), ""));
    }
    Ok(choices)
}

/// The names that hold some letters: the one that is just those, then those that begin so, then the others.
pub fn matching<T>(all: impl IntoIterator<Item = T>, typed: &str, name: fn(&T) -> &str) -> Vec<T> {
    let wanted = normalize_for_search(typed);
    let mut tiers = [Vec::new(), Vec::new(), Vec::new()];
    for item in all {
        let own = normalize_for_search(name(&item));
        match own.find(&wanted) {
            Some(0) if own == wanted => tiers[0].push(item),
            Some(0) => tiers[1].push(item),
            Some(_) => tiers[2].push(item),
            None => {}
        }
    }
    tiers.into_iter().flatten().collect()
}

/// Where a task is and when it is due, for telling it from its namesakes.
pub fn whereabouts(book: &Book, task: &Task) -> Result<String> {
    let mut facts = Vec::from_iter(book.project_of(task).map(|project| project.name.clone()));
    if task.status.is_open() {
        facts.extend(task.due.map(|due| day(book, due)));
    } else {
        facts.push(capitalised(task.status.label(book.lang)));
    }
    facts.push(format!("#{}", book.reference(task)?));
    Ok(facts.join(" · "))
}

struct Picker<'a> {
    book: &'a Book<'a>,
    field: TaskField,
    tasks: &'a [Arc<Task>],
    typed: &'a str,
}

impl Picker<'_> {
    fn all(&self, holds: impl Fn(&Task) -> bool) -> bool {
        self.tasks.iter().all(|task| holds(task))
    }

    fn statuses(&self) -> Vec<Choice> {
        let choice = |status: Status| {
            let label = capitalised(values::status(status, self.book.lang));
            Choice::new(label, status.stored_name()).set_if(self.all(|task| task.status == status))
        };
        Status::ALL.map(choice).into()
    }

    fn priorities(&self) -> Vec<Choice> {
        let choice = |priority: Priority| {
            let label = priority_label(priority, self.book.lang);
            Choice::new(label, priority.level()).set_if(self.all(|task| task.priority == priority))
        };
        Priority::ALL.map(choice).into()
    }

    fn kinds(&self) -> Vec<Choice> {
        let lang = self.book.lang;
        let task = lang.pick("A task, which gets done", "タスク（完了にするもの）");
        let appointment = lang.pick(
            "An appointment, which just happens",
            "予定（時間が来たら終わるもの）",
        );
        vec![
            Choice::new(task, "").set_if(self.all(|task| !task.is_appointment())),
            Choice::new(appointment, "yes").set_if(self.all(Task::is_appointment)),
        ]
    }

    fn projects(&self) -> Vec<Choice> {
        let (book, lang) = (self.book, self.book.lang);
        let mut choices = Vec::new();
        for project in matching(book.projects(), self.typed, |project| &project.name) {
            let is_set = self.all(|task| book.project_id(task) == Some(project.id));
            if project.archived && self.typed.is_empty() && !is_set {
                continue;
            }
            let note = if project.archived {
                lang.pick("archived", "アーカイブ済み")
            } else {
                ""
            };
            choices.push(Choice {
                colour: Some(project.colour),
                ..Choice::new(&project.name, &project.name)
                    .set_if(is_set)
                    .noting(note.to_owned())
            });
        }
        if !self.typed.is_empty() && book.project_filter(self.typed).is_err() {
            let note = tr!(lang, "new project", "新しいプロジェクト");
            choices.push(Choice::new(self.typed, self.typed).noting(note));
        }
        choices
    }

    fn tags(&self) -> Result<Vec<Choice>> {
        let mut known = tags(self.book)?;
        known.extend(self.tasks.iter().flat_map(|task| task.tags.clone()));
        let typed = tag_name(self.typed.trim_start_matches(['@', '＠']));
        let is_new =
            !typed.is_empty() && known.iter().all(|tag| normalize(tag) != normalize(&typed));
        let choice = |tag: &String| {
            let is_set = self.all(|task| task.tags.contains(tag));
            Choice::new(format!("@{tag}"), tag)
                .set_if(is_set)
                .toggling()
        };
        let found = matching(known, &typed, String::as_str);
        let mut choices: Vec<Choice> = found.iter().map(choice).collect();
        if choices.len() > MOST {
            choices = set_ones_first(choices);
        }
        if is_new {
            choices.push(choice(&typed).noting(tr!(self.book.lang, "new tag", "新しいタグ")));
        }
        Ok(choices)
    }

    fn other_tasks(&self) -> Result<Vec<Choice>> {
        let book = self.book;
        let Some(first) = self.tasks.first() else {
            return Ok(Vec::new());
        };
        let linked = form::linked(book, first, self.field)?;
        let wants_milestones = self.field == TaskField::Milestone;
        let mut found = if !self.typed.is_empty() {
            book.search(self.typed)?
        } else {
            let mut open = if wants_milestones {
                book.milestones()?
            } else {
                Ranking::new(book)?.open_where(|_| true)
            };
            open.retain(|other| other.is_open() && linked.iter().all(|own| own.id != other.id));
            let is_near = |other: &Arc<Task>| book.project_id(other) == book.project_id(first);
            let (near, far): (Vec<_>, Vec<_>) = open.into_iter().partition(is_near);
            [linked.clone(), near, far].concat()
        };
        found.retain(|other| {
            other.is_milestone() == wants_milestones && self.all(|task| task.id != other.id)
        });
        let choice = |other: &Arc<Task>| {
            let is_set = linked.iter().any(|own| own.id == other.id);
            let choice = Choice::new(&other.title, other.id)
                .set_if(is_set)
                .noting(whereabouts(book, other)?);
            Ok(if is_a_set(self.field) {
                choice.toggling()
            } else {
                choice
            })
        };
        found.iter().take(MOST).map(choice).collect()
    }

    /// The usual estimates or reminders, or else the one that is typed.
    fn lengths(&self) -> Result<Vec<Choice>> {
        let (book, lang) = (self.book, self.book.lang);
        let offered: Vec<Value> = match (self.field, self.typed) {
            (TaskField::Estimate, "") => {
                ESTIMATES.map(|count| Value::Minutes(Minutes(count))).into()
            }
            (TaskField::Estimate, typed) => vec![Value::Minutes(Minutes::parse(typed)?)],
            (_, "") => self.reminders().into_iter().map(Value::Reminder).collect(),
            (_, typed) => {
                let has_a_day = self.all(|task| task.due.or(task.plan).is_some());
                vec![Value::Reminder(
                    book.phrases().read_reminder(typed, has_a_day)?,
                )]
            }
        };
        let choice = |value: &Value| {
            let words = match value {
                Value::Minutes(minutes) => minutes.text(lang),
                Value::Reminder(reminder) => reminder.text(lang),
                _ => String::new(),
            };
            let label = capitalised(&values::value(book, value, Style::Full)?);
            Ok(Choice::new(label, words).set_if(self.all(|task| task.value(self.field) == *value)))
        };
        offered.iter().map(choice).collect()
    }

    /// Only those that would ring.
    fn reminders(&self) -> Vec<Reminder> {
        let mut reminders = Vec::new();
        if self.all(|task| {
            [task.due, task.plan]
                .iter()
                .flatten()
                .any(|when| when.time.is_some())
        }) {
            reminders.extend(LEADS.map(|count| Reminder::Before(Minutes(count))));
        }
        if self.all(|task| task.due.or(task.plan).is_some()) {
            reminders.extend([0, 1].map(|days| Reminder::DaysBefore(days, None)));
        }
        reminders.extend(self.book.routine.reminder.map(|_| Reminder::Off));
        reminders
    }
}

fn set_ones_first(choices: Vec<Choice>) -> Vec<Choice> {
    let (set, others): (Vec<_>, Vec<_>) = choices.into_iter().partition(|choice| choice.is_set);
    [set, others].concat()
}
