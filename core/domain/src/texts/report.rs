//! The status report.

use std::sync::Arc;

use super::dates::{self, Style};
use super::paging::{LIST_CHARS, fitting};
use super::situation::{goal_line, now_line};
use super::{conflicts, detail, notice};
use crate::error::Result;
use crate::lang::Lang;
use crate::model::Task;
use crate::query::Book;
use crate::query::report::{
    Activity, Coverage, MilestoneReport, PageSync, ProjectReport, QuietProject, Report,
};
use crate::strings::{clip, first_few, plural};
use crate::time::When;

/// A report tries to spend no more than about this many tokens per project, and lists fewer tasks to do so.
const TOKENS_PER_PROJECT: usize = 172;
const MOST_TASKS_PER_LINE: usize = 3;
const MOST_QUIET: usize = 20;

pub(crate) fn report(book: &Book, report: &Report) -> Result<String> {
    let lang = book.lang;
    let mut lines = vec![heading(book, report)];
    let sections = sections(book, &report.busy)?;
    let missing = report.busy.len() - sections.len();
    lines.extend(sections);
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
    Ok(lines.join("\n"))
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

/// As many sections as fit a reply, with as many tasks per line as the budget allows.
fn sections(book: &Book, projects: &[ProjectReport]) -> Result<Vec<String>> {
    let budget = TOKENS_PER_PROJECT * projects.len().max(5) - 40;
    let mut sections = Vec::new();
    for most in (1..=MOST_TASKS_PER_LINE).rev() {
        sections = projects
            .iter()
            .map(|project| section(book, project, most))
            .collect::<Result<_>>()?;
        if sections
            .iter()
            .map(|section| tokens(section))
            .sum::<usize>()
            <= budget
        {
            break;
        }
    }
    sections.truncate(fitting(&sections, LIST_CHARS - 3_000));
    Ok(sections)
}

fn section(book: &Book, project: &ProjectReport, most: usize) -> Result<String> {
    let lang = book.lang;
    let mut lines = vec![section_heading(book, project)];
    if let Some(goal) = &project.goal {
        lines.push(goal_line(book, goal));
    }
    lines.push(now_line(book, &project.situation)?);
    if project.activity.changes > 0 {
        lines.push(activity_line(&project.activity, lang));
    }

    let mut list =
        |label: &str, tasks: &[Arc<Task>], show: &dyn Fn(&Task) -> Result<String>| -> Result<()> {
            if !tasks.is_empty() {
                let tasks = first_few(tasks, most, " / ", lang, |task| show(task))?;
                lines.push(format!("{label}: {tasks}"));
            }
            Ok(())
        };
    let mention = |task: &Task| book.mention(task);
    let with_due_time = |task: &Task| mention_with_hours(book, task);
    let with_plan_time = |task: &Task| {
        mention_with_time(book, task, task.plan.filter(|plan| plan.date == book.today))
    };
    let with_start_time = |task: &Task| mention_with_time(book, task, task.start);
    let with_cause = |task: &Task| stalled_mention(book, task);
    list(
        lang.pick("Appointments today", "今日の予定"),
        &project.appointments,
        &with_due_time,
    )?;
    list(
        lang.pick("Missed reminders", "未対応の通知"),
        &project.missed,
        &with_due_time,
    )?;
    list(lang.pick("Doing", "作業中"), &project.doing, &mention)?;
    list(lang.pick("Overdue", "期限切れ"), &project.overdue, &mention)?;
    list(
        lang.pick("Due today", "今日が期限"),
        &project.due_today,
        &with_due_time,
    )?;
    list(
        lang.pick("Planned today", "今日やる"),
        &project.planned,
        &with_plan_time,
    )?;
    list(
        lang.pick("Starts today", "今日から"),
        &project.starting_today,
        &with_start_time,
    )?;
    list(
        lang.pick("Stalled", "止まっている"),
        &project.stalled,
        &with_cause,
    )?;

    let mut label = lang.pick("Next milestone", "次のマイルストーン");
    for milestone in &project.milestones {
        lines.push(format!("{label}: {}", milestone_summary(book, milestone)?));
        label = lang.pick("Milestone", "マイルストーン");
    }
    lines.extend(conflicts::lines(book, &project.conflicts)?);
    Ok(lines.join("\n  "))
}

/// `■ Home  open 14 (doing 4, overdue 1)`.
fn section_heading(book: &Book, project: &ProjectReport) -> String {
    let lang = book.lang;
    let name = book.project_name(project.project);
    let mut heading = tr!(
        lang,
        "■ {name}  open {}",
        "■ {name}  未完了 {}",
        project.open
    );
    let mut counts = Vec::new();
    for (label, tasks) in [
        (lang.pick("doing", "作業中"), &project.doing),
        (lang.pick("overdue", "期限切れ"), &project.overdue),
        (lang.pick("due today", "今日が期限"), &project.due_today),
        (
            lang.pick("due within 7d", "7日以内の期限"),
            &project.due_soon,
        ),
    ] {
        if !tasks.is_empty() {
            counts.push(format!("{label} {}", tasks.len()));
        }
    }
    if !counts.is_empty() {
        heading += &tr!(lang, " ({})", "（{}）", counts.join(lang.pick(", ", "、")));
    }
    heading
}

fn activity_line(activity: &Activity, lang: Lang) -> String {
    let changes = activity.changes;
    let s = plural(changes);
    let actors = notice::actors(&activity.actors);
    let mut line = tr!(
        lang,
        "Activity: {changes} change{s} ({actors})",
        "動き: {changes}件（{actors}）"
    );
    if activity.added > 0 {
        line += &tr!(lang, ", new {}", "、新規 {}", activity.added);
    }
    if activity.done > 0 {
        line += &tr!(lang, ", done {}", "、完了 {}", activity.done);
    }
    line
}

fn mention_with_time(book: &Book, task: &Task, when: Option<When>) -> Result<String> {
    let name = book.mention(task)?;
    Ok(match when.and_then(When::clock_time) {
        Some(time) => format!("{name} {time}"),
        None => name,
    })
}

fn mention_with_hours(book: &Book, task: &Task) -> Result<String> {
    let mut text = book.mention(task)?;
    let slot = task.slot().or(task.due.map(Into::into));
    if let Some(hours) = slot.and_then(|slot| slot.hours_on(book.today)) {
        text += &format!(" {}", dates::hours(&hours));
    }

    Ok(text)
}

fn stalled_mention(book: &Book, task: &Task) -> Result<String> {
    let name = book.mention(task)?;
    if let Some(what) = &task.waiting_on {
        let what = clip(what, 60);
        let days = book.clock.days_since(task.waiting_since());
        return Ok(tr!(
            book.lang,
            "{name} ⏸ {what} ({days}d)",
            "{name} ⏸ {what}（{days}日）"
        ));
    }
    let days = book.clock.days_since(task.touched);
    Ok(tr!(
        book.lang,
        "{name} (untouched {days}d)",
        "{name}（{days}日間動きなし）"
    ))
}

/// `#20 Move, due 01-11, 3 of 8 done`.
fn milestone_summary(book: &Book, report: &MilestoneReport) -> Result<String> {
    let lang = book.lang;
    let mut parts = vec![book.mention(&report.milestone)?];
    if let Some(due) = report.milestone.due {
        parts.push(tr!(
            lang,
            "due {}",
            "期限 {}",
            dates::when(book, due, Style::Bare)
        ));
    }
    parts.push(match report.progress.total {
        0 => tr!(lang, "no tasks linked", "紐づくタスクなし"),
        _ => detail::progress(report.progress, lang),
    });
    Ok(parts.join(lang.pick(", ", "、")))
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
    match report.page_sync {
        PageSync::Here => {}
        PageSync::At(at) => lines.push(tr!(
            lang,
            "Page last synced {}; later edits there are not included.",
            "ページとの最終同期 {}。その後のページでの編集は含みません。",
            dates::moment(book, at)
        )),
        PageSync::Never => lines.push(tr!(
            lang,
            "Page never synced; any edits there are not included.",
            "ページとは未同期です。ページでの編集は含みません。"
        )),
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

/// A rough count: a word, a number of up to three digits or a sign is a token, and so is a Japanese character.
fn tokens(text: &str) -> usize {
    let is_same_word = |a: &char, b: &char| {
        (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
            || (a.is_ascii_digit() && b.is_ascii_digit())
    };
    let cost = |word: &[char]| match word[0] {
        ' ' => 0,
        '0'..='9' => word.len().div_ceil(3) + 1,
        _ => word.len().div_ceil(9),
    };
    let chars: Vec<char> = text.chars().collect();
    chars.chunk_by(is_same_word).map(cost).sum()
}
