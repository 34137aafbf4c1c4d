//! References between the tasks of one file, by id or by title. They are resolved once all are read.

use std::collections::HashMap;

use handler_domain::text::{clip, normalize};
use handler_domain::{Lang, Portable, PortableTask, Remark, Result, limits};

use super::cells;
use super::file::too_deep;
use super::row::{Reference, Relation, add_paragraph};

/// Each reference, with the place of the task that makes it.
#[derive(Default)]
pub(super) struct Links(Vec<(usize, Reference)>);

impl Links {
    pub fn note(&mut self, place: usize, references: Vec<Reference>) {
        self.0
            .extend(references.into_iter().map(|reference| (place, reference)));
    }

    pub fn resolve(self, data: &mut Portable, lang: Lang) -> Result<()> {
        if !self.0.is_empty() {
            let names = Names::of(&data.tasks);
            for (place, Reference { relation, text }) in self.0 {
                // A title may have commas in it.
                let list = if names.find(&text).is_empty() {
                    cells::list(&text)
                } else {
                    vec![text]
                };
                for name in list {
                    resolve_name(data, place, relation, &name, names.find(&name), lang);
                }
            }
        }
        for task in &mut data.tasks {
            task.after.sort_unstable();
            task.after.dedup();
        }
        check_depth(&data.tasks)
    }
}

/// The places of tasks, by what they can be called.
#[derive(Default)]
struct Names {
    by_id: HashMap<String, Vec<usize>>,
    by_title: HashMap<String, Vec<usize>>,
}

impl Names {
    fn of(tasks: &[PortableTask]) -> Self {
        let mut names = Self::default();
        for (place, task) in tasks.iter().enumerate() {
            if let Some(uid) = &task.uid {
                names.by_id.entry(normalize(uid)).or_default().push(place);
            }
            names
                .by_title
                .entry(normalize(&task.title))
                .or_default()
                .push(place);
        }
        names
    }

    fn find(&self, name: &str) -> &[usize] {
        let name = normalize(name);
        let places = self.by_id.get(&name).or_else(|| self.by_title.get(&name));
        places.map_or(&[], Vec::as_slice)
    }
}

fn resolve_name(
    data: &mut Portable,
    place: usize,
    relation: Relation,
    name: &str,
    candidates: &[usize],
    lang: Lang,
) {
    let label = relation.column().label(lang);
    let shown = clip(name, 60);
    let (above, rest) = candidates.split_at(candidates.partition_point(|&other| other < place));
    let below = rest.strip_prefix(&[place]).unwrap_or(rest);
    // Titles repeat. The nearest one above is the likeliest, and else the nearest below.
    let reason = match above.last().or(below.first()) {
        Some(&other) => {
            link(&mut data.tasks, place, relation, other);
            if above.len() + below.len() == 1 {
                return;
            }
            let line = data.tasks[other].line;
            tr!(
                lang,
                "{label} \"{shown}\" names several tasks; line {line} was taken",
                "{label}「{shown}」は複数あるため、{line}行目としました"
            )
        }
        None => {
            add_paragraph(
                &mut data.tasks[place].description,
                &format!("{label}: {name}"),
            );
            tr!(
                lang,
                "{label} \"{shown}\" is no other task in the file; it is in the description",
                "{label}「{shown}」はファイルにないため、説明に残します"
            )
        }
    };
    data.remarks.push(Remark {
        line: data.tasks[place].line,
        skipped: false,
        reason,
    });
}

fn link(tasks: &mut [PortableTask], place: usize, relation: Relation, other: usize) {
    match relation {
        Relation::Parent => tasks[place].parent = Some(other),
        Relation::Subtasks => tasks[other].parent = tasks[other].parent.or(Some(place)),
        Relation::After => tasks[place].after.push(other),
        Relation::Blocks => tasks[other].after.push(place),
    }
}

/// A cycle is not depth: the import cuts it, and says so.
fn check_depth(tasks: &[PortableTask]) -> Result<()> {
    for task in tasks {
        let mut ancestors = std::iter::successors(task.parent, |&place| tasks[place].parent);
        let allowed: Vec<usize> = ancestors.by_ref().take(limits::DEPTH).collect();
        if ancestors
            .next()
            .is_some_and(|beyond| !allowed.contains(&beyond))
        {
            return Err(too_deep(task.line));
        }
    }
    Ok(())
}
