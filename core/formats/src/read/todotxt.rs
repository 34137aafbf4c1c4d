//! todo.txt, with the common `due:`, `t:`, `rec:` and topydo's `id:` and `p:`.

use handler_domain::text::clip;
use handler_domain::{Result, Status};

use super::intake::Intake;
use super::row::Row;
use crate::column::Column;
use crate::syntax::todotxt::{Pair, is_syntax, pair, priority};

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    for (line, words) in (1..).zip(text.lines().map(str::trim)) {
        // The format has no comments, so `#123 fix it` is a task. People still write headings.
        if words.trim_start_matches('#').starts_with(' ') {
            let shown = clip(words, 60);
            let reason = tr!(intake.lang(), "a heading: \"{shown}\"", "見出し「{shown}」");
            intake.skip(line, reason);
        } else if !words.is_empty() {
            let row = task(intake, line, words)?;
            intake.push(row)?;
        }
    }
    Ok(())
}

fn task(intake: &mut Intake, line: u64, text: &str) -> Result<Row> {
    let mut row = Row::at(line);
    let rest = text.strip_prefix("x ");
    row.set_status(if rest.is_some() {
        Status::Done
    } else {
        Status::Todo
    });
    let words: Vec<&str> = rest.unwrap_or(text).split_whitespace().collect();
    let opening = read_opening(intake, &mut row, &words)?;

    let mut title = Vec::new();
    let mut pairs = Vec::new();
    for &word in &words[opening..] {
        let is_own_project = |name: &str| {
            row.task
                .project
                .as_deref()
                .is_none_or(|project| project == name)
        };
        match word.split_at_checked(1) {
            Some(("\\", rest)) if is_syntax(rest) => title.push(rest),
            Some(("+", name)) if !name.is_empty() && is_own_project(name) => {
                row.task.project = Some(name.to_owned())
            }
            Some(("+" | "@", name)) if !name.is_empty() => {
                intake.set(&mut row, Column::Tags, "", name)?
            }
            _ => match pair(word) {
                Some(pair) => pairs.push(pair),
                None => title.push(word),
            },
        }
    }
    for &pair in &pairs {
        read_pair(intake, &mut row, pair, &pairs)?;
    }
    let title = if title.is_empty() {
        text
    } else {
        &title.join(" ")
    };
    intake.set(&mut row, Column::Title, "", title)?;
    Ok(row)
}

/// Reads the priority and the dates in front, and says how many words they are.
fn read_opening(intake: &mut Intake, row: &mut Row, words: &[&str]) -> Result<usize> {
    let is_done = row.task.status == Status::Done;
    let dates: &[Column] = if is_done {
        &[Column::Completed, Column::Created]
    } else {
        &[Column::Created]
    };
    let mut dates = dates.iter();
    let mut has_priority = false;
    for (count, word) in words.iter().enumerate() {
        let may_be_priority = !has_priority && (is_done || row.task.created.is_none());
        let letter = word
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        if may_be_priority && let Some(priority) = letter.and_then(priority) {
            row.task.priority = priority;
            has_priority = true;
        } else if is_date(word)
            && let Some(&column) = dates.next()
        {
            intake.set(row, column, column.name(), word)?;
        } else {
            return Ok(count);
        }
    }
    Ok(words.len())
}

fn read_pair(
    intake: &mut Intake,
    row: &mut Row,
    Pair { key, value }: Pair,
    all: &[Pair],
) -> Result<()> {
    let with_time = |time_key: &str| {
        let time = all.iter().find(|pair| pair.key == time_key);
        format!("{value} {}", time.map_or("", |pair| pair.value))
    };
    match (key.to_ascii_lowercase().as_str(), priority(value)) {
        ("due", _) => intake.set(row, Column::Due, key, &with_time("due-time"))?,
        ("t", _) => intake.set(row, Column::Start, key, &with_time("t-time"))?,
        ("due-time" | "t-time", _) => {}
        ("rec", _) => intake.set(row, Column::Repeat, key, &repeat_words(value))?,
        ("repeat", _) => intake.set(row, Column::Repeat, key, &value.replace('_', " "))?,
        ("pri", Some(priority)) => row.task.priority = priority,
        ("status", _) => intake.set(row, Column::Status, key, value)?,
        ("id", _) => intake.set(row, Column::Id, key, value)?,
        ("p", _) => intake.set(row, Column::Parent, key, value)?,
        ("after" | "dep", _) => intake.set(row, Column::After, key, value)?,
        _ => row.keep(key, value),
    }
    Ok(())
}

fn is_date(word: &str) -> bool {
    let parts: Vec<&str> = word.split(['-', '/']).collect();
    parts.len() == 3 && parts[0].len() == 4 && parts.iter().all(|part| part.parse::<u16>().is_ok())
}

/// `+1w` keeps to the schedule; `1w` counts from completion. `b` is business days.
fn repeat_words(rec: &str) -> String {
    let mut words = format!("every {}", rec.strip_prefix('+').unwrap_or(rec));
    if rec.ends_with('b') {
        words.push('d');
    }
    if !rec.starts_with('+') {
        words += " after completion";
    }
    words
}
