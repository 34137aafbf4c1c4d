//! An Excel workbook: one of its sheets, as a table.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use csv::StringRecord;
use handler_domain::text::{clip, normalize};
use handler_domain::time::DAY_MINUTES;
use handler_domain::{Error, Result};

use super::file::{ZIP_SIGNATURE, check_size};
use super::intake::Intake;
use super::records::{TableRow, is_filled};
use super::table::{self, Title};
use crate::options::SHEET;

/// An archive with this file in it is a workbook.
pub(super) const INDEX: &str = "xl/workbook.xml";
/// The old format begins so, and so does a workbook with a password.
const COMPOUND_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";
/// The last of the year 9999, as a workbook counts days.
const LAST_DAY: f64 = 2_958_465.0;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn refuse_other_kinds(file: &str, bytes: &[u8]) -> Result<()> {
    let file = file.to_lowercase();
    let is_named = |extension: &&str| file.ends_with(extension);
    if bytes.starts_with(COMPOUND_SIGNATURE)
        || (bytes.starts_with(ZIP_SIGNATURE) && [".ods", ".numbers", ".xlsb"].iter().any(is_named))
    {
        refuse!(
            Invalid,
            "This spreadsheet has a password, or a format that Handler doesn't read. Save it as .xlsx without a password, or as CSV.",
            "この表はパスワード付きか、読めない形式です。パスワードなしの .xlsx か、CSVで保存し直してください。"
        );
    }
    Ok(())
}

pub(super) fn read(intake: &mut Intake, bytes: &[u8]) -> Result<()> {
    let mut workbook: Workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut size = Size::default();
    let of_tasks = survey(intake, &mut workbook, &mut size)?;
    let sheet = match (intake.sheet, of_tasks.as_slice()) {
        (None, [only]) => only.clone(),
        (wanted, _) => choose(&intake.outline.sheets.names, wanted)?.to_owned(),
    };
    intake.outline.sheets.chosen = Some(sheet.clone());
    if intake.sheet.is_none() {
        tell_of_other_sheets(intake, &sheet);
    }

    let mut rows = rows(&mut workbook, &sheet, &mut size, usize::MAX)?;
    let header = table::find_header(intake, rows.iter().cloned());
    let header_line = header.as_ref().map(|header| header.last_line);
    for merged in workbook
        .merge_cells_by_sheet_name(&sheet)
        .map_err(damaged)?
    {
        if Some(line_of(merged.start.0)) > header_line {
            fill_down(&mut rows, merged, &mut size)?;
        }
    }
    let file = format!("{sheet}.xlsx");
    table::read_rows(
        intake,
        &file,
        || rows.iter().cloned().map(Ok),
        header,
        Title::ByHeader,
    )
}

fn damaged(cause: impl Display) -> Error {
    error!(
        Damaged,
        "The workbook can't be read ({cause}). Save it again from Excel.",
        "ブックを読めません（{cause}）。Excelで保存し直してください。"
    )
}

/// Notes the sheets that hold anything, and gives those whose headers are a task list's.
fn survey(intake: &mut Intake, workbook: &mut Workbook, size: &mut Size) -> Result<Vec<String>> {
    let mut of_tasks = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        // Hidden sheets hold the lists behind drop-downs, and the like.
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let first_rows = rows(workbook, &sheet.name, size, table::FIRST_ROWS)?;
        if let Some(header) = table::find_header(intake, first_rows.into_iter()) {
            of_tasks.extend(header.is_of_tasks().then(|| sheet.name.clone()));
            intake.outline.sheets.names.push(sheet.name);
        }
    }
    Ok(of_tasks)
}

fn tell_of_other_sheets(intake: &mut Intake, chosen: &str) {
    for other in intake.outline.sheets.names.clone() {
        if other != chosen {
            let reason = tr!(
                intake.lang(),
                "the sheet \"{other}\" was not read, since it doesn't look like a list of tasks",
                "シート「{other}」はタスクの一覧に見えないため、読んでいません"
            );
            intake.doubt(1, reason);
        }
    }
}

