//! The schedule, day under day: a chat's column has no room for a week's grid.

use handler_domain::query::schedule::{Day, Entry, Schedule};
use handler_domain::{Book, Result, texts};
use handler_layout::dates;
use handler_layout::face::{Chip, ChipKind, Face};
use handler_layout::item::{Item, ItemKind};
use maud::{Markup, html};

use crate::rows::{self, Access, Controls, Shown};

/// Over more days than this, the empty ones are left out.
const MOST_DAYS_IN_FULL: usize = 14;

/// Leaves so many entries, and gives how many more there were.
pub fn cut(schedule: &mut Schedule, most: usize) -> usize {
    let total: usize = schedule.days.iter().map(|day| day.entries.len()).sum();
    let is_long = schedule.days.len() > MOST_DAYS_IN_FULL;
    let mut room = most;
    schedule.days.retain_mut(|day| {
        let is_shown = (room > 0 || total <= most) && !(is_long && day.entries.is_empty());
        day.entries.truncate(room);
        room -= day.entries.len();
        is_shown
    });
    total.saturating_sub(most)
}

pub fn days(book: &Book, days: &[Day], names_projects: bool, access: Access) -> Result<Markup> {
    let lang = book.lang;
    Ok(html! {
        @for day in days {
            h3.today[day.date == book.today] {
                span { (dates::heading(book, day.date)) }
                span.count.late[day.load.is_over()] {
                    (texts::schedule::load(day.load, lang).join(lang.pick(", ", "、")))
                }
            }
            @for own in &day.entries { (entry(book, own, names_projects, access)?) }
        }
    })
}

fn entry(book: &Book, entry: &Entry, names_project: bool, access: Access) -> Result<Markup> {
    let item = Item::of(book, entry)?;
    let mut face = Face::of(book, item.held)?;
    // Its heading is its date, unless it is only planned for that day.
    face.chips.retain(|chip| match chip.kind {
        ChipKind::Date | ChipKind::Overdue => item.held.is_plan,
        ChipKind::Project => names_project,
        ChipKind::Wait | ChipKind::Blocker | ChipKind::Repeat | ChipKind::Assignee => true,
        _ => false,
    });
    let due = book.lang.pick("Due", "期限");
    for chip in &mut face.chips {
        if matches!(chip.kind, ChipKind::Date | ChipKind::Overdue)
            && entry.visit.dates.due.is_some()
        {
            chip.text = format!("{due}: {}", chip.text);
        }
    }
    // The title and the chips have the other signs.
    let lead = item.lead.trim_start_matches(['◆', '↻']).trim_start();
    if !lead.is_empty() {
        let kind = match item.kind {
            ItemKind::Overdue => ChipKind::Overdue,
            _ => ChipKind::Date,
        };
        let text = lead.replace('⚑', &format!("⚑ {due}"));
        face.chips.insert(0, Chip { kind, text });
    }
    let access = if item.can_be_ticked() {
        access
    } else {
        Access::Look
    };
    let shown = if item.held.is_plan {
        Shown::Work
    } else {
        Shown::Dates
    };
    Ok(rows::row(
        &face,
        0,
        Controls::of(book, item.held, &face, access, shown)?,
    ))
}
