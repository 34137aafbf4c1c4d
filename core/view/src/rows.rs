//! A list's headings and rows, and the controls that a row has in any view.

use handler_domain::command::placing::Held;
use handler_domain::{Book, Result};
use handler_layout::face::{Chip, ChipKind, Face, colour_name};
use handler_layout::lines::{Heading, Line};
use maud::{Markup, html};

use crate::target::{Target, dates_mark};

const DEEPEST_INDENT: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Edit,
    Look,
}

/// What a row shows of its task, and so what its Postpone moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// Its plan, if it has one.
    Work,
    Dates,
}

/// What a task's row begins and ends with.
pub struct Controls {
    pub tick: Markup,
    pub postpone: Markup,
}

impl Controls {
    pub fn of(book: &Book, held: Held, face: &Face, access: Access, shown: Shown) -> Result<Self> {
        let (lang, title) = (book.lang, &face.title);
        let priority = format!("p{}", face.priority.level());
        if access == Access::Look || face.just_happens {
            let tick = html! {
                span.tick.(priority).ticked[face.is_closed].happens[face.just_happens] {}
            };
            let postpone = html! {};
            return Ok(Self { tick, postpone });
        }
        let target = Target::of(book, held)?;
        let tick = html! {
            input.tick.(priority) type="checkbox" checked[face.is_closed] data-edit="tick" data-task=(target)
                aria-label=(tr!(lang, "Done: {title}", "完了: {title}"));
        };
        let postponing = match shown {
            Shown::Work => "postpone",
            Shown::Dates => "postpone_dates",
        };
        let postpone = html! {
            @if !face.is_closed {
                button.postpone data-edit=(postponing) data-task=(target) data-seen=(dates_mark(book, held)?)
                    title=(lang.pick("Postpone: to tomorrow, or by a day", "延期: 明日へ、または1日後ろへ"))
                    aria-label=(tr!(lang, "Postpone: {title}", "延期: {title}")) {
                    span { (lang.pick("Postpone", "延期")) }
                }
            }
        };
        Ok(Self { tick, postpone })
    }
}

pub fn indent(depth: usize) -> String {
    format!("--depth:{}", depth.min(DEEPEST_INDENT))
}

fn heading(Heading { title, count, .. }: &Heading) -> Markup {
    html! { h3 { span { (title) } span.count { (count) } } }
}

pub fn chips(chips: &[Chip]) -> Markup {
    html! {
        span.chips {
            @for Chip { kind, text } in chips {
                @match kind {
                    ChipKind::Overdue | ChipKind::Alarming => span.late { (text) },
                    ChipKind::Repeat => span { "↻ " (text) },
                    ChipKind::Tag => span { "@" (text) },
                    ChipKind::Project => span.project { (text) },
                    // The title has the address, and a view can follow none.
                    ChipKind::Link => {},
                    _ => span { (text) },
                }
            }
        }
    }
}

pub fn row(face: &Face, depth: usize, controls: Controls) -> Markup {
    html! {
        .row style=(indent(depth)) data-colour=[colour_name(face.colour)] {
            (controls.tick)
            .words { span.title { (face.title) } (chips(&face.chips)) }
            (controls.postpone)
        }
    }
}

/// Where they are all of one project, no row names it.
pub fn list(book: &Book, lines: &[Line], names_projects: bool, access: Access) -> Result<Markup> {
    Ok(html! {
        @for line in lines {
            @match *line {
                Line::Heading(ref own) => (heading(own)),
                Line::Task { held, depth } => (task(book, held, depth, names_projects, access)?),
            }
        }
    })
}

fn task(
    book: &Book,
    held: Held,
    depth: usize,
    names_project: bool,
    access: Access,
) -> Result<Markup> {
    let mut face = Face::of(book, held)?;
    face.chips
        .retain(|chip| names_project || chip.kind != ChipKind::Project);
    Ok(row(
        &face,
        depth,
        Controls::of(book, held, &face, access, Shown::Work)?,
    ))
}

/// Leaves so many tasks, and gives how many more there were.
pub fn cut(lines: &mut Vec<Line>, most: usize) -> usize {
    let has_task = |place: &usize| lines[*place].held().is_some();
    let places: Vec<usize> = (0..lines.len()).filter(has_task).collect();
    if let Some(&last) = places.get(most.saturating_sub(1)) {
        lines.truncate(last + 1);
    }
    places.len().saturating_sub(most)
}
