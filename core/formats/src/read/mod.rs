//! A reader per format finds named values; [`Intake`] makes tasks of them, the same way for all.

mod archive;
mod cells;
mod effort;
mod file;
mod google_tasks;
mod ical;
mod intake;
mod intake_dates;
mod intake_repeats;
mod intake_times;
mod intake_years;
mod json;
mod json_document;
mod links;
mod markdown;
mod markdown_line;
mod records;
mod reminders;
mod repeats;
mod row;
mod statuses;
mod table;
mod taskwarrior;
mod ticktick;
mod todoist;
mod todotxt;
mod trello;
mod workbook;
mod zoned;

use handler_domain::Result;

pub use self::file::check_size;
use self::file::{ZIP_SIGNATURE, decode};
use self::intake::Intake;
use self::table::Title;
use crate::format::Format;
use crate::options::{Choices, Context};
use crate::preview::Reading;

/// Reads a file's tasks. `progress` is told every few thousand how many there are so far.
pub fn read(
    file: &str,
    bytes: &[u8],
    choices: &Choices,
    context: &Context,
    progress: &mut dyn FnMut(usize),
) -> Reading {
    let mut intake = Intake::new(choices, context, progress);
    let outcome = take_in(&mut intake, file, bytes);
    intake.finish(outcome)
}

fn take_in(intake: &mut Intake, file: &str, bytes: &[u8]) -> Result<()> {
    check_size(bytes.len() as u64)?;
    workbook::refuse_other_kinds(file, bytes)?;
    let options = intake.options;
    let text = || decode(bytes, options);
    match Format::choose(options.format.as_deref(), file)? {
        Format::Csv | Format::Notion | Format::Json | Format::Ical
            if bytes.starts_with(ZIP_SIGNATURE) =>
        {
            archive::read(intake, bytes)
        }
        Format::Zip => archive::read(intake, bytes),
        Format::Csv => table::read(intake, file, &text()?, Title::ByHeader),
        Format::Notion => table::read(intake, file, &text()?, Title::First),
        Format::Json => json::read(intake, &text()?),
        Format::TodoTxt => {
            let text = text()?;
            // Excel saves a table with tabs as `.txt`.
            if options.format.is_none() && table::is_table(intake, &text) {
                table::read(intake, file, &text, Title::ByHeader)
            } else {
                todotxt::read(intake, &text)
            }
        }
        Format::Markdown => markdown::read(intake, &text()?),
        Format::Ical => ical::read(intake, bytes).map(drop),
        Format::Events => ical::read_days_off(intake, bytes),
    }
}
