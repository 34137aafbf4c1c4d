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
    let named = client.filter(|name| !name.trim().is_empty());
    let client = clip(named.unwrap_or("assistant"), 60);
    let actor = actor.unwrap_or_else(|| usual_actor(&client));
    Author {
        actor: Some(actor.to_owned()),
        source: Source::Assistant {
            conversation: conversation(&client, meta),
            folder: working_folder(&client),
            client,
        },
    }
}

fn is_claude_code(client: &str) -> bool {
    client == "claude-code" || client.starts_with("local-agent-mode")
}

fn usual_actor(client: &str) -> &str {
    match client {
        "claude-ai" => "claude",
        _ if is_claude_code(client) => "code",
        _ => client,
    }
}

/// A host's own mark, or else those that its client is known to send.
fn conversation(client: &str, meta: &Map<String, Value>) -> Option<String> {
    let own = meta.get("handler/origin").map(plain);
    let own = own.filter(|mark| !mark.is_empty());
    let mark = own.unwrap_or_else(|| known_marks(client, meta).join(", "));
    Some(clip(&mark, 500)).filter(|mark| !mark.is_empty())
}

fn known_marks(client: &str, meta: &Map<String, Value>) -> Vec<String> {
    let mut marks = Vec::new();
    if is_claude_code(client)
        && let Ok(id) = env::var("CLAUDE_CODE_SESSION_ID")
    {
        marks.push(format!("session {id}"));
    }
    for (key, name) in MARKS {
        if let Some(value) = meta.get(key) {
            marks.push(format!("{name} {}", plain(value)));
        }
    }
    marks
}

/// Only a coding client starts the program in a folder that means something.
fn working_folder(client: &str) -> Option<String> {
    let codes = CODING_CLIENTS.iter().any(|known| client.starts_with(known));
    let folder = env::current_dir().ok()?;
    let is_root = folder.parent().is_none();
    (codes && !is_root).then(|| clip(&folder.to_string_lossy(), 300))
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
