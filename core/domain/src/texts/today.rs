//! The report's `Today` block.

use std::sync::Arc;

use super::budget::{Block, Cut, Weight};
use super::weights::{DETAILS, DOING, EARLIER_NOTES, MISSED, NEWS, NOTES, READY, TO_DO, TOMORROW};
use super::{dates, history, item, mention, notice, schedule};
use crate::error::Result;
use crate::field::Priority;
use crate::lang::{Bilingual, Lang};
use crate::model::Task;
use crate::query::today::{Item, News, Today};
use crate::query::{Book, Scope};
use crate::strings::clip;
use crate::time::Minutes;

const MOST_LESSER: usize = 30;
/// No line is shorter, so no more vital lines than this allows can fit.
const FEWEST_TOKENS: usize = 7;
const NEWS_CHARS: usize = 160;

/// What one list is called where it is cut, and the call that gives the rest.
struct Rest(Bilingual, &'static str);

const TIMED_REST: Rest = Rest(
    Bilingual::new("later today", "今日のこの後の予定"),
    "get_schedule period=today",
);
const MISSED_REST: Rest = Rest(
    Bilingual::new("missed reminders", "未対応の通知"),
    "get_tasks sort=importance",
);
const TO_DO_REST: Rest = Rest(
    Bilingual::new("overdue or for today", "期限切れと今日の分"),
    "get_tasks due=today sort=importance",
);
const DOING_REST: Rest = Rest(
    Bilingual::new("in progress", "作業中"),
    "get_tasks status=doing",
);

pub(super) fn blocks<'a>(
    book: &'a Book,
    today: &Today,
    scope: Scope,
    budget: usize,
) -> Result<Vec<Block<'a>>> {
    let lang = book.lang;
    let mut lists = Lists {
        book,
        names_project: scope == Scope::Everything,
        most_vital: budget / FEWEST_TOKENS,
        pressing: 0,
    };
    let mut blocks = vec![Block::fixed(heading(book, today))];
    blocks.push(lists.timed(&today.timed)?);
    let weigh_missed = |place, points| MISSED.at(place).min(TO_DO.at(place, points));
    blocks.push(lists.ranked(&today.missed, weigh_missed, lists.block(MISSED_REST))?);
    for (items, ranked, block) in [
        (&today.to_do, TO_DO, lists.block(TO_DO_REST)),
        (&today.doing, DOING, lists.block(DOING_REST)),
        (&today.ready, READY, lists.ready_block(today.more_ready)),
    ] {
        blocks.push(lists.ranked(items, |place, points| ranked.at(place, points), block)?);
    }
    if let Some(first) = &today.tomorrow {
        let line = item::lines(book, first, lists.names_project)?.full;
        let line = tr!(
            lang,
            "  Tomorrow first: {line}",
            "  明日の最初の予定: {line}"
        );
        blocks.push(Block::optional(line, TOMORROW.at(0)));
    }
    blocks.extend(today.news.as_ref().map(|own| news(book, own)).transpose()?);
    Ok(blocks)
}

fn heading(book: &Book, today: &Today) -> String {
    let lang = book.lang;
    let now = book.now.clock_time().unwrap_or_default();
    let mut load = schedule::load(today.load, lang);
    load.extend(uncounted(&today.uncounted, lang));
    let label = if today.load.hours.is_some() {
        lang.pick("load: ", "作業量: ")
    } else {
        ""
    };
    let load = label.to_owned() + &load.join(lang.pick(", ", "、"));
    let mut text = tr!(
        lang,
        "Today (now {now}) | {load}",
        "今日（現在 {now}）| {load}"
    );
    if let Some(at) = today.silent_since {
        let days = book.clock.days_since(at);
        let day = dates::day_of(book, at);
        text += &tr!(
            lang,
            "\n  Nothing was recorded for {days} days, since {day}; some of this may be out of date.",
            "\n  {day} から{days}日間、何も記録されていません。内容が古い可能性があります。"
        );
    }
    if today.timed.is_empty() && today.missed.is_empty() && today.to_do.is_empty() {
        text += lang.pick(
            "\n  No task is overdue, or due or planned today.",
            "\n  期限切れのタスクも、今日の期限や予定もありません。",
        );
    }
    text
}

