//! Todoist's CSV: one project per file, with a kind for each row.

use handler_domain::time::PhraseReader;
use handler_domain::{Priority, Result, limits};

use super::file::too_deep;
use super::intake::Intake;
use super::records::TableRow;
use super::row::{Row, add_paragraph};
use crate::column::{Column, bare};

/// They say how Todoist shows or reads a row, not anything about the task.
const PRESENTATION: [&str; 9] = [
    "type",
    "indent",
    "iscollapsed",
    "datelang",
    "duedatelang",
    "deadlinelang",
    "author",
    "timezone",
    "durationunit",
];

pub(super) fn is_header(headers: &[&str]) -> bool {
    let has = |name: &str| headers.iter().any(|header| bare(header) == name);
    has("type") && has("content")
}

struct Sheet<'a> {
    headers: &'a [&'a str],
    /// The headers, made [`bare`].
    names: Vec<String>,
    project: String,
    section: String,
    /// The latest task, and those above it.
    ancestors: Vec<Ancestor>,
}

struct Ancestor {
    indent: usize,
    place: usize,
}

pub(super) fn read(
    intake: &mut Intake,
    file: &str,
    headers: &[&str],
    rows: impl Iterator<Item = Result<TableRow>>,
) -> Result<()> {
    let project = intake
        .options
        .project
        .as_deref()
        .unwrap_or(project_name(file));
    let mut sheet = Sheet {
        headers,
        names: headers.iter().map(|header| bare(header)).collect(),
        project: project.to_owned(),
        section: String::new(),
        ancestors: Vec::new(),
    };
    for source in rows {
        let source = source?;
        let content = sheet.cell(&source, "content");
        match (
            bare(sheet.cell(&source, "type")).as_str(),
            sheet.ancestors.last(),
        ) {
            ("task" | "", _) => sheet.read_task(intake, &source)?,
            ("section", _) => {
                let about = sheet.cell(&source, "description");
                sheet.section = format!("{content} {about}").trim().to_owned();
                sheet.ancestors.clear();
            }
            ("note", Some(latest)) => {
                add_paragraph(&mut intake.data.tasks[latest.place].description, content)
            }
            ("meta" | "type", _) => {}
            (kind, _) => {
                let reason = tr!(
                    intake.lang(),
                    "a \"{kind}\" row that belongs to no task: {content}",
                    "タスクに属さない「{kind}」の行です: {content}"
                );
                intake.skip(source.line, reason);
            }
        }
    }
    Ok(())
}

impl Sheet<'_> {
    fn cell<'r>(&self, source: &'r TableRow, name: &str) -> &'r str {
        let place = self.names.iter().position(|known| known == name);
        place
            .and_then(|place| source.cells.get(place))
            .unwrap_or_default()
            .trim()
    }

    fn read_task(&mut self, intake: &mut Intake, source: &TableRow) -> Result<()> {
        let mut row = Row::at(source.line);
        row.task.project = Some(self.project.clone());
        let section = intake.lang().pick("Section", "セクション");
        intake.set(&mut row, Column::Other, section, &self.section)?;
        for place in 0..source.cells.len() {
            self.read_cell(intake, &mut row, source, place)?;
        }
        source.doubt_if_longer_than(self.headers.len(), intake);

        let indent = self
            .cell(source, "indent")
            .trim_end_matches(".0")
            .parse()
            .unwrap_or(1);
        self.ancestors.retain(|above| above.indent < indent);
        if self.ancestors.len() > limits::DEPTH {
            return Err(too_deep(source.line));
        }
        row.task.parent = self.ancestors.last().map(|parent| parent.place);
        if let Some(place) = intake.push(row)? {
            self.ancestors.push(Ancestor { indent, place });
        }
        Ok(())
    }

    fn read_cell(
        &self,
        intake: &mut Intake,
        row: &mut Row,
        source: &TableRow,
        place: usize,
    ) -> Result<()> {
        let text = source.cells[place].trim();
        let label = self.headers.get(place).copied().unwrap_or_default();
        match self.names.get(place).map_or("", String::as_str) {
            _ if text.is_empty() => {}
            "content" => content(intake, row, text)?,
            "description" => intake.set(row, Column::Description, label, text)?,
            // Todoist's 4 is no priority at all.
            "priority" if text.trim_end_matches(".0") == "4" => {
                row.task.priority = Priority::default()
            }
            "priority" => intake.set(row, Column::Priority, label, text)?,
            "date" | "duedate" => {
                let has_deadline = !self.cell(source, "deadline").is_empty();
                date(intake, row, label, text, has_deadline)?;
            }
            "deadline" => intake.set(row, Column::Due, label, text)?,
            "duration" => {
                let unit = self.cell(source, "durationunit");
                row.keep(label, format!("{text} {unit}").trim());
            }
            name if PRESENTATION.contains(&name) => {}
            _ => row.keep(label, text),
        }
        Ok(())
    }
}

/// `Home [2203].csv` and `Home (1).csv` are the project Home.
fn project_name(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_count = |mark: &str| {
        mark.strip_suffix(')')
            .is_some_and(|count| count.parse::<u8>().is_ok())
    };
    match stem.rsplit_once(['[', '(']) {
        Some((name, mark)) if !name.is_empty() && (mark.ends_with(']') || is_count(mark)) => {
            name.trim()
        }
        _ => stem.trim(),
    }
}

/// The title, with its `@labels`. A leading `* ` only hides Todoist's tick box.
fn content(intake: &mut Intake, row: &mut Row, text: &str) -> Result<()> {
    let words = text.strip_prefix("* ").unwrap_or(text).split_whitespace();
    let (labels, title): (Vec<&str>, Vec<&str>) =
        words.partition(|word| word.len() > 1 && word.starts_with('@'));
    let title = if title.is_empty() {
        text
    } else {
        &title.join(" ")
    };
    intake.set(row, Column::Tags, "", &labels.join(","))?;
    intake.set(row, Column::Title, "", title)
}

/// A date, or a repeat such as `every mon at 9am starting 2027-01-04`.
fn date(
    intake: &mut Intake,
    row: &mut Row,
    label: &str,
    text: &str,
    has_deadline: bool,
) -> Result<()> {
    if !PhraseReader::is_repeat(text) {
        let column = if has_deadline {
            Column::Start
        } else {
            Column::Due
        };
        return intake.set(row, column, label, text);
    }
    intake.set(row, Column::Repeat, label, text)
}
