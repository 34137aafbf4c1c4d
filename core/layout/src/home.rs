//! The report's `Today`, laid out for a person, with the rest below.

use std::collections::HashSet;
use std::sync::Arc;

use handler_domain::query::agenda::Attention;
use handler_domain::query::importance::Ranking;
use handler_domain::query::ownership::Reader;
use handler_domain::query::today::{self, Item};
use handler_domain::query::{Scope, shelf};
use handler_domain::read::sort_by_due;
use handler_domain::time::Period;
use handler_domain::{Book, Result, Task, texts};

use crate::filter::Filter;
use crate::lines::{Heading, Line, by_project, flat};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Home {
    pub lines: Vec<Line>,
    /// How full the day is, unless nothing on it has a length.
    pub load: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Today,
    Everything,
}

pub fn home(book: &Book, filter: &Filter) -> Result<Home> {
    lay_out(book, filter, Reach::Everything)
}

/// Without what waits, what comes later and what has no date.
pub fn today(book: &Book, filter: &Filter) -> Result<Home> {
    lay_out(book, filter, Reach::Today)
}

fn lay_out(book: &Book, filter: &Filter, reach: Reach) -> Result<Home> {
    let Ok(scope) = Scope::named(book, filter.project.as_deref()) else {
        return Ok(Home::default());
    };
    let lang = book.lang;
    let ranking = Ranking::new(book)?;
    let today = today::lists(book, &ranking, scope, &Reader::person(book))?;

    let mut seen = HashSet::new();
    let mut take = |items: &[&Item]| -> Vec<Line> {
        let kept = items.iter().filter(|item| filter.keeps(book, item.task()));
        let lines = kept.map(|item| Line::of_visit(&item.visit));
        lines.filter(|line| seen.insert(line.held())).collect()
    };
    let (overdue, to_do): (Vec<&Item>, Vec<&Item>) = (today.missed.iter().chain(&today.to_do))
        .partition(|item| item.visit.is_present() && item.task().is_overdue(book.today));
    let scheduled = take(&Vec::from_iter(&today.timed));
    let overdue = take(&overdue);
    let mut to_do = take(&to_do);
    let doing = take(&Vec::from_iter(&today.doing));
    let ready = take(&Vec::from_iter(&today.ready));

    let mut rest = ranking.open_where(|task| scope.shows(book, task) && filter.keeps(book, task));
    rest.retain(|task| !seen.contains(&Some(task.id.into())));
    let mut with = |reason: Attention| -> Vec<Arc<Task>> {
        rest.extract_if(.., |task| reason.applies(book, task))
            .collect()
    };
    to_do.extend(flat(&with(Attention::Today)));
    let done = filter.apply(book, shelf::finished(book, Period::day(book.today))?)?;

    let mut lines = section(lang.pick("Schedule", "今日の予定"), scheduled);
    if !overdue.is_empty() {
        lines.push(Line::Heading(Heading {
            title: tr!(lang, "Overdue", "期限切れ"),
            count: overdue.len(),
            is_of_overdue: true,
        }));
        lines.extend(overdue);
    }
    lines.extend(section(lang.pick("Today", "今日"), to_do));
    lines.extend(section(lang.pick("In progress", "作業中"), doing));
    lines.extend(section(lang.pick("Up next", "次にやるなら"), ready));
    if reach == Reach::Everything {
        let stalled = with(Attention::Stalled);
        let mut upcoming = with(Attention::Upcoming);
        sort_by_due(&mut upcoming);
        lines.extend(section(lang.pick("Waiting", "待ち"), flat(&stalled)));
        lines.extend(section(
            lang.pick("Next 7 days", "7日以内"),
            flat(&upcoming),
        ));
        lines.extend(by_project(book, rest)?);
    }
    lines.extend(section(
        lang.pick("Done today", "今日完了したタスク"),
        flat(&done),
    ));
    let load = texts::schedule::load(today.load, lang).join(lang.pick(", ", "、"));
    Ok(Home {
        lines,
        load: (today.load.total() > 0).then_some(load),
    })
}

fn section(title: &str, mut lines: Vec<Line>) -> Vec<Line> {
    if !lines.is_empty() {
        lines.insert(0, Line::heading(title, lines.len()));
    }
    lines
}
