//! What quick add understood, for its preview.

use super::dates::{self, Style};
use crate::query::Book;
use crate::query::quick_add::Meaning;

pub fn meaning(book: &Book, meaning: &Meaning) -> String {
    let lang = book.lang;
    match meaning {
        Meaning::Due(due) => tr!(
            lang,
            "due {}",
            "期限 {}",
            dates::when(book, *due, Style::Full)
        ),
        Meaning::Repeat(rule) => tr!(lang, "repeats {}", "繰り返し {}", rule.text(lang)),
        Meaning::Priority(priority) => format!("P{} {}", priority.level(), priority.label(lang)),
        Meaning::Project(name) if book.projects.named(name).is_some() => format!("■ {name}"),
        Meaning::Project(name) => tr!(
            lang,
            "■ {name} (new project)",
            "■ {name}（新しいプロジェクト）"
        ),
        Meaning::Tag(tag) => format!("@{tag}"),
    }
}
