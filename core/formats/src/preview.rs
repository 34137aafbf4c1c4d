//! What an import will bring, before it does. The page draws it; `--dry-run` prints it.

use handler_domain::field::{Parcel, Supplement};
use handler_domain::read::Style;
use handler_domain::text::clip;
use handler_domain::texts::{dates, values};
use handler_domain::time::{Repeat, Slot, When};
use handler_domain::{Book, Lang, Portable, PortableTask, Result, Status};
use serde::{Deserialize, Serialize};

use crate::column::Column;

pub(crate) const ROWS: usize = 10;
const ALWAYS_SHOWN: [Column; 7] = [
    Column::Title,
    Column::Project,
    Column::Status,
    Column::Priority,
    Column::Start,
    Column::Due,
    Column::Tags,
];
const SHOWN_IF_FILLED: [Column; 4] = [
    Column::Repeat,
    Column::Plan,
    Column::Remind,
    Column::Assignee,
];

#[derive(Debug)]
pub struct Reading {
    pub parcel: Result<Parcel>,
    pub outline: Outline,
}

/// What was seen of a file, even of one that can't be read as it stands. It is what the person chooses from.
#[derive(Debug, Default)]
pub struct Outline {
    /// For a table: each header, and what it was read as.
    pub columns: Vec<(String, Column)>,
    /// A table's header and its first few rows, as they are written.
    pub first_rows: Vec<Vec<String>>,
    pub sheets: Sheets,
}

/// Those of a workbook that hold anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheets {
    pub names: Vec<String>,
    pub chosen: Option<String>,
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
        let columns = self.outline.columns.iter();
        let columns = columns.map(|(header, column)| (header.as_str(), *column));
        let rows = match &self.parcel {
            Ok(parcel) => Wording::plain(lang).rows(&parcel.data, &parcel.supplements),
            Err(_) => self.outline.first_rows.clone(),
        };
        Preview::of(columns, rows)
    }
}

/// How a preview's cells are spelled.
pub(crate) struct Wording<'a> {
    lang: Lang,
    /// With it, statuses and dates read as they do elsewhere in the page.
    book: Option<&'a Book<'a>>,
}

impl Wording<'_> {
    pub fn plain(lang: Lang) -> Self {
        Self { lang, book: None }
    }

    pub fn rows(&self, data: &Portable, supplements: &[Supplement]) -> Vec<Vec<String>> {
        if data.tasks.is_empty() && !data.days_off.is_empty() {
            return self.days_off(&data.days_off);
        }
        let no_supplement = Supplement::default();
        let cell = |place: usize, column: Column| {
            let supplement = supplements.get(place).unwrap_or(&no_supplement);
            self.cell(&data.tasks[place], supplement, column)
        };
        let places = 0..data.tasks.len().min(ROWS);
        let is_filled = |&column: &Column| places.clone().any(|at| cell(at, column).is_some());
        let mut shown = ALWAYS_SHOWN.to_vec();
        shown.extend(SHOWN_IF_FILLED.into_iter().filter(is_filled));

        let mut rows = vec![shown.iter().map(|column| column.label(self.lang)).collect()];
        for place in places {
            let text = |&column: &Column| clip(&cell(place, column).unwrap_or_default(), 60);
            rows.push(shown.iter().map(text).collect());
        }
        rows
    }

    fn days_off(&self, days: &[(When, String)]) -> Vec<Vec<String>> {
        let labels = [
            self.lang.pick("Day off", "休みの日"),
            self.lang.pick("Name", "名前"),
        ];
        let mut rows = vec![labels.map(str::to_owned).to_vec()];
        for (day, name) in days.iter().take(ROWS) {
            rows.push(vec![self.when(*day), clip(name, 60)]);
        }
        rows
    }

    fn cell(&self, task: &PortableTask, supplement: &Supplement, column: Column) -> Option<String> {
        match column {
            Column::Title => Some(task.title.clone()),
            Column::Project => task.project.clone(),
            Column::Status => Some(self.status(task.status).to_owned()),
            Column::Priority => Some(format!("P{}", task.priority.level())),
            Column::Start => Some(self.when(task.start?)),
            Column::Due => Some(self.slot(Slot {
                begin: task.due?,
                length: supplement.length.unwrap_or_default(),
            })),
            Column::Tags => Some(task.tags.join(",")),
            Column::Repeat => Some(Repeat::parse(task.repeat.as_ref()?).ok()?.text(self.lang)),
            Column::Plan => Some(self.when(supplement.plan?)),
            Column::Remind => Some(supplement.remind?.text(self.lang)),
            Column::Assignee => supplement.assignee.clone(),
            _ => None,
        }
    }

    fn status(&self, status: Status) -> &'static str {
        match self.book {
            Some(_) => values::status(status, self.lang),
            None => status.label(self.lang),
        }
    }

    fn when(&self, when: When) -> String {
        match self.book {
            Some(book) => dates::when(book, when, Style::Full),
            None => when.spaced(),
        }
    }

    fn slot(&self, slot: Slot) -> String {
        match self.book {
            Some(book) => dates::slot(book, slot, Style::Full),
            None => slot.spaced(),
        }
    }
}

impl Preview {
    pub(crate) fn of<'a>(
        columns: impl Iterator<Item = (&'a str, Column)>,
        rows: Vec<Vec<String>>,
    ) -> Self {
        let named =
            |(header, column): (&str, Column)| (clip(header, 100), column.name().to_owned());
        let columns = columns.map(named).collect();
        Self { columns, rows }
    }

    /// Has statuses and dates read as they do elsewhere in the page. `parcel` is what it was made from.
    #[doc(hidden)]
    pub fn put_in_words(&mut self, book: &Book, parcel: &Parcel) {
        let wording = Wording {
            lang: book.lang,
            book: Some(book),
        };
        self.rows = wording.rows(&parcel.data, &parcel.supplements);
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
