//! Files for tests to read, and what they bring to someone in Tokyo on 2026-12-25.

use std::io::{Cursor, Write};

use handler_domain::Env;
use handler_domain::field::Parcel;
use handler_formats::whole::{self, Choices, Reading};
use handler_formats::{Context, Format};

use crate::list::List;

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/formats/fixtures/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn in_tokyo() -> List {
    let mut list = List::empty();
    list.env = Env::new(list.env.clock.now, |_| 9 * 3600, [1; 16]);
    list
}

pub fn reading(file: &str, bytes: impl AsRef<[u8]>, choices: &Choices) -> Reading {
    let context = Context::from(&in_tokyo().book());
    whole::read(file, bytes.as_ref(), choices, &context, &mut |_| ())
}

pub fn parcel(file: &str, bytes: impl AsRef<[u8]>) -> Parcel {
    reading(file, bytes, &Choices::default()).parcel.unwrap()
}

pub fn refusal(file: &str, bytes: impl AsRef<[u8]>) -> String {
    reading(file, bytes, &Choices::default())
        .parcel
        .unwrap_err()
        .to_string()
}

/// The remarks of a file's import, and then what is stored, as the lines of a checklist.
pub fn brought(file: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let mut list = in_tokyo();
    let reply = list.import(parcel(file, bytes));
    let checklist = list
        .exported(Format::Markdown, "")
        .replace(" ➕ 2026-12-25", "");
    let lines = reply.lines().skip(1).chain(checklist.lines().skip(1));
    lines
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect()
}
