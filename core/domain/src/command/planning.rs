//! Plans, estimates and reminders.

use super::draft::Draft;
use super::new_dates::{New, clears, new_date};
use super::task_edit::{Given, TaskEdit};
use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::Property;
use crate::model::Task;
use crate::texts::dates;
use crate::texts::verb::Verb;
use crate::time::{Instant, Length, MINUTE, Minutes, Reminder};

/// The task's other dates are set by now.
pub(super) fn apply(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    let mut values = Values::default();
    let mut estimate =
        new_estimate(edit).map_err(|error| error.in_argument(TaskField::Estimate))?;
    // Once its day has passed, a plan stands on today.
    let present = task
        .plan
        .map(|plan| plan.on(plan.date.max(draft.book.today)));
    if let New::Set(slot) = new_date(
        draft,
        &task,
        TaskField::Plan,
        edit.plan.as_ref(),
        [present, None],
    )? {
        if slot.is_some() && task.is_appointment() {
            refuse!(
                NotAllowed in TaskField::Plan,
                "an appointment has its own time. Move it with due.",
                "予定には実行日を指定できません。期限で日時を動かしてください。";
                "An appointment has its own time, so it takes no plan. Move the appointment itself.",
                "予定には実行日を指定できません。予定の日時を動かしてください。"
            );
        }
        match slot.map(|slot| slot.length) {
            Some(Length::Minutes(minutes)) if estimate == New::Kept => {
                estimate = New::Set(Some(minutes))
            }
            Some(Length::Days(_)) => refuse!(
                Invalid in TaskField::Plan,
                "takes one day. For work over several, give start and due, or split it.",
                "1日だけ指定してください。数日かかる作業は、開始と期限を使うか、タスクを分けてください。";
                "A plan is for one day. Give longer work a start and a due date, or split it.",
                "実行日は1日だけです。数日かかる作業は、開始と期限を使うか、タスクを分けてください。"
            ),
            _ => {}
        }
        values.set(TaskField::Plan, slot.map(|slot| slot.begin));
    } else if task.is_appointment() && task.plan.is_some() {
        values.clear(TaskField::Plan);
    } else if let Some((plan, due)) = task.plan.zip(task.due)
        && edit.keeps_length
        && edit.due.is_some()
        && plan.date <= draft.book.today
    {
        // Else it would carry into today, from which the task was just put off.
        values.set(TaskField::Plan, plan.on(due.date));
    }
    match estimate {
        New::Set(Some(minutes)) if takes_it_as_length(&task, edit) => {
            values.set(TaskField::Appointment, Length::Minutes(minutes));
        }
        New::Set(minutes) => values.set(TaskField::Estimate, minutes),
        New::Kept => {}
    }
    draft.set_on(&task, values)?;
    set_reminder(draft, id, edit).map_err(|error| error.in_argument(TaskField::Remind))
}

fn new_estimate(edit: &TaskEdit) -> Result<New<Minutes>> {
    Ok(match &edit.estimate {
        None => New::Kept,
        Some(Given::Value(minutes)) => New::Set(Some(*minutes)),
        Some(Given::Words(words)) if clears(words) => New::Set(None),
        Some(Given::Words(words)) => New::Set(Some(Minutes::parse(words)?)),
    })
}

/// How long an appointment with a time takes is its length, unless the same edit has given that.
fn takes_it_as_length(task: &Task, edit: &TaskEdit) -> bool {
    let is_timed = task.due.is_some_and(|due| due.time.is_some());
    let has_new_length =
        (edit.due.is_some() || edit.repeat.is_some()) && task.length != Some(Length::Unsaid);
    task.is_appointment() && is_timed && !has_new_length
}

fn set_reminder(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    let book = &draft.book;
    let day = task
        .dates()
        .due_days()
        .map(|days| days.first)
        .or(task.plan.map(|plan| plan.date));
    let has_a_day = task.occurrence.is_some() || day.is_some_and(|day| day >= book.today);
    let reminder: Option<Reminder> = match &edit.remind {
        None => return Ok(()),
        Some(Given::Value(reminder)) => Some(*reminder),
        Some(Given::Words(words)) if clears(words) => None,
        Some(Given::Words(words)) => Some(book.phrases().read_reminder(words, has_a_day)?),
    };
    let mut values = Values::of(TaskField::Remind, reminder);
    values.clear(Property::Snoozed);
    draft.set_on(&task, values)
}

pub(super) fn snooze(draft: &mut Draft, id: Id, Minutes(minutes): Minutes) -> Result<()> {
    let task = draft.task(id)?;
    let until: Instant = draft.stamp.at + Instant::from(minutes) * MINUTE;
    draft.set_on(&task, Values::of(Property::Snoozed, until))?;
    let lang = draft.book.lang;
    let details = tr!(
        lang,
        "until {}",
        "{} まで",
        dates::moment(&draft.book, until)
    );
    draft
        .reply
        .changed_task(&draft.book, Verb::Snoozed, &task, &details)
}
