//! Conflicts in words.

use super::dates::Style;
use super::values::{self, field_label, label_of, text_label};
use crate::error::Result;
use crate::log::Field;
use crate::model::Value;
use crate::query::Book;
use crate::query::conflicts::Disagreement;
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
    let field = disagreement.field.stored_name();
    if disagreement.field != Field::TEXT {
        return Ok(Conflict {
            field,
            text: of_values(book, disagreement)?,
            other_texts: Vec::new(),
        });
    }
    let label = text_label(disagreement.kind, book.lang);
    let whole_text = |version: &Value| match version {
        Value::Text(text) => text.clone(),
        _ => String::new(),
    };
    Ok(Conflict {
        field,
        text: tr!(
            book.lang,
            "Conflict in {label}: another device wrote the version below. Set it to settle this.",
            "{label}が競合しています。別の端末の版は次のとおりです。書き直すと解消します。"
        ),
        other_texts: disagreement.others.iter().map(whole_text).collect(),
    })
}

fn of_values(book: &Book, disagreement: &Disagreement) -> Result<String> {
    let field = &disagreement.field;
    let label = field_label(field, book.lang);
    let label = match field {
        Field::Tag(tag) => format!("@{}", one_line(tag)),
        Field::After(id) => format!("{label} {}", label_of(book, *id)?),
        _ => label.to_owned(),
    };
    let in_words = |value: &Value| values::value(book, value, Style::Bare);
    let shown = in_words(&disagreement.shown)?;
    let others = disagreement
        .others
        .iter()
        .map(in_words)
        .collect::<Result<Vec<_>>>()?;
    let others = others.join(" / ");
    Ok(tr!(
        book.lang,
        "Conflict in {label}: {shown} is shown; another device set {others}. Set it to settle this.",
        "{label}が競合しています。表示中は {shown}、別の端末では {others} です。設定し直すと解消します。"
    ))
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
