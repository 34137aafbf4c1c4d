//! What the model is told of the person's edits.

use handler_domain::query::history::{self, HistoryEntry};
use handler_domain::read::HistoryQuery;
use handler_domain::text::{clip, one_line};
use handler_domain::{Book, Result, texts};

use super::message::Past;

const MOST_TOLD: usize = 4;
const TOLD_CHARS: usize = 160;

/// One line on a view's latest edits: a host keeps only the last line that it was given.
pub(super) fn told(book: &Book, past: &Past) -> Result<Option<String>> {
    let book = &book.for_an_assistant()?;
    let lang = book.lang;
    let mut entries = Vec::new();
    for (position, receipt) in past.all.iter().rev().take(MOST_TOLD + 1) {
        entries.extend(entries_of(book, *position, receipt)?);
    }
    let mut deeds = Vec::new();
    if entries.len() > MOST_TOLD {
        deeds.push(tr!(
            lang,
            "earlier ones in get_history",
            "以前の分は get_history"
        ));
    }
    for entry in entries.iter().take(MOST_TOLD).rev() {
        let undo = if entry.is_an_undo() {
            lang.pick("undo: ", "取り消し: ")
        } else {
            ""
        };
        let deed = texts::history::what_happened(book, entry)?;
        deeds.push(format!("{undo}{}", clip(&one_line(&deed), TOLD_CHARS)));
    }
    let deeds = deeds.join(lang.pick("; ", "／"));
    Ok((!deeds.is_empty()).then(|| {
        tr!(
            lang,
            "The person edited in Handler's view: {deeds}",
            "本人がHandlerのビューで変更: {deeds}"
        )
    }))
}

/// Each change is read alone. Together, history would fold an edit and its undo away, and the model may have heard of the first.
fn entries_of(book: &Book, position: u64, receipt: &str) -> Result<Vec<HistoryEntry>> {
    let query = HistoryQuery {
        news_for: Some((String::new(), position..=position.min(book.position()))),
        limit: MOST_TOLD + 1,
        ..HistoryQuery::default()
    };
    let mut entries = history::page(book, &query)?.entries;
    // A repair may have put another change there.
    entries.retain(|entry| entry.stamp.id.receipt() == receipt);
    Ok(entries)
}
