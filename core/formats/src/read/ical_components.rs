//! The components of an iCalendar file. Each is parsed alone, so one bad one loses no other.

use handler_domain::{Result, limits};
use icalendar::parser::{Component, Property, read_calendar_simple, unfold};

use super::file::too_deep;
use super::intake::Intake;

/// A component whose end has not been reached.
struct Begun {
    line: u64,
    source: String,
}

/// Calls `take` with each component of a kind and its line, and says how many there were.
pub(super) fn each(
    intake: &mut Intake,
    text: &str,
    kind: &str,
    take: fn(&mut Intake, u64, &Component) -> Result<()>,
) -> Result<usize> {
    let mut depth: usize = 0;
    let mut count = 0;
    let mut begun: Option<Begun> = None;
    for (line, content) in (1..).zip(text.lines()) {
        if content.is_empty() {
            continue;
        }
        let (word, name) = content.trim_end().split_once(':').unwrap_or_default();
        let begins = word.eq_ignore_ascii_case("BEGIN");
        let ends = word.eq_ignore_ascii_case("END");
        let is_wanted = name.eq_ignore_ascii_case(kind);
        if begins {
            depth += 1;
        } else if ends {
            depth = depth.saturating_sub(1);
        }
        if depth > limits::DEPTH {
            return Err(too_deep(line));
        }
        if begins && is_wanted && begun.is_none() {
            let source = String::new();
            begun = Some(Begun { line, source });
        }
        let Some(component) = &mut begun else {
            continue;
        };
        if begins || ends {
            component.source += &content.trim_end().to_uppercase();
        } else {
            component.source += content;
        }
        component.source += "\r\n";
        if ends && is_wanted {
            if let Ok([parsed]) = read_calendar_simple(&unfold(&component.source)).as_deref() {
                take(intake, component.line, parsed)?;
            } else {
                let reason = tr!(
                    intake.lang(),
                    "this {kind} is malformed",
                    "この {kind} は形式が正しくありません"
                );
                intake.skip(component.line, reason);
            }
            begun = None;
            count += 1;
        }
    }
    if let Some(component) = begun {
        let cut_short = error!(
            Invalid,
            "This {kind} never ends: the file is cut short.",
            "この {kind} が終わっていません。ファイルが途中で切れています。"
        );
        return Err(cut_short.at_line(component.line));
    }
    Ok(count)
}

pub(super) fn value<'c>(component: &'c Component, name: &str) -> Option<&'c str> {
    let is_named = |property: &&Property| property.name.as_str().eq_ignore_ascii_case(name);
    Some(
        component
            .properties
            .iter()
            .find(is_named)?
            .val
            .as_str()
            .trim(),
    )
}

pub(super) fn parameter<'p>(property: &'p Property, name: &str) -> Option<&'p str> {
    let mut parameters = property.params.iter();
    let named = parameters.find(|parameter| parameter.key.as_str().eq_ignore_ascii_case(name))?;
    Some(named.val.as_ref()?.as_str())
}
