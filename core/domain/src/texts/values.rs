//! Fields and their values in words.

use super::dates::{self, Style};
use super::line::repeat_text;
use crate::error::Result;
use crate::id::Id;
use crate::lang::Lang;
use crate::log::{EntityKind, Field, Property};
use crate::model::Value;
use crate::query::Book;
use crate::strings::clip;
use crate::time::Reminder;

pub(super) const VALUE_CHARS: usize = 80;

pub(crate) fn field_label(field: &Field, lang: Lang) -> &'static str {
    match (field, field.task_field()) {
        (_, Some(task_field)) => task_field.label().text(lang),
        (Field::Property(property), None) => property_label(*property, lang),
        (_, None) => lang.pick("days off", "休みの日"),
    }
}

fn property_label(property: Property, lang: Lang) -> &'static str {
    match property {
        Property::Name => lang.pick("name", "名前"),
        Property::Closed => lang.pick("status", "状態"),
        Property::Deleted | Property::Erased => lang.pick("deleted", "削除"),
        Property::Goal => lang.pick("goal", "目標"),
        Property::Archived => lang.pick("archived", "アーカイブ"),
        Property::Language => lang.pick("language", "言語"),
        Property::Holidays => lang.pick("holidays", "祝日"),
        Property::WeekStart => lang.pick("week start", "週の始まり"),
        Property::FoldMinutes => lang.pick("fold minutes", "履歴をまとめる分数"),
        Property::SeveralDays | Property::RepeatEnds => lang.pick("repeat", "繰り返し"),
        Property::Snoozed => lang.pick("snoozed", "スヌーズ"),
        Property::DayMinutes => lang.pick("day hours", "1日の作業時間"),
        Property::DefaultReminder => lang.pick("default reminder", "既定の通知"),
        Property::Order => lang.pick("order", "並び順"),
        Property::Number | Property::Origin | Property::Created | Property::ImportKey => {
            lang.pick("origin", "出どころ")
        }
    }
}

/// What an entity's long text is called.
pub(super) fn text_label(kind: EntityKind, lang: Lang) -> &'static str {
    if kind == EntityKind::Scratchpad {
        return lang.pick("text", "本文");
    }
    field_label(&Field::TEXT, lang)
}

/// What a field of an entity is called. A set's member goes by its set.
pub(crate) fn label_in(kind: EntityKind, field: &Field, lang: Lang) -> &'static str {
    if *field == Field::TEXT {
        return text_label(kind, lang);
    }
    field_label(field, lang)
}

pub(super) fn value(book: &Book, value: &Value, style: Style) -> Result<String> {
    let lang = book.lang;
    Ok(match value {
        Value::Empty => tr!(lang, "none", "なし"),
        Value::Text(text) => tr!(lang, "\"{}\"", "「{}」", clip(text, VALUE_CHARS)),
        Value::Code(code) => clip(code, VALUE_CHARS),
        Value::Yes => tr!(lang, "yes", "あり"),
        Value::Status(status) => status.label(lang).to_owned(),
        Value::Priority(priority) => format!("P{}", priority.level()),
        Value::Date(when) => dates::when(book, *when, style),
        Value::Usual => tr!(lang, "usual", "通常"),
        Value::Repeat(rule) => repeat_text(book, *rule),
        Value::Slot(slot) => dates::slot(book, *slot, style),
        Value::Length(length) => length.text(lang),
        Value::Minutes(minutes) => minutes.text(lang),
        Value::Reminder(Reminder::At(when)) => dates::when(book, *when, style),
        Value::Reminder(reminder) => reminder.text(lang),
        Value::Project(id) => clip(book.project_name(Some(*id)), VALUE_CHARS),
        Value::Task(id) => label_of(book, *id)?,
        Value::Tasks(ids) => labels_of(book, ids)?.join(","),
        Value::Tags(tags) => clip(&tags.join(","), VALUE_CHARS),
    })
}

/// `#?` for a task that has not arrived.
pub(super) fn label_of(book: &Book, id: Id) -> Result<String> {
    match book.task(id)? {
        Some(task) => book.label(&task),
        None => Ok("#?".to_owned()),
    }
}

pub(super) fn labels_of(book: &Book, ids: &[Id]) -> Result<Vec<String>> {
    ids.iter().map(|&id| label_of(book, id)).collect()
}
