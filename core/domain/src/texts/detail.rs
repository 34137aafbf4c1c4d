//! One task in full, and the scratchpad.

use std::sync::Arc;

use super::dates::{self, Style};
use super::line::{kind_prefix, line};
use super::{conflicts, history};
use crate::env::Source;
use crate::error::Result;
use crate::field::TaskField;
use crate::lang::{Bilingual, Lang};
use crate::log::Stamp;
use crate::model::Task;
use crate::query::Book;
use crate::query::detail::{Birth, Detail, Quote, Scratchpad};
use crate::query::milestones::Progress;
use crate::query::notes::Passage;
use crate::strings::{clip, first_few, indent, one_line};

const MOST_RELATED: usize = 50;
/// How a reading of the scratchpad begins.
pub(crate) const SCRATCHPAD: Bilingual = Bilingual::new("Scratchpad", "メモ");

pub fn detail(book: &Book, detail: &Detail) -> Result<String> {
    let lang = book.lang;
    let task = &detail.task;
    let mut lines = vec![kind_prefix(task, lang).to_owned() + &line(book, task, Style::Full)?];
    // Its own line has the assignee.
    let others = TaskField::lines().filter(|&(field, _)| field != TaskField::Assignee);
    lines.extend(others.filter_map(|(field, _)| line_field(book, task, field)));
    if let Some(start) = &detail.start {
        let start = history::when_and_who(book, start);
        lines.push(tr!(lang, "Started: {start}", "着手: {start}"));
    }
    lines.extend(relations(book, detail)?);
    lines.extend(description(book, &detail.description));
    lines.extend(conflicts::lines(book, &detail.conflicts)?);
    lines.push(tr!(
        lang,
        "Origin: {}",
        "出どころ: {}",
        origin(book, &detail.birth)
    ));
    if let Some(quote) = &detail.quote {
        lines.push(block(&quote_label(book, quote), &quote.words));
    }
    let history = history::history_continued_by(book, &detail.history, "get_history offset")?;
    lines.push(block(lang.pick("History", "履歴"), &history.text()));
    Ok(lines.join("\n"))
}

/// Each note is under its date and author.
fn description(book: &Book, passages: &[Passage]) -> Vec<String> {
    let lang = book.lang;
    let mut blocks = Vec::new();
    for passage in passages {
        let label = match &passage.stamp {
            Some(stamp) => tr!(
                lang,
                "Note {}",
                "追記 {}",
                history::when_and_who(book, stamp)
            ),
            None if blocks.is_empty() => TaskField::Description.label().heading(lang),
            None => tr!(lang, "Description, continued", "説明（続き）"),
        };
        blocks.push(block(&label, &passage.text));
    }
    blocks
}

fn block(label: &str, text: &str) -> String {
    format!("{label}:\n{}", indent(text, "  "))
}

fn line_field(book: &Book, task: &Task, field: TaskField) -> Option<String> {
    let mut text = format!(
        "{}: {}",
        field.label().heading(book.lang),
        task.line(field)?
    );
    if field == TaskField::WaitingOn {
        // A wait ends with its task.
        if !task.is_open() {
            return None;
        }
        let since = dates::moment(book, task.waiting_since());
        let days = book.clock.days_since(task.waiting_since());
        text += &tr!(
            book.lang,
            " (since {since}, {days}d)",
            "（{since}から{days}日）"
        );
    }
    Some(text)
}

fn relations(book: &Book, detail: &Detail) -> Result<Vec<String>> {
    let lang = book.lang;
    let with_progress = |label: &str, tasks: &[Arc<Task>]| {
        tr!(
            lang,
            "{label} ({})",
            "{label}（{}）",
            progress(Progress::of(tasks), lang)
        )
    };
    let subtasks = with_progress(lang.pick("Subtasks", "サブタスク"), &detail.subtasks);
    let linked = with_progress(lang.pick("Linked tasks", "紐づくタスク"), &detail.linked);
    let groups = [
        (
            TaskField::Milestone.label().heading(lang),
            detail.milestone.as_slice(),
        ),
        (
            TaskField::Parent.label().heading(lang),
            detail.parent.as_slice(),
        ),
        (subtasks, &detail.subtasks),
        (linked, &detail.linked),
        (
            TaskField::After.label().heading(lang),
            &detail.prerequisites,
        ),
        (tr!(lang, "Blocks", "後続タスク"), &detail.dependents),
    ];
    let mut lines = Vec::new();
    for (label, tasks) in groups {
        if !tasks.is_empty() {
            let list = first_few(tasks, MOST_RELATED, "\n  ", lang, |task| {
                line(book, task, Style::Listed)
            })?;
            lines.push(format!("{label}:\n  {list}"));
        }
    }
    Ok(lines)
}

