//! Fields and their values in words.

use chrono::Weekday;

use super::dates::{self, Style};
use super::line::repeat_text;
use crate::error::Result;
use crate::field::Status;
use crate::id::Id;
use crate::lang::Lang;
use crate::log::{EntityKind, Field, Property, Stored};
use crate::model::Value;
use crate::query::Book;
use crate::strings::clip;
use crate::time::{Holidays, Minutes, Reminder, full_weekday_name};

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
        Property::Colour => lang.pick("colour", "色"),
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

/// A field's value. A person is told what a setting's code means.
pub(super) fn value_of(book: &Book, field: &Field, own: &Value, style: Style) -> Result<String> {
    let lang = book.lang;
    let (Some(_), Field::Property(property), Value::Code(code)) = (book.person, field, own) else {
        return value(book, own, style);
    };
    let meaning = match property {
        Property::Language => {
            Lang::decode(code).map(|own| own.pick("English", "日本語").to_owned())
        }
        Property::Holidays => Holidays::decode(code).map(|own| holidays(own, lang).to_owned()),
        Property::WeekStart => Weekday::decode(code).map(|day| full_weekday_name(day, lang)),
        Property::FoldMinutes => u32::decode(code).map(|count| Minutes(count).text(lang)),
        _ => None,
    };
    Ok(meaning.unwrap_or_else(|| clip(code, VALUE_CHARS)))
}

pub fn holidays(holidays: Holidays, lang: Lang) -> &'static str {
    match holidays {
        Holidays::None => lang.pick("None", "なし"),
        Holidays::Japan => lang.pick("Japan", "日本"),
    }
}

pub fn status(status: Status, lang: Lang) -> &'static str {
    match status {
        Status::Todo => lang.pick("to do", "未着手"),
        Status::Doing => lang.pick("in progress", "作業中"),
        Status::Done | Status::Dropped => status.label(lang),
    }
}

pub fn value(book: &Book, value: &Value, style: Style) -> Result<String> {
    let lang = book.lang;
    Ok(match value {
        Value::Empty => tr!(lang, "none", "なし"),
        Value::Text(text) => tr!(lang, "\"{}\"", "「{}」", clip(text, VALUE_CHARS)),
        Value::Code(code) => clip(code, VALUE_CHARS),
        Value::Yes => tr!(lang, "yes", "あり"),
        Value::Status(own) if book.person.is_some() => status(*own, lang).to_owned(),
        Value::Status(own) => own.label(lang).to_owned(),
        Value::Priority(priority) => format!("P{}", priority.level()),
        Value::Date(when) => dates::when(book, *when, style),
        Value::Usual => tr!(lang, "usual", "通常"),
        Value::Repeat(rule) => repeat_text(book, *rule),
        Value::Slot(slot) => dates::slot(book, *slot, style),
        Value::Length(length) => length.text(lang),
        Value::Minutes(minutes) => minutes.text(lang),
        Value::Reminder(Reminder::At(when)) => dates::when(book, *when, style),
        Value::Reminder(reminder) => reminder.text(lang),
        Value::Project(id) => project_label(book, *id),
        Value::Task(id) => label_of(book, *id)?,
        Value::Tasks(ids) => labels_of(book, ids)?.join(","),
        Value::Tags(tags) => clip(&tags.join(","), VALUE_CHARS),
    })
}

pub(super) fn project_label(book: &Book, id: Id) -> String {
    match book.projects.last_name(id) {
        Some(name) => clip(name, VALUE_CHARS),
        None => tr!(book.lang, "(not yet synced)", "（未同期）"),
    }
}

/// `#?` for a task that has not arrived.
pub(super) fn label_of(book: &Book, id: Id) -> Result<String> {
    match book.task(id)? {
        Some(task) => book.label(&task),
        None if book.person.is_some() => {
            Ok(tr!(book.lang, "a task not yet synced", "未同期のタスク"))
        }
        None => Ok("#?".to_owned()),
    }
}

pub(super) fn labels_of(book: &Book, ids: &[Id]) -> Result<Vec<String>> {
    ids.iter().map(|&id| label_of(book, id)).collect()
}
