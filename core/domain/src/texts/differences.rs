//! Changes in words. A write's reply and history both use them.

use super::dates::{self, Style};
use super::values::{self, VALUE_CHARS, field_label, label_in, text_label};
use crate::error::Result;
use crate::field::FieldKind;
use crate::id::Id;
use crate::lang::Lang;
use crate::log::{EntityKind, Field, Property, Splice};
use crate::model::Value;
use crate::query::Book;
use crate::query::differences::Difference;
use crate::strings::{and_more, clip};

const MOST_MEMBERS: usize = 20;

/// A phrase for each. `style` is that of new dates.
pub(crate) fn phrases(
    book: &Book,
    differences: &[Difference],
    style: Style,
) -> Result<Vec<String>> {
    differences
        .iter()
        .map(|difference| phrase(book, difference, style))
        .collect()
}

fn phrase(book: &Book, difference: &Difference, style: Style) -> Result<String> {
    let lang = book.lang;
    Ok(match difference {
        Difference::Value { field, from, to } => {
            let label = match (from, to) {
                (Value::Length(_) | Value::Usual, Value::Length(_))
                | (Value::Length(_), Value::Usual) => lang.pick("length", "長さ"),
                _ => field_label(field, lang),
            };

            let is_cleared = *to == Value::Empty;
            let was = values::value_of(book, field, from, Style::Bare)?;
            let to = values::value_of(book, field, to, style)?;
            if difference.is_new_series() {
                tr!(
                    lang,
                    "{label} {to} from now on",
                    "{label} {to}（以後すべて）"
                )
            } else if *from == Value::Empty && book.person.is_some() {
                format!("{label}: {to}")
            } else if *from == Value::Empty && is_a_remark(field) {
                format!("{label} {to}")
            } else if book.person.is_none() {
                format!("{label} {was}→{to}")
            } else if is_cleared {
                tr!(
                    lang,
                    "{label} removed (was {was})",
                    "{label}を解除（元は{was}）"
                )
            } else {
                format!("{label}: {was} → {to}")
            }
        }
        Difference::Members {
            field,
            added,
            removed,
        } => {
            let members = signed(book, &members(book, added)?, &members(book, removed)?);
            format!("{} {members}", field_label(field, lang))
        }
        Difference::Removed => tr!(lang, "removed", "追加を取り消し"),
        Difference::Deleted => tr!(lang, "deleted", "削除"),
        Difference::Restored => tr!(lang, "restored", "復元"),
        Difference::Archived => tr!(lang, "archived", "アーカイブ"),
        Difference::Unarchived => tr!(lang, "unarchived", "アーカイブ解除"),
        Difference::OccurrenceSettled {
            date,
            is_skipped,
            next,
        } => {
            let date = dates::date(book, *date);
            let mut text = if *is_skipped {
                tr!(lang, "skipped {date}", "{date}の分をスキップ")
            } else {
                tr!(lang, "done for {date}", "{date}の分を完了")
            };
            if let Some(next) = next {
                text += &tr!(
                    lang,
                    ", next {}",
                    "、次回 {}",
                    dates::when(book, (*next).into(), style)
                );
            }
            text
        }
        Difference::OccurrenceReopened { date, was_skipped } => {
            let date = dates::date(book, *date);
            if *was_skipped {
                tr!(
                    lang,
                    "no longer skipped {date}",
                    "{date}の分のスキップを取り消し"
                )
            } else {
                tr!(lang, "not done for {date}", "{date}の分を未完了に")
            }
        }
        Difference::DoneOn(when) => tr!(
            lang,
            "done on {}",
            "完了日 {}",
            dates::when(book, *when, style)
        ),
        Difference::OnlyOnce => tr!(lang, "that occurrence only", "この回のみ"),
    })
}

/// A remark is usually absent, so its first value reads better without `none→`.
fn is_a_remark(field: &Field) -> bool {
    match field {
        Field::Task(field) => matches!(
            field.kind(),
            FieldKind::Line(_)
                | FieldKind::Appointment
                | FieldKind::Plan
                | FieldKind::Estimate
                | FieldKind::Remind
        ),
        _ => *field == Field::Property(Property::Goal),
    }
}

fn members(book: &Book, members: &[Value]) -> Result<Vec<String>> {
    let unquoted = |member: &Value| match member {
        Value::Text(tag) => Ok(clip(tag, VALUE_CHARS)),
        other => values::value(book, other, Style::Bare),
    };
    members.iter().map(unquoted).collect()
}

/// `+a,b −c`.
pub(super) fn signed(book: &Book, added: &[String], removed: &[String]) -> String {
    let lang = book.lang;
    let (signs, comma, between) = match book.person {
        Some(_) => (
            lang.pick(["added: ", "removed: "], ["追加: ", "解除: "]),
            ", ",
            "; ",
        ),
        None => (["+", "−"], ",", " "),
    };
    let mut sides = Vec::new();
    for (sign, members) in signs.into_iter().zip([added, removed]) {
        let (shown, rest) = members.split_at(members.len().min(MOST_MEMBERS));
        if !shown.is_empty() {
            sides.push(format!(
                "{sign}{}{}",
                shown.join(comma),
                and_more(rest.len(), lang)
            ));
        }
    }
    sides.join(between)
}

/// `description changed (+131 chars)`.
pub(crate) fn text_edited(book: &Book, kind: EntityKind, splices: &[Splice]) -> String {
    let lang = book.lang;
    let label = text_label(kind, lang);
    let put: usize = splices
        .iter()
        .map(|splice| splice.put.chars().count())
        .sum();
    let cut: usize = splices
        .iter()
        .map(|splice| splice.cut.chars().count())
        .sum();
    let sizes = match (put, cut) {
        (0, 0) => return conflict_settled(kind, &Field::TEXT, lang),
        _ if book.person.is_some() => return tr!(lang, "{label} edited", "{label}を編集"),
        (_, 0) => tr!(lang, "+{put}", "+{put}字"),
        (0, _) => tr!(lang, "−{cut}", "−{cut}字"),
        _ => tr!(lang, "+{put} −{cut}", "+{put}字 −{cut}字"),
    };
    tr!(
        lang,
        "{label} changed ({sizes} chars)",
        "{label}を変更（{sizes}）"
    )
}

pub(crate) fn conflict_settled(kind: EntityKind, field: &Field, lang: Lang) -> String {
    let label = label_in(kind, field, lang);
    tr!(lang, "{label} conflict settled", "{label}の競合を解消")
}

pub(crate) fn conflict_reopened(kind: EntityKind, field: &Field, lang: Lang) -> String {
    let label = label_in(kind, field, lang);
    tr!(
        lang,
        "{label} is in conflict again",
        "{label}の競合の解消を取り消し"
    )
}

/// What a line of history is about.
pub fn subject(book: &Book, id: Id, kind: EntityKind) -> Result<String> {
    let lang = book.lang;
    let task = || match book.task(id)? {
        Some(task) => book.mention(&task),
        None => Ok(tr!(lang, "(a task not yet synced)", "（未同期のタスク）")),
    };
    Ok(match kind {
        EntityKind::Task => task()?,
        EntityKind::Milestone => tr!(lang, "milestone {}", "マイルストーン {}", task()?),
        EntityKind::Project => {
            let name = values::project_label(book, id);
            tr!(lang, "project {name}", "プロジェクト {name}")
        }
        EntityKind::Scratchpad => tr!(lang, "scratchpad", "メモ"),
        EntityKind::Settings => tr!(lang, "settings", "設定"),
    })
}
