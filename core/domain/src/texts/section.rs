//! One project's section of the report.

use super::budget::{Block, Cut, Weight};
use super::dates::{self, Style};
use super::line::{estimate, priority};
use super::situation::{goal_line, joined, sentence};
use super::weights::{
    ACTIVITY, DETAILS, DUE_SOON, FINISHED, MILESTONES, OTHER_FACTS, PROGRESS, RISKS, STALLED, WAITS,
};
use super::{conflicts, detail, mention, notice};
use crate::error::Result;
use crate::lang::Lang;
use crate::model::Task;
use crate::query::Book;
use crate::query::report::{Activity, Listed, MilestoneReport, ProjectReport};
use crate::query::situation::{Fact, Situation};
use crate::strings::{and_more, clip, plural};

const MOST_PER_LINE: usize = 5;
const MOST_FINISHED: usize = 15;

pub(super) fn blocks<'a>(book: &'a Book, project: &ProjectReport) -> Result<Vec<Block<'a>>> {
    let lang = book.lang;
    let mut blocks = vec![Block::fixed(section_heading(book, project))];
    if let Some(goal) = &project.goal {
        blocks.push(Block::fixed(format!("  {}", goal_line(book, goal))));
    }
    blocks.push(now(book, &project.situation)?);
    if project.activity.changes > 0 {
        let line = format!("  {}", activity_line(&project.activity, lang));
        blocks.push(Block::optional(line, ACTIVITY.at(0)));
    }

    blocks.push(finished(book, project)?);
    let weigh = |place, points| DUE_SOON.at(place, points);
    blocks.push(open_list(
        book,
        lang.pick("Due soon", "近い期限"),
        &project.due_soon,
        weigh,
        with_due,
    )?);
    let weigh = |place, points| STALLED.at(place).min(DUE_SOON.at(place + 1, points));
    blocks.push(open_list(
        book,
        lang.pick("Stalled", "止まっている"),
        &project.stalled,
        weigh,
        with_cause,
    )?);

    for (place, own) in project.milestones.iter().enumerate() {
        let label = if own.is_next {
            lang.pick("Next milestone", "次のマイルストーン")
        } else {
            lang.pick("Milestone", "マイルストーン")
        };
        let line = format!("  {label}: {}", milestone_summary(book, own)?);
        blocks.push(Block::optional(line, MILESTONES.at(place)));
    }
    for line in conflicts::lines(book, &project.conflicts)? {
        blocks.push(Block::fixed(format!("  {line}")));
    }
    Ok(blocks)
}

/// `■ Home  open 14 (doing 4, overdue 1)`.
fn section_heading(book: &Book, project: &ProjectReport) -> String {
    let lang = book.lang;
    let own = &project.counts;
    let name = clip(book.project_name(project.project), 100);
    let mut heading = tr!(lang, "■ {name}  open {}", "■ {name}  未完了 {}", own.open);
    let mut counts = Vec::new();
    for (label, count) in [
        (lang.pick("doing", "作業中"), own.doing),
        (lang.pick("overdue", "期限切れ"), own.overdue),
        (lang.pick("due today", "今日が期限"), own.due_today),
        (lang.pick("due within 7d", "7日以内の期限"), own.due_soon),
    ] {
        if count > 0 {
            counts.push(format!("{label} {count}"));
        }
    }
    if !counts.is_empty() {
        heading += &tr!(lang, " ({})", "（{}）", counts.join(lang.pick(", ", "、")));
    }
    heading
}