/// `plus 3 overdue with no plan (at least 2h)`.
fn uncounted(tasks: &[Arc<Task>], lang: Lang) -> Option<String> {
    let count = tasks.len();
    let mut text = tr!(
        lang,
        "plus {count} overdue with no plan",
        "ほかに実行日のない期限切れ{count}件"
    );
    let estimates: Vec<u32> = tasks
        .iter()
        .filter_map(|task| Some(task.estimate?.0))
        .collect();
    let sum = Minutes(estimates.iter().copied().fold(0, u32::saturating_add)).text(lang);
    if estimates.len() == count {
        text += &tr!(lang, " ({sum})", "（{sum}）");
    } else if !estimates.is_empty() {
        text += &tr!(lang, " (at least {sum})", "（{sum}以上）");
    }
    (count > 0).then_some(text)
}

struct Lists<'a> {
    book: &'a Book<'a>,
    names_project: bool,
    most_vital: usize,
    /// How many P1 tasks that are due have been listed.
    pressing: usize,
}

impl<'a> Lists<'a> {
    fn timed(&self, items: &[Item]) -> Result<Block<'a>> {
        let mut block = self.block(TIMED_REST);
        for (place, item) in items.iter().enumerate() {
            let weight = (place < self.most_vital).then_some(Weight::Vital(place));
            self.add(&mut block, item, weight)?;
        }
        Ok(block)
    }

    fn ranked(
        &mut self,
        items: &[Item],
        weigh: impl Fn(usize, u8) -> Weight,
        mut block: Block<'a>,
    ) -> Result<Block<'a>> {
        let mut lesser = 0;
        for item in items {
            let is_due = item
                .visit
                .dates
                .due
                .is_some_and(|due| due.date <= self.book.today);
            let weight = if is_due && item.task().priority == Priority::ALL[0] {
                self.pressing += 1;
                (self.pressing <= self.most_vital).then_some(Weight::Vital(self.pressing))
            } else {
                lesser += 1;
                (lesser <= MOST_LESSER).then(|| weigh(lesser - 1, item.points))
            };
            self.add(&mut block, item, weight)?;
        }
        Ok(block)
    }

    fn block(&self, Rest(name, call): Rest) -> Block<'a> {
        let lang = self.book.lang;
        Block::new(move |shown, cut| {
            let (count, name, highest) = (cut.count, name.text(lang), cut.highest_text(lang));
            let rest = tr!(
                lang,
                "…{count} more {name}{highest}: {call}",
                "…{name}は他{count}件{highest}: {call}"
            );
            indented(shown, (count > 0).then_some(rest))
        })
    }

    /// The picks are not all that is ready, so no count would be true.
    fn ready_block(&self, more: Option<Priority>) -> Block<'a> {
        let lang = self.book.lang;
        let mut block = Block::new(move |shown, cut| {
            let highest = cut.highest_text(lang);
            let rest = tr!(
                lang,
                "…more are ready{highest}: get_tasks status=ready",
                "…着手可能なものはほかにも{highest}: get_tasks status=ready"
            );
            indented(shown, cut.highest.map(|_| rest))
        });
        block.beyond.highest = more;
        block
    }

    /// Without a weight, it is only counted.
    fn add(&self, block: &mut Block, item: &Item, weight: Option<Weight>) -> Result<()> {
        let cut = Cut::of(item.task().priority);
        let Some(weight) = weight else {
            block.beyond.add(cut);
            return Ok(());
        };
        let place = block.parts.len();
        let lines = item::lines(self.book, item, self.names_project)?;
        block.push(lines.brief, weight, cut);
        block.offer_fuller(lines.full, DETAILS.at(place));
        let notes = mention::latest_notes(self.book, item.task())?;
        for (note, scale) in notes.iter().zip([NOTES, EARLIER_NOTES]) {
            block.push(
                format!("  {note}"),
                weight.max(scale.at(place / 2)),
                Cut::default(),
            );
        }
        Ok(())
    }
}

fn indented(shown: &[&str], rest: Option<String>) -> Option<String> {
    let lines = shown.iter().copied().chain(rest.as_deref());
    let lines: Vec<String> = lines.map(|line| format!("  {line}")).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn news<'a>(book: &'a Book, news: &News) -> Result<Block<'a>> {
    let lang = book.lang;
    let summary = notice::notice(&news.notice, lang);
    let total = news.notice.changes;
    let mut block = Block::new(move |shown, _| {
        let mut lines = vec![format!("  {summary}")];
        if shown.len() < total {
            lines[0] += lang.pick(
                "; all: get_history since=last_look",
                "。すべて: get_history since=last_look",
            );
        }
        lines.extend(shown.iter().rev().map(|line| format!("    {line}")));
        Some(lines.join("\n"))
    });
    for (place, entry) in news.entries.iter().enumerate() {
        let line = clip(&history::entry_text(book, entry)?, NEWS_CHARS);
        block.push(line, NEWS.at(place), Cut::default());
    }
    Ok(block)
}
