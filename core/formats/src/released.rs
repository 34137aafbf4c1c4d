//! Reading and writing as first released, over the types that now do the work.

use handler_domain::{Lang, Portable, Result};

use crate::column;
use crate::format::Format;
use crate::options::{Context, Options};
use crate::preview::{Preview, Wording};

macro_rules! columns {
    ($($name:ident),*) => {
        /// What a column can mean. Those that came later read as `Other`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Column { $($name),* }

        const COLUMNS: &[(Column, column::Column)] = &[$((Column::$name, column::Column::$name)),*];
    };
}

columns!(
    Title,
    Project,
    Status,
    Priority,
    Start,
    Due,
    Repeat,
    Tags,
    Milestone,
    WaitingOn,
    DoneWhen,
    Description,
    Created,
    Completed,
    Parent,
    After,
    Id,
    Subtasks,
    Blocks,
    Other,
    Ignore
);

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        COLUMNS.iter().map(|&(released, _)| released)
    }

    pub fn name(self) -> &'static str {
        self.whole().name()
    }

    pub fn label(self, lang: Lang) -> String {
        self.whole().label(lang)
    }

    fn whole(self) -> column::Column {
        let (_, whole) = COLUMNS[self as usize];
        whole
    }

    fn of(whole: column::Column) -> Self {
        Self::all()
            .find(|released| released.whole() == whole)
            .unwrap_or(Self::Other)
    }
}

#[derive(Debug)]
pub struct Reading {
    pub data: Portable,
    /// For a table: each header, and what it was read as.
    pub columns: Vec<(String, Column)>,
}

impl Reading {
    pub fn preview(&self, lang: Lang) -> Preview {
        let columns = self
            .columns
            .iter()
            .map(|(header, column)| (header.as_str(), column.whole()));
        Preview::of(columns, Wording::plain(lang).rows(&self.data, &[]))
    }
}

/// Reads a file's tasks. `progress` is told every few thousand how many there are so far.
pub fn read(
    file: &str,
    bytes: &[u8],
    options: &Options,
    context: &Context,
    progress: &mut dyn FnMut(usize),
) -> Result<Reading> {
    let whole = crate::read::read(file, bytes, &options.clone().into(), context, progress);
    let columns = whole.outline.columns.into_iter();
    Ok(Reading {
        data: whole.parcel?.into_portable(),
        columns: columns
            .map(|(header, column)| (header, Column::of(column)))
            .collect(),
    })
}

/// `file` settles only whether a table has tabs or commas.
pub fn write(format: Format, file: &str, data: &Portable, context: &Context) -> Result<Vec<u8>> {
    crate::write::write(format, file, &data.clone().into(), context)
}
