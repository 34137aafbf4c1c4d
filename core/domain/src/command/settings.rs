//! The two things that exist once: the scratchpad and the settings.

use super::draft::{Draft, TextEdit};
use super::new_dates::clears;
use super::operation::{SettingsEdit, SettingsInput};
use super::values::Values;
use crate::argument;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::{EntityKind, Field, Property, Version};
use crate::query::differences::Moves;
use crate::strings::{checked_line, clip};
use crate::texts::dates::Style;
use crate::texts::differences::{phrases, subject, text_edited};
use crate::texts::verb::Verb;
use crate::time::Reminder;

const LONGEST_FOLD_MINUTES: u32 = 24 * 60;

pub(super) fn set_scratchpad(
    draft: &mut Draft,
    content: Option<&str>,
    append: Option<&str>,
    opened: Option<&Version>,
) -> Result<()> {
    let kind = EntityKind::Scratchpad;
    let edit = TextEdit {
        argument: argument::CONTENT,
        append_argument: argument::APPEND,
        content,
        append,
    };
    draft.open(Id::SCRATCHPAD, opened)?;
    draft.set_text(Id::SCRATCHPAD, kind, &edit)?;
    let details = text_edited(&draft.book, kind, &draft.typed_into(Id::SCRATCHPAD));
    say_updated(draft, Id::SCRATCHPAD, kind, &details)
}

pub(super) fn set_settings(draft: &mut Draft, edit: &SettingsEdit) -> Result<()> {
    let kind = EntityKind::Settings;
    let mut values = settings_values(&edit.input)?;
    if let Some(hours) = edit.day_hours {
        values.set(Property::DayMinutes, hours);
    }
    if let Some(words) = &edit.remind {
        let reminder = (!clears(words)).then(|| Reminder::parse(words)).transpose();
        let reminder = reminder.map_err(|error| error.in_argument(TaskField::Remind))?;
        values.set(
            Property::DefaultReminder,
            reminder.filter(|&reminder| reminder != Reminder::Off),
        );
    }
    let stored = draft.book.record(Id::SETTINGS, kind)?;
    let mut moves = Moves::default();
    for (field, to) in values.iter() {
        moves.note(
            field.clone(),
            stored.get(field).map(str::to_owned),
            to.clone(),
        );
    }
    draft.set(Id::SETTINGS, kind, values)?;
    let details = phrases(&draft.book, &moves.differences(), Style::Full)?.join(", ");
    say_updated(draft, Id::SETTINGS, kind, &details)
}

fn settings_values(input: &SettingsInput) -> Result<Values> {
    let mut values = Values::default();
    if let Some(name) = &input.name {
        values.set(
            Property::Name,
            checked_line(argument::NAME, &clip(name, 60))?,
        );
    }
    if let Some(lang) = input.lang {
        values.set(Property::Language, lang);
    }
    if let Some(holidays) = input.holidays {
        values.set(Property::Holidays, holidays);
    }
    if let Some(day) = input.week_start {
        values.set(Property::WeekStart, day);
    }
    if let Some(minutes) = input.fold_minutes {
        if minutes > LONGEST_FOLD_MINUTES {
            refuse!(
                Invalid,
                "The fold window takes 0 to 1,440 minutes.",
                "履歴をまとめる時間は0〜1,440分で指定してください。"
            );
        }
        values.set(Property::FoldMinutes, minutes);
    }
    for (date, name) in &input.days_off {
        values.set(Field::DayOff(*date), checked_line(argument::DAY_OFF, name)?);
    }
    Ok(values)
}

fn say_updated(draft: &mut Draft, id: Id, kind: EntityKind, details: &str) -> Result<()> {
    let name = subject(&draft.book, id, kind)?;
    if draft.has_changed(id) {
        draft.reply.changed_thing(Verb::Updated, &name, details);
    } else {
        draft.reply.unchanged(&name);
    }
    Ok(())
}
