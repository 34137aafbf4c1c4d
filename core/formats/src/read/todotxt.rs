//! todo.txt, with the common `due:`, `t:`, `rec:` and topydo's `id:` and `p:`.

use handler_domain::{Priority, Result, Status};

use super::{Intake, Row};
use crate::Column;

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    for (line, words) in (1..).zip(text.lines().map(str::trim)) {
        if !words.is_empty() && !words.starts_with('#') {
            let row = task(intake, line, words)?;
            intake.push(row)?;
        }
    }
    Ok(())
}

fn task(intake: &mut Intake, line: u64, text: &str) -> Result<Row> {
    let mut row = Row::at(line);
    let mut words = text.split_whitespace().peekable();
    let is_done = text.starts_with("x ") && words.next().is_some();
    row.set_status(if is_done { Status::Done } else { Status::Todo });

    let mut dates = [Column::Completed, Column::Created]
        .into_iter()
        .skip(usize::from(!is_done));
    let mut has_priority = false;
    while let Some(&word) = words.peek() {
        let bracketed = word
            .strip_prefix('(')
            .and_then(|rest| priority(rest.strip_suffix(')')?));
        if let Some(priority) =
            bracketed.filter(|_| !has_priority && (is_done || row.task.created.is_none()))
        {
            (row.task.priority, has_priority) = (priority, true);
        } else if let Some(column) = is_date(word).then(|| dates.next()).flatten() {
            intake.set(&mut row, column, column.name(), word)?;
        } else {
            break;
        }
        words.next();
    }

    let (mut title, mut pairs) = (Vec::new(), Vec::new());
    for word in words {
        match (word.split_at_checked(1), crate::write::todotxt_pair(word)) {
            (Some(("\\", rest)), _) if crate::write::is_todotxt_syntax(rest) => title.push(rest),
            (Some(("+", name)), _)
                if !name.is_empty()
                    && row
                        .task
                        .project
                        .as_deref()
                        .is_none_or(|project| project == name) =>
            {
                row.task.project = Some(name.to_owned());
            }
            (Some(("+" | "@", name)), _) if !name.is_empty() => {
                intake.set(&mut row, Column::Tags, "", name)?
            }
            (_, Some(pair)) => pairs.push(pair),
            _ => title.push(word),
        }
    }
    let time = |key: &str| {
        pairs
            .iter()
            .find(|pair| pair.0.strip_suffix("-time") == Some(key))
            .map_or("", |pair| pair.1)
    };
    let times = [time("due"), time("t")];
    for &(key, value) in &pairs {
        match (key.to_ascii_lowercase().as_str(), priority(value)) {
            ("due", _) => {
                intake.set(&mut row, Column::Due, key, &format!("{value} {}", times[0]))?
            }
            ("t", _) => intake.set(
                &mut row,
                Column::Start,
                key,
                &format!("{value} {}", times[1]),
            )?,
            ("due-time" | "t-time", _) => {}
            ("rec", _) => intake.set(&mut row, Column::Repeat, key, &repeat_words(value))?,
            ("repeat", _) => intake.set(&mut row, Column::Repeat, key, &value.replace('_', " "))?,
            ("pri", Some(priority)) => row.task.priority = priority,
            ("status", _) => intake.set(&mut row, Column::Status, key, value)?,
            ("id", _) => intake.set(&mut row, Column::Id, key, value)?,
            ("p", _) => intake.set(&mut row, Column::Parent, key, value)?,
            ("after" | "dep", _) => intake.set(&mut row, Column::After, key, value)?,
            _ => row.keep(key, value),
        }
    }
    intake.set(
        &mut row,
        Column::Title,
        "",
        &if title.is_empty() {
            text.to_owned()
        } else {
            title.join(" ")
        },
    )?;
    Ok(row)
}

fn is_date(word: &str) -> bool {
    let parts: Vec<&str> = word.split(['-', '/']).collect();
    parts.len() == 3 && parts[0].len() == 4 && parts.iter().all(|part| part.parse::<u16>().is_ok())
}

/// A to E are 1 to 5; later letters are low too.
fn priority(letter: &str) -> Option<Priority> {
    match letter.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Priority::try_from((letter - b'A' + 1).min(5)).ok(),
        _ => None,
    }
}

/// `+1w` keeps to the schedule; `1w` counts from completion.
fn repeat_words(rec: &str) -> String {
    let (amount, from) = rec
        .strip_prefix('+')
        .map_or((rec, " after completion"), |amount| (amount, ""));
    format!(
        "every {}{from}",
        amount
            .strip_suffix('b')
            .map_or_else(|| amount.to_owned(), |count| format!("{count}bd"))
    )
}