/// A risk never goes without a word.
fn now<'a>(book: &'a Book, situation: &Situation) -> Result<Block<'a>> {
    let mut block = Block::new(|shown, Cut { count, .. }| {
        let s = plural(count);
        let cut = tr!(
            book.lang,
            "{count} risk{s} not shown",
            "ほかにリスク{count}件（省略）"
        );
        let mut sentences = shown.to_vec();
        sentences.extend((count > 0).then_some(cut.as_str()));
        joined(book, &sentences).map(|line| format!("  {line}"))
    });
    let risks = situation
        .facts
        .iter()
        .filter(|fact| fact.is_a_risk())
        .count();
    for (place, fact) in situation.facts.iter().enumerate() {
        let (weight, cut) = match place.checked_sub(risks) {
            None if matches!(fact, Fact::Wait { .. }) => (WAITS.at(place), Cut::of(None)),
            None => (RISKS.at(place), Cut::of(None)),
            Some(_) if matches!(fact, Fact::OnTheWay { last: None, .. }) => {
                (PROGRESS.at(0), Cut::default())
            }
            Some(place) => (OTHER_FACTS.at(place), Cut::default()),
        };
        block.push(sentence(book, fact)?, weight, cut);
    }
    Ok(block)
}

fn line_of(label: &'static str, lang: Lang) -> Block<'static> {
    Block::new(move |shown, cut| {
        let more = and_more(cut.count, lang) + &cut.highest_text(lang);
        (!shown.is_empty()).then(|| format!("  {label}: {}{more}", shown.join(" / ")))
    })
}

fn finished(book: &Book, project: &ProjectReport) -> Result<Block<'static>> {
    let mut block = line_of(book.lang.pick("Finished", "完了したもの"), book.lang);
    for (place, done) in project.finished.iter().take(MOST_FINISHED).enumerate() {
        let day = dates::day_of(book, done.completion.at);
        block.push(
            mention::with_facts(book, &done.task, vec![day])?,
            FINISHED.at(place),
            Cut::of(None),
        );
    }
    block.beyond.count = project.finished.len() - block.parts.len();
    Ok(block)
}

fn open_list(
    book: &Book,
    label: &'static str,
    tasks: &[Listed],
    weigh: impl Fn(usize, u8) -> Weight,
    show: fn(&Book, &Task) -> Result<String>,
) -> Result<Block<'static>> {
    let mut block = line_of(label, book.lang);
    for (place, listed) in tasks.iter().enumerate() {
        let task = &listed.task;
        let cut = Cut::of(task.priority);
        if place >= MOST_PER_LINE {
            block.beyond.add(cut);
            continue;
        }
        let mut text = show(book, task)?;
        if let Some(other) = &listed.serves {
            text += &tr!(book.lang, ", {}", "、{}", mention::purpose(book, other)?);
        }
        block.push(text.clone(), weigh(place, listed.points), cut);
        if let Some(note) = mention::latest_notes(book, task)?.first() {
            block.offer_fuller(format!("{text} [{note}]"), DETAILS.at(place));
        }
    }
    Ok(block)
}

fn with_due(book: &Book, task: &Task) -> Result<String> {
    let mut facts = Vec::from_iter(priority(task));
    facts.extend(task.due.map(|due| dates::when(book, due, Style::Bare)));
    facts.extend(mention::obstacles(book, task)?);
    facts.extend(estimate(book, task));
    mention::with_facts(book, task, facts)
}

fn with_cause(book: &Book, task: &Task) -> Result<String> {
    let Some(what) = &task.waiting_on else {
        return mention::with_facts(book, task, Vec::from_iter(mention::untouched(book, task)));
    };
    let (name, what) = (book.mention(task)?, clip(what, 60));
    let days = book.clock.days_since(task.waiting_since());
    Ok(tr!(
        book.lang,
        "{name} ⏸ {what} ({days}d)",
        "{name} ⏸ {what}（{days}日）"
    ))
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
    if activity.repeats_done > 0 {
        line += &tr!(
            lang,
            " ({} of them repeats)",
            "（うち繰り返し {}）",
            activity.repeats_done
        );
    }
    line
}

/// `#20 Move, due 01-11, 3 of 8 done`.
fn milestone_summary(book: &Book, report: &MilestoneReport) -> Result<String> {
    let lang = book.lang;
    let mut parts = vec![book.mention(&report.milestone)?];
    parts.extend(mention::due(book, &report.milestone));
    parts.push(match report.progress.total {
        0 => tr!(lang, "no open tasks", "未完了のタスクなし"),
        _ => detail::progress(report.progress, lang),
    });
    Ok(parts.join(lang.pick(", ", "、")))
}
