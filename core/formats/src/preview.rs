//! What an import will bring, before it does. The page draws it; `--dry-run` prints it.

use handler_domain::field::Parcel;
use handler_domain::read::Style;
use handler_domain::text::clip;
use handler_domain::texts::{dates, values};
use handler_domain::time::When;
use handler_domain::{Book, Lang, Portable, PortableTask};
use serde::{Deserialize, Serialize};

use crate::column::Column;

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

#[derive(Debug)]
pub struct Reading {
    pub parcel: Parcel,
    /// For a table: each header, and what it was read as.
    pub columns: Vec<(String, Column)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// Each header of the file, with the name of its [`Column`](crate::Column).
    pub columns: Vec<(String, String)>,
    /// The labels, then the first few tasks.
    pub rows: Vec<Vec<String>>,
}

impl Reading {
    pub fn preview(&self, lang: Lang) -> Preview {
        let columns = self
            .columns
            .iter()
            .map(|(header, column)| (header.as_str(), *column));
        Preview::of(&self.parcel.data, columns, lang)
    }
}

/// One for each of [`SHOWN`].
fn cells(task: &PortableTask, status: &str, spell: &dyn Fn(When) -> String) -> Vec<String> {
    let date = |when: Option<When>| when.map(spell).unwrap_or_default();
    let cells = [
        task.title.clone(),
        task.project.clone().unwrap_or_default(),
        status.to_owned(),
        format!("P{}", task.priority.level()),
        date(task.start),
        date(task.due),
        task.tags.join(","),
    ];
    cells.iter().map(|cell| clip(cell, 60)).collect()
}

impl Preview {
    pub(crate) fn of<'a>(
        data: &Portable,
        columns: impl Iterator<Item = (&'a str, Column)>,
        lang: Lang,
    ) -> Self {
        let mut rows = vec![SHOWN.iter().map(|column| column.label(lang)).collect()];
        let row = |task: &PortableTask| cells(task, task.status.label(lang), &When::spaced);
        rows.extend(data.tasks.iter().take(ROWS).map(row));
        let named =
            |(header, column): (&str, Column)| (clip(header, 100), column.name().to_owned());
        Self {
            columns: columns.map(named).collect(),
            rows,
        }
    }

    /// Has statuses and dates read as they do elsewhere in the page. `data` is what it was made from.
    #[doc(hidden)]
    pub fn put_in_words(&mut self, book: &Book, data: &Portable) {
        let spell = |when: When| dates::when(book, when, Style::Full);
        for (row, task) in self.rows.iter_mut().skip(1).zip(&data.tasks) {
            *row = cells(task, values::status(task.status, book.lang), &spell);
        }
    }

    pub fn text(&self, lang: Lang) -> String {
        let mut lines = Vec::new();
        if !self.columns.is_empty() {
            let pairs = self
                .columns
                .iter()
                .map(|(header, name)| format!("{header}={name}"));
            let mapping = pairs.collect::<Vec<_>>().join(", ");
            lines.push(tr!(
                lang,
                "Columns (change with --map): {mapping}",
                "列の対応（--map で変更）: {mapping}"
            ));
        }
        let has_tasks = self.rows.len() > 1;
        if has_tasks {
            lines.extend(self.rows.iter().map(|row| format!("  {}", row.join(" | "))));
        }
        lines.join("\n")
    }
}
