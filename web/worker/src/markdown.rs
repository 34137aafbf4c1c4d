use handler_layout::links::addresses;
use pulldown_cmark::{
    Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream, html,
};
use wasm_bindgen::prelude::*;

/// HTML that can't run or fetch anything: raw HTML stays text, an image becomes a link, and a link
/// leads only to the web or to mail.
#[wasm_bindgen]
pub fn render_markdown(text: &str) -> String {
    let mut open_links = Vec::new();
    let events = Parser::new_ext(
        text,
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS,
    );
    let safe = events.filter_map(|event| match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Some(Event::Text(raw)),
        Event::SoftBreak => Some(Event::HardBreak),
        Event::TaskListMarker(done) => Some(Event::Text(if done { "☑ " } else { "☐ " }.into())),
        // A note's headings rank below the page's own.
        Event::Start(Tag::Heading { .. }) => Some(Event::Start(Tag::Heading {
            level: HeadingLevel::H3,
            id: None,
            classes: vec![],
            attrs: vec![],
        })),
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H3))),
        Event::Start(
            Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }
            | Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            },
        ) => {
            let is_safe = link_type == LinkType::Email
                || ["https://", "http://", "mailto:"]
                    .iter()
                    .any(|scheme| dest_url.starts_with(scheme));
            open_links.push(is_safe);
            is_safe.then_some(Event::Start(Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }))
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            open_links.pop()?.then_some(Event::End(TagEnd::Link))
        }
        other => Some(other),
    });
    let mut rendered = String::new();
    html::push_html(&mut rendered, with_bare_links(safe).into_iter());
    rendered.replace("<a href=", "<a target=\"_blank\" rel=\"noreferrer\" href=")
}

/// Makes a link of each address that is in neither a link nor code.
fn with_bare_links<'a>(events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let mut linked = Vec::new();
    let mut is_plain_text = true;
    for event in TextMergeStream::new(events) {
        match &event {
            Event::Start(Tag::Link { .. } | Tag::CodeBlock(_)) => is_plain_text = false,
            Event::End(TagEnd::Link | TagEnd::CodeBlock) => is_plain_text = true,
            Event::Text(text) if is_plain_text => {
                link_addresses(text, &mut linked);
                continue;
            }
            _ => {}
        }
        linked.push(event);
    }
    linked
}

fn link_addresses(text: &str, events: &mut Vec<Event>) {
    let mut rest = text;
    for address in addresses(text) {
        let (before, after) = rest.split_once(address).unwrap_or((rest, ""));
        events.extend([
            Event::Text(before.to_owned().into()),
            Event::Start(Tag::Link {
                link_type: LinkType::Autolink,
                dest_url: address.to_owned().into(),
                title: "".into(),
                id: "".into(),
            }),
            Event::Text(address.to_owned().into()),
            Event::End(TagEnd::Link),
        ]);
        rest = after;
    }
    events.push(Event::Text(rest.to_owned().into()));
}
