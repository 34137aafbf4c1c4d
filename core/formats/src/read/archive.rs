//! A zip: Notion's download with its pages as notes, a Todoist backup, Google's Takeout, or a workbook.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{self, Cursor, Read, Write};

use handler_domain::text::{clip, normalize};
use handler_domain::{Error, Result};
use zip::ZipArchive;

use super::file::{check_size, decode};
use super::intake::Intake;
use super::row::add_paragraph;
use super::table::Title;
use super::{google_tasks, ical, json, table, workbook};

const DEEPEST: usize = 3;
/// Google's file names its kind in so many bytes.
const OPENING_BYTES: u64 = 4096;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

struct Packed {
    path: String,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Contents {
    tables: Vec<Packed>,
    pages: Vec<Packed>,
    task_lists: Vec<Packed>,
    calendars: Vec<Packed>,
    /// Every unpacked byte counts against the limit.
    size: u64,
}

pub(super) fn read(intake: &mut Intake, bytes: &[u8]) -> Result<()> {
    let mut archive = open(bytes)?;
    let mut contents = Contents::default();
    if archive.index_for_name(workbook::INDEX).is_some() {
        for place in 0..archive.len() {
            contents.copy(&mut archive, place, &mut io::sink())?;
        }
        return workbook::read(intake, bytes);
    }
    contents.unpack(archive, 0)?;
    let tables = without_partial_views(contents.tables);
    let count = tables.len() + contents.task_lists.len() + contents.calendars.len();
    if count == 0 {
        refuse!(
            NotFound,
            "The archive holds no CSV file, no calendar and no Tasks.json. In Notion, export the database as \"Markdown & CSV\".",
            "アーカイブにCSVファイル、カレンダー、Tasks.json のいずれもありません。Notionでは「マークダウンとCSV」でエクスポートしてください。"
        );
    }
    let is_one_of_several = count > 1;
    for table in &tables {
        // A Takeout has tables of contacts, payments and much else.
        if table.path.starts_with("Takeout/") || !contents.task_lists.is_empty() {
            let name = table.name();
            let reason = tr!(
                intake.lang(),
                "\"{name}\" was not read",
                "「{name}」は読みません"
            );
            intake.skip(1, reason);
        } else {
            table.read(intake, is_one_of_several, |intake| {
                read_table(intake, table, is_one_of_several)
            })?;
        }
    }
    for lists in &contents.task_lists {
        lists.read(intake, is_one_of_several, |intake| {
            json::read(intake, &decode(&lists.bytes, intake.options)?)
        })?;
    }
    for calendar in &contents.calendars {
        calendar.read(intake, is_one_of_several, |intake| {
            read_calendar(intake, calendar, is_one_of_several)
        })?;
    }
    add_notes(intake, &contents.pages)
}

fn open(bytes: &[u8]) -> Result<Archive<'_>> {
    ZipArchive::new(Cursor::new(bytes)).map_err(damaged)
}

impl Contents {
    fn unpack(&mut self, mut archive: Archive, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            refuse!(
                TooLarge,
                "The archive is nested too deep. Unpack it and import the CSV file.",
                "アーカイブの入れ子が深すぎます。展開してCSVファイルを取り込んでください。"
            );
        }
        for place in 0..archive.len() {
            let name = archive.name_for_index(place).transpose().map_err(damaged)?;
            let path = name.unwrap_or_default().into_owned();
            let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
            let is_wanted = match extension.as_str() {
                _ if path.starts_with("__MACOSX") => false,
                "csv" | "md" | "zip" | "ics" => true,
                // Its name and its folder's are in the account's language.
                "json" => opens_as_task_lists(archive.by_index(place).map_err(damaged)?)?,
                _ => false,
            };
            if !is_wanted {
                continue;
            }
            let mut bytes = Vec::new();
            self.copy(&mut archive, place, &mut bytes)?;
            match extension.as_str() {
                "zip" => self.unpack(open(&bytes)?, depth + 1)?,
                "csv" => self.tables.push(Packed { path, bytes }),
                "json" => self.task_lists.push(Packed { path, bytes }),
                "ics" => self.calendars.push(Packed { path, bytes }),
                _ => self.pages.push(Packed { path, bytes }),
            }
        }
        Ok(())
    }

    /// Unpacks one file, and holds it to the size that it claims.
    fn copy(&mut self, archive: &mut Archive, place: usize, to: &mut impl Write) -> Result<()> {
        let mut entry = archive.by_index(place).map_err(damaged)?;
        let size = entry.size();
        self.size = self.size.saturating_add(size);
        check_size(self.size)?;
        if io::copy(&mut entry.by_ref().take(size + 1), to).map_err(damaged)? != size {
            return Err(damaged(entry.name().map_err(damaged)?));
        }
        Ok(())
    }
}

fn opens_as_task_lists(file: impl Read) -> Result<bool> {
    let mut opening = Vec::new();
    file.take(OPENING_BYTES)
        .read_to_end(&mut opening)
        .map_err(damaged)?;
    Ok(String::from_utf8_lossy(&opening).contains(google_tasks::KIND))
}

impl Packed {
    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Has a reader's error name this file, and its remarks too where there are other files.
    fn read(
        &self,
        intake: &mut Intake,
        is_one_of_several: bool,
        reader: impl FnOnce(&mut Intake) -> Result<()>,
    ) -> Result<()> {
        let earlier_remarks = intake.data.remarks.len();
        reader(intake).map_err(|error| error.about(clip(self.name(), 80)))?;
        if is_one_of_several {
            for remark in &mut intake.data.remarks[earlier_remarks..] {
                remark.reason = format!("{}: {}", clip(self.name(), 40), remark.reason);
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
    let name = table.name();
    let is_notions_id =
        |word: &str| word.len() == 32 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_notions = name.split([' ', '_', '.']).any(is_notions_id);
    let lists_projects = ["projects ", "プロジェクト "]
        .iter()
        .any(|word| normalize(name).starts_with(word));
    if is_one_of_several && is_notions && lists_projects {
        let reason = tr!(
            intake.lang(),
            "it lists projects, not tasks",
            "タスクではなくプロジェクトの一覧です"
        );
        intake.skip(1, reason);
        return Ok(());
    }
    let title = if is_notions {
        Title::First
    } else {
        Title::ByHeader
    };
    table::read(intake, name, &decode(&table.bytes, intake.options)?, title)
}

/// Where there are several, each is a project.
fn read_calendar(intake: &mut Intake, calendar: &Packed, is_one_of_several: bool) -> Result<()> {
    let earlier_tasks = intake.data.tasks.len();
    let name = ical::read(intake, &calendar.bytes)?.filter(|_| is_one_of_several);
    let name = name.map(|name| clip(&name, 100));
    for task in &mut intake.data.tasks[earlier_tasks..] {
        task.project = task.project.take().or_else(|| name.clone());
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
    let is_column = |name: &str| {
        intake
            .outline
            .columns
            .iter()
            .any(|(header, _)| header == name)
    };
    let is_property = |line: &&str| {
        line.split_once(':')
            .is_some_and(|(name, _)| is_column(name))
    };
    let after_title = page.lines().skip(1).skip_while(|line| line.is_empty());
    let notes: Vec<&str> = after_title.skip_while(is_property).collect();
    notes.join("\n").trim().to_owned()
}
