//! A status to hand to someone else: one file that needs nothing, runs nothing, and prints.

use std::sync::Arc;

use handler_domain::field::TaskField;
use handler_domain::query::differences::Difference;
use handler_domain::query::history::{self, Happening, HistoryEntry};
use handler_domain::query::showing::{self, Charted};
use handler_domain::query::{Scope, milestones};
use handler_domain::read::{HistoryQuery, Shelf};
use handler_domain::text::capitalised;
use handler_domain::{Bilingual, Book, Field, Id, Lang, Priority, Result, Status, Task, texts};
use handler_layout::face::{ChipKind, Face};
use handler_layout::filter::Filter;
use handler_layout::lines;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::gantt::{self, Chart};
use crate::rows::{self, Access, Controls};

const STYLE: &str = include_str!("../assets/status.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// That of the text on a sheet of A4.
const WIDTH: i64 = 700;
const CHARTED_DAYS: i64 = 360;
const MOST_OPEN: usize = 200;
const MOST_DONE: usize = 50;
const MOST_HISTORY: usize = 50;

enum_table! {
    /// What is left out unless it is asked for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Extra: pub Bilingual {
        Notes => Bilingual::new("notes", "説明"),
        Waits => Bilingual::new("waits", "何待ち"),
        History => Bilingual::new("history", "履歴"),
    }
}

/// Without a project, it has a part for each that is not archived.
pub fn document(book: &Book, scope: Scope, extras: &[Extra]) -> Result<String> {
    let book = &book.to_hand_on()?;
    let lang = book.lang;
    let open = showing::chartable(book, scope)?;
    let done = book.shelf(Shelf::Only(Status::Done))?;
    let milestones = book.milestones()?;
    let part = |project: Option<Id>| {
        let own = |tasks: &[Arc<Task>]| -> Vec<Arc<Task>> {
            let own = tasks.iter().filter(|task| book.project_id(task) == project);
            own.cloned().collect()
        };
        Part {
            book,
            extras,
            project,
            open: own(&open),
            done: own(&done),
            milestones: own(&milestones),
        }
    };
    let (parts, subject): (Vec<Part>, &str) = match scope {
        Scope::Project(project) => (vec![part(project)], book.project_name(project)),
        Scope::Everything => {
            let active = book.projects().iter().filter(|project| !project.archived);
            let all = active
                .map(|project| Some(project.id))
                .chain([None])
                .map(part);
            let filled = all.filter(|part| !part.open.is_empty() || !part.done.is_empty());
            (
                filled.collect(),
                lang.pick("All projects", "すべてのプロジェクト"),
            )
        }
    };
    let today = book.person.unwrap_or_default().date(book.today, true, lang);
    let as_of = tr!(lang, "Status as of {today}", "{today}時点の状況");
    let document = html! {
        (DOCTYPE)
        html lang=(lang.tag()) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (subject) " · " (as_of) }
                style { (PreEscaped(crate::STYLE)) (PreEscaped(STYLE)) }
            }
            body {
                main {
                    @for part in &parts { (part.draw(&as_of)?) }
                    @if parts.is_empty() {
                        h1 { (as_of) }
                        p.quiet { (lang.pick("There are no tasks.", "タスクはありません。")) }
                    }
                }
            }
        }
    };
    Ok(document.into_string())
}

/// What an export wrote, and what it kept back.
pub fn exported(file: &str, extras: &[Extra], lang: Lang) -> String {
    let left_out = Extra::ALL.iter().filter(|extra| !extras.contains(extra));
    let names: Vec<&str> = left_out.map(|extra| extra.entry().text(lang)).collect();
    let names = names.join(lang.pick(", ", "、"));
    let mut text = tr!(
        lang,
        "exported a status to {file}",
        "状況を {file} に書き出しました"
    );
    if !names.is_empty() {
        text += &tr!(lang, " (without {names})", "（{names}は含みません）");
    }
    text
}

struct Part<'a> {
    book: &'a Book<'a>,
    extras: &'a [Extra],
    project: Option<Id>,
    /// Tasks, most urgent first, and milestones.
    open: Vec<Arc<Task>>,
    /// Latest first.
    done: Vec<Arc<Task>>,
    milestones: Vec<Arc<Task>>,
}

