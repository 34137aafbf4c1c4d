//! A list of tasks, grouped by project.

use std::collections::HashSet;
use std::sync::Arc;

use super::dates::{self, Style};
use super::paging::{LIST_CHARS, Page, fitting};
use super::{checklist, line};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::lang::Lang;
use crate::model::Task;
use crate::query::Book;
use crate::query::condition::Condition;
use crate::query::list::{List, ListRow, Selection};
use crate::query::shelf::Shelf;
use crate::strings::{and_more, clip, first_few, plural};

const MOST_BLOCKING: usize = 10;
const BLOCKING_CHARS: usize = 1_500;
const MOST_OWNERS: usize = 5;

/// `as_checklist` adds what is needed to show the list to the person.
pub(crate) fn list(book: &Book, list: &List, page: Page, as_checklist: bool) -> Result<String> {
    let lang = book.lang;
    let mut groups = Groups::new(list.sort.is_some());
    for row in list.rows.iter().skip(page.offset).take(page.limit) {
        let line = row_text(book, row, as_checklist)?;
        if !groups.try_add(book, book.project_id(&row.task), line) {
            break;
        }
    }
    let next = page.offset.saturating_add(groups.rows);
    let missing = list.rows.len().saturating_sub(next);

    let mut lines = vec![heading(book, list)?];
    lines.extend(groups.all.into_iter().flat_map(|group| group.lines));
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more: offset={next}",
            "…他{missing}件: offset={next}"
        ));
    }
    if missing == 0 {
        lines.extend(blocking(book, list)?);
    }
    lines.extend(owned_by_others(list, lang)?);
    if list.in_archived > 0 {
        lines.push(tr!(
            lang,
            "Left out: {} in archived projects. Name the project to see them.",
            "アーカイブ済みプロジェクトの{}件は省略しています。project を指定すると表示します。",
            list.in_archived
        ));
    }
    if as_checklist {
        lines.push(checklist::rules(book));
    }
    Ok(lines.join("\n"))
}

fn blocking(book: &Book, list: &List) -> Result<Option<String>> {
    let line = |task: &Arc<Task>| {
        Ok(line::line(book, task, Style::Listed)? + &line::project_suffix(book, task))
    };
    let shown = list.blocking.iter().take(MOST_BLOCKING).map(line);
    let mut lines = shown.collect::<Result<Vec<_>>>()?;
    lines.truncate(fitting(&lines, BLOCKING_CHARS));
    let more = and_more(list.blocking.len() - lines.len(), book.lang);
    let text = lines.join("\n  ") + &more;
    Ok((!text.is_empty()).then(|| {
        tr!(
            book.lang,
            "Needed first, for those that are blocked:\n  {text}",
            "先に必要なタスク:\n  {text}"
        )
    }))
}

fn owned_by_others(list: &List, lang: Lang) -> Result<Option<String>> {
    let count = list.owned_by_others.len();
    if count == 0 {
        return Ok(None);
    }
    let mut names = list.owned_by_others.clone();
    names.arrange_by(Ord::cmp);
    names.dedup();
    let names = first_few(&names, MOST_OWNERS, ", ", lang, |name| Ok(clip(name, 40)))?;
    Ok(Some(tr!(
        lang,
        "Left out: {count} assigned to or in progress with others ({names}). assignee or status=doing lists them.",
        "他の担当または作業中の{count}件（{names}）は省略しています。assignee か status=doing で表示します。"
    )))
}

fn heading(book: &Book, list: &List) -> Result<String> {
    let is_past = |row: &&ListRow| list.selections.contains(&Selection::OPEN) && row.task.is_past();
    let tasks: HashSet<Id> = list
        .rows
        .iter()
        .filter(|row| !is_past(row))
        .map(|row| row.task.id)
        .collect();
    let total = if list.done_in.is_some() {
        list.rows.len()
    } else {
        tasks.len()
    };
    let mut parts = vec![count(&list.selections, total, book.lang)];
    if total < list.rows.len() {
        let rows = list.rows.len();
        parts[0] += &match list.rows.iter().filter(is_past).count() {
            0 => tr!(book.lang, " in {rows} occurrences", "（のべ{rows}回）"),
            past if total + past == rows => {
                tr!(book.lang, " and {past} past", "と終了した予定{past}件")
            }
            past => tr!(
                book.lang,
                " in {} occurrences, and {past} past",
                "（のべ{}回）と終了した予定{past}件",
                rows - past
            ),
        };
    }
    if let Some(period) = list.done_in {
        parts.push(dates::period(book, period));
    }
    for condition in &list.conditions {
        parts.push(condition_text(book, condition)?);
    }
    parts.extend(
        list.sort
            .map(|sort| sort.label().text(book.lang).to_owned()),
    );
    let parts = parts.join(book.lang.pick(", ", "、"));
    let today = dates::today_in_full(book);
    Ok(tr!(
        book.lang,
        "{parts} (today {today})",
        "{parts}（今日 {today}）"
    ))
}

