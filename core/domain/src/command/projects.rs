//! Making, renaming, merging and archiving projects.

use super::draft::Draft;
use super::hints;
use super::operation::ProjectInput;
use super::values::Values;
use crate::argument;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::{EntityKind, Property, Stored, Via};
use crate::model::{Colour, Project, Projects, means_no_project};
use crate::query::Book;
use crate::query::differences::Moves;
use crate::strings::{checked_line, required_line};
use crate::texts::dates::Style;
use crate::texts::differences::{phrases, subject};
use crate::texts::verb::Verb;

/// The project with this name, made now if there is none. An empty name is no project.
pub(super) fn named_or_new(draft: &mut Draft, name: &str) -> Result<Option<Id>> {
    let name = checked_line(TaskField::Project, name)?;
    let Some(name) = name else {
        return Ok(None);
    };
    if let Some(project) = draft.book.projects.named(&name) {
        return Ok(Some(project.id));
    }
    if means_no_project(&name) {
        return Ok(None);
    }
    if draft.stamp.via != Via::Import {
        hints::near_project(draft, &name);
    }
    let id = draft.new_id();
    draft.set(
        id,
        EntityKind::Project,
        Values::of(Property::Name, name.clone()),
    )?;
    draft.book.projects.push(Project {
        id,
        name,
        goal: None,
        archived: false,
        colour: Colour::default(),
        members: vec![id],
    });
    draft.reply.made_project(id);
    Ok(Some(id))
}

pub(super) fn set_project(draft: &mut Draft, input: &ProjectInput) -> Result<()> {
    let lang = draft.book.lang;
    let name = required_line(argument::NAME, &input.name)?;
    let is_new = draft.book.projects.named(&name).is_none();
    // Renaming or archiving one that doesn't exist is a mistake, not a wish for it.
    if input.rename.is_none() && input.archived.is_none() {
        named_or_new(draft, &name)?;
    }
    let before = draft.book.project_named(&name)?.clone();

    let mut values = Values::default();
    let mut merged_into = None;
    if let Some(rename) = &input.rename {
        let mut name = required_line(argument::RENAME, rename)?;
        if let Some(other) = draft.book.projects.named(&name)
            && other.id != before.id
        {
            name.clone_from(&other.name);
            merged_into = Some(other.clone());
        }
        values.set(Property::Name, name);
    }
    if let Some(archived) = input.archived {
        values.set(Property::Archived, archived);
    }
    if let Some(goal) = &input.goal {
        values.set(Property::Goal, checked_line(argument::GOAL, goal)?);
    }
    for &id in &before.members {
        draft.set(id, EntityKind::Project, values.clone())?;
    }
    if let Some(other) = &merged_into {
        merge_settings(draft, input, &before, other)?;
    }
    draft.book.projects = Projects::load(|key| draft.book.find(key))?;

    let after = draft.book.projects.get(before.id).unwrap_or(&before);
    let subject = tr!(lang, "project {}", "プロジェクト {}", after.name);
    if !before.members.iter().any(|&id| draft.has_changed(id)) {
        draft.reply.unchanged(&subject);
        return Ok(());
    }
    let details = if let Some(other) = &merged_into {
        merge_details(&draft.book, input, &before, other, after)?
    } else {
        phrases(
            &draft.book,
            &moves(&before, after).differences(),
            Style::Full,
        )?
        .join(", ")
    };
    let verb = if is_new { Verb::Added } else { Verb::Updated };
    draft.reply.changed_thing(verb, &subject, &details);
    Ok(())
}

pub(super) fn set_colour(draft: &mut Draft, name: &str, colour: Colour) -> Result<()> {
    let project = draft.book.project_named(name)?.clone();
    for &id in &project.members {
        draft.set(
            id,
            EntityKind::Project,
            Values::of(Property::Colour, colour),
        )?;
    }
    let lang = draft.book.lang;
    let subject = subject(&draft.book, project.id, EntityKind::Project)?;
    let details = colour.entry().label.text(lang);
    draft.reply.changed_thing(Verb::Updated, &subject, details);
    Ok(())
}

/// Gives both projects what the call says, and else a goal that holds each one's.
fn merge_settings(
    draft: &mut Draft,
    input: &ProjectInput,
    from: &Project,
    into: &Project,
) -> Result<()> {
    let mut values = Values::default();
    if let Some(goal) = input.goal.clone().or_else(|| both_goals(from, into)) {
        values.set(Property::Goal, checked_line(argument::GOAL, &goal)?);
    }
    if let Some(archived) = input.archived {
        values.set(Property::Archived, archived);
    }
    for &id in from.members.iter().chain(&into.members) {
        draft.set(id, EntityKind::Project, values.clone())?;
    }
    Ok(())
}

/// `None` unless each has a goal of its own.
fn both_goals(from: &Project, into: &Project) -> Option<String> {
    let (first, second) = (into.goal.as_ref()?, from.goal.as_ref()?);
    (first != second).then(|| format!("{first} / {second}"))
}

fn merge_details(
    book: &Book,
    input: &ProjectInput,
    from: &Project,
    into: &Project,
    after: &Project,
) -> Result<String> {
    let lang = book.lang;
    let mut parts = vec![tr!(lang, "merged with {}", "{} を統合", from.name)];
    let mut unsaid = into.clone();
    if let Some(goals) = both_goals(from, into).filter(|_| input.goal.is_none()) {
        parts.push(tr!(
            lang,
            "both goals kept: \"{goals}\"",
            "両方の目標を残しました:「{goals}」"
        ));
        unsaid.goal = Some(goals);
    }
    parts.extend(phrases(
        book,
        &moves(&unsaid, after).differences(),
        Style::Full,
    )?);
    Ok(parts.join(", "))
}

fn moves(before: &Project, after: &Project) -> Moves {
    let mut moves = Moves::default();
    moves.note(Property::Name, before.name.encode(), after.name.encode());
    moves.note(Property::Goal, before.goal.encode(), after.goal.encode());
    moves.note(
        Property::Archived,
        before.archived.encode(),
        after.archived.encode(),
    );
    moves
}
