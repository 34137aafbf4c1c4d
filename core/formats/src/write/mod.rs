//! A writer per format. What a reader would take for syntax is escaped, so that text stays text.

mod ical;
mod markdown;
mod references;
mod table;
mod todotxt;

use handler_domain::{Portable, Result};

use crate::format::Format;
use crate::options::Context;

/// `file` settles only whether a table has tabs or commas.
pub fn write(format: Format, file: &str, data: &Portable, context: &Context) -> Result<Vec<u8>> {
    let text = match format {
        Format::Csv | Format::Notion => {
            let has_tabs = file.to_lowercase().ends_with(".tsv");
            return table::csv(data, context, if has_tabs { b'\t' } else { b',' });
        }
        Format::Json => table::json(data),
        Format::TodoTxt => todotxt::write(data, context),
        Format::Markdown => markdown::write(data, context),
        Format::Ical => ical::tasks(data, context),
        Format::Events => ical::events(data, context),
        Format::Zip => refuse!(
            Invalid,
            "Handler writes no zip. Choose sqlite, csv, json, markdown, todotxt or ical.",
            "zipでは書き出せません。sqlite、csv、json、markdown、todotxt、ical から選んでください。"
        ),
    };
    Ok(text.into_bytes())
}
