//! What a task shows in a row, on a card or beside a bar.

use handler_domain::query::alarms;
use handler_domain::{Book, Id, Priority, Result, Status, Task, texts};

use crate::dates::{day, slot};

/// The second character keeps it from becoming an emoji.
pub const WAITING_SIGN: &str = "⏸\u{fe0e}";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face {
    /// Its number as an address has it: `14`, or `14k`.
    pub reference: String,
    pub title: String,
    pub is_closed: bool,
    pub is_deleted: bool,
    pub priority: Priority,
    pub chips: Vec<Chip>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub kind: ChipKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChipKind {
    Conflict,
    Status,
    Priority,
    Waiting,
    Blocker,
    Tags,
    Repeat,
    Estimate,
    Plan,
    Project,
    Date,
    Overdue,
}

impl Face {
    /// A task that is missing has a blank one.
    pub fn of(book: &Book, id: Id) -> Result<Self> {
        let Some(task) = book.task(id)? else {
            return Ok(Self::default());
        };
        let sign = if task.is_milestone() { "◆ " } else { "" };
        Ok(Self {
            reference: book.reference(&task)?,
            title: format!("{sign}{}", task.title),
            is_closed: !task.is_open() && !task.is_past(),
            is_deleted: task.deleted,
            priority: task.priority,
            chips: chips(book, &task)?,
        })
    }

    pub fn label(&self) -> String {
        format!("#{}", self.reference)
    }
}

fn chips(book: &Book, task: &Task) -> Result<Vec<Chip>> {
    let lang = book.lang;
    let mut chips = Vec::new();
    let mut add = |kind: ChipKind, text: String| chips.push(Chip { kind, text });
    if book.has_conflicts(task) {
        add(ChipKind::Conflict, tr!(lang, "⚠ conflict", "⚠ 競合"));
    }
    if matches!(task.status, Status::Doing | Status::Dropped) {
        add(ChipKind::Status, task.status.label(lang).to_owned());
    }
    if task.priority != Priority::default() {
        add(ChipKind::Priority, format!("P{}", task.priority.level()));
    }
    if task.is_open() {
        if let Some(what) = &task.waiting_on {
            add(ChipKind::Waiting, format!("{WAITING_SIGN} {what}"));
        }
        if let Some(blocker) = book.blockers(task)?.first() {
            let label = book.label(blocker)?;
            add(
                ChipKind::Blocker,
                tr!(lang, "after {label}", "{label} の後"),
            );
        }
    }
    if alarms::is_missed(book, task) {
        add(
            ChipKind::Overdue,
            tr!(lang, "reminder missed", "通知に未対応"),
        );
    }
    if let Some(estimate) = task
        .estimate
        .filter(|_| task.is_open() && !task.is_appointment())
    {
        add(ChipKind::Estimate, estimate.text(lang));
    }
    if let Some(plan) = task.plan.filter(|_| task.is_open()) {
        let plan = day(
            book,
            if plan.date < book.today {
                book.today.into()
            } else {
                plan
            },
        );
        add(ChipKind::Plan, tr!(lang, "plan: {plan}", "実行: {plan}"));
    }
    if let Some(name) = &task.assignee {
        add(ChipKind::Tags, tr!(lang, "for {name}", "担当: {name}"));
    }
    if !task.tags.is_empty() {
        add(ChipKind::Tags, format!("@{}", task.tags.join(" @")));
    }
    if let Some(rule) = task.full_repeat() {
        add(ChipKind::Repeat, format!("↻ {}", rule.text(lang)));
    }
    if let Some(project) = book.project_of(task) {
        add(ChipKind::Project, project.name.clone());
    }
    chips.extend(date_chip(book, task));
    Ok(chips)
}

/// When it was done, or else when it is due, or else when it will start.
fn date_chip(book: &Book, task: &Task) -> Option<Chip> {
    let text = if let Some(at) = task.done_at() {
        format!("✓ {}", texts::dates::completion(book, at))
    } else if let Some(own) = task.slot() {
        let past = if task.is_past() {
            book.lang.pick(" (past)", "（終了）")
        } else {
            ""
        };
        slot(book, own) + past
    } else if let Some(due) = task.due {
        day(book, due)
    } else {
        let start = task.start.filter(|start| start.date >= book.today);
        let start = day(book, start.filter(|_| task.is_open())?);
        tr!(book.lang, "from {start}", "{start}から")
    };
    let kind = if task.is_overdue(book.today) {
        ChipKind::Overdue
    } else {
        ChipKind::Date
    };
    Some(Chip { kind, text })
}
