use std::collections::{BTreeMap, HashSet};

use handler_domain::time::When;
use handler_domain::{Portable, PortableTask};

use super::referred_to;
use crate::read::{MARKS, is_box};
use crate::{Column, Context};

/// A checklist under a heading per project, with subtasks inside their parents.
pub(super) fn write(data: &Portable, context: &Context) -> String {
    let referred_to = referred_to(data, false);
    let mut subtasks = vec![Vec::new(); data.tasks.len()];
    let mut projects: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    for (place, task) in data.tasks.iter().enumerate() {
        match task.parent.and_then(|parent| subtasks.get_mut(parent)) {
            Some(siblings) => siblings.push(place),
            None => projects
                .entry(task.project.as_deref())
                .or_default()
                .push(place),
        }
    }
    let mut text = tr!(context.lang, "# Tasks\n", "# タスク\n");
    for (project, roots) in projects {
        text += &project.map_or_else(
            || "\n".to_owned(),
            |name| format!("\n## {}\n\n", escaped(name)),
        );
        let mut pending: Vec<(usize, usize)> =
            roots.into_iter().rev().map(|place| (place, 0)).collect();
        while let Some((place, depth)) = pending.pop() {
            let (task, indent) = (&data.tasks[place], "  ".repeat(depth));
            text += &format!(
                "{indent}- {}\n",
                line(task, place, project, &referred_to, context)
            );
            text.extend(
                task.description
                    .lines()
                    .map(|line| format!("{indent}  {}\n", without_boxes(line))),
            );
            pending.extend(
                subtasks[place]
                    .iter()
                    .rev()
                    .map(|&subtask| (subtask, depth + 1)),
            );
        }
    }
    text
}

fn line(
    task: &PortableTask,
    place: usize,
    heading: Option<&str>,
    referred_to: &HashSet<usize>,
    context: &Context,
) -> String {
    let mut parts = vec![
        ["[ ]", "[/]", "[x]", "[-]"][task.status as usize].to_owned(),
        escaped(&task.title),
    ];
    let (plain_tags, other_tags): (Vec<_>, Vec<_>) = task
        .tags
        .iter()
        .partition(|tag| tag.starts_with(char::is_alphabetic));
    parts.extend(plain_tags.iter().map(|tag| format!("#{}", escaped(tag))));
    let no_project = "(no project)".to_owned();
    let named = [
        (
            Column::Project,
            task.project
                .as_ref()
                .or(Some(&no_project))
                .filter(|_| task.project.as_deref() != heading),
        ),
        (Column::Milestone, task.milestone.as_ref()),
        (Column::WaitingOn, task.waiting_on.as_ref()),
        (Column::DoneWhen, task.done_when.as_ref()),
    ];
    let named = named
        .into_iter()
        .chain(other_tags.into_iter().map(|tag| (Column::Tags, Some(tag))));
    parts.extend(
        named.filter_map(|(column, value)| {
            Some(format!("[{}:: {}]", column.name(), escaped(value?)))
        }),
    );
    let priority = task.priority.level().to_string();
    parts.extend(
        MARKS
            .iter()
            .find(|mark| mark.2 == priority)
            .map(|mark| mark.0.to_string()),
    );
    let day = |at| context.clock.local(at).date.to_string();
    let after: Vec<String> = task
        .after
        .iter()
        .map(|earlier| (earlier + 1).to_string())
        .collect();
    let marked = [
        (
            '🆔',
            referred_to
                .contains(&place)
                .then(|| (place + 1).to_string()),
        ),
        ('⛔', Some(after.join(",")).filter(|ids| !ids.is_empty())),
        ('🔁', task.repeat.clone()),
        ('➕', task.created.map(day)),
        ('🛫', task.start.map(When::spaced)),
        ('📅', task.due.map(When::spaced)),
        ('✅', task.closed.map(day)),
    ];
    parts.extend(
        marked
            .into_iter()
            .filter_map(|(mark, value)| Some(format!("{mark} {}", value?))),
    );
    parts.join(" ")
}

fn escaped(text: &str) -> String {
    let is_syntax = |c: char| "\\[]<#*`".contains(c) || MARKS.iter().any(|mark| mark.0 == c);
    text.chars()
        .flat_map(|c| is_syntax(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// A checklist inside a description must not turn into subtasks.
fn without_boxes(line: &str) -> String {
    line.char_indices()
        .flat_map(|(at, c)| is_box(&line[at..]).then_some('\\').into_iter().chain([c]))
        .collect()
}
