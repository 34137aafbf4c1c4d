//! The person's own days off, with successive days of one name as one.

use handler_domain::time::{Period, add_days};
use handler_domain::{Book, texts};

#[derive(Clone, Debug, PartialEq)]
pub struct Spell {
    pub days: Period,
    pub label: String,
}

/// Those to come, soonest first; and those that are over, latest first.
pub fn spells(book: &Book) -> (Vec<Spell>, Vec<Spell>) {
    let mut runs: Vec<(Period, &str)> = Vec::new();
    for (&date, name) in &book.settings.calendar.days_off {
        match runs.last_mut() {
            Some((days, own)) if own == name && add_days(days.last, 1) == date => days.last = date,
            _ => runs.push((Period::day(date), name)),
        }
    }
    let spell = |(days, name): (Period, &str)| {
        let when = if days.first == days.last {
            book.date(days.first)
        } else {
            texts::dates::period(book, days)
        };
        let label = format!("{when} · {name}");
        Spell { days, label }
    };
    let spells = runs.into_iter().map(spell);
    let (coming, mut past): (Vec<_>, Vec<_>) =
        spells.partition(|spell| spell.days.last >= book.today);
    past.reverse();
    (coming, past)
}
