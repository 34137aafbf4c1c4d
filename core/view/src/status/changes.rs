//! A status's history. The whole of it would name other projects, old titles and deleted tasks.

use std::collections::HashSet;

use handler_domain::field::TaskField;
use handler_domain::query::differences::Difference;
use handler_domain::query::history::{self, Happening, HistoryEntry};
use handler_domain::read::HistoryQuery;
use handler_domain::text::capitalised;
use handler_domain::{Book, Field, Id, Result, texts};
use handler_layout::filter::Filter;
use maud::{Markup, html};

const MOST_LOOKED_THROUGH: usize = 500;
const MOST_CHANGES: usize = 50;

/// Those of the tasks that are `listed`, and only of what a status shows of them.
pub(super) fn latest(
    book: &Book,
    project: Option<Id>,
    listed: &HashSet<Id>,
    with_waits: bool,
) -> Result<Markup> {
    let name = project.map_or(Filter::NO_PROJECT, |_| book.project_name(project));
    let query = HistoryQuery {
        project: Some(name.to_owned()),
        limit: MOST_LOOKED_THROUGH,
        ..HistoryQuery::default()
    };
    let mut entries = history::page(book, &query)?.entries;
    entries.retain_mut(|entry| listed.contains(&entry.entity) && narrow(entry, with_waits));
    Ok(html! {
        @if !entries.is_empty() { h2 { (book.lang.pick("Latest changes", "最近の変更")) } }
        @for entry in entries.iter().take(MOST_CHANGES) {
            p.change {
                span.quiet { (texts::history::when_and_who(book, &entry.stamp)) }
                span { (capitalised(&texts::history::what_happened(book, entry)?)) }
            }
        }
    })
}

/// Leaves what may be told of an entry, and says whether that is anything.
fn narrow(entry: &mut HistoryEntry, with_waits: bool) -> bool {
    match &mut entry.happening {
        Happening::Created => true,
        Happening::Changed(differences) => {
            differences.retain(|difference| may_be_told(difference, with_waits));
            differences.iter().any(|own| *own != Difference::OnlyOnce)
        }
        _ => false,
    }
}

fn may_be_told(difference: &Difference, with_waits: bool) -> bool {
    match difference {
        Difference::Value {
            field: Field::Task(field),
            ..
        } => match field {
            TaskField::Status | TaskField::Start | TaskField::Due | TaskField::Repeat => true,
            TaskField::WaitingOn => with_waits,
            _ => false,
        },
        Difference::OccurrenceSettled { .. }
        | Difference::OccurrenceReopened { .. }
        | Difference::OnlyOnce
        | Difference::DoneOn(_) => true,
        _ => false,
    }
}
