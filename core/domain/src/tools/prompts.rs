//! Ready-made openings for a conversation, each with the data that it needs.

use crate::error::Result;
use crate::query::list::ListQuery;
use crate::query::ownership::Reader;
use crate::query::{self, Book};
use crate::strings::clip;
use crate::texts::{self, paging::Page};

#[derive(Debug)]
pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    text: fn(&Book) -> Result<String>,
}

impl Prompt {
    pub const ALL: [Self; 3] = [
        Self {
            name: "daily_plan",
            description: "Plan today from what is due, doing and stuck",
            text: daily_plan,
        },
        Self {
            name: "weekly_review",
            description: "Look back on the week and choose the next one's focus",
            text: weekly_review,
        },
        Self {
            name: "format_todo",
            description: "Show the open tasks as a Markdown checklist",
            text: format_todo,
        },
    ];

    pub fn text(name: &str, book: &Book) -> Result<String> {
        match Self::ALL.iter().find(|prompt| prompt.name == name) {
            Some(prompt) => (prompt.text)(book),
            None => refuse!(
                NotFound,
                "There is no prompt \"{}\". There are daily_plan, weekly_review and format_todo.",
                "「{}」というプロンプトはありません。daily_plan、weekly_review、format_todo があります。",
                clip(name, 40)
            ),
        }
    }
}

fn list(book: &Book, filters: &ListQuery, as_checklist: bool) -> Result<String> {
    texts::list::list(
        book,
        &query::list::list(book, &Reader::person(book), filters)?,
        Page::FIRST,
        as_checklist,
    )
}

fn report(book: &Book) -> Result<String> {
    texts::report::report(
        book,
        &query::report::report(book, &Reader::person(book), None, 7)?,
    )
}

fn daily_plan(book: &Book) -> Result<String> {
    let for_today = ListQuery {
        due: Some("today".into()),
        ..ListQuery::default()
    };
    let report = report(book)?;
    let today = list(book, &for_today, false)?;
    Ok(tr!(
        book.lang,
        "Help me plan today. Pick at most five tasks, in order, each with a short reason. Say what is stuck and what could move it. \
         Use Handler's numbers as they are, and ask before you change anything.\n\n{report}\n\n{today}",
        "今日の予定を一緒に立ててください。タスクを5つまで、取り組む順に短い理由を添えて選び、止まっているものには動かし方を提案してください。\
         数字はHandlerのものをそのまま使い、変更する前に確認してください。\n\n{report}\n\n{today}"
    ))
}

fn weekly_review(book: &Book) -> Result<String> {
    let this_week = ListQuery {
        done: Some("last 7 days".into()),
        ..ListQuery::default()
    };
    let done = list(book, &this_week, false)?;
    let report = report(book)?;
    let trends = texts::trends::trends(book, &query::trends::trends(book, None, 30)?)?;
    Ok(tr!(
        book.lang,
        "Review my week with me: what got done, what slipped and what is stuck. Then suggest what to focus on, move or drop next week. \
         Use Handler's numbers as they are, and ask before you change anything.\n\n{report}\n\n{done}\n\n{trends}",
        "この1週間を一緒に振り返ってください。終わったこと、遅れたこと、止まっていることを整理し、来週の重点と、延期や中止の候補を提案してください。\
         数字はHandlerのものをそのまま使い、変更する前に確認してください。\n\n{report}\n\n{done}\n\n{trends}"
    ))
}

fn format_todo(book: &Book) -> Result<String> {
    list(book, &ListQuery::default(), true)
}
