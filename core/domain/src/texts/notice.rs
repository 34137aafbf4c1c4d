//! The change notice, and the digest that carries it.

use super::situation::{goal_line, now_line};
use crate::error::Result;
use crate::lang::Lang;
use crate::query::digest::Digest;
use crate::query::notice::Notice;
use crate::query::{ActorCount, Book};
use crate::strings::plural;

const MOST_ACTORS: usize = 10;

/// `code 5, user 2`.
pub(super) fn actors(counts: &[ActorCount]) -> String {
    let count = |count: &ActorCount| format!("{} {}", count.actor, count.changes);
    let shown: Vec<String> = counts.iter().take(MOST_ACTORS).map(count).collect();
    shown.join(", ")
}

pub(crate) fn notice(notice: &Notice, lang: Lang) -> String {
    let count = notice.changes;
    let s = plural(count);
    let mut counts = notice.actors.clone();
    for count in counts
        .iter_mut()
        .filter(|count| count.actor == notice.reader)
    {
        count.actor += lang.pick(" in other conversations", "の別の会話");
    }
    let actors = actors(&counts);
    tr!(
        lang,
        "{count} change{s} in Handler since you last looked ({actors})",
        "前回の確認以降、Handlerで{count}件の変更がありました（{actors}）"
    )
}

pub(crate) fn digest(book: &Book, digest: &Digest) -> Result<String> {
    let mut lines = Vec::new();
    if let Some(news) = &digest.notice {
        lines.push(notice(news, book.lang));
    }
    for project in &digest.projects {
        lines.push(format!("■ {}", book.project_name(project.project)));
        if let Some(goal) = &project.goal {
            lines.push(format!("  {}", goal_line(book, goal)));
        }
        lines.extend(now_line(book, &project.situation)?.map(|line| format!("  {line}")));
    }
    if digest.more_projects > 0 {
        lines.push(tr!(
            book.lang,
            "…{} more projects: see status_report",
            "…他{}プロジェクト: status_report を参照",
            digest.more_projects
        ));
    }
    Ok(lines.join("\n"))
}
