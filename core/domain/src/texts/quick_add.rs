//! What quick add understood, for its preview.

use chrono::{NaiveDate, Timelike};

use super::dates::{self, Style};
use super::line::repeat_text;
use crate::field::Status;
use crate::lang::Lang;
use crate::query::Book;
use crate::query::quick_add::{DaysOff, Meaning, QuickAdd};
use crate::strings::one_line;

/// A line for each task, with the title that would be stored.
pub fn previews(book: &Book, tasks: &[QuickAdd]) -> String {
    let mut lines = Vec::new();
    for task in tasks {
        let mut parts = vec![one_line(&task.title)];
        if task.is_done {
            parts.push(Status::Done.label(book.lang).to_owned());
        }
        parts.extend(
            task.phrases
                .iter()
                .map(|phrase| meaning(book, &phrase.meaning)),
        );
        lines.push(parts.join(" | "));
        lines.extend(doubt(task, book.lang));
    }
    lines.join("\n")
}

/// Why words that look like a task's date are in its title.
pub fn doubt(task: &QuickAdd, lang: Lang) -> Option<String> {
    let reason = task.doubt.as_ref()?.text(lang);
    Some(tr!(
        lang,
        "{reason} It stays in the title.",
        "{reason}タイトルに残します。"
    ))
}

pub fn days_off(book: &Book, off: &DaysOff) -> String {
    let day = |date: NaiveDate| dates::when(book, date.into(), Style::Full);
    let first = day(off.days.first);
    match off.days.days().count() {
        1 => first,
        count => tr!(
            book.lang,
            "{first} to {} ({count} days)",
            "{first}〜{}（{count}日間）",
            day(off.days.last)
        ),
    }
}

pub fn meaning(book: &Book, meaning: &Meaning) -> String {
    let lang = book.lang;
    match meaning {
        Meaning::Due(due) => tr!(
            lang,
            "due {}",
            "期限 {}",
            dates::when(book, *due, Style::Full)
        ),
        Meaning::Time(time) => {
            let time = dates::clock(book, 60 * time.hour() + time.minute());
            tr!(lang, "at {time}", "時刻 {time}")
        }
        Meaning::Repeat(repeat) => tr!(
            lang,
            "repeats {}",
            "繰り返し {}",
            repeat_text(book, *repeat)
        ),
        Meaning::Appointment(slot) => tr!(
            lang,
            "appointment {}",
            "予定 {}",
            dates::slot(book, *slot, Style::Full)
        ),
        Meaning::Remind(reminder) => tr!(lang, "remind {}", "通知 {}", reminder.text(lang)),
        Meaning::Priority(priority) => format!("P{} {}", priority.level(), priority.label(lang)),
        Meaning::Project(name) => match book.projects.named(name) {
            Some(project) if project.archived => {
                tr!(lang, "■ {name} (archived)", "■ {name}（アーカイブ済み）")
            }
            Some(_) => format!("■ {name}"),
            None => tr!(
                lang,
                "■ {name} (new project)",
                "■ {name}（新しいプロジェクト）"
            ),
        },
        Meaning::Tag(tag) => format!("@{tag}"),
    }
}
