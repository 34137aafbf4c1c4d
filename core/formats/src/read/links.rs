//! References between the tasks of one file, by id or by title. They are resolved once all are read.

use std::collections::HashMap;

use handler_domain::text::{clip, fold};
use handler_domain::{Lang, Portable, PortableTask, Remark, Result, limits};

use super::intake::add_paragraph;
use super::{cells, too_deep};
use crate::Column;

#[derive(Default)]
pub(super) struct Links(Vec<(usize, Column, String)>);

impl Links {
    pub fn note(&mut self, place: usize, references: Vec<(Column, String)>) {
        self.0.extend(
            references
                .into_iter()
                .map(|(column, text)| (place, column, text)),
        );
    }

    pub fn resolve(self, data: &mut Portable, lang: Lang) -> Result<()> {
        let mut named: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, task) in data.tasks.iter().enumerate().filter(|_| !self.0.is_empty()) {
            // A leading space keeps ids apart from titles.
            let names = task
                .uid
                .iter()
                .map(|uid| format!(" {}", fold(uid)))
                .chain([fold(&task.title)]);
            names.for_each(|name| named.entry(name).or_default().push(place));
        }
        let find = |name: &str| {
            named
                .get(&format!(" {}", fold(name)))
                .or_else(|| named.get(&fold(name)))
        };
        for (place, column, text) in self.0 {
            for name in if find(&text).is_some() {
                vec![text]
            } else {
                cells::list(&text)
            } {
                let (label, shown) = (column.label(lang), clip(&name, 60));
                let candidates = find(&name).map_or(&[][..], Vec::as_slice);
                // Titles repeat. The nearest one above is the likeliest, and else the nearest below.
                let split = candidates.partition_point(|&other| other < place);
                let found = candidates[..split]
                    .last()
                    .or(candidates[split..].iter().find(|&&other| other != place));
                let reason = match found {
                    Some(&other) => {
                        link(&mut data.tasks, place, column, other);
                        let line = data.tasks[other].line;
                        let others =
                            candidates.len() - usize::from(candidates.get(split) == Some(&place));
                        (others > 1).then(|| {
                            tr!(
                                lang,
                                "{label} \"{shown}\" names several tasks; line {line} was taken",
                                "{label}「{shown}」は複数あるため、{line}行目としました"
                            )
                        })
                    }
                    None => {
                        add_paragraph(
                            &mut data.tasks[place].description,
                            &format!("{label}: {name}"),
                        );
                        Some(tr!(
                            lang,
                            "{label} \"{shown}\" is no other task in the file; it is in the description",
                            "{label}「{shown}」はファイルにないため、説明に残しました"
                        ))
                    }
                };
                data.remarks.extend(reason.map(|reason| Remark {
                    line: data.tasks[place].line,
                    skipped: false,
                    reason,
                }));
            }
        }
        for task in &mut data.tasks {
            task.after.sort_unstable();
            task.after.dedup();
        }
        check_depth(&data.tasks)
    }
}

fn link(tasks: &mut [PortableTask], place: usize, column: Column, other: usize) {
    match column {
        Column::Parent => tasks[place].parent = Some(other),
        Column::Subtasks => tasks[other].parent = tasks[other].parent.or(Some(place)),
        Column::Blocks => tasks[other].after.push(place),
        _ => tasks[place].after.push(other),
    }
}

/// A cycle is not depth: the import cuts it, and says so.
fn check_depth(tasks: &[PortableTask]) -> Result<()> {
    for task in tasks {
        let chain: Vec<usize> = std::iter::successors(task.parent, |&place| tasks[place].parent)
            .take(limits::DEPTH + 1)
            .collect();
        if chain
            .get(limits::DEPTH)
            .is_some_and(|last| !chain[..limits::DEPTH].contains(last))
        {
            return Err(too_deep(task.line));
        }
    }
    Ok(())
}
