//! Conflicts in words.

use super::dates::Style;
use super::history::when_and_who;
use super::values::{self, label_in, label_of};
use crate::error::Result;
use crate::log::{Field, Property};
use crate::model::Value;
use crate::query::Book;
use crate::query::conflicts::{Claim, Disagreement};
use crate::strings::{indent, one_line};

/// A field that two devices set differently. It stands until the field is next set.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The field, as the log names it.
    pub field: String,
    pub text: String,
    /// For long text, each version that lost.
    pub other_texts: Vec<String>,
}

pub fn conflict(book: &Book, disagreement: &Disagreement) -> Result<Conflict> {
    let headline = headline(book, disagreement)?;
    let shown_by = writer(book, &disagreement.shown);
    let others_by: Vec<String> = disagreement
        .others
        .iter()
        .map(|claim| writer(book, claim))
        .collect();
    let others_by = others_by.join(" / ");
    let field = disagreement.field.stored_name();
    if disagreement.field != Field::TEXT {
        return Ok(Conflict {
            field,
            text: tr!(
                book.lang,
                "{headline} The first is from {shown_by}, the other from {others_by}. Set it to settle this.",
                "{headline}前者は {shown_by}、後者は {others_by} の変更です。設定し直すと解消します。"
            ),
            other_texts: Vec::new(),
        });
    }
    Ok(Conflict {
        field,
        text: tr!(
            book.lang,
            "{headline} The version above is from {shown_by}, the one below from {others_by}. Set it to settle this.",
            "{headline}上は {shown_by}、下は {others_by} の版です。書き直すと解消します。"
        ),
        other_texts: other_values(book, disagreement)?,
    })
}

pub fn headline(book: &Book, disagreement: &Disagreement) -> Result<String> {
    let label = label(book, disagreement)?;
    if disagreement.field == Field::TEXT {
        return Ok(tr!(
            book.lang,
            "Conflict in {label}: the same lines were changed twice.",
            "{label}が競合しています。同じ行が別々に変更されました。"
        ));
    }
    let shown = claimed(book, disagreement, &disagreement.shown)?;
    let others = other_values(book, disagreement)?.join(" / ");
    Ok(tr!(
        book.lang,
        "Conflict in {label}: {shown} is shown; another device set {others}.",
        "{label}が競合しています。表示中: {shown}、もう一方: {others}。"
    ))
}

fn other_values(book: &Book, disagreement: &Disagreement) -> Result<Vec<String>> {
    let others = disagreement.others.iter();
    others
        .map(|claim| claimed(book, disagreement, claim))
        .collect()
}

/// What is in conflict: `title`, `@errand`.
fn label(book: &Book, disagreement: &Disagreement) -> Result<String> {
    let label = label_in(disagreement.kind, &disagreement.field, book.lang);
    Ok(match &disagreement.field {
        Field::Tag(tag) => format!("@{}", one_line(tag)),
        Field::After(id) => format!("{label} {}", label_of(book, *id)?),
        Field::Property(Property::Deleted) => tr!(book.lang, "deletion", "削除"),
        _ => label.to_owned(),
    })
}

/// One side's value. A long text is whole.
pub fn claimed(book: &Book, disagreement: &Disagreement, claim: &Claim) -> Result<String> {
    let lang = book.lang;
    let is_set = claim.value != Value::Empty;
    Ok(match (&disagreement.field, &claim.value) {
        (field, Value::Text(text)) if *field == Field::TEXT => text.clone(),
        (field, _) if *field == Field::TEXT => String::new(),
        (Field::Property(Property::Deleted), _) if is_set => tr!(lang, "deleted", "削除"),
        (Field::Property(Property::Deleted), _) => tr!(lang, "restored", "復元"),
        (Field::Tag(_) | Field::After(_), _) if is_set => tr!(lang, "added", "追加"),
        (Field::Tag(_) | Field::After(_), _) => tr!(lang, "removed", "解除"),
        (field, value) => values::value_of(book, field, value, Style::Bare)?,
    })
}

pub fn writer(book: &Book, claim: &Claim) -> String {
    match &claim.writer {
        Some(stamp) => when_and_who(book, stamp),
        None => tr!(book.lang, "just now", "たった今"),
    }
}

pub(super) fn lines(book: &Book, disagreements: &[Disagreement]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for disagreement in disagreements {
        let conflict = conflict(book, disagreement)?;
        lines.push(conflict.text);
        for text in &conflict.other_texts {
            lines.push(indent(if text.is_empty() { "∅" } else { text }, "  "));
        }
    }
    Ok(lines)
}
