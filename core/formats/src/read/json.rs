//! Handler's own JSON, Taskwarrior's, and any other list of objects with a title.

use handler_domain::time::When;
use handler_domain::{Error, PortableProject, Result};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::{Object, text_of};
use super::file::LineCounter;
use super::intake::Intake;
use super::row::Row;
use super::taskwarrior::{self, Taskwarrior};
use crate::column::Column;

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    tasks: Vec<&'a RawValue>,
    #[serde(default)]
    milestones: Vec<Object>,
    #[serde(default)]
    projects: Vec<PortableProject>,
    #[serde(default)]
    scratchpad: String,
    #[serde(default)]
    days_off: Vec<(When, String)>,
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    let mut lines = LineCounter::new(text);
    let mut taskwarrior = Taskwarrior::default();
    for item in items(intake, text)? {
        let line = lines.at(item.get().as_ptr().addr() - text.as_ptr().addr());
        match serde_json::from_str(item.get()).map_err(|cause| unreadable(cause).at_line(line))? {
            Value::Object(object) if taskwarrior::wrote(&object) => {
                taskwarrior.take(intake, line, &object)?
            }
            Value::Object(object) => {
                let row = named_values(intake, line, &object)?;
                intake.push(row)?;
            }
            _ => intake.skip(
                line,
                tr!(
                    intake.lang(),
                    "it is not an object",
                    "オブジェクトではありません"
                ),
            ),
        }
    }
    taskwarrior.finish(intake)
}

/// The tasks, still as text. What else a document of Handler's has is taken in on the way.
fn items<'a>(intake: &mut Intake, text: &'a str) -> Result<Vec<&'a RawValue>> {
    if text.trim_start().starts_with('[') {
        return serde_json::from_str(text).map_err(unreadable);
    }
    let Ok(document) = serde_json::from_str::<Document>(text) else {
        // Older versions of Taskwarrior write an object per line.
        let objects = serde_json::Deserializer::from_str(text).into_iter();
        return objects.collect::<Result<_, _>>().map_err(unreadable);
    };
    for object in &document.milestones {
        let milestone = named_values(intake, 1, object)?.task;
        if !milestone.title.is_empty() {
            intake.data.milestones.push(milestone);
        }
    }
    intake.data.projects = document.projects;
    intake.data.scratchpad = document.scratchpad;
    intake.data.days_off = document.days_off;
    Ok(document.tasks)
}

fn unreadable(cause: serde_json::Error) -> Error {
    error!(
        Invalid,
        "The JSON can't be read: {cause}", "JSONを読めません: {cause}"
    )
}

/// Where two names mean the same, the likelier one is taken and the other kept.
fn named_values(intake: &mut Intake, line: u64, object: &Object) -> Result<Row> {
    let mut members: Vec<_> = object
        .iter()
        .map(|(name, value)| (Column::guess(name), name, value))
        .collect();
    members.sort_by_key(|&(guess, name, _)| (guess.map_or(0, |guess| guess.doubt), name));
    let mut row = Row::at(line);
    let mut taken = Vec::new();
    for (guess, name, value) in members {
        let column = match guess {
            Some(guess) if !taken.contains(&guess.column) => {
                taken.push(guess.column);
                guess.column
            }
            _ => Column::Other,
        };
        intake.set(&mut row, column, name, &text_of(value))?;
    }
    Ok(row)
}
