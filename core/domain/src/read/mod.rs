//! Every text that an AI reads, and the numbers behind it. The page shows the same, from the same functions.

mod arrival;
mod checklist;
mod dates;
mod describe;
mod detail;
mod fold;
mod history;
mod line;
mod list;
mod notice;
mod now;
mod order;
mod report;
mod search;
mod trends;
mod trends_text;
mod verify;

pub use dates::Style;
pub(crate) use describe::{Move, Moves};
pub use detail::Conflict;
pub use history::{History, HistoryLine, HistoryQuery};
pub(crate) use list::ListQuery;
pub use list::Shelf;
pub use notice::Marks;
pub use order::{sort_by_due, sort_by_order};
pub(crate) use order::{sort_by_urgency, sort_tasks};
pub use trends::{Trends, Week};
pub use verify::{Turn, Verdict};

use crate::{Lang, limits};

/// What a reply's list may take up, leaving room for the lines around it.
const LIST_CHARS: usize = limits::REPLY_CHARS - 4_000;

/// How many of these lines fit in `chars`. The first always does.
pub(crate) fn fitting<'a>(lines: impl IntoIterator<Item = &'a String>, chars: usize) -> usize {
    let mut used = 0;
    let fits = |line: &&String| {
        let is_first = used == 0;
        used += line.chars().count() + 1;
        is_first || used <= chars
    };
    lines.into_iter().take_while(fits).count()
}

/// The last line of a list that was cut.
fn more(missing: usize, offset: usize, lang: Lang) -> Option<String> {
    (missing > 0).then(|| {
        tr!(
            lang,
            "…{missing} more: offset={offset}",
            "…他{missing}件: offset={offset}"
        )
    })
}

/// Whether a name is the heading under which tasks without a project are listed.
pub(crate) fn means_no_project(name: &str) -> bool {
    matches!(
        crate::text::fold(name).trim_matches(['(', ')']),
        "no project" | "プロジェクトなし"
    )
}
