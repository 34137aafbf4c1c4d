//! A conflict as a choice between its sides.

use handler_domain::command::{Keep, Settlement};
use handler_domain::field::TaskField;
use handler_domain::query::conflicts::{Claim, Disagreement};
use handler_domain::texts::conflicts::{claimed, headline, writer};
use handler_domain::{Book, Result};

pub struct Dispute {
    pub title: String,
    /// The one that is shown comes first.
    pub sides: Vec<Side>,
    pub both: Option<Settlement>,
}

pub struct Side {
    pub writer: String,
    /// Of a long text, the lines in which the sides differ.
    pub text: String,
    pub is_shown: bool,
    pub settlement: Settlement,
}

impl Dispute {
    pub fn of(book: &Book, conflict: &Disagreement) -> Result<Self> {
        let lang = book.lang;
        let keeping = |keep: Keep| Settlement {
            entity: conflict.entity,
            kind: conflict.kind,
            field: conflict.field.clone(),
            keep,
        };
        let claims: Vec<&Claim> = [&conflict.shown]
            .into_iter()
            .chain(&conflict.others)
            .collect();
        let texts = claims.iter().map(|claim| claimed(book, conflict, claim));
        let texts = differing_lines(&texts.collect::<Result<Vec<_>>>()?);
        let side = |(claim, text): (&&Claim, String)| Side {
            writer: writer(book, claim),
            text: if text.is_empty() {
                tr!(lang, "(removed)", "（削除）")
            } else {
                text
            },
            is_shown: claim.change == conflict.shown.change,
            settlement: keeping(Keep::Version(claim.change)),
        };
        let is_long_text = conflict.field == TaskField::Description.into();
        Ok(Self {
            title: headline(book, conflict)?,
            sides: claims.iter().zip(texts).map(side).collect(),
            both: is_long_text.then(|| keeping(Keep::Both)),
        })
    }
}

/// Each text without the lines that all begin and end with.
fn differing_lines(texts: &[String]) -> Vec<String> {
    let all: Vec<Vec<&str>> = texts.iter().map(|text| text.lines().collect()).collect();
    let fewest = all.iter().map(Vec::len).min().unwrap_or(0);
    let agree = |line_of: &dyn Fn(&[&str]) -> usize| {
        let mut pairs = all.windows(2);
        pairs.all(|pair| pair[0][line_of(&pair[0])] == pair[1][line_of(&pair[1])])
    };
    let head = (0..fewest).take_while(|&place| agree(&|_| place)).count();
    let from_the_end = |&place: &usize| agree(&|lines| lines.len() - 1 - place);
    let tail = (0..fewest - head).take_while(from_the_end).count();
    let middle = |lines: &Vec<&str>| lines[head..lines.len() - tail].join("\n");
    all.iter().map(middle).collect()
}
