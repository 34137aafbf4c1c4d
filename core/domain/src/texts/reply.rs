//! What a write answers: a line for each thing that it touched, the receipt, and any notes.

use super::dates::{self, Style};
use super::line::{after_bar, after_title, kind_prefix, repeat_text};
use super::paging::fitting;
use super::verb::Verb;
use crate::error::Result;
use crate::id::Id;
use crate::lang::{Bilingual, Lang, capitalised};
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
    is_for_a_person: bool,
    changed: Vec<String>,
    /// For a person, each of those is only a subject. This is what was done to the first.
    first_verb: Option<Verb>,
    first_details: Option<String>,
    /// Whether those details are untrue of some of the others.
    do_details_differ: bool,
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
    pub(crate) fn new(book: &Book) -> Self {
        Self {
            lang: book.lang,
            is_for_a_person: book.person.is_some(),
            first_verb: None,
            first_details: None,
            do_details_differ: false,
            changed: Vec::new(),
            first_in_brief: None,
            unchanged: Vec::new(),
            notes: Vec::new(),
            new_projects: Vec::new(),
            change: None,
            cascade: None,
        }
    }

    pub(crate) fn is_for_a_person(&self) -> bool {
        self.is_for_a_person
    }

    pub(crate) fn changed(&mut self, line: String) {
        self.changed.push(line);
    }

    /// `updated settings | details`.
    pub(crate) fn changed_thing(&mut self, verb: Verb, subject: &str, details: &str) {
        if !self.is_for_a_person {
            let verb = verb.word(self.lang);
            return self.changed(format!("{verb} {subject}{}", after_bar(details)));
        }
        if self.changed.is_empty() {
            self.first_verb = Some(verb);
            self.first_details = Some(details.to_owned());
        }
        self.do_details_differ |= self.first_details.as_deref() != Some(details);
        self.changed(subject.to_owned());
    }

    /// `updated #14 Renew passport | details`.
    pub(crate) fn changed_task(
        &mut self,
        book: &Book,
        verb: Verb,
        task: &Task,
        details: &str,
    ) -> Result<()> {
        if self.is_for_a_person {
            let subject = kind_prefix(task, self.lang).to_owned() + &book.name(task)?;
            self.changed_thing(verb, &subject, details);
            return Ok(());
        }
        self.task_line(book, verb, task, after_bar(details))
    }

    /// `added #14 Renew passport | P1 (Home)`.
    pub(crate) fn added_task(&mut self, book: &Book, task: &Task) -> Result<()> {
        let verb = Verb::Added;
        if self.is_for_a_person {
            return self.changed_task(book, verb, task, &whereabouts(book, task));
        }
        self.task_line(book, verb, task, after_title(book, task, Style::Full)?)
    }

    fn task_line(&mut self, book: &Book, verb: Verb, task: &Task, mut rest: String) -> Result<()> {
        let verb = verb.word(self.lang);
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

    /// Counts that belong to the first line, as an import's do.
    pub(crate) fn counted(&mut self, line: String, counts: &str, is_a_change: bool) {
        match (self.is_for_a_person, is_a_change) {
            (false, true) => self.changed(line + &after_bar(counts)),
            (false, false) => self.unchanged(&(line + &after_bar(counts))),
            (true, _) => {
                self.first_details = Some(counts.to_owned());
                self.changed.extend(is_a_change.then_some(line));
            }
        }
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
    fn headline(&self) -> String {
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

    /// For a person: what was done and to what, then the particulars, then the first notes.
    pub fn sentences(&self) -> Vec<String> {
        let mut lines = self.opening();
        let notes = self.notes.iter().take(MOST_BRIEF_NOTES);
        lines.extend(notes.map(|note| capitalised(&clip(note, BRIEF_CHARS))));
        lines
    }

    /// The same with every note that fits, as for an import.
    pub fn in_full_for_a_person(&self) -> String {
        let mut lines = self.opening();
        lines.extend(
            self.within(&self.notes, REPLY_CHARS / 4)
                .iter()
                .map(|note| capitalised(note)),
        );
        lines.join("\n")
    }

    fn opening(&self) -> Vec<String> {
        let lang = self.lang;
        let first = match self.changed.first() {
            Some(line) => clip(line, BRIEF_CHARS),
            None => tr!(lang, "Nothing changed.", "変更はありません。"),
        };
        let all = match self.changed.len() {
            0 | 1 => first.clone(),
            count => tr!(lang, "{first} and {} more", "{first}ほか{}件", count - 1),
        };
        let mut lines = vec![match self.first_verb {
            Some(verb) => verb.sentence(&all, lang),
            None => all,
        }];
        match self.first_details.as_deref() {
            None | Some("") => {}
            Some(details) if self.do_details_differ => {
                lines.push(format!("{first} · {}", capitalised(details)));
            }
            Some(details) => lines.push(details.to_owned()),
        }
        let tidied = |line: &String| capitalised(&clip(line, 2 * BRIEF_CHARS));
        lines.iter().map(tidied).collect()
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

/// When a new task is due and where it went, so that a person can find it.
fn whereabouts(book: &Book, task: &Task) -> String {
    let when = task.slot().or(task.due.map(Into::into));
    let when = when.map(|slot| dates::slot(book, slot, Style::Full));
    let project = book.project_of(task).map(|project| project.name.clone());
    let repeat = task.full_repeat().map(|repeat| repeat_text(book, repeat));
    let facts: Vec<String> = when.into_iter().chain(repeat).chain(project).collect();
    facts.join(" · ")
}
