//! Addresses on the web, in people's text.

use handler_domain::command::TaskEdit;
use handler_domain::text::{clip, one_line};
use linkify::{LinkFinder, LinkKind};

const SHARED_TITLE_CHARS: usize = 200;

/// Japanese follows an address without a space, so one ends where ASCII does.
pub fn addresses(text: &str) -> impl Iterator<Item = &str> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]).url_can_be_iri(false);
    let found = finder.links(text).map(|link| link.as_str());
    found.filter(|address| address.starts_with("https://") || address.starts_with("http://"))
}

/// `example.com`.
pub fn site(address: &str) -> &str {
    let authority = address.split(['/', '?', '#']).nth(2).unwrap_or(address);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    host.trim_start_matches("www.")
}

/// A task for what another app shared. Apps differ in which of the three holds the address. Nothing is read as a date.
pub fn shared(title: &str, text: &str, url: &str) -> Option<TaskEdit> {
    let words = addresses(text).fold(text.to_owned(), |words, address| words.replace(address, ""));
    let name = [title, &words, url, text]
        .map(one_line)
        .into_iter()
        .find(|name| !name.is_empty())?;
    let title = clip(&name, SHARED_TITLE_CHARS);
    let mut notes: Vec<&str> = vec![text.trim()];
    if !text.contains(url.trim()) {
        notes.push(url.trim());
    }
    notes.retain(|note| !note.is_empty() && *note != title);
    Some(TaskEdit {
        description: Some(notes.join("\n")),
        title: Some(title),
        ..TaskEdit::default()
    })
}