/// `3 of 8 done`.
pub fn progress(Progress { done, total }: Progress, lang: Lang) -> String {
    tr!(lang, "{done} of {total} done", "{total}件中{done}件完了")
}

/// Who made a task, when, and from where.
pub fn origin(book: &Book, birth: &Birth) -> String {
    let at = dates::moment(book, birth.at);
    let Some(maker) = &birth.maker else { return at };
    let from = source(&maker.source, book.lang);
    let actor = history::actor(book, &maker.actor);
    match (book.person, &maker.source) {
        (None, _) => one_line(&format!("{at} {actor}, {from}")),
        (Some(_), Source::Assistant { client, .. }) => {
            tr!(
                book.lang,
                "{at} · {actor}, through {client}",
                "{at} · {actor}（{client} 経由）"
            )
        }
        (Some(_), _) => tr!(
            book.lang,
            "{at} · {actor}, {from}",
            "{at} · {actor}（{from}）"
        ),
    }
}

fn source(source: &Source, lang: Lang) -> String {
    match source {
        Source::Page => tr!(lang, "in the page", "ページで追加"),
        Source::CommandLine => tr!(lang, "on the command line", "コマンドラインで追加"),
        Source::Import { file } => tr!(lang, "imported from {file}", "{file} から取り込み"),
        Source::Assistant {
            client,
            conversation,
            folder,
        } => {
            let unknown = lang.pick("the client gave no conversation id", "会話IDの提供なし");
            let conversation = conversation.as_deref().unwrap_or(unknown);
            let mut text = tr!(
                lang,
                "through {client}; {conversation}",
                "{client} 経由、{conversation}"
            );
            if let Some(folder) = folder {
                text += &tr!(lang, "; folder {folder}", "、フォルダ {folder}");
            }
            text
        }
    }
}

/// Says that a quote is only an assistant's report.
pub fn quote_label(book: &Book, quote: &Quote) -> String {
    let date = dates::day_of(book, quote.at);
    let actor = clip(&quote.reporter, 60);
    tr!(
        book.lang,
        "Quote ({date}, reported by {actor})",
        "本人の言葉（{date}、{actor} による報告）"
    )
}

pub(crate) fn scratchpad(book: &Book, scratchpad: &Scratchpad) -> Result<String> {
    let lang = book.lang;
    let name = SCRATCHPAD.text(lang);
    let mut lines = vec![match &scratchpad.text {
        Some(text) => {
            let edited = dates::moment(book, scratchpad.edited);
            block(
                &tr!(lang, "{name} (edited {edited})", "{name}（更新 {edited}）"),
                text,
            )
        }
        None => tr!(lang, "{name} is empty.", "{name}は空です。"),
    }];
    lines.extend(conflicts::lines(book, &scratchpad.conflicts)?);
    if scratchpad.crosses_erasure {
        lines.push(erasure_crossed(lang).to_owned());
    }
    Ok(lines.join("\n"))
}

pub fn erasure_crossed(lang: Lang) -> &'static str {
    lang.pick(
        "Another device wrote here before an erasure reached it, which can bring the secret back. Check the text, then erase again; that ends this notice.",
        "消去が届く前に別の端末で編集されたため、消した内容が戻っている可能性があります。本文を確かめて、もう一度消去してください。この表示もそれで消えます。",
    )
}

/// A long text as one change left it.
pub(crate) fn version(book: &Book, subject: &str, stamp: &Stamp, text: &str) -> String {
    let writer = history::when_and_who(book, stamp);
    let label = tr!(
        book.lang,
        "{subject} as of {writer}",
        "{subject}（{writer} の時点）"
    );
    block(&label, if text.is_empty() { "∅" } else { text })
}
