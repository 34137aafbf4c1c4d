//! Servers differ in prefixes and namespaces, so elements are found by their local names.

use handler_domain::care::checksum;
use handler_domain::{Error, Result};
use roxmltree::{Document, Node};

/// A response cut short, or a network's sign-in page, must never pass for an empty listing.
pub fn parse<'a>(body: &'a [u8], root: &str) -> Result<Document<'a>> {
    let text = str::from_utf8(body).map_err(|_| not_a_listing())?;
    let document = Document::parse(text.trim_start()).map_err(|_| not_a_listing())?;
    if document.root_element().tag_name().name() != root {
        return Err(not_a_listing());
    }
    Ok(document)
}

pub fn not_a_listing() -> Error {
    error!(
        Unavailable,
        "The storage's answer is not a whole list of files. The connection was cut, or something else answers at that address.",
        "保存先の応答が、完全なファイル一覧ではありません。接続が途中で切れたか、そのアドレスで別のものが応答しています。"
    )
}

pub fn all<'a, 'input>(
    within: Node<'a, 'input>,
    name: &str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    let nodes = within.descendants();
    nodes.filter(move |node| node.tag_name().name() == name)
}

/// That of the first such element that has any.
pub fn text<'a>(within: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut texts = all(within, name).filter_map(|node| node.text());
    texts.find_map(|text| Some(text.trim()).filter(|text| !text.is_empty()))
}

/// A number that changes with an object's tag or time. Apache calls a tag weak for its first second.
pub fn version(tag: Option<&str>, modified: Option<&str>) -> u64 {
    let tag = tag.map(|tag| tag.trim_start_matches("W/"));
    checksum(tag.or(modified).unwrap_or_default().as_bytes())
}
