//! A task in passing: its name, and a few words on how it stands.

use super::dates::{self, Style};
use super::history::who;
use super::line::priority;
use crate::error::Result;
use crate::field::Status;
use crate::lang::Lang;
use crate::model::Task;
use crate::query::agenda::is_stalled;
use crate::query::notes::Passage;
use crate::query::{Book, notes, relations};
use crate::strings::{and_more, clip};

const MOST_NOTES: usize = 2;
const NOTE_CHARS: usize = 160;
const WAIT_CHARS: usize = 60;

/// Its wait, and the task that blocks it worst.
pub(super) fn obstacles(book: &Book, task: &Task) -> Result<Vec<String>> {
    let lang = book.lang;
    let mut facts = Vec::from_iter(wait(book, task));
    let blockers = relations::blockers(book, task)?;
    let is_due_later = |blocker: &Task| {
        let both = blocker
            .due
            .zip(task.due)
            .filter(|_| !blocker.is_appointment());
        both.is_some_and(|(its, own)| its.date > own.date.max(book.today))
    };
    let is_stuck = |blocker: &Task| blocker.is_waiting() || blocker.is_overdue(book.today);
    let worst = blockers
        .iter()
        .min_by_key(|own| (!is_due_later(own), !is_stuck(own)));
    if let Some(worst) = worst.filter(|_| task.is_open()) {
        let mut state = state(book, worst);
        state.extend(due(book, worst).filter(|_| is_due_later(worst)));
        let name = with_facts(book, worst, state)? + &and_more(blockers.len() - 1, lang);
        let name = before_particle(name, lang);
        facts.push(tr!(lang, "blocked by {name}", "先行 {name}が未完了"));
    }
    Ok(facts)
}

/// `#3 Fix the crash (doing, 2d overdue)`: another task, with whether it moves.
pub(super) fn with_state(book: &Book, task: &Task) -> Result<String> {
    with_facts(book, task, state(book, task))
}

fn state(book: &Book, task: &Task) -> Vec<String> {
    let lang = book.lang;
    let mut facts = Vec::new();
    if task.status == Status::Doing {
        facts.push(task.status.label(lang).to_owned());
    }
    if let Some(slot) = task.slot().filter(|_| task.is_appointment()) {
        facts.push(dates::slot(book, slot, Style::Bare));
    }
    facts.extend(days_overdue(book, task));
    facts.extend(wait(book, task));
    facts
}

/// `#9 Pay the tax (P1, due 12-28)`.
pub(super) fn with_urgency(book: &Book, task: &Task) -> Result<String> {
    let due = due_briefly(book, task);
    with_facts(book, task, priority(task).into_iter().chain(due).collect())
}

pub(super) fn with_facts(book: &Book, task: &Task, facts: Vec<String>) -> Result<String> {
    let name = book.mention(task)?;
    if facts.is_empty() {
        return Ok(name);
    }
    let facts = facts.join(book.lang.pick(", ", "、"));
    Ok(tr!(book.lang, "{name} ({facts})", "{name}（{facts}）"))
}

/// `due today`, or `due 12-22 (3d overdue)`.
pub(super) fn due(book: &Book, task: &Task) -> Option<String> {
    let (lang, due) = (book.lang, task.due?);
    let mut when = dates::when(book, due, Style::Bare);
    if due == book.today.into() {
        when = tr!(lang, "today", "今日");
    }
    Some(match days_overdue(book, task) {
        Some(days) => tr!(lang, "due {when} ({days})", "期限 {when}（{days}）"),
        None if task.is_appointment() => when,
        None => tr!(lang, "due {when}", "期限 {when}"),
    })
}

pub(super) fn due_briefly(book: &Book, task: &Task) -> Option<String> {
    days_overdue(book, task).or(due(book, task))
}

fn days_overdue(book: &Book, task: &Task) -> Option<String> {
    let days = (book.today - task.due?.date).num_days();
    task.is_overdue(book.today)
        .then(|| tr!(book.lang, "{days}d overdue", "{days}日超過"))
}

/// `waiting 12d on the permit`.
pub(super) fn wait(book: &Book, task: &Task) -> Option<String> {
    let what = clip(
        task.waiting_on.as_ref().filter(|_| task.is_open())?,
        WAIT_CHARS,
    );
    Some(match book.clock.days_since(task.waiting_since()) {
        ..=0 => tr!(book.lang, "waiting on {what}", "「{what}」待ち"),
        days => tr!(
            book.lang,
            "waiting {days}d on {what}",
            "「{what}」待ち{days}日"
        ),
    })
}

pub(super) fn untouched(book: &Book, task: &Task) -> Option<String> {
    let days = book.clock.days_since(task.touched);
    let is_idle = is_stalled(book, task) && !task.is_waiting();
    is_idle.then(|| tr!(book.lang, "untouched {days}d", "{days}日間動きなし"))
}

/// In Japanese a space sets a title off from the particle after it, unless a bracket does.
pub(super) fn before_particle(name: String, lang: Lang) -> String {
    if lang == Lang::Ja && !name.ends_with('）') {
        return name + " ";
    }
    name
}

/// `Note 12-24 code: the tests pass`, and the one before it.
pub(super) fn latest_notes(book: &Book, task: &Task) -> Result<Vec<String>> {
    let lang = book.lang;
    let line = |note: &Passage| {
        let text = clip(note.text.trim(), NOTE_CHARS);
        let Some(stamp) = &note.stamp else {
            return tr!(lang, "Description: {text}", "説明: {text}");
        };
        let day = dates::day_of(book, stamp.at);
        let who = who(book, stamp);
        tr!(lang, "Note {day} {who}: {text}", "追記 {day} {who}: {text}")
    };
    Ok(notes::latest_first(book, task)?
        .iter()
        .take(MOST_NOTES)
        .map(line)
        .collect())
}

/// `needed for #9 Pay the tax (P1, due 12-28)`.
pub(super) fn purpose(book: &Book, other: &Task) -> Result<String> {
    let name = before_particle(with_urgency(book, other)?, book.lang);
    Ok(tr!(book.lang, "needed for {name}", "{name}に必要"))
}
