//! The definitions as clients and people read them. Schemas stay flat: anything richer breaks some client.

use serde_json::{Map, Value, json};

use super::param::Shape;
use super::tool::Tool;

impl Tool {
    pub fn schema(&self) -> Map<String, Value> {
        // Where `each` can supply an argument, the call itself may lack it.
        let has_each = self.params().any(|param| param.shape == Shape::Each);
        let mut properties = Map::new();
        let mut required = Vec::new();
        for param in self.params() {
            let Some(hint) = param.hint else { continue };
            let mut property = match param.shape {
                Shape::Text | Shape::Word | Shape::List => json!({"type": "string"}),
                Shape::Number => json!({"type": "integer"}),
                Shape::Flag => json!({"type": "boolean"}),
                Shape::Each => json!({"type": "array", "items": {"type": "object"}}),
            };
            if !hint.is_empty() {
                property["description"] = hint.into();
            }
            properties.insert(param.name.to_owned(), property);
            if param.required && !has_each {
                required.push(param.name);
            }
        }
        object_schema(properties, &required)
    }
}

pub(super) fn object_schema(
    properties: Map<String, Value>,
    required: &[&str],
) -> Map<String, Value> {
    let mut schema = Map::new();
    schema.insert("type".to_owned(), "object".into());
    schema.insert("properties".to_owned(), properties.into());
    if !required.is_empty() {
        schema.insert("required".to_owned(), required.into());
    }
    schema
}

/// The tools in Markdown, for the manual.
pub fn reference() -> String {
    let mut text = String::new();
    for tool in Tool::ALL {
        text += &format!("\n### `{}`\n\n", tool.name);
        text += &format!(
            "{}. On the command line: `handler {}`.\n\n",
            tool.help, tool.command
        );
        text += "| Argument | Meaning |\n|---|---|\n";
        for param in tool.params() {
            let mark = if param.required { " (required)" } else { "" };
            text += &format!("| `{}`{mark} | {} |\n", param.name, param.help);
        }
    }
    text
}
