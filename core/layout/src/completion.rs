//! The projects and tags that could finish a `#` or an `@` in a line that is being typed.

use handler_domain::text::{narrow, normalize, normalize_for_search};
use handler_domain::{Book, Colour, Result};

use crate::choices::matching;
use crate::filter::tags;

const MOST: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    /// With its sign.
    pub name: String,
    pub colour: Option<Colour>,
    pub begins_as_typed: bool,
    /// All that is before the caret once it is taken.
    pub line: String,
}

/// For the word that `before_caret` ends in. There are none once that is a whole name, so Enter then adds the task.
pub fn completions(book: &Book, before_caret: &str) -> Result<Vec<Completion>> {
    let word = before_caret
        .rsplit(char::is_whitespace)
        .next()
        .unwrap_or_default();
    let start = &before_caret[..before_caret.len() - word.len()];
    let narrowed = narrow(word);
    let Some((sign, typed)) = narrowed.split_at_checked(1) else {
        return Ok(Vec::new());
    };
    let known: Vec<(String, Option<Colour>)> = match sign {
        "#" => {
            let active = book.projects().iter().filter(|project| !project.archived);
            active
                .map(|project| (project.name.clone(), Some(project.colour)))
                .collect()
        }
        "@" => tags(book)?.into_iter().map(|tag| (tag, None)).collect(),
        _ => Vec::new(),
    };
    // `#12` and `@3pm` are a number and a time.
    let is_no_name = typed.starts_with(|c: char| c.is_ascii_digit());
    if is_no_name
        || known
            .iter()
            .any(|(name, _)| normalize(name) == normalize(typed))
    {
        return Ok(Vec::new());
    }
    let completion = |(name, colour): (String, Option<Colour>)| Completion {
        begins_as_typed: normalize_for_search(&name).starts_with(&normalize_for_search(typed)),
        line: format!("{start}{sign}{name} "),
        name: format!("{sign}{name}"),
        colour,
    };
    let found = matching(known, typed, |(name, _)| name);
    Ok(found.into_iter().take(MOST).map(completion).collect())
}
