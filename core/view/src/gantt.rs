//! The Gantt chart. The layout's pixels become shares of its width, so that it fits a chat's column or a sheet of paper.

use std::sync::Arc;

use handler_domain::command::placing::Held;
use handler_domain::time::{Period, add_days};
use handler_domain::{Book, Result, Task, texts};
use handler_layout::face::Face;
use handler_layout::face::colour_name;
use handler_layout::gantt::{
    Arrow, Axis, Bar, BarKind, LANE_HEIGHT, Mark, MarkKind, Scale, Track, Zoom,
};
use handler_layout::lines::Line;
use maud::{Markup, html};

use crate::rows::{self, Access, Controls, Shown};

const LEAST_WIDTH: i64 = 280;
const FEWEST_DAYS_AHEAD: i64 = 14;
/// The style sheet gives the names this share of the width.
const NAMES_PERCENT: i64 = 40;

/// The days that hold the tasks' bars: no more than `reach` ahead of today, and a third of that back.
pub fn window(book: &Book, tasks: &[Arc<Task>], reach: i64) -> Period {
    let from_today = |days: i64| add_days(book.today, days);
    let widest = Period {
        first: from_today(-reach / 3),
        last: from_today(reach),
    };
    let bars = tasks.iter().filter_map(|task| task.dates().period());
    let mut window = Period {
        first: from_today(-1),
        last: from_today(FEWEST_DAYS_AHEAD),
    };
    for bar in bars.filter(|bar| bar.meets(widest)) {
        window.first = window.first.min(add_days(bar.first, -1)).max(widest.first);
        window.last = window.last.max(add_days(bar.last, 1)).min(widest.last);
    }
    window
}

pub struct Chart<'a> {
    pub book: &'a Book<'a>,
    /// Each task among them has a bar in the window.
    pub lines: &'a [Line],
    pub window: Period,
    /// About how many pixels wide it will be, with its names.
    pub width: i64,
    pub access: Access,
    /// Whether a bar shows that its task waits.
    pub shows_waits: bool,
}

impl Chart<'_> {
    pub fn draw(&self) -> Result<Markup> {
        let track_width = self.track_width();
        let scale = Scale::fitting(self.window, track_width);
        let Axis { labels, mut shades } = Axis::new(self.book, scale);
        shades.retain(|mark| match mark.kind {
            MarkKind::TodayLine => self.window.contains(self.book.today),
            _ => scale.zoom != Zoom::Months,
        });
        Ok(html! {
            // A table's head is printed on each sheet.
            table.gantt role="presentation" style={ "--names:" (NAMES_PERCENT) "%;--lane:" (LANE_HEIGHT) "px" } {
                thead aria-hidden="true" { tr { td {
                    .axis { @for label in with_room(labels, scale, track_width) { (mark(&label, scale)) } }
                } } }
                tbody { tr { td {
                    .lanes {
                        .shades { @for shade in &shades { (mark(shade, scale)) } }
                        @for line in self.lines {
                            @match *line {
                                Line::Heading(ref own) => h3 { span { (own.title) } },
                                Line::Task { held, depth } => (self.lane(held, depth, scale)?),
                            }
                        }
                    }
                } } }
            }
        })
    }

    fn track_width(&self) -> i64 {
        self.width.max(LEAST_WIDTH) * (100 - NAMES_PERCENT) / 100
    }

    fn lane(&self, held: Held, depth: usize, scale: Scale) -> Result<Markup> {
        let book = self.book;
        let task = book.existing(held.task)?;
        let face = Face::of(book, held)?;
        let controls = Controls::of(book, held, &face, self.access, Shown::Dates)?;
        let days = task
            .dates()
            .period()
            .map(|days| texts::dates::period(book, days));
        let days = days.unwrap_or_default();
        Ok(html! {
            .lane data-colour=[colour_name(face.colour)] {
                .row style=(rows::indent(depth)) {
                    @if self.access == Access::Edit { (controls.tick) }
                    .words title={ (face.title) " · " (days) } {
                        span.title { (face.title) }
                        span.days.late[task.is_overdue(book.today) && !task.is_milestone()] { (days) }
                    }
                    (controls.postpone)
                }
                .track {
                    @if let Track::Bar(own) = Track::of(book, task.id, scale, self.lines, None)? {
                        (self.bar(&task, &own, scale)?)
                    }
                }
            }
        })
    }

    fn bar(&self, task: &Task, bar: &Bar, scale: Scale) -> Result<Markup> {
        let class = match bar.kind {
            BarKind::Held if !self.shows_waits && self.book.blockers(task)?.is_empty() => "",
            kind => kind.class(),
        };
        // Only their ends are stretched, so that their heads keep their shape.
        let stretched = |pixels: i64| pixels * self.track_width() / scale.width();
        let path = |&arrow: &Arrow| {
            let (from, to) = (stretched(arrow.from), stretched(arrow.to));
            Arrow { from, to, ..arrow }.path()
        };
        let arrows: String = bar.arrows.iter().map(path).collect();
        Ok(html! {
            @if !arrows.is_empty() {
                svg viewBox={ "0 0 " (self.track_width()) " " (LANE_HEIGHT) } preserveAspectRatio="none" aria-hidden="true" {
                    path d=(arrows) {}
                }
            }
            .bar.(class) style=(placed(bar.left, bar.width, scale)) {}
        })
    }
}

/// A long window is squeezed, and then has no room for the name of every month.
fn with_room(mut labels: Vec<Mark>, scale: Scale, track_width: i64) -> Vec<Mark> {
    const MONTH_NAME_WIDTH: i64 = 68;
    let needed = MONTH_NAME_WIDTH * scale.width() / track_width;
    let mut free_from = 0;
    labels.retain(|label| {
        if label.kind != MarkKind::Month {
            return true;
        }
        let has_room =
            label.left >= free_from && (free_from == 0 || label.left + needed <= scale.width());
        if has_room {
            free_from = label.left + needed;
        }
        has_room
    });
    labels
}

/// The names of days off stay out: the person's own may be private.
fn mark(mark: &Mark, scale: Scale) -> Markup {
    html! { div class=(mark.kind.class()) style=(placed(mark.left, mark.width, scale)) { (mark.text) } }
}

fn placed(left: i64, width: i64, scale: Scale) -> String {
    let share = |pixels: i64| 100.0 * pixels as f64 / scale.width() as f64;
    format!("left:{:.2}%;width:{:.2}%", share(left), share(width))
}
