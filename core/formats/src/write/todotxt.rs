use handler_domain::time::{Cadence, Rule};
use handler_domain::{Lang, Portable, Priority, Status};

use super::referred_to;
use crate::Context;

/// `key:value`, but not a time or a web address.
pub(crate) fn todotxt_pair(word: &str) -> Option<(&str, &str)> {
    let is_key = |key: &str| {
        key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    word.split_once(':')
        .filter(|(key, value)| is_key(key) && !value.is_empty() && !value.starts_with(['/', '\\']))
}

/// Whether a title's word would be read as something else.
pub(crate) fn is_todotxt_syntax(word: &str) -> bool {
    let word = word.trim_start_matches('\\');
    (word.len() > 1 && word.starts_with(['+', '@', '(']))
        || todotxt_pair(word).is_some()
        || word.get(4..5).is_some_and(|c| "-/".contains(c))
}

pub(super) fn write(data: &Portable, context: &Context) -> String {
    let referred_to = referred_to(data, true);
    let day = |at| context.clock.local(at).date.to_string();
    let mut text = String::new();
    for (place, task) in data.tasks.iter().enumerate() {
        let letter = (task.priority != Priority::default())
            .then(|| char::from(b'A' + task.priority.level() - 1));
        let created = task.created.unwrap_or(context.clock.now);
        // The date in front also keeps a title that starts with "x " from reading as done.
        let mut words = match task.status.is_open() {
            true => letter
                .map(|letter| format!("({letter})"))
                .into_iter()
                .chain([day(created)])
                .collect(),
            false => vec![
                "x".to_owned(),
                day(task.closed.unwrap_or(created)),
                day(created),
            ],
        };
        let needs_escape = |place: usize, word: &str| {
            is_todotxt_syntax(word)
                && (place == 0
                    || word.starts_with(['+', '@', '\\'])
                    || todotxt_pair(word).is_some())
        };
        words.extend(task.title.split_whitespace().enumerate().map(|(at, word)| {
            if needs_escape(at, word) {
                format!("\\{word}")
            } else {
                word.to_owned()
            }
        }));
        words.extend(
            task.project
                .iter()
                .map(|name| format!("+{}", name.replace(char::is_whitespace, "_"))),
        );
        words.extend(task.tags.iter().map(|tag| format!("@{tag}")));
        for (key, when) in [("t", task.start), ("due", task.due)] {
            words.extend(when.map(|when| format!("{key}:{}", when.date)));
            words.extend(
                when.and_then(|when| when.clock_time())
                    .map(|time| format!("{key}-time:{time}")),
            );
        }
        words.extend(
            task.repeat
                .as_deref()
                .and_then(|words| Rule::parse(words).ok())
                .map(repeat),
        );
        words.extend(
            letter
                .filter(|_| !task.status.is_open())
                .map(|letter| format!("pri:{letter}")),
        );
        words.extend(
            matches!(task.status, Status::Doing | Status::Dropped)
                .then(|| format!("status:{}", task.status.label(Lang::En))),
        );
        words.extend(
            referred_to
                .contains(&place)
                .then(|| format!("id:{}", place + 1)),
        );
        words.extend(task.parent.map(|parent| format!("p:{}", parent + 1)));
        words.extend(
            task.after
                .iter()
                .map(|earlier| format!("after:{}", earlier + 1)),
        );
        text += &(words.join(" ") + "\n");
    }
    text
}

fn repeat(rule: Rule) -> String {
    let unit = match rule.cadence {
        Cadence::Days => 'd',
        Cadence::BusinessDays => 'b',
        Cadence::Weeks(days) if days.is_empty() => 'w',
        Cadence::Months(None) => 'm',
        Cadence::Years => 'y',
        Cadence::Weeks(_) | Cadence::Months(_) => {
            return format!("repeat:{}", rule.text(Lang::En).replace(' ', "_"));
        }
    };
    format!(
        "rec:{}{}{unit}",
        if rule.after_completion { "" } else { "+" },
        rule.every
    )
}
