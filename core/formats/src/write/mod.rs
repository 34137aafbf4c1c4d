//! A writer per format. What a reader would take for syntax is escaped, so that text stays text.

mod ical;
mod ical_events;
mod ical_rule;
mod ical_time;
mod markdown;
mod references;
mod table;
mod todotxt;

use handler_domain::Result;
use handler_domain::field::Parcel;

use crate::format::Format;
use crate::options::Context;

/// `file` settles only whether a table has tabs or commas.
pub fn write(format: Format, file: &str, parcel: &Parcel, context: &Context) -> Result<Vec<u8>> {
    let text = match format {
        Format::Csv | Format::Notion => {
            let has_tabs = file.to_lowercase().ends_with(".tsv");
            return table::csv(parcel, context, if has_tabs { b'\t' } else { b',' });
        }
        Format::Json => table::json(parcel),
        Format::TodoTxt => todotxt::write(&parcel.data, context),
        Format::Markdown => markdown::write(parcel, context),
        Format::Ical => ical::tasks(parcel, context),
        Format::Events => ical_events::write(parcel, context),
        Format::Zip => refuse!(
            Invalid,
            "Handler writes no zip or xlsx; Excel opens its CSV. Choose sqlite, csv, json, markdown, todotxt or ical.",
            "zipやxlsxでは書き出せません（CSVはExcelで開けます）。sqlite、csv、json、markdown、todotxt、ical から選んでください。"
        ),
    };
    Ok(text.into_bytes())
}