fn count(selections: &[Selection], total: usize, lang: Lang) -> String {
    let s = plural(total);
    if selections == [Selection::On(Shelf::All)] {
        return tr!(lang, "{total} task{s}", "すべて {total}件");
    }
    let kind = |selection: &Selection| match selection {
        Selection::On(Shelf::All) => lang.pick("other", "すべて"),
        Selection::On(Shelf::Open) => lang.pick("open", "未完了"),
        Selection::On(Shelf::Only(status)) => status.label(lang),
        Selection::On(Shelf::Waiting) => lang.pick("waiting", "待ち"),
        Selection::On(Shelf::Ready) => lang.pick("ready", "着手可能"),
        Selection::On(Shelf::Deleted) => lang.pick("deleted", "削除済み"),
        Selection::Blocked => lang.pick("blocked", "先行待ち"),
    };
    let kinds: Vec<&str> = selections.iter().map(kind).collect();
    let kinds = kinds.join(lang.pick(" or ", "・"));
    tr!(lang, "{total} {kinds} task{s}", "{kinds} {total}件")
}

fn condition_text(book: &Book, condition: &Condition) -> Result<String> {
    let lang = book.lang;
    Ok(match condition {
        Condition::Project(project) => tr!(lang, "in {}", "{}", book.project_name(*project)),
        Condition::Today => tr!(
            lang,
            "overdue, due or starting today",
            "期限切れ・今日が期限・今日開始"
        ),
        Condition::Overdue => tr!(lang, "overdue", "期限切れ"),
        Condition::Undated => tr!(lang, "no due date", "期限なし"),
        Condition::DueIn(period) => tr!(lang, "due {}", "期限 {}", dates::period(book, *period)),
        Condition::Tag(tag) => format!("@{tag}"),
        Condition::Priority(levels) => {
            let levels: Vec<String> = levels
                .iter()
                .map(|own| format!("P{}", own.level()))
                .collect();
            levels.join("/")
        }
        Condition::Parent(Some(parent)) => tr!(lang, "under {}", "親 {}", book.mention(parent)?),
        Condition::Parent(None) => tr!(lang, "no parent", "親なし"),
        Condition::Assignee(Some(name)) => tr!(lang, "assignee {name}", "担当 {name}"),
        Condition::Assignee(None) => tr!(lang, "no assignee", "担当なし"),
        Condition::Blocked(true) => tr!(lang, "blocked", "先行待ち"),
        Condition::Blocked(false) => tr!(lang, "not blocked", "先行待ちなし"),
        Condition::Milestone(milestone) => tr!(
            lang,
            "milestone {}",
            "マイルストーン {}",
            book.mention(milestone)?
        ),
    })
}

fn row_text(book: &Book, row: &ListRow, with_notes: bool) -> Result<String> {
    let task = &row.task;
    let mut text = match row.completion {
        Some(done) if done.occurrence.is_some() => {
            let name = book.name(task)?;
            let at = dates::completion(book, done.at);
            tr!(
                book.lang,
                "{name} | done {at} (repeats)",
                "{name} | 完了 {at}（繰り返し）"
            )
        }
        _ if let Some(visit) = &row.other => line::visit_line(book, visit)?,
        _ => line::line(book, task, Style::Listed)?,
    };
    if with_notes && !task.description().trim().is_empty() {
        text += &format!("\n  {}", clip(task.description(), 200));
    }
    Ok(text)
}

/// Rows under their projects' headings, for as long as they fit a reply.
struct Groups {
    all: Vec<Group>,
    rows: usize,
    room: usize,
    /// Whether the rows must stay in their order, so that a heading may come again.
    keeps_order: bool,
}

struct Group {
    project: Option<Id>,
    lines: Vec<String>,
}

impl Groups {
    fn new(keeps_order: bool) -> Self {
        Self {
            all: Vec::new(),
            rows: 0,
            room: LIST_CHARS,
            keeps_order,
        }
    }

    /// The first row always fits.
    fn try_add(&mut self, book: &Book, project: Option<Id>, row: String) -> bool {
        let open_from = if self.keeps_order {
            self.all.len().saturating_sub(1)
        } else {
            0
        };
        let group = self.all[open_from..]
            .iter_mut()
            .find(|group| group.project == project);
        let lines = match group {
            Some(_) => vec![row],
            None => vec![format!("■ {}", book.project_name(project)), row],
        };
        let size: usize = lines.iter().map(|line| line.chars().count() + 1).sum();
        if self.rows > 0 && size > self.room {
            return false;
        }
        match group {
            Some(group) => group.lines.extend(lines),
            None => self.all.push(Group { project, lines }),
        }
        self.rows += 1;
        self.room = self.room.saturating_sub(size);
        true
    }
}
