//! Markdown checklists: which items are tasks, how they nest, and their notes.

use std::ops::Range;

use handler_domain::text::clip;
use handler_domain::{Result, Status, limits};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::file::{LineCounter, too_deep};
use super::intake::Intake;
use super::markdown_line;
use super::row::Row;
use crate::column::Column;
use crate::syntax::markdown::{box_status, boxes_unescaped, starts_with_box, unescaped};

/// A list item with a box.
struct Item {
    /// From its box to its end.
    range: Range<usize>,
    /// A place among the items.
    parent: Option<usize>,
    project: Option<String>,
    /// The lines of the tasks inside it.
    subtasks: Vec<Range<usize>>,
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    let text = &with_plain_bullets(&text.replace('\u{a0}', " "));
    let mut lines = LineCounter::new(text);
    // For each item, its place among the tasks.
    let mut places: Vec<Option<usize>> = Vec::new();
    for item in items(intake, text)? {
        let mut row = Row::at(lines.at(item.range.start));
        let first_line = text[item.range.clone()]
            .split('\n')
            .next()
            .unwrap_or_default();
        let sign = first_line.chars().nth(1).unwrap_or(' ');
        let status = box_status(sign);
        row.set_status(status.unwrap_or(Status::Todo));
        if status.is_none() {
            let label = Column::Status.label(intake.lang());
            intake.keep_in_doubt(&mut row, &label, &format!("[{sign}]"));
        }
        let after_box = first_line.get(sign.len_utf8() + 2..).unwrap_or_default();
        markdown_line::read(intake, &mut row, after_box)?;
        let notes = notes(text, &item, item.range.start + first_line.len());
        intake.set(&mut row, Column::Description, "", &notes)?;
        row.task.project = row.task.project.or(item.project);
        row.task.parent = item.parent.and_then(|parent| places[parent]);
        places.push(intake.push(row)?);
    }
    Ok(())
}

/// Word processors, phones and Japanese keyboards put other signs for a list's hyphens and spaces.
fn with_plain_bullets(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '\t', '>', '　']);
        let indent = &line[..line.len() - content.len()];
        let item = content
            .strip_prefix(['-', '–', '—', '−', '•', '・'])
            .map(|item| item.trim_start_matches([' ', '　']));
        match item.map(with_plain_space_after_box) {
            Some(item) if starts_with_box(&item) => {
                plain.extend([&indent.replace('　', "  "), "- ", &item])
            }
            _ => plain += line,
        }
    }
    plain
}

fn with_plain_space_after_box(item: &str) -> String {
    match item.split_once("]　") {
        Some((opening, title)) if opening.chars().count() == 2 => format!("{opening}] {title}"),
        _ => item.to_owned(),
    }
}

fn items(intake: &mut Intake, text: &str) -> Result<Vec<Item>> {
    let lang = intake.lang();
    let mut lines = LineCounter::new(text);
    let mut items: Vec<Item> = Vec::new();
    let mut project = None;
    // For each list item that we are in, the nearest task at or above it.
    let mut within: Vec<Option<usize>> = Vec::new();
    let parser = Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
    for (event, range) in parser.into_offset_iter() {
        let source = &text[range.clone()];
        let parent = within.last().copied().flatten();
        let mut pass_over = |what: &str| {
            let first_line = source.lines().next().unwrap_or_default();
            intake.skip(
                lines.at(range.start),
                tr!(lang, "{what}: \"{}\"", "{what}「{}」", clip(first_line, 60)),
            )
        };
        match event {
            Event::Start(Tag::Item) if within.len() > limits::DEPTH => {
                return Err(too_deep(lines.at(range.start)));
            }
            Event::Start(Tag::Item) if starts_with_box(after_marker(source)) => {
                if let Some(parent) = parent {
                    items[parent]
                        .subtasks
                        .push(line_start(text, range.start)..range.end);
                }
                within.push(Some(items.len()));
                items.push(Item {
                    range: range.end - after_marker(source).len()..range.end,
                    parent,
                    project: project.clone(),
                    subtasks: Vec::new(),
                });
            }
            Event::Start(Tag::Item) => {
                if parent.is_none() {
                    pass_over(lang.pick("a list item without a box", "チェックボックスのない項目"));
                }
                within.push(parent);
            }
            Event::End(TagEnd::Item) => {
                within.pop();
            }
            _ if !within.is_empty() => {}
            Event::Start(Tag::Heading { level, .. }) => project = project_named_by(source, level),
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

/// A list item without its bullet or number.
fn after_marker(item: &str) -> &str {
    match item.trim_start().split_once([' ', '\t']) {
        Some((_, content)) => content.trim_start_matches([' ', '\t']),
        None => "",
    }
}

/// The first level is the document's title.
fn project_named_by(heading: &str, level: HeadingLevel) -> Option<String> {
    let name = heading
        .lines()
        .next()?
        .trim_start_matches(['#', ' '])
        .trim();
    (level != HeadingLevel::H1 && !name.is_empty()).then(|| unescaped(name))
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// An item's text from an offset on, without its subtasks and its indent.
fn notes(text: &str, item: &Item, mut from: usize) -> String {
    let mut own = String::new();
    for subtask in &item.subtasks {
        own += text.get(from..subtask.start).unwrap_or_default();
        from = subtask.end;
    }
    own += text.get(from..item.range.end).unwrap_or_default();
    let before_box = &text[line_start(text, item.range.start)..item.range.start];
    let lines: Vec<String> = own
        .lines()
        .map(|line| boxes_unescaped(dedented(line, before_box)))
        .collect();
    lines.join("\n")
}

/// Takes off the spaces and quote marks that stand under what is before the item's box.
fn dedented<'a>(line: &'a str, before_box: &str) -> &'a str {
    let is_indent =
        |&(own, above): &(u8, u8)| matches!((own, above), (b' ' | b'\t', _) | (b'>', b'>'));
    let indent = line
        .bytes()
        .zip(before_box.bytes())
        .take_while(is_indent)
        .count();
    &line[indent..]
}
