//! A writer per format. What a reader would take for syntax is escaped, so that text stays text.

mod ical;
mod markdown;
mod table;
mod todotxt;

use std::collections::HashSet;

use handler_domain::{Portable, Result};
pub(crate) use table::needs_guard;
pub(crate) use todotxt::{is_todotxt_syntax, todotxt_pair};

use crate::{Context, Format};

/// `file` settles only whether a table has tabs or commas.
pub fn write(format: Format, file: &str, data: &Portable, context: &Context) -> Result<Vec<u8>> {
    Ok(match format {
        Format::Csv | Format::Notion => {
            return table::csv(
                data,
                context,
                if file.to_lowercase().ends_with(".tsv") {
                    b'\t'
                } else {
                    b','
                },
            );
        }
        Format::Json => table::json(data),
        Format::TodoTxt => todotxt::write(data, context),
        Format::Markdown => markdown::write(data, context),
        Format::Ical => ical::tasks(data, context),
        Format::Events => ical::events(data, context),
        Format::Zip => refuse!(
            "Handler writes no zip. Choose sqlite, csv, json, markdown, todotxt or ical.",
            "zipでは書き出せません。sqlite、csv、json、markdown、todotxt、ical から選んでください。"
        ),
    }
    .into_bytes())
}

/// The places of the tasks that others refer to, and that therefore need an id.
fn referred_to(data: &Portable, as_parent: bool) -> HashSet<usize> {
    data.tasks
        .iter()
        .flat_map(|task| {
            task.after
                .iter()
                .copied()
                .chain(task.parent.filter(|_| as_parent))
        })
        .collect()
}

fn uid(data: &Portable, place: usize) -> String {
    data.tasks
        .get(place)
        .and_then(|task| task.uid.clone())
        .unwrap_or_else(|| (place + 1).to_string())
}
