//! The components of an iCalendar file. Each is parsed alone, so one bad one loses no other.

use handler_domain::{Id, Result, limits};
use icalendar::parser::{Component, Property, read_calendar_simple, unfold};

use crate::read::file::{decode, too_deep};
use crate::read::intake::Intake;

/// A component, not yet parsed.
pub(super) struct Source {
    line: u64,
    kind: &'static str,
    text: String,
}

/// A file's text with its lines unfolded. A fold may cut a character in two, so bytes are joined first.
/// Each line break that goes is put back after its line, so that lines keep their numbers.
pub(super) fn text_of(intake: &Intake, bytes: &[u8]) -> Result<String> {
    let mut joined = Vec::with_capacity(bytes.len());
    let mut folds = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        if let [b' ' | b'\t', rest @ ..] = line
            && joined.pop_if(|&mut byte| byte == b'\n').is_some()
        {
            joined.pop_if(|&mut byte| byte == b'\r');
            joined.extend(rest);
            folds += 1;
        } else {
            joined.resize(joined.len() + std::mem::take(&mut folds), b'\n');
            joined.extend(line);
        }
    }
    decode(&joined, intake.options)
}

/// Those of the given kinds, in order.
pub(super) fn sources(text: &str, kinds: &[&'static str]) -> Result<Vec<Source>> {
    let mut depth: usize = 0;
    let mut sources = Vec::new();
    let mut begun: Option<Source> = None;
    let mut calendar_begun_at = None;
    for (line, content) in (1..).zip(text.lines()) {
        if content.is_empty() {
            continue;
        }
        let (word, name) = content.trim_end().split_once(':').unwrap_or_default();
        let begins = word.eq_ignore_ascii_case("BEGIN");
        let ends = word.eq_ignore_ascii_case("END");
        if begins {
            depth += 1;
        } else if ends {
            depth = depth.saturating_sub(1);
        }
        if (begins || ends) && name.eq_ignore_ascii_case("VCALENDAR") {
            calendar_begun_at = begins.then_some(line);
        }
        if depth > limits::DEPTH {
            return Err(too_deep(line));
        }
        if begins
            && begun.is_none()
            && let Some(kind) = kinds.iter().find(|kind| name.eq_ignore_ascii_case(kind))
        {
            let text = String::new();
            begun = Some(Source { line, kind, text });
        }
        let Some(source) = &mut begun else {
            continue;
        };
        if begins || ends {
            source.text += &content.trim_end().to_uppercase();
        } else {
            source.text += content;
        }
        source.text += "\r\n";
        if ends && name.eq_ignore_ascii_case(source.kind) {
            sources.extend(begun.take());
        }
    }
    let unended = begun.map(|source| (source.line, source.kind));
    if let Some((line, kind)) = unended.or(calendar_begun_at.map(|line| (line, "VCALENDAR"))) {
        let cut_short = error!(
            Invalid,
            "This {kind} never ends: the file is cut short.",
            "この {kind} が終わっていません。ファイルが途中で切れています。"
        );
        return Err(cut_short.at_line(line));
    }
    Ok(sources)
}

/// An occurrence that was changed may come before or after its series, so those are read first.
pub(super) fn changed_and_others(sources: Vec<Source>) -> (Vec<Source>, Vec<Source>) {
    const NAME: &str = "RECURRENCE-ID";
    let is_named = |line: &str| {
        line.get(..NAME.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(NAME))
    };
    sources
        .into_iter()
        .partition(|source| source.text.lines().any(is_named))
}

impl Source {
    /// Calls `take` with the component and its line. One that is malformed is skipped with a remark.
    pub fn parse(
        &self,
        intake: &mut Intake,
        take: impl FnOnce(&mut Intake, u64, &Component) -> Result<()>,
    ) -> Result<()> {
        if let Ok([parsed]) = read_calendar_simple(&unfold(&self.text)).as_deref() {
            return take(intake, self.line, parsed);
        }
        let kind = self.kind;
        let reason = tr!(
            intake.lang(),
            "this {kind} is malformed",
            "この {kind} は形式が正しくありません"
        );
        intake.skip(self.line, reason);
        Ok(())
    }
}

pub(super) fn properties<'c>(
    component: &'c Component,
    name: &'c str,
) -> impl Iterator<Item = &'c Property<'c>> {
    let is_named = |property: &&Property| property.name.as_str().eq_ignore_ascii_case(name);
    component.properties.iter().filter(is_named)
}

pub(super) fn value<'c>(component: &'c Component, name: &'c str) -> Option<&'c str> {
    Some(properties(component, name).next()?.val.as_str().trim())
}

/// Whether a property has this value, in any case.
pub(super) fn says(component: &Component, name: &str, word: &str) -> bool {
    value(component, name).is_some_and(|text| text.eq_ignore_ascii_case(word))
}

pub(super) fn parameter<'p>(property: &'p Property, name: &str) -> Option<&'p str> {
    let mut parameters = property.params.iter();
    let named = parameters.find(|parameter| parameter.key.as_str().eq_ignore_ascii_case(name))?;
    Some(named.val.as_ref()?.as_str())
}

pub(super) fn is_event(component: &Component) -> bool {
    component.name.as_str() == "VEVENT"
}

/// The id of the task that Handler wrote an event for.
pub(super) fn own_id<'c>(event: &'c Component) -> Option<&'c str> {
    let uid = value(event, "UID")?;
    let id = uid.strip_prefix("due-").or(uid.strip_prefix("plan-"))?;
    Id::parse(id).map(|_| id)
}
