//! What `show` answers: that a view is drawn, or where none can be, the view in words.

use std::sync::Arc;

use super::dates::{self, Style};
use super::paging::{LIST_CHARS, Page, fitting};
use super::{line, schedule};
use crate::error::Result;
use crate::lang::Lang;
use crate::model::Task;
use crate::query::showing::{Charted, Showing, Tally};
use crate::query::{Book, Scope};

/// It has no title or name in it, so it stays short. Some hosts draw nothing, so it says what to do then.
pub fn drawn(book: &Book, showing: &Showing, tally: &Tally) -> String {
    let lang = book.lang;
    let names = showing.view.entry();
    let mut view = lang.pick(names.name, names.title.text(lang)).to_owned();
    if let Some(days) = showing.period {
        view += &format!(" {}", dates::date(book, days.first));
        if days.last != days.first {
            view += &format!("..{}", dates::date(book, days.last));
        }
    }
    let Tally { open, overdue } = tally;
    let counted = match showing.scope {
        Scope::Everything => lang.pick("In all", "全体"),
        Scope::Project(_) => lang.pick("In that project", "そのプロジェクト全体"),
    };
    tr!(
        lang,
        "Showing {view}. {counted}: {open} open, {overdue} overdue. Don't retype it. If they see no view, use get_tasks.",
        "{view}を表示中。{counted}で未完了{open}件、期限切れ{overdue}件。転記不要。見えなければ get_tasks。"
    )
}

pub(crate) fn gantt(book: &Book, showing: &Showing, charted: &Charted) -> Result<String> {
    let lang = book.lang;
    let bar = |task: &Arc<Task>| {
        let mut text = line::line(book, task, Style::Listed)?;
        if showing.scope == Scope::Everything {
            text += &line::project_suffix(book, task);
        }
        Ok(text)
    };
    let shown = charted.tasks.iter().take(Page::FIRST.limit);
    let mut lines = shown.map(bar).collect::<Result<Vec<_>>>()?;
    lines.truncate(fitting(&lines, LIST_CHARS));
    let missing = charted.tasks.len() - lines.len();
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more: name a project or a period",
            "…他{missing}件: project か period で絞ってください"
        ));
    }
    let name = lang.pick("Timeline", "工程");
    let heading = match showing.period {
        Some(days) => schedule::heading(book, name, days, showing.scope),
        None => tr!(
            lang,
            "{name}, soonest first (today {})",
            "{name}、早い順（今日 {}）",
            dates::today_in_full(book)
        ),
    };
    lines.insert(0, heading);
    if charted.tasks.is_empty() {
        lines.push(nothing_charted(lang));
    }
    lines.extend(uncharted(charted, lang));
    Ok(lines.join("\n"))
}

pub fn nothing_charted(lang: Lang) -> String {
    tr!(
        lang,
        "Nothing open has a date in these days.",
        "この期間に日付のある未完了タスクはありません。"
    )
}

/// `Not in the chart: 2 earlier, 5 with no date`.
pub fn uncharted(charted: &Charted, lang: Lang) -> Option<String> {
    let Charted {
        earlier,
        later,
        undated,
        ..
    } = *charted;
    let counts = [
        (
            earlier,
            tr!(lang, "{earlier} earlier", "期間より前 {earlier}件"),
        ),
        (later, tr!(lang, "{later} later", "期間より後 {later}件")),
        (
            undated,
            tr!(lang, "{undated} with no date", "日付なし {undated}件"),
        ),
    ];
    let some = counts.into_iter().filter(|(count, _)| *count > 0);
    let parts: Vec<String> = some.map(|(_, text)| text).collect();
    let parts = parts.join(lang.pick(", ", "、"));
    (!parts.is_empty()).then(|| {
        tr!(
            lang,
            "Not in the chart: {parts}",
            "表示していないタスク: {parts}"
        )
    })
}
