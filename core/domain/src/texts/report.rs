//! The status report.

use super::budget::{self, Block, Cut};
use super::{dates, section, today};
use crate::error::Result;
use crate::query::report::{Coverage, QuietProject, Report};
use crate::query::today::Today;
use crate::query::{Book, Scope};
use crate::strings::{clip, first_few, plural};

/// By a rough count, for up to five busy projects. It leaves room under 1,000 for that count's error.
const TOKENS: usize = 920;
const TOKENS_PER_FURTHER_PROJECT: usize = 100;
const MOST_QUIET: usize = 20;

pub(crate) fn report(book: &Book, report: &Report) -> Result<String> {
    let lang = book.lang;
    let budget = TOKENS + TOKENS_PER_FURTHER_PROJECT * report.busy.len().saturating_sub(5);
    let mut blocks = vec![Block::fixed(heading(book, report))];
    blocks.extend(today::blocks(book, &report.today, report.scope, budget)?);
    for project in &report.busy {
        blocks.extend(section::blocks(book, project)?);
    }
    blocks.extend(last_lines(book, report)?.into_iter().map(Block::fixed));
    let ending = |cut: Cut| {
        let (count, highest) = (cut.count, cut.highest_text(lang));
        match count {
            0 => tr!(
                lang,
                "Some details are cut: name a project for more.",
                "詳細を一部省略しました。project を指定すると増えます。"
            ),
            _ => tr!(
                lang,
                "Cut from the projects' lists: {count}{highest}, and some details. Name a project for more.",
                "各プロジェクトの一覧から{count}件{highest}と、詳細の一部を省略しました。project を指定すると増えます。"
            ),
        }
    };
    Ok(budget::fit(&blocks, budget, ending))
}

/// Its `Today` alone.
pub(crate) fn today(book: &Book, today: &Today, scope: Scope) -> Result<String> {
    let mut blocks = vec![Block::fixed(dates::today_in_full(book))];
    blocks.extend(today::blocks(book, today, scope, TOKENS)?);
    let ending = |_: Cut| {
        tr!(
            book.lang,
            "Some details are cut.",
            "詳細を一部省略しました。"
        )
    };
    Ok(budget::fit(&blocks, TOKENS, ending))
}

fn heading(book: &Book, report: &Report) -> String {
    let lang = book.lang;
    let coverage = match report.coverage {
        Coverage::Whole => String::new(),
        Coverage::Since(at) => tr!(
            lang,
            "; recording since {}, earlier activity not counted",
            "、記録開始 {} より前の動きは含みません",
            dates::moment(book, at)
        ),
        Coverage::Nothing => tr!(lang, "; nothing recorded yet", "、まだ記録はありません"),
    };
    let today = dates::today_in_full(book);
    let days = report.days;
    let s = plural(days as usize);
    tr!(
        lang,
        "Status {today} (last {days} day{s}{coverage})",
        "状況報告 {today}（直近{days}日{coverage}）"
    )
}

fn last_lines(book: &Book, report: &Report) -> Result<Vec<String>> {
    let lang = book.lang;
    let mut lines = Vec::new();
    let missing = report.more_busy;
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more projects: name one as project",
            "…他{missing}プロジェクト: project で指定してください"
        ));
    }
    if !report.quiet.is_empty() {
        lines.push(quiet_line(book, &report.quiet)?);
    } else if report.busy.is_empty() {
        lines.push(tr!(lang, "No open tasks.", "未完了のタスクはありません。"));
    }
    if report.in_archived > 0 {
        lines.push(tr!(
            lang,
            "Left out: {} open in archived projects",
            "省略: アーカイブ済みプロジェクトの未完了 {}件",
            report.in_archived
        ));
    }
    lines.extend(dates::days_off_ahead(book, &report.days_off));
    lines.extend(caveats(book, report));
    Ok(lines)
}

fn quiet_line(book: &Book, quiet: &[QuietProject]) -> Result<String> {
    let lang = book.lang;
    let list = first_few(quiet, MOST_QUIET, ", ", lang, |quiet| {
        let name = clip(book.project_name(quiet.project), 60);
        Ok(match quiet.open {
            0 => name,
            open => tr!(lang, "{name} (open {open})", "{name}（未完了 {open}）"),
        })
    })?;
    Ok(tr!(lang, "Quiet: {list}", "動きなし: {list}"))
}

/// What this copy of the data may be missing.
fn caveats(book: &Book, report: &Report) -> Vec<String> {
    let lang = book.lang;
    let mut lines = Vec::new();
    if let Some(at) = report.page_synced {
        lines.push(tr!(
            lang,
            "Page last synced {}; later edits there are not included.",
            "ページとの最終同期 {}。その後のページでの編集は含みません。",
            dates::moment(book, at)
        ));
    }
    if let Some(at) = report.remote_synced {
        lines.push(tr!(
            lang,
            "Remote last synced {}; later edits on other devices are not included.",
            "リモートとの最終同期 {}。その後の他の端末での編集は含みません。",
            dates::moment(book, at)
        ));
    }
    if report.skipped_edits > 0 {
        lines.push(tr!(
            lang,
            "Edits from a newer version, kept but not shown: {}. Update Handler.",
            "新しい版による編集{}件は、保存されていますが表示できません。Handlerを更新してください。",
            report.skipped_edits
        ));
    }
    lines
}
