//! Todoist's CSV: one project per file, with a kind for each row.

use handler_domain::time::Rule;
use handler_domain::{Priority, Result, limits};

use super::intake::add_paragraph;
use super::table::{Record, doubt_if_too_long};
use super::{Intake, Row, too_deep};
use crate::Column;
use crate::column::bare;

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
    ["type", "content"]
        .iter()
        .all(|name| headers.iter().any(|header| bare(header) == *name))
}

pub(super) fn read(
    intake: &mut Intake,
    file: &str,
    headers: &[&str],
    records: impl Iterator<Item = Result<Record>>,
) -> Result<()> {
    let lang = intake.context.lang;
    let names: Vec<String> = headers.iter().map(|header| bare(header)).collect();
    let project = intake
        .options
        .project
        .clone()
        .unwrap_or_else(|| project_name(file).to_owned());
    let mut section = String::new();
    // The latest task, and those above it, each with its indent.
    let mut ancestors: Vec<(usize, usize)> = Vec::new();
    for record in records {
        let Record { line, cells } = record?;
        let cell = |name: &str| {
            names
                .iter()
                .position(|known| known == name)
                .and_then(|place| cells.get(place))
                .unwrap_or_default()
                .trim()
        };
        match (bare(cell("type")).as_str(), ancestors.last()) {
            ("task" | "", _) => {
                let mut row = Row::at(line);
                row.task.project = Some(project.clone());
                intake.set(
                    &mut row,
                    Column::Other,
                    lang.pick("Section", "セクション"),
                    &section,
                )?;
                for (place, text) in cells
                    .iter()
                    .map(str::trim)
                    .enumerate()
                    .filter(|(_, text)| !text.is_empty())
                {
                    let label = headers.get(place).copied().unwrap_or_default();
                    match names.get(place).map_or("", String::as_str) {
                        "content" => content(intake, &mut row, text)?,
                        "description" => intake.set(&mut row, Column::Description, label, text)?,
                        "priority" if text.trim_end_matches(".0") == "4" => {
                            row.task.priority = Priority::default()
                        }
                        "priority" => intake.set(&mut row, Column::Priority, label, text)?,
                        "date" | "duedate" => {
                            date(intake, &mut row, label, text, !cell("deadline").is_empty())?
                        }
                        "deadline" => intake.set(&mut row, Column::Due, label, text)?,
                        "duration" => {
                            row.keep(label, format!("{text} {}", cell("durationunit")).trim())
                        }
                        name if PRESENTATION.contains(&name) => {}
                        _ => row.keep(label, text),
                    }
                }
                doubt_if_too_long(intake, line, &cells, headers.len());
                let indent = cell("indent").trim_end_matches(".0").parse().unwrap_or(1);
                ancestors.retain(|&(above, _)| above < indent);
                if ancestors.len() > limits::DEPTH {
                    return Err(too_deep(line));
                }
                row.task.parent = ancestors.last().map(|&(_, place)| place);
                ancestors.extend(intake.push(row)?.map(|place| (indent, place)));
            }
            ("section", _) => {
                section = [cell("content"), cell("description")]
                    .join(" ")
                    .trim()
                    .to_owned();
                ancestors.clear();
            }
            ("note", Some(&(_, place))) => {
                add_paragraph(&mut intake.data.tasks[place].description, cell("content"))
            }
            ("meta" | "type", _) => {}
            (kind, _) => intake.skip(
                line,
                tr!(
                    lang,
                    "a \"{kind}\" row that belongs to no task: {}",
                    "タスクに属さない「{kind}」の行です: {}",
                    cell("content")
                ),
            ),
        }
    }
    Ok(())
}

/// `Home [2203].csv` and `Home (1).csv` are the project Home.
fn project_name(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_mark = |mark: &str| {
        mark.ends_with(']')
            || mark
                .strip_suffix(')')
                .is_some_and(|count| count.parse::<u8>().is_ok())
    };
    stem.rsplit_once(['[', '('])
        .filter(|(name, mark)| is_mark(mark) && !name.is_empty())
        .map_or(stem, |(name, _)| name)
        .trim()
}

/// The title, with its `@labels`. A leading `* ` only hides Todoist's tick box.
fn content(intake: &mut Intake, row: &mut Row, text: &str) -> Result<()> {
    let words = text.strip_prefix("* ").unwrap_or(text).split_whitespace();
    let (labels, title): (Vec<&str>, Vec<&str>) =
        words.partition(|word| word.len() > 1 && word.starts_with('@'));
    intake.set(row, Column::Tags, "", &labels.join(","))?;
    intake.set(
        row,
        Column::Title,
        "",
        &if title.is_empty() {
            text.to_owned()
        } else {
            title.join(" ")
        },
    )
}

/// A date, or a repeat such as `every mon at 9am starting 2027-01-04`.
fn date(
    intake: &mut Intake,
    row: &mut Row,
    label: &str,
    text: &str,
    has_deadline: bool,
) -> Result<()> {
    let (rest, first) = [" starting ", " from "]
        .iter()
        .find_map(|word| text.split_once(word))
        .unwrap_or((text, ""));
    let (rule, time) = [" at ", " @ "]
        .iter()
        .find_map(|word| rest.split_once(word))
        .unwrap_or((rest, ""));
    let Ok(parsed) = Rule::parse(rule) else {
        return intake.set(
            row,
            if has_deadline {
                Column::Start
            } else {
                Column::Due
            },
            label,
            text,
        );
    };
    let today = intake.context.clock.today();
    let first = if first.is_empty() {
        parsed
            .first_on_or_after(today, &intake.context.calendar)
            .to_string()
    } else {
        first.to_owned()
    };
    intake.set(row, Column::Repeat, label, rule)?;
    intake.set(row, Column::Due, label, format!("{first} {time}").trim())
}
