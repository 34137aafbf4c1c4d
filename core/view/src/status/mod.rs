//! A status to hand to someone else: one file that needs nothing, runs nothing, and prints.

mod changes;
mod part;

use std::cmp::Reverse;
use std::sync::Arc;

use handler_domain::query::{Scope, showing};
use handler_domain::read::{Shelf, sort_by_due};
use handler_domain::{Book, Id, Lang, Result, Status, Task};
use maud::{DOCTYPE, PreEscaped, html};

pub use self::part::Extra;
use self::part::{Part, last_done};

const STYLE: &str = include_str!("../../assets/status.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Without a project, it has a part for each that is not archived.
pub fn document(book: &Book, scope: Scope, extras: &[Extra]) -> Result<String> {
    let book = &book.to_hand_on()?;
    let lang = book.lang;
    let open = showing::chartable(book, scope)?;
    let done = done(book, &open)?;
    let mut milestones = book.milestones()?;
    milestones.retain(|milestone| milestone.status != Status::Dropped);
    sort_by_due(&mut milestones);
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

/// Latest first. A repeat that goes on is among them once, for its last completion.
fn done(book: &Book, open: &[Arc<Task>]) -> Result<Vec<Arc<Task>>> {
    let mut done = book.shelf(Shelf::Only(Status::Done))?;
    done.extend(
        open.iter()
            .filter(|task| last_done(task).is_some())
            .cloned(),
    );
    done.sort_by_key(|task| Reverse(task.done_at().or(last_done(task))));
    Ok(done)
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
