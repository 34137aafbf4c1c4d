//! The one tool that stands for all. Its description is put together from their definitions.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::catalog::STATUS_REPORT;
use super::schema::object_schema;
use super::tool::{Effect, Params, Tool};
use crate::argument::{ACTION, ARGS};
use crate::error::Result;

pub const SINGLE_TOOL: &str = "handler_action";

enum_table! {
    /// An action that only the single tool has. Its answer needs no data.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Extra: pub(super) str {
        Help => *"help",
        /// It does nothing, so that a host can force a tool call on every turn.
        Chat => *"chat",
    }
}

impl Extra {
    pub fn named(action: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|extra| extra.entry() == action)
    }

    /// `topic` is the action that help is asked about.
    pub fn answer(self, topic: Option<&str>) -> Result<String> {
        let tool = topic.filter(|topic| !topic.is_empty() && Self::named(topic).is_none());
        Ok(match (self, tool) {
            (Self::Chat, _) => String::new(),
            (Self::Help, Some(tool)) => manual(Tool::named(tool)?),
            (Self::Help, None) => Tool::ALL
                .iter()
                .map(signature)
                .collect::<Vec<_>>()
                .join("\n"),
        })
    }
}

/// `name: help`, then a line per argument.
fn manual(tool: &Tool) -> String {
    let mut text = format!("{}: {}", tool.name, tool.help);
    for param in tool.params() {
        let mark = if param.required { "*" } else { "" };
        text += &format!("\n  {}{mark}: {}", param.name, param.help);
    }
    text
}

fn signature(tool: &Tool) -> String {
    let names: Vec<&str> = tool.params().map(|param| param.name).collect();
    format!("{}({}): {}", tool.name, names.join(", "), tool.description)
}

/// The description and schema of the one tool that stands for all.
pub fn single_tool(read_only: bool) -> (&'static str, Map<String, Value>) {
    static FOR_READING: LazyLock<String> = LazyLock::new(|| description(true));
    static FOR_EVERYTHING: LazyLock<String> = LazyLock::new(|| description(false));

    let offered = Tool::ALL
        .iter()
        .filter(|tool| !read_only || tool.can_read());
    let mut actions: Vec<&str> = offered.map(|tool| tool.name).collect();
    actions.extend(Extra::ALL.iter().map(|extra| extra.entry()));
    let mut properties = Map::new();
    properties.insert(
        ACTION.name.to_owned(),
        json!({"type": "string", "enum": actions}),
    );
    properties.insert(ARGS.name.to_owned(), json!({"type": "object"}));
    let description = if read_only {
        &FOR_READING
    } else {
        &FOR_EVERYTHING
    };
    (description, object_schema(properties, &[ACTION.name]))
}

fn description(read_only: bool) -> String {
    let mut has_listed_fields = false;
    let mut gists = Vec::new();
    for tool in Tool::ALL {
        let Some(gist) = tool.gist else { continue };
        if read_only && tool.effect != Effect::Reads {
            continue;
        }
        let mut params = Vec::new();
        for group in tool.params {
            if matches!(group, Params::TaskFields) {
                if has_listed_fields {
                    params.push("the same".to_owned());
                    continue;
                }
                has_listed_fields = true;
            }
            params.extend(
                group
                    .all()
                    .iter()
                    .filter_map(|param| Some(noted(param.name, param.gist?))),
            );
        }
        gists.push(format!("{} {}", noted(tool.name, gist), params.join(",")));
    }
    format!(
        "The person's tasks{}. Start with {}. Args: {}. {} {{action}} explains more. {}: the turn isn't about tasks.",
        if read_only { ", read-only" } else { "" },
        STATUS_REPORT.name,
        gists.join("; "),
        Extra::Help.entry(),
        Extra::Chat.entry(),
    )
}

/// `name(note)`, or the name alone.
fn noted(name: &str, note: &str) -> String {
    if note.is_empty() {
        return name.to_owned();
    }
    format!("{name}({note})")
}
