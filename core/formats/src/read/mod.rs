//! A reader per format finds named values; [`Intake`] makes tasks of them, the same way for all.

mod archive;
mod cells;
mod ical;
mod intake;
mod json;
mod links;
mod markdown;
mod table;
mod todoist;
mod todotxt;

use encoding_rs::{Encoding, UTF_8};
use handler_domain::text::clip;
use handler_domain::{Result, limits};
use intake::{Intake, Row};
pub(crate) use markdown::{MARKS, is_box};

use crate::{Context, Format, Options, Reading};

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > limits::IMPORT_BYTES as u64 {
        refuse!(
            "The file is larger than 100 MB, packed or unpacked. Split it.",
            "ファイルが100 MBを超えています（展開後を含む）。分けてください。"
        );
    }
    Ok(())
}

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
    let text = if format == Format::Zip {
        String::new()
    } else {
        decode(bytes, options)?
    };
    match format {
        Format::Zip => archive::read(&mut intake, bytes),
        Format::Csv | Format::Notion => {
            table::read(&mut intake, file, &text, format == Format::Notion)
        }
        Format::Json => json::read(&mut intake, &text),
        // Excel saves a table with tabs as `.txt`.
        Format::TodoTxt if options.format.is_none() && table::has_header(&text) => {
            table::read(&mut intake, file, &text, false)
        }
        Format::TodoTxt => todotxt::read(&mut intake, &text),
        Format::Markdown => markdown::read(&mut intake, &text.replace('\u{a0}', " ")),
        Format::Ical => ical::read_tasks(&mut intake, &text),
        Format::Events => ical::read_days_off(&mut intake, &text),
    }?;
    intake.finish()
}

/// The text of a file, with `\n` between its lines.
fn decode(bytes: &[u8], options: &Options) -> Result<String> {
    let encoding = match options.encoding.as_deref() {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            error!(
                "--encoding: \"{}\" is unknown. It takes names such as utf-8, shift_jis, euc-jp, utf-16le or windows-1252.",
                "--encoding: 「{}」は使えません。utf-8、shift_jis、euc-jp、utf-16le などを指定してください。",
                clip(label, 40)
            )
        })?,
        None => UTF_8,
    };
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed || text.contains('\0') {
        refuse!(
            "The file is not {} text. Name its encoding with --encoding: shift_jis for Japanese Excel, windows-1252 for Western.",
            "ファイルを {} として読めません。--encoding で文字コードを指定してください（日本語のExcelなら shift_jis）。",
            used.name()
        );
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Turns offsets into line numbers, in one pass where they are asked for in order.
struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            offset: 0,
            line: 1,
        }
    }

    fn at(&mut self, offset: usize) -> u64 {
        let breaks = |from: usize, to: usize| {
            self.text
                .get(from..to)
                .unwrap_or_default()
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count() as u64
        };
        self.line = self.line + breaks(self.offset, offset) - breaks(offset, self.offset);
        self.offset = offset;
        self.line
    }
}

fn too_deep(line: u64) -> handler_domain::Error {
    error!(
        "It is nested more than 50 deep. Flatten it.",
        "入れ子が50階層を超えています。浅くしてください。"
    )
    .at_line(line)
}
