//! The report's `Today` block.

use super::budget::{Block, Cut, Scale, Weight};
use super::{dates, history, item, notice, schedule};
use crate::error::Result;
use crate::field::Priority;
use crate::lang::Bilingual;
use crate::query::today::{Item, News, Today};
use crate::query::{Book, Scope};
use crate::strings::clip;

const MISSED: Scale = Scale(10, 3);
const TO_DO: Scale = Scale(10, 2);
const DOING: Scale = Scale(12, 4);
const READY: Scale = Scale(11, 5);
const TOMORROW: Scale = Scale(14, 0);
const NEWS: Scale = Scale(23, 5);
/// A note matters a little less than its task.
const NOTE_BEHIND: usize = 1;
const MOST_LESSER: usize = 20;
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
const READY_REST: Rest = Rest(
    Bilingual::new("ready", "着手可能"),
    "get_tasks status=ready",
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
    blocks.push(lists.ranked(&today.missed, MISSED, MISSED_REST)?);
    blocks.push(lists.ranked(&today.to_do, TO_DO, TO_DO_REST)?);
    blocks.push(lists.ranked(&today.doing, DOING, DOING_REST)?);
    blocks.push(lists.ranked(&today.ready, READY, READY_REST)?);
    if let Some(first) = &today.tomorrow {
        let line = item::line(book, first, lists.names_project)?;
        let line = tr!(lang, "  Tomorrow first: {line}", "  明日の最初: {line}");
        blocks.push(Block::optional(line, TOMORROW.at(0)));
    }
    blocks.extend(today.news.as_ref().map(|own| news(book, own)).transpose()?);
    Ok(blocks)
}

fn heading(book: &Book, today: &Today) -> String {
    let lang = book.lang;
    let now = book.now.clock_time().unwrap_or_default();
    let mut load = schedule::load(today.load, lang);
    if today.has_uncounted {
        load.push(tr!(lang, "overdue not counted", "期限切れは含まず"));
    }
    let load = load.join(lang.pick(", ", "、"));
    let mut text = tr!(
        lang,
        "Today (now {now}) | load: {load}",
        "今日（現在 {now}）| 作業量: {load}"
    );
    if let Some(at) = today.silent_since {
        let days = book.clock.days_since(at);
        let day = dates::date(book, book.clock.local(at).date);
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

    fn ranked(&mut self, items: &[Item], scale: Scale, rest: Rest) -> Result<Block<'a>> {
        let mut block = self.block(rest);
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
                (lesser <= MOST_LESSER).then_some(scale.at(lesser - 1))
            };
            self.add(&mut block, item, weight)?;
        }
        Ok(block)
    }

    fn block(&self, Rest(name, call): Rest) -> Block<'a> {
        let lang = self.book.lang;
        Block::new(move |shown, cut| {
            let mut lines: Vec<String> = shown.iter().map(|line| format!("  {line}")).collect();
            if cut.count > 0 {
                let (count, name, highest) = (cut.count, name.text(lang), cut.highest_text(lang));
                lines.push(tr!(
                    lang,
                    "  …{count} more {name}{highest}: {call}",
                    "  …{name}は他{count}件{highest}: {call}"
                ));
            }
            (!lines.is_empty()).then(|| lines.join("\n"))
        })
    }

    /// Without a weight, it is only counted.
    fn add(&self, block: &mut Block, item: &Item, weight: Option<Weight>) -> Result<()> {
        let cut = Cut::of(item.task().priority);
        let Some(weight) = weight else {
            block.beyond.add(cut);
            return Ok(());
        };
        block.push(
            item::line(self.book, item, self.names_project)?,
            weight,
            cut,
        );
        if let Some(note) = item::latest_note(self.book, item.task())? {
            let weight = match weight {
                Weight::Vital(_) => DOING.at(0),
                Weight::Lesser(own) => Weight::Lesser(own + NOTE_BEHIND),
            };
            block.push(format!("  {note}"), weight, Cut::default());
        }
        Ok(())
    }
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
