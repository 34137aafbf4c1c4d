//! Todoist's CSV: one project per file, with a kind for each row.

use handler_domain::time::PhraseReader;
use handler_domain::{Result, limits};

use super::file::too_deep;
use super::intake::Intake;
use super::records::{KnownCell, KnownHeader, TableRow};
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

pub(super) fn wrote(header: &KnownHeader) -> bool {
    header.has("type") && header.has("content")
}

struct Sheet<'a> {
    header: &'a KnownHeader<'a>,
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
    header: &KnownHeader,
    rows: impl Iterator<Item = Result<TableRow>>,
) -> Result<()> {
    let project = intake
        .options
        .project
        .as_deref()
        .unwrap_or(project_name(file));
    let mut sheet = Sheet {
        header,
        project: project.to_owned(),
        section: String::new(),
        ancestors: Vec::new(),
    };
    for source in rows {
        let source = source?;
        let content = header.cell(&source, "content");
        match (
            bare(header.cell(&source, "type")).as_str(),
            sheet.ancestors.last(),
        ) {
            ("task" | "", _) => sheet.read_task(intake, &source)?,
            ("section", _) => {
                let about = header.cell(&source, "description");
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
    fn read_task(&mut self, intake: &mut Intake, source: &TableRow) -> Result<()> {
        let mut row = Row::at(source.line);
        row.task.project = Some(self.project.clone());
        let section = intake.lang().pick("Section", "セクション");
        intake.set(&mut row, Column::Other, section, &self.section)?;
        for cell in self.header.cells(source) {
            self.read_cell(intake, &mut row, source, &cell)?;
        }
        source.doubt_if_longer_than(self.header.width(), intake);

        let indent = self
            .header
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
        cell: &KnownCell,
    ) -> Result<()> {
        let &KnownCell { name, label, text } = cell;
        let other = |name: &str| self.header.cell(source, name);
        match name {
            "content" => content(intake, row, text)?,
            "description" => intake.set(row, Column::Description, label, text)?,
            "priority" => intake.set(row, Column::Priority, label, text)?,
            "date" | "duedate" => match repeat_words(text) {
                Some(words) => intake.set(row, Column::Repeat, label, &words)?,
                // Beside a deadline, the date is when the work is to be done.
                None if !other("deadline").is_empty() => {
                    intake.set(row, Column::Plan, label, text)?
                }
                None => intake.set(row, Column::Due, label, text)?,
            },
            "deadline" if row.recurrence.is_some() => {
                row.keep(label, text);
                let reason = tr!(
                    intake.lang(),
                    "a repeat has no deadline of its own; \"{text}\" is in the description",
                    "繰り返しには別の締め切りを付けられないため、「{text}」は説明に残します"
                );
                intake.doubt(source.line, reason);
            }
            "deadline" => intake.set(row, Column::Due, label, text)?,
            "duration" => {
                let count = text.trim_end_matches(".0");
                match bare(other("durationunit")).as_str() {
                    "minute" | "minutes" | "" => {
                        intake.set(row, Column::Estimate, label, &format!("{count}m"))?
                    }
                    // How many hours of work a day holds is not said.
                    unit => row.keep(label, &format!("{count} {unit}")),
                }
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

/// A date's words, if they are a repeat such as `every mon at 9am starting 2027-01-04`.
fn repeat_words(text: &str) -> Option<String> {
    let (first, rest) = text.split_once(' ').unwrap_or_default();
    let words = match first.to_lowercase().as_str() {
        "ev" => format!("every {rest}"),
        "ev!" | "after" => format!("every! {rest}"),
        _ => text.to_owned(),
    };
    (!text.is_empty() && PhraseReader::is_repeat(&words)).then_some(words)
}
