//! A reader per format finds named values; [`Intake`] makes tasks of them, the same way for all.

mod archive;
mod cells;
mod days_off;
mod file;
mod header;
mod ical;
mod ical_components;
mod intake;
mod intake_dates;
mod json;
mod links;
mod markdown;
mod markdown_line;
mod records;
mod row;
mod rrule;
mod table;
mod taskwarrior;
mod todoist;
mod todotxt;

use handler_domain::Result;

pub use self::file::check_size;
use self::file::decode;
use self::header::Title;
use self::intake::Intake;
use crate::format::Format;
use crate::options::{Context, Options};
use crate::preview::Reading;

/// Reads a file's tasks. `progress` is told every few thousand how many there are so far.
pub fn read(
    file: &str,
    bytes: &[u8],
    options: &Options,
    context: &Context,
    progress: &mut dyn FnMut(usize),
) -> Result<Reading> {
    check_size(bytes.len() as u64)?;
    let format = match Format::choose(options.format.as_deref(), file)? {
        Format::Csv | Format::Notion if bytes.starts_with(b"PK\x03\x04") => Format::Zip,
        format => format,
    };
    let mut intake = Intake::new(options, context, progress);
    let text = || decode(bytes, options);
    match format {
        Format::Zip => archive::read(&mut intake, bytes)?,
        Format::Csv => table::read(&mut intake, file, &text()?, Title::ByHeader)?,
        Format::Notion => table::read(&mut intake, file, &text()?, Title::First)?,
        Format::Json => json::read(&mut intake, &text()?)?,
        Format::TodoTxt => {
            let text = text()?;
            // Excel saves a table with tabs as `.txt`.
            if options.format.is_none() && header::is_table(&text) {
                table::read(&mut intake, file, &text, Title::ByHeader)?;
            } else {
                todotxt::read(&mut intake, &text)?;
            }
        }
        Format::Markdown => markdown::read(&mut intake, &text()?.replace('\u{a0}', " "))?,
        Format::Ical => ical::read(&mut intake, &text()?)?,
        Format::Events => days_off::read(&mut intake, &text()?)?,
    }
    intake.finish()
}
