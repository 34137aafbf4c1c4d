//! What matters today, with the rest below.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use handler_domain::query::agenda::Attention;
use handler_domain::query::importance::{Place, Ranking};
use handler_domain::query::shelf;

use handler_domain::time::Period;
use handler_domain::{Book, Id, Lang, Result, Task};

use crate::lines::{Line, by_project, flat, open_or_ticked};

/// Where each task last was while it was open, so that a ticked one stays there.
#[derive(Default)]
pub struct Places(HashMap<Id, (Option<Attention>, Place)>);

fn title(reason: Attention, lang: Lang) -> &'static str {
    match reason {
        Attention::Overdue => lang.pick("Overdue", "期限切れ"),
        Attention::Today => lang.pick("Today", "今日"),
        Attention::Doing => lang.pick("Doing", "作業中"),
        Attention::Stalled => lang.pick("Stalled", "止まっている"),
        Attention::Upcoming => lang.pick("Upcoming", "7日以内"),
    }
}

pub fn lines(
    book: &Book,
    project: Option<&str>,
    ticked: &BTreeSet<Id>,
    Places(places): &mut Places,
) -> Result<Vec<Line>> {
    let tasks = open_or_ticked(book, project, ticked)?;
    let ranking = Ranking::new(book)?;
    for task in tasks.iter().filter(|task| task.is_open()) {
        places.insert(task.id, (Attention::of(book, task), ranking.key(task)));
    }
    let mut sections: HashMap<Option<Attention>, Vec<Arc<Task>>> = HashMap::new();
    for task in tasks {
        if let Some(&(section, _)) = places.get(&task.id) {
            sections.entry(section).or_default().push(task);
        }
    }

    let mut lines = Vec::new();
    for reason in Attention::ALL {
        let mut tasks = sections.remove(&Some(reason)).unwrap_or_default();
        tasks.sort_by_cached_key(|task| {
            // Today's timed items lead their section in clock order.
            let mut dates = [task.plan, task.due].into_iter().flatten();
            let time = dates.find(|when| when.date == book.today && when.time.is_some());
            (
                time.is_none(),
                time,
                places.get(&task.id).map(|&(_, place)| place),
            )
        });
        lines.extend(section(title(reason, book.lang), &tasks));
    }
    let rest = sections.remove(&None).unwrap_or_default();
    lines.extend(by_project(book, rest)?);

    let stays_in_place = |id: &Id| places.contains_key(id) && ticked.contains(id);
    let mut done = shelf::finished(book, Period::day(book.today))?;
    done.retain(|task| !stays_in_place(&task.id));
    lines.extend(section(book.lang.pick("Done today", "今日の完了"), &done));
    Ok(lines)
}

fn section(title: &str, tasks: &[Arc<Task>]) -> Vec<Line> {
    let mut lines = flat(tasks);
    if !lines.is_empty() {
        lines.insert(0, Line::heading(title, tasks.len()));
    }
    lines
}
