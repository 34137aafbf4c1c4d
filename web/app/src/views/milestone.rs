//! A milestone in a line: its name, its date and how far it is.

use handler_domain::query::milestones::{self, Progress};
use handler_domain::{Book, Lang, Result, Task};
use handler_layout::dates::day;
use leptos::prelude::*;

use crate::controls::ProgressBar;
use crate::state::Router;

#[derive(Clone, PartialEq)]
pub struct Milestone {
    reference: String,
    pub is_open: bool,
    name: String,
    due: Option<String>,
    is_overdue: bool,
    progress: Progress,
}

impl Milestone {
    pub fn of(book: &Book, milestone: &Task) -> Result<Self> {
        let sign = if milestone.is_open() { "◆" } else { "✓" };
        Ok(Self {
            reference: book.reference(milestone)?,
            is_open: milestone.is_open(),
            name: format!("{sign} {}", milestone.title),
            due: milestone.due.map(|due| day(book, due)),
            is_overdue: milestone.is_overdue(book.today),
            progress: milestones::progress(book, milestone)?,
        })
    }
}

#[component]
pub fn MilestoneLine(lang: Lang, router: Router, milestone: Milestone) -> impl IntoView {
    view! {
        <div class="milestone">
            <a class="grow" href=move || router.task_href(&milestone.reference)>
                {milestone.name}
            </a>
            <span class="chip" class:late=milestone.is_overdue>
                {milestone.due.unwrap_or_default()}
            </span>
            <ProgressBar lang progress=milestone.progress />
        </div>
    }
}
