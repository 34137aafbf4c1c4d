//! A zip of tables: Notion's download, with its pages as notes, or a Todoist backup.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use handler_domain::Result;
use handler_domain::text::{clip, fold};
use zip::ZipArchive;

use super::intake::add_paragraph;
use super::{Intake, check_size, decode, table};

const DEEPEST: usize = 3;

pub(super) fn read(intake: &mut Intake, bytes: &[u8]) -> Result<()> {
    let lang = intake.context.lang;
    let mut files = Vec::new();
    unpack(bytes, 0, &mut 0, &mut files)?;
    let (mut tables, pages): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|(name, _)| name.to_lowercase().ends_with(".csv"));
    let names: std::collections::HashSet<String> =
        tables.iter().map(|(name, _)| name.clone()).collect();
    tables.retain(|(name, _)| !names.contains(&format!("{}_all.csv", &name[..name.len() - 4])));
    if tables.is_empty() {
        refuse!(
            "The archive holds no CSV file. In Notion, export the database as \"Markdown & CSV\".",
            "アーカイブにCSVファイルがありません。Notionでは「マークダウンとCSV」でエクスポートしてください。"
        );
    }
    for (name, bytes) in &tables {
        let base = name.rsplit('/').next().unwrap_or(name);
        let is_notion = base
            .split([' ', '_', '.'])
            .any(|word| word.len() == 32 && word.bytes().all(|byte| byte.is_ascii_hexdigit()));
        if tables.len() > 1
            && is_notion
            && ["projects ", "プロジェクト "]
                .iter()
                .any(|word| fold(base).starts_with(word))
        {
            intake.skip(
                1,
                tr!(
                    lang,
                    "{base} lists projects, not tasks",
                    "{base} はタスクではなくプロジェクトの一覧です"
                ),
            );
            continue;
        }
        let earlier = intake.data.remarks.len();
        decode(bytes, intake.options)
            .and_then(|text| table::read(intake, base, &text, is_notion))
            .map_err(|error| error.about(clip(base, 80)))?;
        for remark in intake.data.remarks[earlier..]
            .iter_mut()
            .filter(|_| tables.len() > 1)
        {
            remark.reason = format!("{}: {}", clip(base, 40), remark.reason);
        }
    }
    add_notes(intake, &pages)
}

/// Collects tables and pages, counting every unpacked byte against the limit.
fn unpack(
    bytes: &[u8],
    depth: usize,
    total: &mut u64,
    files: &mut Vec<(String, Vec<u8>)>,
) -> Result<()> {
    let damaged = |cause: &dyn std::fmt::Display| {
        error!(
            "The archive can't be read ({cause}). Download it again.",
            "アーカイブを読めません（{cause}）。ダウンロードし直してください。"
        )
    };
    if depth > DEEPEST {
        refuse!(
            "The archive is nested too deep. Unpack it and import the CSV file.",
            "アーカイブの入れ子が深すぎます。展開してCSVファイルを取り込んでください。"
        );
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    for place in 0..archive.len() {
        let entry = archive.by_index(place).map_err(|cause| damaged(&cause))?;
        let (name, size) = (entry.name().to_owned(), entry.size());
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if !matches!(extension.as_str(), "csv" | "md" | "zip") || name.starts_with("__MACOSX") {
            continue;
        }
        *total = total.saturating_add(size);
        check_size(*total)?;
        let mut content = Vec::new();
        if entry
            .take(size + 1)
            .read_to_end(&mut content)
            .map_err(|cause| damaged(&cause))? as u64
            != size
        {
            return Err(damaged(&name));
        }
        match extension.as_str() {
            "zip" => unpack(&content, depth + 1, total, files)?,
            _ => files.push((name, content)),
        }
    }
    Ok(())
}

/// A Notion page is `# Title`, the row's properties, and then its notes.
fn add_notes(intake: &mut Intake, pages: &[(String, Vec<u8>)]) -> Result<()> {
    let mut places: HashMap<String, Vec<usize>> = HashMap::new();
    intake
        .data
        .tasks
        .iter()
        .enumerate()
        .for_each(|(place, task)| places.entry(task.title.clone()).or_default().push(place));
    let is_property = |line: &str| {
        line.split_once(':')
            .is_some_and(|(name, _)| intake.columns.iter().any(|(header, _)| header == name))
    };
    let mut notes = Vec::new();
    for (name, bytes) in pages {
        let text = decode(bytes, intake.options).map_err(|error| error.about(clip(name, 80)))?;
        let Some(title) = text.lines().next().and_then(|line| line.strip_prefix("# ")) else {
            continue;
        };
        let body: Vec<&str> = text
            .lines()
            .skip(1)
            .skip_while(|line| line.is_empty())
            .skip_while(|line| is_property(line))
            .collect();
        notes.extend(
            places
                .get(title.trim())
                .map(|same| (same[0], same.len(), body.join("\n").trim().to_owned())),
        );
    }
    for (place, namesakes, body) in notes.into_iter().filter(|note| !note.2.is_empty()) {
        add_paragraph(&mut intake.data.tasks[place].description, &body);
        if namesakes > 1 {
            let reason = tr!(
                intake.context.lang,
                "several rows have this title; their pages' notes are all on this one",
                "同じタイトルの行が複数あるため、ページの本文はすべてこの行に入れました"
            );
            intake.doubt(intake.data.tasks[place].line, reason);
        }
    }
    Ok(())
}
