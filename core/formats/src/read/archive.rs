//! A zip of tables: Notion's download, with its pages as notes, or a Todoist backup.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{Cursor, Read};

use handler_domain::text::{clip, normalize};
use handler_domain::{Error, Result};
use zip::ZipArchive;

use super::file::{check_size, decode};
use super::header::Title;
use super::intake::Intake;
use super::row::add_paragraph;
use super::table;

const DEEPEST: usize = 3;

struct Packed {
    path: String,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Contents {
    tables: Vec<Packed>,
    pages: Vec<Packed>,
    /// Every unpacked byte counts against the limit.
    size: u64,
}

pub(super) fn read(intake: &mut Intake, bytes: &[u8]) -> Result<()> {
    let mut contents = Contents::default();
    contents.unpack(bytes, 0)?;
    let tables = without_partial_views(contents.tables);
    if tables.is_empty() {
        refuse!(
            NotFound,
            "The archive holds no CSV file. In Notion, export the database as \"Markdown & CSV\".",
            "アーカイブにCSVファイルがありません。Notionでは「マークダウンとCSV」でエクスポートしてください。"
        );
    }
    for table in &tables {
        read_table(intake, table, tables.len() > 1)?;
    }
    add_notes(intake, &contents.pages)
}

impl Contents {
    fn unpack(&mut self, bytes: &[u8], depth: usize) -> Result<()> {
        if depth > DEEPEST {
            refuse!(
                TooLarge,
                "The archive is nested too deep. Unpack it and import the CSV file.",
                "アーカイブの入れ子が深すぎます。展開してCSVファイルを取り込んでください。"
            );
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        for place in 0..archive.len() {
            let entry = archive.by_index(place).map_err(damaged)?;
            let path = entry.name().to_owned();
            let size = entry.size();
            let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
            if !matches!(extension.as_str(), "csv" | "md" | "zip") || path.starts_with("__MACOSX") {
                continue;
            }
            self.size = self.size.saturating_add(size);
            check_size(self.size)?;
            let mut bytes = Vec::new();
            entry
                .take(size + 1)
                .read_to_end(&mut bytes)
                .map_err(damaged)?;
            if bytes.len() as u64 != size {
                return Err(damaged(path));
            }
            if extension == "zip" {
                self.unpack(&bytes, depth + 1)?;
            } else if path.to_lowercase().ends_with(".csv") {
                self.tables.push(Packed { path, bytes });
            } else {
                self.pages.push(Packed { path, bytes });
            }
        }
        Ok(())
    }
}

fn damaged(cause: impl Display) -> Error {
    error!(
        Damaged,
        "The archive can't be read ({cause}). Download it again.",
        "アーカイブを読めません（{cause}）。ダウンロードし直してください。"
    )
}

/// Beside `X.csv`, Notion writes a fuller `X_all.csv`.
fn without_partial_views(mut tables: Vec<Packed>) -> Vec<Packed> {
    let paths: HashSet<String> = tables.iter().map(|table| table.path.clone()).collect();
    tables.retain(|table| {
        let stem = &table.path[..table.path.len() - ".csv".len()];
        !paths.contains(&format!("{stem}_all.csv"))
    });
    tables
}

fn read_table(intake: &mut Intake, table: &Packed, is_one_of_several: bool) -> Result<()> {
    let name = table.path.rsplit('/').next().unwrap_or_default();
    let is_notions_id =
        |word: &str| word.len() == 32 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_notions = name.split([' ', '_', '.']).any(is_notions_id);
    let lists_projects = ["projects ", "プロジェクト "]
        .iter()
        .any(|word| normalize(name).starts_with(word));
    if is_one_of_several && is_notions && lists_projects {
        let reason = tr!(
            intake.lang(),
            "{name} lists projects, not tasks",
            "{name} はタスクではなくプロジェクトの一覧です"
        );
        intake.skip(1, reason);
        return Ok(());
    }
    let earlier_remarks = intake.data.remarks.len();
    let title = if is_notions {
        Title::First
    } else {
        Title::ByHeader
    };
    decode(&table.bytes, intake.options)
        .and_then(|text| table::read(intake, name, &text, title))
        .map_err(|error| error.about(clip(name, 80)))?;
    if is_one_of_several {
        for remark in &mut intake.data.remarks[earlier_remarks..] {
            remark.reason = format!("{}: {}", clip(name, 40), remark.reason);
        }
    }
    Ok(())
}

/// A Notion page is `# Title`, the row's properties, and then its notes.
fn add_notes(intake: &mut Intake, pages: &[Packed]) -> Result<()> {
    let mut places: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, task) in intake.data.tasks.iter().enumerate() {
        places.entry(task.title.clone()).or_default().push(place);
    }
    for page in pages {
        let text = decode(&page.bytes, intake.options)
            .map_err(|error| error.about(clip(&page.path, 80)))?;
        let title = text.lines().next().and_then(|line| line.strip_prefix("# "));
        let Some(namesakes) = title.and_then(|title| places.get(title.trim())) else {
            continue;
        };
        let notes = notes_of(intake, &text);
        if notes.is_empty() {
            continue;
        }
        let task = &mut intake.data.tasks[namesakes[0]];
        add_paragraph(&mut task.description, &notes);
        if namesakes.len() > 1 {
            let line = task.line;
            let reason = tr!(
                intake.lang(),
                "several rows have this title; their pages' notes are all on this one",
                "同じタイトルの行が複数あるため、ページの本文はすべてこの行に入れました"
            );
            intake.doubt(line, reason);
        }
    }
    Ok(())
}

fn notes_of(intake: &Intake, page: &str) -> String {
    let is_column = |name: &str| intake.columns.iter().any(|(header, _)| header == name);
    let is_property = |line: &&str| {
        line.split_once(':')
            .is_some_and(|(name, _)| is_column(name))
    };
    let after_title = page.lines().skip(1).skip_while(|line| line.is_empty());
    let notes: Vec<&str> = after_title.skip_while(is_property).collect();
    notes.join("\n").trim().to_owned()
}
