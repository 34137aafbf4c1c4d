//! Markdown checklists, with the marks of Obsidian Tasks.

use std::ops::Range;

use handler_domain::text::clip;
use handler_domain::{Result, Status, limits};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{Intake, Lines, Row, too_deep};
use crate::Column;

/// Each mark with what it sets. A priority's mark is its own value.
pub(crate) const MARKS: [(char, Column, &str); 17] = [
    ('📅', Column::Due, ""),
    ('📆', Column::Due, ""),
    ('🗓', Column::Due, ""),
    ('🛫', Column::Start, ""),
    ('⏳', Column::Start, ""),
    ('➕', Column::Created, ""),
    ('✅', Column::Completed, ""),
    ('❌', Column::Completed, ""),
    ('🔁', Column::Repeat, ""),
    ('🆔', Column::Id, ""),
    ('⛔', Column::After, ""),
    ('🏁', Column::Other, ""),
    ('⏫', Column::Priority, "1"),
    ('🔺', Column::Priority, "1"),
    ('🔼', Column::Priority, "2"),
    ('🔽', Column::Priority, "4"),
    ('⏬', Column::Priority, "5"),
];

/// A list item with a box.
struct Item {
    /// From its box to its end.
    span: Range<usize>,
    parent: Option<usize>,
    project: Option<String>,
    /// The lines of the tasks inside it.
    subtasks: Vec<Range<usize>>,
}

pub(crate) fn is_box(text: &str) -> bool {
    let mut chars = text.chars();
    matches!(
        (chars.next(), chars.next(), chars.next(), chars.next()),
        (
            Some('['),
            Some(_),
            Some(']'),
            None | Some(' ' | '\t' | '\n')
        )
    )
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    let mut lines = Lines::new(text);
    let mut places: Vec<Option<usize>> = Vec::new();
    for item in items(intake, text)? {
        let mut row = Row::at(lines.at(item.span.start));
        let (first, _) = text[item.span.clone()]
            .split_once('\n')
            .unwrap_or((&text[item.span.clone()], ""));
        let mark = first.chars().nth(1).unwrap_or(' ');
        match mark {
            ' ' => row.set_status(Status::Todo),
            'x' | 'X' => row.set_status(Status::Done),
            '/' => row.set_status(Status::Doing),
            '-' => row.set_status(Status::Dropped),
            _ => {
                row.set_status(Status::Todo);
                intake.keep_in_doubt(
                    &mut row,
                    &Column::Status.label(intake.context.lang),
                    &format!("[{mark}]"),
                );
            }
        }
        fields(
            intake,
            &mut row,
            first.get(mark.len_utf8() + 2..).unwrap_or_default(),
        )?;
        intake.set(
            &mut row,
            Column::Description,
            "",
            &notes(text, &item, item.span.start + first.len()),
        )?;
        row.task.project = row.task.project.or(item.project);
        row.task.parent = item.parent.and_then(|parent| places[parent]);
        places.push(intake.push(row)?);
    }
    Ok(())
}

fn items(intake: &mut Intake, text: &str) -> Result<Vec<Item>> {
    let lang = intake.context.lang;
    let (mut lines, mut items, mut project) = (Lines::new(text), Vec::<Item>::new(), None);
    // For each list item that we are in, the nearest task at or above it.
    let mut within: Vec<Option<usize>> = Vec::new();
    for (event, range) in
        Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
    {
        let (source, parent) = (&text[range.clone()], within.last().copied().flatten());
        let mut pass_over = |what: &str| {
            intake.skip(
                lines.at(range.start),
                format!("{what}: {}", clip(source, 60)),
            )
        };
        match event {
            Event::Start(Tag::Item) if within.len() > limits::DEPTH => {
                return Err(too_deep(lines.at(range.start)));
            }
            Event::Start(Tag::Item) => {
                let content = source
                    .trim_start()
                    .split_once([' ', '\t'])
                    .map_or("", |(_, content)| content.trim_start_matches([' ', '\t']));
                if is_box(content) {
                    if let Some(parent) = parent {
                        items[parent]
                            .subtasks
                            .push(line_start(text, range.start)..range.end);
                    }
                    items.push(Item {
                        span: range.end - content.len()..range.end,
                        parent,
                        project: project.clone(),
                        subtasks: Vec::new(),
                    });
                } else if parent.is_none() {
                    pass_over(lang.pick("a list item without a box", "チェックボックスのない項目"));
                }
                within.push(if is_box(content) {
                    Some(items.len() - 1)
                } else {
                    parent
                });
            }
            Event::End(TagEnd::Item) => drop(within.pop()),
            _ if !within.is_empty() => {}
            // The first level is the document's title.
            Event::Start(Tag::Heading { level, .. }) => {
                let name = source
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_start_matches(['#', ' '])
                    .trim();
                project = (level != HeadingLevel::H1 && !name.is_empty()).then(|| unescaped(name));
            }
            Event::Start(Tag::Paragraph | Tag::HtmlBlock) => {
                pass_over(lang.pick("text outside a checklist", "チェックリスト以外の文"))
            }
            Event::Start(Tag::CodeBlock(_)) => {
                pass_over(lang.pick("a code block", "コードブロック"))
            }
            _ => {}
        }
    }
    Ok(items)
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// An item's lines after the first, without its subtasks and its indent.
fn notes(text: &str, item: &Item, mut from: usize) -> String {
    let indent = &text[line_start(text, item.span.start)..item.span.start];
    let mut own = String::new();
    for subtask in item
        .subtasks
        .iter()
        .chain([&(item.span.end..item.span.end)])
    {
        own += text.get(from..subtask.start).unwrap_or_default();
        from = subtask.end;
    }
    let dedent = |line: &'_ str| {
        let is_indent = |(own, above): &(u8, u8)| {
            matches!(own, b' ' | b'\t') || (*own == b'>' && *above == b'>')
        };
        let line = &line[line
            .bytes()
            .zip(indent.bytes())
            .take_while(is_indent)
            .count()..];
        line.match_indices('\\')
            .rev()
            .filter(|(at, _)| is_box(&line[at + 1..]))
            .fold(line.to_owned(), |mut line, (at, _)| {
                line.remove(at);
                line
            })
    };
    own.lines().map(dedent).collect::<Vec<_>>().join("\n")
}