impl Part<'_> {
    fn has(&self, extra: Extra) -> bool {
        self.extras.contains(&extra)
    }

    fn draw(&self, as_of: &str) -> Result<Markup> {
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
            article data-colour=[rows::colour(project.map(|own| own.colour))] {
                h1 { (book.project_name(self.project)) }
                p.quiet { (as_of) " · " (counts) }
                @if let Some(goal) = project.and_then(|own| own.goal.as_ref()) {
                    h2 { (lang.pick("Goal", "目標")) }
                    p.goal { (goal) }
                }
                (self.milestones()?)
                (self.chart()?)
                (self.tasks(lang.pick("Done", "完了"), &self.done, MOST_DONE)?)
                (self.tasks(lang.pick("Next", "これから"), &next, MOST_OPEN)?)
                @if self.has(Extra::History) { (self.history()?) }
            }
        })
    }

    fn milestones(&self) -> Result<Markup> {
        let lang = self.book.lang;
        let mut rows = Vec::new();
        for milestone in self
            .milestones
            .iter()
            .filter(|own| own.status != Status::Dropped)
        {
            let milestones::Progress { done, total } = milestones::progress(self.book, milestone)?;
            let progress = html! {
                @if total > 0 {
                    span.progress {
                        (tr!(lang, "{done} of {total} done", "{total}件中{done}件完了"))
                        progress value=(done) max=(total) aria-hidden="true" {}
                    }
                }
            };
            rows.push(self.task(milestone, progress)?);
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
        let shown = charted
            .tasks
            .iter()
            .take(MOST_OPEN)
            .cloned()
            .collect::<Vec<_>>();
        let chart = Chart {
            book,
            lines: &lines::flat(&shown),
            window,
            width: WIDTH,
            access: Access::Look,
            shows_waits: self.has(Extra::Waits),
        };
        Ok(html! {
            h2 { (lang.pick("Timeline", "工程")) }
            (chart.draw()?)
            (more(charted.tasks.len() - shown.len(), lang))
            @if let Some(rest) = texts::showing::uncharted(&charted, lang) { p.quiet { (rest) } }
        })
    }

    fn tasks(&self, title: &str, tasks: &[Arc<Task>], most: usize) -> Result<Markup> {
        Ok(html! {
            @if !tasks.is_empty() { h2 { (title) } }
            @for task in tasks.iter().take(most) { (self.task(task, html! {})?) }
            (more(tasks.len().saturating_sub(most), self.book.lang))
        })
    }

    fn task(&self, task: &Task, at_its_end: Markup) -> Result<Markup> {
        let lang = self.book.lang;
        let mut face = Face::of(self.book, task.id)?;
        // The rest are the person's own business, and what it comes after may be in another project.
        face.chips.retain(|chip| match chip.kind {
            ChipKind::Date
            | ChipKind::Overdue
            | ChipKind::Repeat
            | ChipKind::Status
            | ChipKind::Assignee => true,
            ChipKind::Wait => self.has(Extra::Waits),
            _ => false,
        });
        face.priority = Priority::default();
        // Paper may have no colour.
        for chip in face
            .chips
            .iter_mut()
            .filter(|chip| chip.kind == ChipKind::Overdue)
        {
            chip.text += lang.pick(" (overdue)", "（期限切れ）");
        }
        let controls = Controls {
            postpone: at_its_end,
            ..Controls::of(self.book, task.id.into(), &face, Access::Look)?
        };
        let notes = task.description().trim();
        Ok(html! {
            (rows::row(&face, 0, controls))
            @if self.has(Extra::Notes) && !notes.is_empty() { p.notes { (notes) } }
        })
    }

    fn history(&self) -> Result<Markup> {
        let (book, lang) = (self.book, self.book.lang);
        let project = self
            .project
            .map_or(Filter::NO_PROJECT, |id| book.project_name(Some(id)));
        let query = HistoryQuery {
            project: Some(project.to_owned()),
            limit: MOST_HISTORY,
            ..HistoryQuery::default()
        };
        let mut entries = history::page(book, &query)?.entries;
        if !self.has(Extra::Waits) {
            entries.retain_mut(keep_but_for_waits);
        }
        Ok(html! {
            @if !entries.is_empty() { h2 { (lang.pick("Latest changes", "最近の変更")) } }
            @for entry in &entries {
                p.change {
                    span.quiet { (texts::history::when_and_who(book, &entry.stamp)) }
                    span { (capitalised(&texts::history::what_happened(book, entry)?)) }
                }
            }
        })
    }
}

/// Takes the waits out of an entry, and says whether it still tells anything.
fn keep_but_for_waits(entry: &mut HistoryEntry) -> bool {
    let wait = Field::from(TaskField::WaitingOn);
    match &mut entry.happening {
        Happening::Changed(differences) => {
            differences
                .retain(|own| !matches!(own, Difference::Value { field, .. } if *field == wait));
            !differences.is_empty()
        }
        Happening::ChangedBack(field) | Happening::Settled(field) | Happening::Unsettled(field) => {
            *field != wait
        }
        _ => true,
    }
}

fn more(count: usize, lang: Lang) -> Markup {
    html! { @if count > 0 { p.quiet { (tr!(lang, "…and {count} more", "…ほか{count}件")) } } }
}
