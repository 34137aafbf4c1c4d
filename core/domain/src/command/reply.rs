//! What a write answers: a line for each thing that it touched, the receipt, and any notes.

use super::Draft;
use crate::log::Field;
use crate::read::{Move, Moves, Style};
use crate::text::clip;
use crate::{Id, Lang, Result, Task, limits};

#[derive(Default)]
pub(super) struct Reply {
    changed: Vec<String>,
    /// The first changed line, without its title.
    first_in_brief: Option<String>,
    unchanged: Vec<String>,
    notes: Vec<String>,
    /// A project that was made on the way, until a line has said so.
    pub new_projects: Vec<Id>,
}

impl Reply {
    pub fn changed(&mut self, line: String) {
        self.changed.push(line);
    }

    pub fn unchanged(&mut self, subject: &str, lang: Lang) {
        self.unchanged
            .push(tr!(lang, "unchanged {subject}", "変更なし {subject}"));
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub fn brief(&self, lang: Lang) -> String {
        let first = self
            .first_in_brief
            .iter()
            .chain(&self.changed)
            .chain(&self.unchanged)
            .next()
            .cloned()
            .unwrap_or_default();
        let others = self.changed.len().saturating_sub(1);
        let first = if others == 0 {
            first
        } else {
            tr!(lang, "{first} +{others} more", "{first} 他{others}件")
        };
        [first]
            .iter()
            .chain(self.notes.iter().take(2))
            .map(|line| clip(line, 200))
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn text(self, change: Option<Id>, lang: Lang) -> String {
        let mut lines = within(self.changed, limits::REPLY_CHARS / 2, lang);
        if let (Some(last), Some(change)) = (lines.last_mut(), change) {
            *last += &format!(" [r:{}]", change.receipt());
        }
        lines.extend(within(self.unchanged, limits::REPLY_CHARS / 8, lang));
        lines.extend(within(self.notes, limits::REPLY_CHARS / 4, lang));
        lines.join("\n")
    }
}

fn within(mut lines: Vec<String>, chars: usize, lang: Lang) -> Vec<String> {
    let missing = lines.len() - crate::read::fitting(&lines, chars);
    if missing > 0 {
        lines.truncate(lines.len() - missing);
        lines.push(tr!(
            lang,
            "…{missing} more like these",
            "…同様の行が他{missing}件"
        ));
    }
    lines
}

impl Draft<'_> {
    /// `verb #14 Renew passport | details`.
    pub(super) fn say(&mut self, verb: &str, task: &Task, details: &str) -> Result<()> {
        let kind = if task.is_milestone() {
            self.book.lang.pick("milestone ", "マイルストーン ")
        } else {
            ""
        };
        let mut line = format!("{verb} {kind}{}", self.book.name(task)?);
        if !details.is_empty() {
            line += if details.starts_with('(') { " " } else { " | " };
            line += details;
        }
        if let Some(place) = self
            .reply
            .new_projects
            .iter()
            .position(|&id| task.project == Some(id))
        {
            self.reply.new_projects.remove(place);
            line += self
                .book
                .lang
                .pick(" (new project)", "（新しいプロジェクト）");
        }
        if self.reply.changed.is_empty() {
            self.reply.first_in_brief =
                Some(line.replacen(&self.book.name(task)?, &self.book.label(task)?, 1));
        }
        self.reply.changed(line);
        Ok(())
    }

    pub(super) fn say_added(&mut self, id: Id) -> Result<()> {
        let task = self.task(id)?;
        let details = self.book.facts(&task, Style::Full)?;
        self.say(self.book.lang.pick("added", "追加"), &task, &details)
    }

    /// Says how a task differs from what it was before this command.
    pub(super) fn say_changes(&mut self, verb: &str, before: &Task) -> Result<()> {
        let after = self.task(before.id)?;
        if !self.has_changed(before.id) {
            self.reply
                .unchanged(&self.book.name(&after)?, self.book.lang);
            return Ok(());
        }
        let mut moves = Moves::new();
        for (field, from) in shown_values(before) {
            moves.insert(
                field,
                Move {
                    from: Some(from),
                    to: None,
                },
            );
        }
        for (field, to) in shown_values(&after) {
            moves.entry(field).or_default().to = Some(to);
        }
        let mut parts = self.book.describe(&moves, Style::Full)?;
        if before.description() != after.description() {
            let splices = crate::log::diff(before.description(), after.description());
            parts.push(
                self.book
                    .describe_text(self.book.lang.pick("description", "説明"), &splices),
            );
        }
        if parts.is_empty() && before.record.has_conflicts() {
            parts.push(tr!(self.book.lang, "conflict settled", "競合を解消"));
        }
        self.say(verb, &after, &clip(&parts.join(", "), 2_000))
    }
}

/// The stored fields, but with the dates of the present occurrence as plain dates.
fn shown_values(task: &Task) -> impl Iterator<Item = (Field, String)> {
    use Field::{Due, DueOf, Start, StartOf, Text};
    let stored = task
        .record
        .winners()
        .filter(|tip| !matches!(tip.field, Start | Due | StartOf(_) | DueOf(_) | Text));
    let dates = [(Start, task.start), (Due, task.due)].into_iter();
    (stored.filter_map(|tip| Some((tip.field.clone(), tip.value.clone()?))))
        .chain(dates.filter_map(|(field, when)| Some((field, when?.to_string()))))
}
