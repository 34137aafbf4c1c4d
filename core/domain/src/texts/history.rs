//! History, a line for each entry.

use super::dates::{self, Style};
use super::differences::{
    conflict_reopened, conflict_settled, phrases, signed, subject, text_edited,
};
use super::paging::{LIST_CHARS, fitting};
use super::values::{field_label, labels_of};
use crate::error::Result;
use crate::id::Id;
use crate::lang::Lang;
use crate::log::{EntityKind, Splice, Stamp, Via};
use crate::query::Book;
use crate::query::history::{Happening, HistoryEntry, HistoryPage, RecentChange};
use crate::query::ownership::is_person;
use crate::strings::{and_more, clip, indent, plural};

const PASSAGE_CHARS: usize = 400;
const MOST_PASSAGES: usize = 6;
const MOST_RECEIPTS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct History {
    pub heading: String,
    /// Oldest first.
    pub lines: Vec<HistoryLine>,
    /// Says what was cut, or that there is nothing.
    pub footer: Option<String>,
    pub has_earlier: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HistoryLine {
    pub text: String,
    pub actor: String,
    /// The changes that it folds, oldest first.
    pub receipts: Vec<String>,
}

impl History {
    pub fn text(&self) -> String {
        let mut lines = vec![self.heading.as_str()];
        lines.extend(self.lines.iter().map(|line| line.text.as_str()));
        lines.extend(self.footer.as_deref());
        lines.join("\n")
    }
}

pub fn history(book: &Book, page: &HistoryPage) -> Result<History> {
    history_continued_by(book, page, "offset")
}

/// `call` is what a reader is told to pass for the earlier lines.
pub(super) fn history_continued_by(book: &Book, page: &HistoryPage, call: &str) -> Result<History> {
    let lang = book.lang;
    let mut lines = Vec::new();
    let mut later: Option<Id> = None;
    for entry in &page.entries {
        // Entries come latest first, so this is the last line of its change.
        let ends_change = later.replace(entry.stamp.id) != Some(entry.stamp.id);
        lines.push(history_line(book, entry, page.is_focused, ends_change)?);
    }
    lines.truncate(fitting(lines.iter().map(|line| &line.text), LIST_CHARS));
    lines.reverse();

    let next = page.offset.saturating_add(lines.len());
    let earlier = page.total.saturating_sub(next);
    let footer = if earlier > 0 && page.is_total_exact {
        Some(tr!(
            lang,
            "…{earlier} more, earlier: {call}={next}",
            "…これより前に他{earlier}件: {call}={next}"
        ))
    } else if earlier > 0 {
        Some(tr!(
            lang,
            "…{earlier} more at least, earlier: {call}={next}",
            "…これより前に他{earlier}件以上: {call}={next}"
        ))
    } else if lines.is_empty() && page.is_news {
        Some(tr!(
            lang,
            "No changes by others since you last looked.",
            "前回の確認以降、他からの変更はありません。"
        ))
    } else if lines.is_empty() {
        Some(tr!(lang, "No changes match.", "該当する変更はありません。"))
    } else {
        None
    };
    let since = book.clock.local(page.recording_since).spaced();
    Ok(History {
        heading: tr!(
            lang,
            "Recording since {since} (nothing earlier was recorded)",
            "記録開始 {since}（これより前の記録はありません）"
        ),
        lines,
        footer,
        has_earlier: earlier > 0,
    })
}

/// What is said of the lines of a change to several things.
pub fn one_change(count: usize, lang: Lang) -> String {
    tr!(
        lang,
        "one change to {count} items",
        "{count}件をまとめて1回の変更"
    )
}

fn history_line(
    book: &Book,
    entry: &HistoryEntry,
    in_detail: bool,
    ends_change: bool,
) -> Result<HistoryLine> {
    let receipts: Vec<String> = entry
        .changes
        .iter()
        .map(|change| change.receipt())
        .collect();
    let mut text = entry_text(book, entry)?;
    if let Some(count) = entry.shared_by
        && ends_change
        && !matches!(entry.happening, Happening::Created)
    {
        text += &tr!(book.lang, " ({})", "（{}）", one_change(count, book.lang));
        if !in_detail {
            text += &format!(" [r:{}]", entry.stamp.id.receipt());
        }
    }
    if in_detail {
        let (older, latest) = receipts.split_at(receipts.len().saturating_sub(MOST_RECEIPTS));
        for receipt in latest {
            text += &format!(" [r:{receipt}]");
        }
        text += &and_more(older.len(), book.lang);
        if let Happening::TextEdited { splices, base } = &entry.happening
            && !entry.repeats_the_text
        {
            text += &passages(splices, book.lang);
            if !fit_whole(splices) {
                text += &whole_versions(entry, *base, book.lang);
            }
        }
        for words in &entry.displaced {
            text += &passage("  − ", words, book.lang);
        }
    }
    Ok(HistoryLine {
        text,
        actor: entry.stamp.actor.clone(),
        receipts,
    })
}

pub fn entry_text(book: &Book, entry: &HistoryEntry) -> Result<String> {
    let what = what_happened(book, entry)?;
    Ok(format!("{}  {what}", when_and_who(book, &entry.stamp)))
}

/// `12-24 16:11 user (page)`.
pub fn when_and_who(book: &Book, stamp: &Stamp) -> String {
    let lang = book.lang;
    let at = dates::moment(book, stamp.at);
    if book.person.is_some() {
        return format!("{at} · {}", author(book, stamp));
    }
    let via = match stamp.via {
        Via::Page => lang.pick("page", "ページ"),
        Via::Ai => "AI",
        Via::CommandLine => lang.pick("command line", "コマンドライン"),
        Via::Import => lang.pick("import", "取り込み"),
        Via::Other => lang.pick("other", "その他"),
    };
    format!("{at} {} ({via}){}", stamp.actor, conversation(book, stamp))
}

/// Who made a change, as the person would put it.
pub fn author(book: &Book, stamp: &Stamp) -> String {
    match stamp.via {
        Via::Ai => tr!(
            book.lang,
            "{} (assistant)",
            "{}（アシスタント）",
            stamp.actor
        ),
        Via::Page if !book.is_handed_on => tr!(book.lang, "You", "自分"),
        _ => actor(book, &stamp.actor),
    }
}

/// A name from the log, which for the person themselves may be a stand-in.
pub fn actor(book: &Book, name: &str) -> String {
    if book.person.is_some() && !book.is_handed_on && is_person(book, name) {
        return tr!(book.lang, "You", "自分");
    }
    name.to_owned()
}

/// `code [chat 3fa9c1]`.
pub(super) fn who(book: &Book, stamp: &Stamp) -> String {
    format!("{}{}", stamp.actor, conversation(book, stamp))
}

/// ` [chat 3fa9c1]`, or nothing. A reader is told which is its own.
fn conversation(book: &Book, stamp: &Stamp) -> String {
    let lang = book.lang;
    match stamp.conversation {
        Some(mark) if book.conversation == Some(mark) => {
            tr!(lang, " [chat {mark}, this one]", " [この会話 {mark}]")
        }
        Some(mark) => tr!(lang, " [chat {mark}]", " [会話 {mark}]"),
        None => String::new(),
    }
}

pub fn what_happened(book: &Book, entry: &HistoryEntry) -> Result<String> {
    let what = deed(book, entry)?;
    if entry.happening.is_about_many() {
        return Ok(what);
    }
    let subject = subject(book, entry.entity, entry.kind)?;
    Ok(format!("{subject}  {what}"))
}

/// What an entry tells of its subject.
pub fn deed(book: &Book, entry: &HistoryEntry) -> Result<String> {
    let lang = book.lang;
    Ok(match &entry.happening {
        &Happening::Imported { tasks } => {
            let s = plural(tasks);
            tr!(
                lang,
                "imported {tasks} task{s}",
                "タスク{tasks}件を取り込み"
            )
        }
        Happening::UndidMany { tasks } => {
            tr!(
                lang,
                "undid a change to {tasks} tasks",
                "タスク{tasks}件への変更を取り消し"
            )
        }
        Happening::Created if entry.stamp.via == Via::Import => tr!(lang, "imported", "取り込み"),
        Happening::Created => tr!(lang, "created", "作成"),
        Happening::Erased if entry.kind == EntityKind::Scratchpad => {
            tr!(
                lang,
                "earlier versions erased for good",
                "以前の版を完全に消去"
            )
        }
        Happening::Erased => tr!(lang, "erased for good", "完全に消去"),
        Happening::TextEdited { splices, .. } => text_edited(book, entry.kind, splices),
        Happening::Settled(field) => conflict_settled(entry.kind, field, lang),
        Happening::Unsettled(field) => conflict_reopened(entry.kind, field, lang),
        Happening::ChangedBack(field) => {
            let label = field_label(field, lang);
            tr!(
                lang,
                "{label} changed, and changed back",
                "{label}を変更し、元に戻しました"
            )
        }
        Happening::Linked { added, removed } => {
            let tasks = signed(book, &labels_of(book, added)?, &labels_of(book, removed)?);
            tr!(lang, "linked tasks {tasks}", "紐づくタスク {tasks}")
        }
        Happening::Changed(differences) => phrases(book, differences, Style::Bare)?.join(", "),
    })
}

/// What was removed and added, a line each.
fn passages(splices: &[Splice], lang: Lang) -> String {
    let mut text = String::new();
    for splice in splices.iter().take(MOST_PASSAGES) {
        text += &passage("  − ", &splice.cut, lang);
        text += &passage("  + ", &splice.put, lang);
    }
    if splices.len() > MOST_PASSAGES {
        text += &format!("\n {}", and_more(splices.len() - MOST_PASSAGES, lang));
    }
    text
}

fn fit_whole(splices: &[Splice]) -> bool {
    let fits = |passage: &str| {
        passage
            .trim_matches('\n')
            .chars()
            .nth(PASSAGE_CHARS)
            .is_none()
    };
    splices.len() <= MOST_PASSAGES
        && splices
            .iter()
            .all(|splice| fits(&splice.cut) && fits(&splice.put))
}

/// How to read what the passages leave out.
fn whole_versions(entry: &HistoryEntry, base: Option<Id>, lang: Lang) -> String {
    let tool = match entry.kind {
        EntityKind::Scratchpad => "scratchpad",
        _ => "get_task_by_id",
    };
    let after = entry.stamp.id.receipt();
    match base.map(Id::receipt) {
        Some(before) => tr!(
            lang,
            "\n  in full: {tool} version={before} (before), version={after} (after)",
            "\n  全文: {tool} version={before}（変更前）、version={after}（変更後）"
        ),
        None => tr!(
            lang,
            "\n  in full: {tool} version={after}",
            "\n  全文: {tool} version={after}"
        ),
    }
}

fn passage(prefix: &str, passage: &str, lang: Lang) -> String {
    let passage = passage.trim_matches('\n');
    let mut chars = passage.chars();
    let shown: String = chars.by_ref().take(PASSAGE_CHARS).collect();
    let missing = chars.count();
    let mut text = String::new();
    if !passage.trim().is_empty() {
        text += &format!("\n{}", indent(&shown, prefix));
    }
    if missing > 0 {
        text += &tr!(lang, "… ({missing} more chars)", "…（他{missing}字）");
    }
    text
}

/// The latest changes, for someone who has to name one.
pub(crate) fn recent_receipts(book: &Book, changes: &[RecentChange]) -> Result<String> {
    let lang = book.lang;
    if changes.is_empty() {
        return Ok(tr!(
            lang,
            "Nothing has been changed yet.",
            "まだ変更はありません。"
        ));
    }
    let mut text = tr!(lang, "Recent receipts:", "最近の変更:");
    for change in changes {
        let receipt = change.first.stamp.id.receipt();
        let line = clip(&entry_text(book, &change.first)?, 160);
        text += &format!("\n  {receipt} {line}{}", and_more(change.others, lang));
    }
    Ok(text)
}