fn choose<'n>(names: &'n [String], wanted: Option<&str>) -> Result<&'n str> {
    let listed = clip(&names.join(", "), 300);
    let Some(wanted) = wanted else {
        return match names {
            [] => refuse!(Invalid, "The file is empty.", "ファイルが空です。"),
            [only] => Ok(only),
            _ => refuse!(
                Ambiguous,
                "The workbook has several sheets. Name one with --sheet: {listed}",
                "シートが複数あります。--sheet で指定してください: {listed}";
                "The workbook has several sheets. Choose one above.",
                "シートが複数あります。上の欄で選んでください。"
            ),
        };
    };
    let by_name = names
        .iter()
        .find(|name| normalize(name) == normalize(wanted));
    let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    match by_name.or_else(by_number) {
        Some(name) => Ok(name),
        None => refuse!(
            NotFound in SHEET,
            "there is no sheet \"{}\" with anything on it. The sheets are: {listed}",
            "「{}」というシートはないか、空です。シート: {listed}",
            clip(wanted, 40)
        ),
    }
}

/// A workbook stores a text once for any number of cells, so their size is counted as they are read.
#[derive(Default)]
struct Size(u64);

impl Size {
    fn add(&mut self, cell: &str) -> Result<()> {
        self.0 += (cell.len() + size_of::<usize>()) as u64;
        check_size(self.0)
    }
}

fn line_of(row: u32) -> u64 {
    u64::from(row) + 1
}

/// At most so many of those that are not empty.
fn rows(
    workbook: &mut Workbook,
    sheet: &str,
    size: &mut Size,
    most: usize,
) -> Result<Vec<TableRow>> {
    let mut rows: Vec<TableRow> = Vec::new();
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let text = text_of(cell.get_value());
        size.add(&text)?;
        if !is_filled(&text) {
            continue;
        }
        let (row, column) = cell.get_position();
        let line = line_of(row);
        let mut row = rows
            .pop_if(|last| last.line == line)
            .unwrap_or_else(|| TableRow {
                line,
                cells: StringRecord::new(),
            });
        if rows.len() == most {
            break;
        }
        while row.cells.len() < column as usize {
            size.add("")?;
            row.cells.push_field("");
        }
        row.cells.push_field(&text);
        rows.push(row);
    }
    Ok(rows)
}

/// A cell that is merged over several rows, such as their project, has its value in the first alone.
fn fill_down(rows: &mut [TableRow], merged: Dimensions, size: &mut Size) -> Result<()> {
    let (top, column) = (line_of(merged.start.0), merged.start.1 as usize);
    let first = rows.partition_point(|row| row.line < top);
    let Some((first, below)) = rows[first..].split_first_mut() else {
        return Ok(());
    };
    let Some(value) = first.cells.get(column).filter(|_| first.line == top) else {
        return Ok(());
    };
    for row in below
        .iter_mut()
        .take_while(|row| row.line <= line_of(merged.end.0))
    {
        size.add(value)?;
        (row.cells.len()..column).try_for_each(|_| size.add(""))?;
        let mut cells: Vec<&str> = row.cells.iter().collect();
        cells.resize(cells.len().max(column + 1), "");
        cells[column] = value;
        row.cells = cells.into_iter().collect();
    }
    Ok(())
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(is_true) => is_true.to_string(),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.replace("\r\n", "\n")
        }
        DataRef::DateTime(time) => time_text(time),
        DataRef::Error(error) => error.to_string(),
    }
}

fn time_text(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    // A time of day, or a length of time.
    if time.is_duration() || days < 1.0 {
        let minutes = (days * f64::from(DAY_MINUTES)).round() as i64;
        return format!("{:02}:{:02}", minutes / 60, minutes % 60);
    }
    match date_time(time) {
        Some(at) if at.time() == NaiveTime::MIN => at.date().to_string(),
        Some(at) => at.format("%Y-%m-%d %H:%M").to_string(),
        None => days.to_string(),
    }
}

/// To the nearest minute, since a third of a day is stored as 0.333….
fn date_time(time: &ExcelDateTime) -> Option<NaiveDateTime> {
    if time.as_f64() > LAST_DAY {
        return None;
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into())?;
    let at = date.and_hms_opt(hour.into(), minute.into(), 0)?;
    Some(at + TimeDelta::minutes((second >= 30).into()))
}
