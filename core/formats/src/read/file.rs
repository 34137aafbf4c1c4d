//! A file's size, its text and its lines.

use encoding_rs::{Encoding, UTF_8};
use handler_domain::text::clip;
use handler_domain::{Error, Result, limits};

use crate::options::{ENCODING, Options};

pub(super) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > limits::IMPORT_BYTES as u64 {
        refuse!(
            TooLarge,
            "The file is larger than 100 MB, packed or unpacked. Split it.",
            "ファイルが100 MBを超えています（展開後を含む）。分けてください。"
        );
    }
    Ok(())
}

/// The text of a file, with `\n` between its lines.
pub(super) fn decode(bytes: &[u8], options: &Options) -> Result<String> {
    let encoding = match options.encoding.as_deref() {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            error!(
                Invalid in ENCODING,
"\"{}\" is unknown. It takes names such as utf-8, shift_jis, euc-jp, utf-16le or windows-1252.",
                "「{}」は使えません。utf-8、shift_jis、euc-jp、utf-16le などを指定してください。",
                clip(label, 40)
            )
        })?,
        None => UTF_8,
    };
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed || text.contains('\0') {
        refuse!(
            Invalid,
            "The file is not {} text. Name its encoding with --encoding: shift_jis for Japanese Excel, windows-1252 for Western.",
            "ファイルを {} として読めません。--encoding で文字コードを指定してください（日本語のExcelなら shift_jis）。",
            used.name();
            "The file's text can't be read this way. Choose its encoding above: Shift JIS for Japanese Excel, Windows-1252 for Western.",
            "この文字コードでは読めません。上の欄で文字コードを選んでください（日本語のExcelなら Shift JIS）。"
        );
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Turns offsets into line numbers, in one pass where they are asked for in order.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            offset: 0,
            line: 1,
        }
    }

    pub fn at(&mut self, offset: usize) -> u64 {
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

pub(super) fn too_deep(line: u64) -> Error {
    error!(
        TooLarge,
        "It is nested more than 50 deep. Flatten it.",
        "入れ子が50階層を超えています。浅くしてください。"
    )
    .at_line(line)
}
