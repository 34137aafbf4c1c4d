//! Who is calling, and from which conversation, as far as the client says.

use std::env;

use handler_domain::text::clip;
use handler_domain::{Author, Source};
use serde_json::{Map, Value};

use crate::callers::Visitor;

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

/// How the part of a host's mark begins that names one message, and not the conversation.
const WITHIN_A_CONVERSATION: [&str; 6] = ["message", "msg", "turn", "request", "call", "tool"];

pub fn visitor(actor: Option<&str>, client: Option<&str>, meta: &Map<String, Value>) -> Visitor {
    Visitor {
        author: author(actor, client, meta),
        conversation: lasting_mark(meta).or_else(|| session(client?)),
    }
}

/// The part of the marks that all of a conversation's calls share.
fn lasting_mark(meta: &Map<String, Value>) -> Option<String> {
    let names_a_message = |name: &str| {
        let name = name.to_lowercase();
        let mut words = WITHIN_A_CONVERSATION.iter();
        words.any(|word| name.starts_with(word))
    };
    let keys = ["handler/origin", "vscode.conversationId", "threadId"];
    let mark = match keys.iter().find_map(|key| meta.get(*key))? {
        Value::Object(fields) => {
            let mut lasting = fields.clone();
            lasting.retain(|name, _| !names_a_message(name));
            plain(&lasting.into())
        }
        // `chat/42#7`, `chat/42?message=7` and `conversation 42, message 7`.
        other => {
            let text = plain(other);
            let address = text
                .split_once('#')
                .filter(|(address, _)| address.contains('/'));
            let parts = address
                .map_or(&*text, |(address, _)| address)
                .split(|c: char| !c.is_alphanumeric());
            let lasting: Vec<&str> = parts
                .filter(|part| !part.is_empty())
                .take_while(|part| !names_a_message(part))
                .collect();
            lasting.join(" ")
        }
    };
    Some(mark).filter(|mark| !mark.is_empty())
}

fn author(actor: Option<&str>, client: Option<&str>, meta: &Map<String, Value>) -> Author {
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

/// Claude Code starts the program once for each conversation.
fn session(client: &str) -> Option<String> {
    let id = env::var("CLAUDE_CODE_SESSION_ID").ok()?;
    (is_claude_code(client) && !id.is_empty()).then(|| format!("session {id}"))
}

fn known_marks(client: &str, meta: &Map<String, Value>) -> Vec<String> {
    let mut marks = Vec::from_iter(session(client));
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
