//! One line per task. Defaults and empty fields are left out.

use super::dates::{self, Style};
use crate::error::Result;
use crate::field::{Priority, Status};
use crate::lang::Lang;
use crate::model::Task;
use crate::query::{Book, relations};
use crate::strings::{and_more, clip, first_few};

const TAG_CHARS: usize = 60;
const MOST_MEMBERS: usize = 8;

/// `#14 Renew passport | doing P1 due 12-22 (3d overdue)`.
pub(crate) fn line(book: &Book, task: &Task, style: Style) -> Result<String> {
    Ok(book.name(task)? + &after_title(book, task, style)?)
}

/// What goes before a milestone's line, where it could pass for a task.
pub(super) fn kind_prefix(task: &Task, lang: Lang) -> &'static str {
    if task.is_milestone() {
        lang.pick("milestone ", "マイルストーン ")
    } else {
        ""
    }
}

/// ` | P1 due 12-22`. In full, it also names the milestone and the project.
pub(super) fn after_title(book: &Book, task: &Task, style: Style) -> Result<String> {
    let mut facts = Vec::new();
    add_standing(book, task, &mut facts);
    add_dates(book, task, style, &mut facts);
    add_relations(book, task, style, &mut facts)?;
    if task.record.has_conflicts() {
        facts.push(tr!(book.lang, "⚠conflict", "⚠競合"));
    }
    if let Some(what) = &task.waiting_on
        && task.is_open()
    {
        facts.push(format!("⏸ {what}"));
    }
    let mut text = after_bar(&facts.join(" "));
    if style == Style::Full {
        text += &project_suffix(book, task);
    }
    Ok(text)
}

/// ` | details`, or nothing.
pub(crate) fn after_bar(details: &str) -> String {
    if details.is_empty() {
        return String::new();
    }
    format!(" | {details}")
}

/// ` (Home)`, or nothing.
pub(super) fn project_suffix(book: &Book, task: &Task) -> String {
    match book.project_of(task) {
        Some(project) => format!(" ({})", project.name),
        None => String::new(),
    }
}

fn add_standing(book: &Book, task: &Task, facts: &mut Vec<String>) {
    if task.deleted {
        facts.push(tr!(book.lang, "deleted", "削除済み"));
    }
    if task.status != Status::Todo {
        facts.push(task.status.label(book.lang).to_owned());
    }
    if let Some(at) = task.done_at() {
        facts.push(dates::moment(book, at));
    }
    if task.priority != Priority::default() {
        facts.push(format!("P{}", task.priority.level()));
    }
}

fn add_dates(book: &Book, task: &Task, style: Style, facts: &mut Vec<String>) {
    let lang = book.lang;
    if let Some(start) = task.start {
        facts.push(tr!(
            lang,
            "start {}",
            "開始 {}",
            dates::when(book, start, style)
        ));
    }
    if let Some(due) = task.due {
        let mut fact = tr!(lang, "due {}", "期限 {}", dates::when(book, due, style));
        if task.is_overdue(book.today) {
            let days = (book.today - due.date).num_days();
            fact += &tr!(lang, " ({days}d overdue)", "（{days}日超過）");
        }
        facts.push(fact);
    }
    if let Some(rule) = task.full_repeat() {
        facts.push(tr!(lang, "repeats {}", "繰り返し {}", rule.text(lang)));
    }
}

fn add_relations(book: &Book, task: &Task, style: Style, facts: &mut Vec<String>) -> Result<()> {
    let lang = book.lang;
    if let Some(parent) = relations::parent(book, task)? {
        facts.push(tr!(lang, "under {}", "親 {}", book.label(&parent)?));
    }
    let blockers = if task.is_open() {
        relations::blockers(book, task)?
    } else {
        Vec::new()
    };
    if !blockers.is_empty() {
        let labels = first_few(&blockers, MOST_MEMBERS, ",", lang, |blocker| {
            book.label(blocker)
        })?;
        facts.push(tr!(lang, "blocked by {labels}", "先行 {labels}"));
    }
    if !task.tags.is_empty() {
        let shown = task.tags.iter().take(MOST_MEMBERS);
        let tags: Vec<String> = shown
            .map(|tag| format!("@{}", clip(tag, TAG_CHARS)))
            .collect();
        facts.push(tags.join(" ") + &and_more(task.tags.len() - tags.len(), lang));
    }
    if style == Style::Full
        && let Some(milestone) = book.live(task.milestone)?
    {
        facts.push(tr!(
            lang,
            "milestone {}",
            "マイルストーン {}",
            book.label(&milestone)?
        ));
    }
    Ok(())
}
