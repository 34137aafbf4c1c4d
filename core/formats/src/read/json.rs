//! JSON: Handler's own, Taskwarrior's, and any other list of objects with a title.
//! Trello's and Google's are told by their shapes, and handed on.

use handler_domain::{Error, Result};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::{Object, text_of};
use super::intake::Intake;
use super::json_document::{Document, Item, Source, items_of, unreadable};
use super::row::Row;
use super::taskwarrior::{self, Taskwarrior};
use super::{google_tasks, trello};
use crate::column::{Column, bare};

/// An object with a list of one of these is no task, but holds them.
const CONTAINERS: [&str; 6] = ["tasks", "items", "cards", "todos", "lists", "projects"];

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    let source = &Source::new(text);
    match source.document() {
        Some(board) if trello::wrote(&board) => trello::read(intake, &board)?,
        Some(lists) if google_tasks::wrote(&lists) => return google_tasks::read(intake, &lists),
        Some(own) if own.has("tasks") => {
            take_extras(intake, &own)?;
            let tasks: Vec<&RawValue> = own.member("tasks")?;
            if tasks.is_empty() {
                return Ok(());
            }
            take_objects(intake, source, tasks)?;
        }
        _ if text.trim_start().starts_with('[') => {
            let objects: Vec<&RawValue> = serde_json::from_str(text).map_err(unreadable)?;
            if objects.is_empty() {
                return Ok(());
            }
            take_objects(intake, source, objects)?;
        }
        // Older versions of Taskwarrior write an object per line.
        _ => {
            let objects = serde_json::Deserializer::from_str(text).into_iter();
            let objects = objects.collect::<Result<_, _>>().map_err(unreadable)?;
            take_objects(intake, source, objects)?;
        }
    }
    if intake.data.tasks.is_empty() {
        return Err(unknown_shape());
    }
    Ok(())
}

/// What a document of Handler's has besides its tasks.
fn take_extras(intake: &mut Intake, document: &Document) -> Result<()> {
    for object in document.member::<Vec<Object>>("milestones")? {
        let milestone = named_values(intake, 1, &object)?.task;
        if !milestone.title.is_empty() {
            intake.data.milestones.push(milestone);
        }
    }
    intake.data.projects = document.member("projects")?;
    intake.data.scratchpad = document.member("scratchpad")?;
    intake.data.days_off = document.member("days_off")?;
    Ok(())
}

fn take_objects(intake: &mut Intake, source: &Source, objects: Vec<&RawValue>) -> Result<()> {
    let is_alone = objects.len() == 1 && source.text.trim_start().starts_with(objects[0].get());
    let mut taskwarrior = Taskwarrior::default();
    for raw in objects {
        let Item { line, value } = source.item(raw)?;
        match value {
            Value::Object(object) if taskwarrior::wrote(&object) => {
                taskwarrior.take(intake, line, &object)?
            }
            Value::Object(object) if holds_tasks(&object, is_alone) => return Err(unknown_shape()),
            Value::Object(object) => {
                let row = named_values(intake, line, &object)?;
                intake.push(row)?;
            }
            _ => {
                let reason = tr!(
                    intake.lang(),
                    "it is not an object",
                    "オブジェクトではありません"
                );
                intake.skip(line, reason);
            }
        }
    }
    taskwarrior.finish(intake)
}

/// An object that is a whole file could hold them under any name.
fn holds_tasks(object: &Object, is_whole_file: bool) -> bool {
    object.iter().any(|(name, value)| {
        (is_whole_file || CONTAINERS.contains(&bare(name).as_str())) && has_objects(value)
    })
}

fn has_objects(value: &Value) -> bool {
    value.is_object() || items_of(value).any(Value::is_object)
}

fn unknown_shape() -> Error {
    error!(
        Invalid,
        "No tasks were found in this JSON. Handler reads its own, Taskwarrior's, a Trello board, Google's Tasks.json, and a list of objects that each have a title.",
        "このJSONにはタスクが見つかりません。読めるのは、Handler、Taskwarrior、Trelloのボード、GoogleのTasks.json、タイトルを持つオブジェクトの配列です。"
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
        let text = text_of(value);
        match guess.filter(|guess| !taken.contains(&guess.column)) {
            Some(_) if has_objects(value) => intake.keep_in_doubt(&mut row, name, &text),
            Some(guess) => {
                taken.push(guess.column);
                intake.set(&mut row, guess.column, name, &text)?;
            }
            None => intake.set(&mut row, Column::Other, name, &text)?,
        }
    }
    Ok(row)
}