/// Splits a task's line into its title, `#tags`, `📅 marked` values and `[named:: values]`.
fn fields(intake: &mut Intake, row: &mut Row, line: &str) -> Result<()> {
    let (mut title, mut rest) = (String::new(), line);
    while let Some(next) = rest.chars().next() {
        let after = &rest[next.len_utf8()..];
        let starts_word = title.is_empty() || title.ends_with(' ');
        let word = after
            .split([' ', '\t'])
            .next()
            .filter(|_| next == '#' && starts_word)
            .unwrap_or_default();
        if next == '\\'
            && let Some(escaped) = after.chars().next()
        {
            title.extend([next, escaped]);
            rest = &after[escaped.len_utf8()..];
        } else if let Some((mark, column, value, after)) = marked(next, after) {
            // A scheduled date is the start only where there is no other.
            let is_second_start = mark == '⏳' && line.contains('🛫');
            let column = if is_second_start {
                Column::Other
            } else {
                column
            };
            let label = if column == Column::Other {
                mark.to_string()
            } else {
                column.label(intake.context.lang)
            };
            intake.set(row, column, &label, value)?;
            rest = after;
        } else if let Some((name, value, after)) = named(after).filter(|_| next == '[') {
            intake.set(
                row,
                Column::guess(name).map_or(Column::Other, |guess| guess.0),
                name,
                &unescaped(value),
            )?;
            rest = after;
        } else if word.starts_with(char::is_alphabetic) {
            intake.set(row, Column::Tags, "", &unescaped(word))?;
            rest = &after[word.len()..];
        } else {
            title.push(next);
            rest = after;
        }
    }
    intake.set(
        row,
        Column::Title,
        "",
        &unescaped(
            &title
                .split(' ')
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
        ),
    )
}

/// A mark with its value and the text after that. Without a value, an emoji is just an emoji.
fn marked(mark: char, after: &str) -> Option<(char, Column, &str, &str)> {
    let &(_, column, own_value) = MARKS.iter().find(|known| known.0 == mark)?;
    let after = after.trim_start_matches(['\u{fe0f}', ' ']);
    if !own_value.is_empty() {
        return Some((mark, column, own_value, after));
    }
    let end = match column {
        Column::Id | Column::After | Column::Other => {
            after.find(|c: char| !c.is_ascii_alphanumeric() && !",-_".contains(c))
        }
        _ => after.find(|c: char| "#[^".contains(c) || MARKS.iter().any(|known| known.0 == c)),
    };
    let (mut value, mut rest) = after.split_at(end.unwrap_or(after.len()));
    if column.is_date() {
        value
            .trim()
            .contains(|c: char| c.is_ascii_digit())
            .then_some(())?;
        // Words may follow an ISO date and its time.
        let iso = [16, 10].into_iter().find(|&end| {
            after
                .get(..end)
                .and_then(|date| handler_domain::time::When::from_iso(&date.replace(' ', "T")))
                .is_some()
        });
        (value, rest) = iso.map_or((value, rest), |end| after.split_at(end));
    }
    (!value.trim().is_empty()).then_some((mark, column, value, rest))
}

/// `name:: value]`, and the text after it.
fn named(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_at(
        text.char_indices()
            .take(30)
            .find(|(_, c)| !c.is_alphanumeric() && *c != '_')?
            .0,
    );
    let rest = rest.strip_prefix("::")?;
    let mut is_escaped = false;
    let end = rest
        .char_indices()
        .take(2 * limits::LINE_CHARS)
        .find(|&(_, c)| {
            let closes = c == ']' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        });
    end.map(|(end, _)| (name, &rest[..end], &rest[end + 1..]))
}

fn unescaped(text: &str) -> String {
    let mut chars = text.chars().peekable();
    let is_special = |c: &char| c.is_ascii_punctuation() || MARKS.iter().any(|known| known.0 == *c);
    std::iter::from_fn(|| {
        chars.next().map(|c| {
            if c == '\\' {
                chars.next_if(is_special).unwrap_or(c)
            } else {
                c
            }
        })
    })
    .collect()
}
