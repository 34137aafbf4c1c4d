//! Keeping a reply within its limit.

use crate::lang::Lang;
use crate::limits;

/// What a reply's list may take up, leaving room for the lines around it.
pub(crate) const LIST_CHARS: usize = limits::REPLY_CHARS - 4_000;
const PAGE_CHARS: usize = limits::REPLY_CHARS - 2_000;

/// Which rows of a list are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub limit: usize,
    pub offset: usize,
}

impl Page {
    pub const FIRST: Self = Self {
        limit: 50,
        offset: 0,
    };
}

/// How many of these lines fit in `chars`. The first always does.
pub(crate) fn fitting<'a>(lines: impl IntoIterator<Item = &'a String>, chars: usize) -> usize {
    let mut count = 0;
    let mut used = 0;
    for line in lines {
        used += line.chars().count() + 1;
        if count > 0 && used > chars {
            break;
        }
        count += 1;
    }
    count
}

/// As much of a long text, from a character on, as one reply holds.
pub(crate) fn page_of_text(text: &str, offset: usize, lang: Lang) -> String {
    // A page that starts within a line is indented like the text that it continues.
    let mut page = String::from(if offset > 0 { "  …" } else { "" });
    let mut rest = text.chars().skip(offset);
    page.extend(rest.by_ref().take(PAGE_CHARS));
    let missing = rest.count();
    if missing > 0 {
        let next = offset + PAGE_CHARS;
        page += &tr!(
            lang,
            "\n…{missing} more chars: offset={next}",
            "\n…他{missing}字: offset={next}"
        );
    }
    page
}
