//! What a task shows in a row, on a card or beside a bar.

use handler_domain::command::placing::Held;
use handler_domain::query::alarms;
use handler_domain::query::visits::Visit;
use handler_domain::read::Style;
use handler_domain::text::capitalised;
use handler_domain::texts::{dates as said, history, line, values};
use handler_domain::{Book, Colour, Priority, Result, Status, Task};

use crate::dates::{day, slot};
use crate::links;

const MOST_TAGS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face {
    /// Its number as an address has it: `14`, or `14k`.
    pub reference: String,
    pub title: String,
    pub is_closed: bool,
    pub is_deleted: bool,
    /// An appointment is not ticked off.
    pub just_happens: bool,
    pub priority: Priority,
    pub colour: Option<Colour>,
    /// Where not all fit, the last are left out.
    pub chips: Vec<Chip>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub kind: ChipKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChipKind {
    Date,
    /// A date that has passed.
    Overdue,
    /// Something else that is wrong.
    Alarming,
    Repeat,
    Priority,
    Status,
    /// Its text is the tag's name.
    Tag,
    /// Its text is the address.
    Link,
    Wait,
    /// What it comes after.
    Blocker,
    Project,
    Assignee,
    Other,
}

impl Face {
    /// A task that is missing has a blank one.
    pub fn of(book: &Book, held: impl Into<Held>) -> Result<Self> {
        let held: Held = held.into();
        let Some(task) = book.task(held.task)? else {
            return Ok(Self::default());
        };
        let visit = Visit::of(&task, held.occurrence);
        let is_settled = held.occurrence.is_some_and(|date| task.is_settled(date));
        let sign = if task.is_milestone() { "◆ " } else { "" };
        Ok(Self {
            reference: book.reference(&task)?,
            title: format!("{sign}{}", task.title),
            is_closed: is_settled || !task.is_open() && !task.is_past(),
            is_deleted: task.deleted,
            just_happens: task.is_appointment() && task.status.is_open(),
            priority: task.priority,
            colour: book.project_of(&task).map(|project| project.colour),
            chips: chips(book, &visit)?,
        })
    }

    pub fn label(&self) -> String {
        format!("#{}", self.reference)
    }
}

fn chips(book: &Book, visit: &Visit) -> Result<Vec<Chip>> {
    let (lang, task) = (book.lang, &*visit.as_task());
    let mut chips = Vec::from_iter(date_chip(book, task, visit.is_past(book)));
    let mut add = |kind: ChipKind, text: String| chips.push(Chip { kind, text });
    if let Some(repeat) = task.full_repeat() {
        add(ChipKind::Repeat, line::repeat_text(book, repeat));
    }
    if book.has_conflicts(task) {
        add(ChipKind::Alarming, tr!(lang, "⚠ conflict", "⚠ 競合"));
    }
    if alarms::is_missed(book, task) {
        add(
            ChipKind::Alarming,
            tr!(lang, "reminder missed", "通知に未対応"),
        );
    }
    if task.priority != Priority::default() {
        add(ChipKind::Priority, format!("P{}", task.priority.level()));
    }
    if let Some(plan) = task.plan.filter(|_| task.is_open()) {
        let plan = said::when(book, plan.max(book.today.into()), Style::Listed);
        add(
            ChipKind::Other,
            tr!(lang, "planned {plan}", "実行日: {plan}"),
        );
    }
    for tag in task.tags.iter().take(MOST_TAGS) {
        add(ChipKind::Tag, tag.clone());
    }
    if matches!(task.status, Status::Doing | Status::Dropped) {
        add(
            ChipKind::Status,
            capitalised(values::status(task.status, lang)),
        );
    }
    if let Some(address) = links::addresses(&task.title).next() {
        add(ChipKind::Link, address.to_owned());
    }
    if task.is_open() {
        if let Some(what) = &task.waiting_on {
            add(ChipKind::Wait, tr!(lang, "waiting on {what}", "{what}待ち"));
        }
        if let Some(blocker) = book.blockers(task)?.first() {
            let name = book.name(blocker)?;
            add(ChipKind::Blocker, tr!(lang, "after {name}", "{name}の後"));
        }
    }
    if let Some(project) = book.project_of(task) {
        add(ChipKind::Project, project.name.clone());
    }
    if let Some(estimate) = task
        .estimate
        .filter(|_| task.is_open() && !task.is_appointment())
    {
        add(ChipKind::Other, estimate.text(lang));
    }
    if let Some(name) = &task.assignee {
        let name = history::actor(book, name);
        add(ChipKind::Assignee, tr!(lang, "for {name}", "担当: {name}"));
    }
    Ok(chips)
}

/// When it was done, or else when it is due, or else when it will start.
fn date_chip(book: &Book, task: &Task, is_past: bool) -> Option<Chip> {
    let lang = book.lang;
    let text = if let Some(at) = task.done_at() {
        format!("✓ {}", day(book, book.clock.local(at).date.into()))
    } else if let Some(own) = task.slot() {
        slot(book, own)
            + if is_past {
                lang.pick(" (past)", "（終了）")
            } else {
                ""
            }
    } else if let Some(due) = task.due {
        day(book, due)
    } else {
        let start = task.start.filter(|start| start.date >= book.today);
        let start = said::when(book, start.filter(|_| task.is_open())?, Style::Listed);
        tr!(lang, "From {start}", "{start}から")
    };
    let kind = if task.is_overdue(book.today) {
        ChipKind::Overdue
    } else {
        ChipKind::Date
    };
    Some(Chip { kind, text })
}

/// What `data-colour` takes.
pub fn colour_name(colour: Option<Colour>) -> Option<&'static str> {
    colour.map(|colour| colour.entry().name)
}
