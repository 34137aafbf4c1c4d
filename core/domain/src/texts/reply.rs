//! What a write answers: a line for each thing that it touched, the receipt, and any notes.

use super::dates::Style;
use super::line::{after_bar, after_title, kind_prefix};
use super::paging::fitting;
use crate::error::Result;
use crate::id::Id;
use crate::lang::{Bilingual, Lang};
use crate::limits::REPLY_CHARS;
use crate::model::Task;
use crate::query::Book;
use crate::strings::clip;

/// How a reply begins where nothing was written.
pub(crate) const UNCHANGED: Bilingual = Bilingual::new("unchanged", "変更なし");
pub(crate) const RECEIPT_OPENS: &str = "[r:";
const BRIEF_CHARS: usize = 200;
const MOST_BRIEF_NOTES: usize = 2;

#[derive(Debug)]
pub struct Reply {
    lang: Lang,
    changed: Vec<String>,
    /// The first changed line without its title, where it is a task's.
    first_in_brief: Option<String>,
    unchanged: Vec<String>,
    notes: Vec<String>,
    /// The projects that were made on the way, until a line has said so.
    new_projects: Vec<Id>,
    change: Option<Id>,
    cascade: Option<Cascade>,
}

/// Tasks that moved into the way of what depends on them.
#[derive(Clone, Debug, PartialEq)]
pub struct Cascade {
    pub moved: Vec<Id>,
    /// How many would have to follow.
    pub affected: usize,
}

impl Reply {
    pub(crate) fn new(lang: Lang) -> Self {
        Self {
            lang,
            changed: Vec::new(),
            first_in_brief: None,
            unchanged: Vec::new(),
            notes: Vec::new(),
            new_projects: Vec::new(),
            change: None,
            cascade: None,
        }
    }

    pub(crate) fn changed(&mut self, line: String) {
        self.changed.push(line);
    }

    /// `updated #14 Renew passport | details`.
    pub(crate) fn changed_task(
        &mut self,
        book: &Book,
        verb: &str,
        task: &Task,
        details: &str,
    ) -> Result<()> {
        self.task_line(book, verb, task, after_bar(details))
    }

    /// `added #14 Renew passport | P1 (Home)`.
    pub(crate) fn added_task(&mut self, book: &Book, task: &Task) -> Result<()> {
        let verb = self.lang.pick("added", "追加");
        self.task_line(book, verb, task, after_title(book, task, Style::Full)?)
    }

    fn task_line(&mut self, book: &Book, verb: &str, task: &Task, mut rest: String) -> Result<()> {
        if let Some(place) = self
            .new_projects
            .iter()
            .position(|&id| task.project == Some(id))
        {
            self.new_projects.remove(place);
            rest += self.lang.pick(" (new project)", "（新しいプロジェクト）");
        }
        let kind = kind_prefix(task, self.lang);
        if self.changed.is_empty() {
            self.first_in_brief = Some(format!("{verb} {kind}{}{rest}", book.label(task)?));
        }
        self.changed
            .push(format!("{verb} {kind}{}{rest}", book.name(task)?));
        Ok(())
    }

    pub(crate) fn unchanged(&mut self, subject: &str) {
        self.unchanged
            .push(format!("{} {subject}", UNCHANGED.text(self.lang)));
    }

    pub(crate) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(crate) fn made_project(&mut self, id: Id) {
        self.new_projects.push(id);
    }

    pub(crate) fn count_new_projects(&self) -> usize {
        self.new_projects.len()
    }

    pub(crate) fn offer_cascade(&mut self, moved: Vec<Id>, affected: usize) {
        self.cascade = Some(Cascade { moved, affected });
    }

    pub fn cascade(&self) -> Option<&Cascade> {
        self.cascade.as_ref()
    }

    pub(crate) fn sign(&mut self, change: Id) {
        self.change = Some(change);
    }

    /// The name of the change, unless nothing changed.
    pub fn receipt(&self) -> Option<String> {
        self.change.map(Id::receipt)
    }

    pub fn text(&self) -> String {
        let mut lines = self.within(&self.changed, REPLY_CHARS / 2);
        if let Some(last) = lines.last_mut()
            && let Some(receipt) = self.receipt()
        {
            *last += &format!(" {RECEIPT_OPENS}{receipt}]");
        }
        lines.extend(self.within(&self.unchanged, REPLY_CHARS / 8));
        lines.extend(self.within(&self.notes, REPLY_CHARS / 4));
        lines.join("\n")
    }

    fn within(&self, lines: &[String], chars: usize) -> Vec<String> {
        let mut shown = lines[..fitting(lines, chars)].to_vec();
        let missing = lines.len() - shown.len();
        if missing > 0 {
            shown.push(tr!(
                self.lang,
                "…{missing} more like these",
                "…同様の行が他{missing}件"
            ));
        }
        shown
    }

    /// One line without titles and receipt, for someone who sees the tasks themselves.
    pub fn headline(&self) -> String {
        let first = self
            .first_in_brief
            .as_ref()
            .or(self.changed.first())
            .or(self.unchanged.first());
        let mut line = first.cloned().unwrap_or_default();
        if self.changed.len() > 1 {
            line += &tr!(self.lang, " +{} more", " 他{}件", self.changed.len() - 1);
        }
        clip(&line, BRIEF_CHARS)
    }

    /// The headline, and the first notes.
    pub fn brief(&self) -> String {
        let mut lines = vec![self.headline()];
        for note in self.notes.iter().take(MOST_BRIEF_NOTES) {
            lines.push(clip(note, BRIEF_CHARS));
        }
        lines.join("\n")
    }
}
