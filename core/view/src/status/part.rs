//! One project's part of a status.

use std::sync::Arc;

use handler_domain::query::ownership::is_person;
use handler_domain::query::showing::Charted;
use handler_domain::query::{milestones, relations};
use handler_domain::time::Instant;
use handler_domain::{Bilingual, Book, Id, Lang, Priority, Result, Task, texts};
use handler_layout::face::colour_name;
use handler_layout::face::{Chip, ChipKind, Face};
use handler_layout::lines;
use maud::{Markup, html};

use super::changes;
use crate::gantt::{self, Chart};
use crate::rows::{self, Access, Controls, Shown};

/// That of the text on a sheet of A4.
const WIDTH: i64 = 700;
const CHARTED_DAYS: i64 = 360;
const MOST_OPEN: usize = 200;
const MOST_DONE: usize = 50;

enum_table! {
    /// What is left out unless it is asked for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Extra: pub Bilingual {
        Notes => Bilingual::new("notes", "説明"),
        Waits => Bilingual::new("waits", "何待ち"),
        History => Bilingual::new("history", "履歴"),
    }
}

pub(super) struct Part<'a> {
    pub book: &'a Book<'a>,
    pub extras: &'a [Extra],
    pub project: Option<Id>,
    /// Tasks, most urgent first, and milestones.
    pub open: Vec<Arc<Task>>,
    /// Latest first.
    pub done: Vec<Arc<Task>>,
    pub milestones: Vec<Arc<Task>>,
}

