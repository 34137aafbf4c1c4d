//! What an import will bring, before it does. The page draws it; `--dry-run` prints it.

use handler_domain::text::clip;
use handler_domain::time::When;
use handler_domain::{Lang, PortableTask};
use serde::{Deserialize, Serialize};

use crate::{Column, Reading};

const ROWS: usize = 10;
const SHOWN: [Column; 7] = [
    Column::Title,
    Column::Project,
    Column::Status,
    Column::Priority,
    Column::Start,
    Column::Due,
    Column::Tags,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// Each header of the file, with the name of its [`Column`].
    pub columns: Vec<(String, String)>,
    /// The labels, then the first few tasks.
    pub rows: Vec<Vec<String>>,
}

impl Reading {
    pub fn preview(&self, lang: Lang) -> Preview {
        let row = |task: &PortableTask| {
            let date = |when: Option<When>| when.map(When::spaced).unwrap_or_default();
            let (status, priority) = (
                task.status.label(lang).to_owned(),
                format!("P{}", task.priority.level()),
            );
            let cells = [
                task.title.clone(),
                task.project.clone().unwrap_or_default(),
                status,
                priority,
                date(task.start),
                date(task.due),
                task.tags.join(","),
            ];
            cells.iter().map(|cell| clip(cell, 60)).collect()
        };
        let labels = SHOWN.iter().map(|column| column.label(lang)).collect();
        Preview {
            columns: self
                .columns
                .iter()
                .map(|(header, column)| (clip(header, 100), column.name().to_owned()))
                .collect(),
            rows: [labels]
                .into_iter()
                .chain(self.data.tasks.iter().take(ROWS).map(row))
                .collect(),
        }
    }
}

impl Preview {
    pub fn text(&self, lang: Lang) -> String {
        let mapping: Vec<String> = self
            .columns
            .iter()
            .map(|(header, name)| format!("{header}={name}"))
            .collect();
        let mapping = (!mapping.is_empty()).then(|| {
            tr!(
                lang,
                "Columns (change with --map): {}",
                "列の対応（--map で変更）: {}",
                mapping.join(", ")
            )
        });
        let rows = self
            .rows
            .iter()
            .filter(|_| self.rows.len() > 1)
            .map(|row| format!("  {}", row.join(" | ")));
        mapping
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
