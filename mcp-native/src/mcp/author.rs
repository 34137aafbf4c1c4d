//! Who is calling, and from which conversation, as far as the client says.

use std::env;

use handler_domain::text::clip;
use handler_domain::{Author, Source};
use serde_json::{Map, Value};

const CODING_CLIENTS: [&str; 6] = [
    "claude-code",
    "local-agent-mode",
    "Visual Studio Code",
    "codex",
    "cursor",
    "gemini-cli",
];
/// The marks that known clients send, with what they are.
const MARKS: [(&str, &str); 4] = [
    ("vscode.conversationId", "conversation"),
    ("threadId", "thread"),
    ("vscode.requestId", "request"),
    ("claudecode/toolUseId", "tool use"),
];

pub fn author(actor: Option<&str>, client: Option<&str>, meta: &Map<String, Value>) -> Author {
    let client = clip(
        client
            .filter(|name| !name.trim().is_empty())
            .unwrap_or("assistant"),
        60,
    );
    let is_claude_code = client == "claude-code" || client.starts_with("local-agent-mode");
    let actor = match (actor, client.as_str()) {
        (Some(actor), _) => actor,
        (None, "claude-ai") => "claude",
        (None, _) if is_claude_code => "code",
        (None, name) => name,
    };
    let session = env::var("CLAUDE_CODE_SESSION_ID")
        .ok()
        .filter(|_| is_claude_code)
        .map(|id| format!("session {id}"));
    let known = MARKS
        .iter()
        .filter_map(|(key, name)| Some(format!("{name} {}", plain(meta.get(*key)?))));
    let conversation = meta
        .get("handler/origin")
        .map(plain)
        .filter(|mark| !mark.is_empty());
    let conversation = conversation.unwrap_or_else(|| {
        session
            .into_iter()
            .chain(known)
            .collect::<Vec<_>>()
            .join(", ")
    });
    let codes = CODING_CLIENTS.iter().any(|known| client.starts_with(known));
    let folder = env::current_dir()
        .ok()
        .filter(|folder| codes && folder.parent().is_some())
        .map(|folder| clip(&folder.to_string_lossy(), 300));
    Author {
        actor: Some(actor.to_owned()),
        source: Source::Assistant {
            client,
            conversation: Some(clip(&conversation, 500)).filter(|mark| !mark.is_empty()),
            folder,
        },
    }
}

/// `{"conversation": "c1", "message": 7}` as `conversation c1, message 7`.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name} {}", plain(value)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string(),
    }
}