impl Part<'_> {
    fn has(&self, extra: Extra) -> bool {
        self.extras.contains(&extra)
    }

    pub fn draw(&self, as_of: &str) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let project = self.project.and_then(|id| book.project_with(id));
        let mut next = self.open.clone();
        next.retain(|task| !task.is_milestone());
        let (open, done) = (next.len(), self.done.len());
        let overdue = next
            .iter()
            .filter(|task| task.is_overdue(book.today))
            .count();
        let mut counts = tr!(
            lang,
            "{done} done, {open} open",
            "完了 {done}件、未完了 {open}件"
        );
        if overdue > 0 {
            counts += &tr!(lang, " ({overdue} overdue)", "（うち期限切れ {overdue}件）");
        }
        Ok(html! {
            article data-colour=[colour_name(project.map(|own| own.colour))] {
                h1 { (book.project_name(self.project)) }
                p.quiet { (as_of) " · " (counts) }
                @if let Some(goal) = project.and_then(|own| own.goal.as_ref()) {
                    h2 { (lang.pick("Goal", "目標")) }
                    p.goal { (goal) }
                }
                (self.milestones()?)
                (self.chart()?)
                (self.tasks(lang.pick("Done", "完了"), &self.done, MOST_DONE, Self::done_face)?)
                (self.tasks(lang.pick("Next", "これから"), &next, MOST_OPEN, Self::face)?)
                @if self.has(Extra::History) { (self.history()?) }
            }
        })
    }

    fn milestones(&self) -> Result<Markup> {
        let lang = self.book.lang;
        let mut rows = Vec::new();
        for milestone in &self.milestones {
            let milestones::Progress { done, total } = milestones::progress(self.book, milestone)?;
            let progress = html! {
                @if total > 0 {
                    span.progress {
                        (tr!(lang, "{done} of {total} done", "{total}件中{done}件完了"))
                        progress value=(done) max=(total) aria-hidden="true" {}
                    }
                }
            };
            let mut face = self.face(milestone)?;
            // Nothing is late where all its work is done, and only the person's tick is missing.
            let late = face
                .chips
                .iter_mut()
                .find(|chip| chip.kind == ChipKind::Overdue);
            if let Some((chip, due)) = late
                .zip(milestone.due)
                .filter(|_| total > 0 && done == total)
            {
                chip.kind = ChipKind::Date;
                chip.text = self.book.date(due.date);
            }
            rows.push(self.row(milestone, face, progress)?);
        }
        Ok(html! {
            @if !rows.is_empty() { h2 { (lang.pick("Milestones", "マイルストーン")) } }
            @for row in rows { (row) }
        })
    }

    fn chart(&self) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let window = gantt::window(book, &self.open, CHARTED_DAYS);
        let charted = Charted::of(self.open.clone(), Some(window));
        if charted.tasks.is_empty() {
            return Ok(html! {});
        }
        let lines = lines::flat(&charted.tasks[..charted.tasks.len().min(MOST_OPEN)]);
        let chart = Chart {
            book,
            lines: &lines,
            window,
            width: WIDTH,
            access: Access::Look,
            shows_waits: self.has(Extra::Waits),
        };
        Ok(html! {
            h2 { (lang.pick("Timeline", "工程")) }
            (chart.draw()?)
            (more(charted.tasks.len() - lines.len(), lang))
            @if let Some(rest) = texts::showing::uncharted(&charted, lang) { p.quiet { (rest) } }
        })
    }

    fn tasks(
        &self,
        title: &str,
        tasks: &[Arc<Task>],
        most: usize,
        face: fn(&Self, &Task) -> Result<Face>,
    ) -> Result<Markup> {
        Ok(html! {
            @if !tasks.is_empty() { h2 { (title) } }
            @for task in tasks.iter().take(most) { (self.row(task, face(self, task)?, html! {})?) }
            (more(tasks.len().saturating_sub(most), self.book.lang))
        })
    }

    fn face(&self, task: &Task) -> Result<Face> {
        let (book, lang) = (self.book, self.book.lang);
        let mut face = Face::of(book, task.id)?;
        face.priority = Priority::default();
        // The rest are the person's own business, and what it comes after may be in another project.
        face.chips.retain(|chip| match chip.kind {
            ChipKind::Date | ChipKind::Overdue | ChipKind::Repeat | ChipKind::Status => true,
            ChipKind::Assignee => task
                .assignee
                .as_ref()
                .is_some_and(|name| !is_person(book, name)),
            ChipKind::Wait => self.has(Extra::Waits),
            _ => false,
        });
        // Paper may have no colour.
        for chip in face
            .chips
            .iter_mut()
            .filter(|chip| chip.kind == ChipKind::Overdue)
        {
            chip.text += lang.pick(" (overdue)", "（期限切れ）");
        }
        let parent = relations::parent(book, task)?;
        if let Some(parent) = parent.filter(|parent| book.project_id(parent) == self.project) {
            let text = tr!(lang, "part of {}", "{}の一部", book.name(&parent)?);
            face.chips.insert(
                0,
                Chip {
                    kind: ChipKind::Other,
                    text,
                },
            );
        }
        Ok(face)
    }

    fn done_face(&self, task: &Task) -> Result<Face> {
        let mut face = self.face(task)?;
        if let Some(at) = last_done(task).filter(|_| task.is_open()) {
            let text = format!("✓ {}", self.book.date(self.book.clock.local(at).date));
            face.chips.retain(|chip| chip.kind == ChipKind::Repeat);
            face.chips.insert(
                0,
                Chip {
                    kind: ChipKind::Date,
                    text,
                },
            );
            face.is_closed = true;
        }
        Ok(face)
    }

    fn row(&self, task: &Task, face: Face, at_its_end: Markup) -> Result<Markup> {
        let controls = Controls {
            postpone: at_its_end,
            ..Controls::of(self.book, task.id.into(), &face, Access::Look, Shown::Dates)?
        };
        let notes = task.description().trim();
        Ok(html! {
            (rows::row(&face, 0, controls))
            @if self.has(Extra::Notes) && !notes.is_empty() { p.notes { (notes) } }
        })
    }

    fn history(&self) -> Result<Markup> {
        let tasks = self.open.iter().chain(&self.done).chain(&self.milestones);
        let listed = tasks.map(|task| task.id).collect();
        changes::latest(self.book, self.project, &listed, self.has(Extra::Waits))
    }
}

fn more(count: usize, lang: Lang) -> Markup {
    html! { @if count > 0 { p.quiet { (tr!(lang, "…and {count} more", "…ほか{count}件")) } } }
}

pub(super) fn last_done(repeating: &Task) -> Option<Instant> {
    let last = repeating.completions.last()?;
    last.occurrence.map(|_| last.at)
}
