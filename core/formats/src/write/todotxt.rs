//! todo.txt, a line for each task.

use handler_domain::field::{Export, FieldKind, TaskField};
use handler_domain::time::{Cadence, Instant, Repeat, When};
use handler_domain::{Portable, PortableTask, Priority, Status};

use super::references::{prerequisites, short_id};
use crate::options::Context;
use crate::syntax::todotxt::{is_syntax, letter, pair};

const ORDER: &[TaskField] = &[
    TaskField::Title,
    TaskField::Project,
    TaskField::Tags,
    TaskField::Start,
    TaskField::Due,
    TaskField::Repeat,
    TaskField::Priority,
    TaskField::Status,
];

pub(super) fn write(data: &Portable, context: &Context) -> String {
    let mut needs_id = prerequisites(data);
    needs_id.extend(data.tasks.iter().filter_map(|task| task.parent));
    let mut fields: Vec<TaskField> = TaskField::all_led_by(ORDER).collect();
    fields.retain(|field| field.entry().exports.contains(&Export::TodoTxt));
    let mut text = String::new();
    for (place, task) in data.tasks.iter().enumerate() {
        let id = needs_id.contains(&place).then(|| short_id(place));
        let mut words = opening(task, context);
        for &field in &fields {
            words.extend(field_words(task, field, id.as_deref()));
        }
        text += &words.join(" ");
        text.push('\n');
    }
    text
}

/// The date in front also keeps a title that starts with "x " from reading as done.
fn opening(task: &PortableTask, context: &Context) -> Vec<String> {
    let day = |at: Instant| context.clock.local(at).date.to_string();
    let created = task.created.unwrap_or(context.clock.now);
    let mut words = Vec::new();
    if !task.status.is_open() {
        words.push("x".to_owned());
        words.push(day(task.closed.unwrap_or(created)));
    } else if task.priority != Priority::default() {
        words.push(format!("({})", letter(task.priority)));
    }
    words.push(day(created));
    words
}

fn field_words(task: &PortableTask, field: TaskField, id: Option<&str>) -> Vec<String> {
    let mut words = Vec::new();
    match field.kind() {
        FieldKind::Title => words = title_words(&task.title),
        FieldKind::Project => {
            if let Some(name) = &task.project {
                words.push(format!("+{}", name.replace(char::is_whitespace, "_")));
            }
        }
        FieldKind::Tags => words.extend(task.tags.iter().map(|tag| format!("@{tag}"))),
        FieldKind::Start => words = date_words("t", task.start),
        FieldKind::Due => words = date_words("due", task.due),
        FieldKind::Repeat => {
            let rule = task
                .repeat
                .as_deref()
                .and_then(|words| Repeat::parse(words).ok());
            words.extend(rule.map(repeat));
        }
        // An open task's priority, and whether it is open, are in the opening.
        FieldKind::Priority => {
            if !task.status.is_open() && task.priority != Priority::default() {
                words.push(format!("pri:{}", letter(task.priority)));
            }
        }
        FieldKind::Status => {
            if matches!(task.status, Status::Doing | Status::Dropped) {
                words.push(format!("status:{}", task.status.stored_name()));
            }
        }
        FieldKind::Parent => {
            words.extend(id.map(|id| format!("id:{id}")));
            words.extend(task.parent.map(|parent| format!("p:{}", short_id(parent))));
        }
        FieldKind::After => {
            words.extend(
                task.after
                    .iter()
                    .map(|&earlier| format!("after:{}", short_id(earlier))),
            );
        }
        // A value can't hold a space.
        FieldKind::Line(_)
        | FieldKind::Description
        | FieldKind::Milestone
        | FieldKind::Quote
        | FieldKind::Appointment
        | FieldKind::Plan
        | FieldKind::Estimate
        | FieldKind::Remind => {}
    }
    words
}

fn title_words(title: &str) -> Vec<String> {
    let mut words = Vec::new();
    for word in title.split_whitespace() {
        // A priority or a date means something only at the start.
        let counts_here =
            words.is_empty() || word.starts_with(['+', '@', '\\']) || pair(word).is_some();
        let escape = if counts_here && is_syntax(word) {
            "\\"
        } else {
            ""
        };
        words.push(format!("{escape}{word}"));
    }
    words
}

fn date_words(key: &str, when: Option<When>) -> Vec<String> {
    let Some(when) = when else { return Vec::new() };
    let mut words = vec![format!("{key}:{}", when.date)];
    if let Some(time) = when.clock_time() {
        words.push(format!("{key}-time:{time}"));
    }
    words
}

fn repeat(repeat: Repeat) -> String {
    let rule = repeat.rule;
    let unit = match rule.cadence {
        Cadence::Days => 'd',
        Cadence::BusinessDays => 'b',
        Cadence::Weeks(days) if days.is_empty() => 'w',
        Cadence::Months(None) => 'm',
        Cadence::Years => 'y',
        Cadence::Weeks(_) | Cadence::Months(_) => {
            return format!("repeat:{}", repeat.stored_name().replace(' ', "_"));
        }
    };
    let keeps_to_schedule = if rule.after_completion { "" } else { "+" };
    format!("rec:{keeps_to_schedule}{}{unit}", rule.every)
}
