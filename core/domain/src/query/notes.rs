//! Who added each note to a description, and when. The text holds neither: history does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::Book;
use super::causality::in_order;
use super::folding::{Topic, fold};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::log::{EditValue, Event, Field, Op, Splice, Stamp, Via, own_splices};
use crate::model::Task;
use crate::store::Span;

/// Some whole lines of a description.
pub struct Passage {
    pub text: String,
    /// The change that added them, where they are a note that still reads as it was written.
    pub stamp: Option<Stamp>,
}

/// All of a description, in its own order.
pub fn passages(book: &Book, task: &Task) -> Result<Vec<Passage>> {
    let lines: Vec<&str> = task.description().lines().collect();
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    let additions = additions(book, task, &book.store.events(Span::Entity(task.id))?);
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, &line) in lines.iter().enumerate() {
        places.entry(line).or_default().push(place);
    }
    let mut by_text: BTreeMap<(Reverse<usize>, &str), Vec<Option<&Stamp>>> = BTreeMap::new();
    for (stamp, text) in &additions {
        let text = text.trim_matches('\n');
        by_text
            .entry((Reverse(text.len()), text))
            .or_default()
            .push(stamp.as_ref());
    }
    // For each line, the change that it came with. Longer texts come first, since they may hold shorter ones.
    let mut sources: Vec<Option<&Stamp>> = vec![None; lines.len()];
    for ((_, text), stamps) in by_text {
        let own: Vec<&str> = text.lines().collect();
        let starts = own.first().and_then(|first| places.get(first));
        let fits = |&&start: &&usize| {
            lines[start..].starts_with(&own)
                && sources[start..][..own.len()].iter().all(Option::is_none)
        };
        let starts: Vec<usize> = starts.into_iter().flatten().filter(fits).copied().collect();
        // Where words were written more often than they are there, nothing says which are left.
        if starts.len() >= stamps.len() {
            for (&start, &stamp) in starts.iter().rev().zip(stamps.iter().rev()) {
                sources[start..][..own.len()].fill(stamp);
            }
        }
    }
    let sourced: Vec<(&str, Option<&Stamp>)> = lines.into_iter().zip(sources).collect();
    let mut passages = Vec::new();
    for run in sourced.chunk_by(|a, b| a.1 == b.1) {
        let lines: Vec<&str> = run.iter().map(|&(line, _)| line).collect();
        passages.push(Passage {
            text: lines.join("\n"),
            stamp: run[0].1.cloned(),
        });
    }
    passages.retain(|passage| !passage.text.trim().is_empty());
    Ok(passages)
}

/// The note that was added last comes first, and the description itself last.
pub fn latest_first(book: &Book, task: &Task) -> Result<Vec<Passage>> {
    let mut passages = passages(book, task)?;
    passages.arrange_by_key(|passage| passage.stamp.as_ref().map(|stamp| stamp.at));
    passages.reverse();
    Ok(passages)
}

/// Each piece of text that was only added, oldest first. The lines that the task was made with have no stamp.
fn additions(book: &Book, task: &Task, events: &[Event]) -> Vec<(Option<Stamp>, String)> {
    let mut additions = Vec::new();
    let mut take = |stamp: &Stamp, splices: &[Splice], is_first: bool| {
        for splice in splices.iter().filter(|splice| splice.cut.is_empty()) {
            if is_first {
                additions.extend(splice.put.lines().map(|line| (None, line.to_owned())));
            } else if !stamp.is_by(Op::Undo) && !stamp.is_by(Op::Settle) {
                additions.push((Some(stamp.clone()), splice.put.clone()));
            }
        }
    };
    for event in in_order(events, book.clock.now) {
        if let Some(edit) = event.edit(&Field::TEXT)
            && let EditValue::Patch { splices, .. } = &edit.value
            && (event.stamp.via != Via::Page || event.creates())
        {
            take(&event.stamp, own_splices(splices), event.creates());
        }
    }
    // The page saves as the person types, so there a note is a run of edits. A first text is the description itself.
    if events.iter().any(|event| event.stamp.via == Via::Page) {
        for run in fold(book, events, Some(task.id)) {
            if run.stamp.via == Via::Page && run.topic == Topic::Field(Field::TEXT) {
                take(&run.stamp, &run.splices, run.base.is_none());
            }
        }
    }
    additions.arrange_by_key(|(stamp, _)| stamp.as_ref().map(|stamp| stamp.at));
    additions
}
