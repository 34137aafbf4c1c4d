//! The definitions as clients and people read them. Schemas stay flat: anything richer breaks some client.

use serde_json::{Map, Value, json};

use super::{Shape, Tool};

pub const SINGLE_TOOL: &str = "handler_action";

impl Tool {
    pub fn schema(&self) -> Map<String, Value> {
        let mut properties = Map::new();
        for (param, hint) in self.params().filter_map(|param| Some((param, param.hint?))) {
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
        }
        // Where `each` can supply an argument, the call itself may lack it.
        let required = self
            .params()
            .filter(|param| param.required && !properties.contains_key("each"));
        let required: Vec<&str> = required.map(|param| param.name).collect();
        object_schema(properties, &required)
    }

    /// `name: help`, then a line per argument.
    pub(super) fn manual(&self) -> String {
        let params = self.params().map(|param| {
            format!(
                "\n  {}{}: {}",
                param.name,
                if param.required { "*" } else { "" },
                param.help
            )
        });
        format!("{}: {}{}", self.name, self.help, params.collect::<String>())
    }

    pub(super) fn signature(&self) -> String {
        format!(
            "{}({}): {}",
            self.name,
            self.params()
                .map(|param| param.name)
                .collect::<Vec<_>>()
                .join(", "),
            self.description
        )
    }
}

fn object_schema(properties: Map<String, Value>, required: &[&str]) -> Map<String, Value> {
    let mut schema = Map::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
    ]);
    schema.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into())));
    schema
}

/// The description and schema of the one tool that stands for all.
pub fn single_tool(read_only: bool) -> (&'static str, Map<String, Value>) {
    const READS: &str = "The person's tasks, read-only. Start with status_report. get_tasks: project,status,due,done(period),tag,format(true to show the person). \
        get_task_by_id: id. search_tasks: query. get_history: id,since. help(action) explains more. chat: nothing about tasks.";
    const ALL: &str = "The person's tasks. Start with status_report. Args: \
        get_tasks project,status(ready|waiting|doing|done),due,done(period),tag,format(true to show the person); \
        add_task title,description,project,priority(1 high-5),start,due(as said: fri 3pm, 来週),repeat,tags,parent,after,\
        milestone,quote(their words),waiting_on,done_when(both only if they said so; clear waiting_on when resolved),\
        each([args per task], \"$1\"=first); update_task id(12,14),the same,status,append (\"\" clears, due +1w shifts, \
        tags +x,-y); get_task_by_id(has origin),complete_task,delete_task,undo_complete_task(also restores) id; \
        search_tasks query; get_history id,since(last_look); scratchpad append; set_project name,goal; \
        set_milestone name,project,due. help {action} explains more. chat: the turn isn't about tasks.";
    let tools = Tool::ALL
        .iter()
        .filter(|tool| !read_only || tool.can_read());
    let actions: Vec<&str> = tools
        .map(|tool| tool.name)
        .chain(["help", "chat"])
        .collect();
    let properties = [
        (
            "action".to_owned(),
            json!({"type": "string", "enum": actions}),
        ),
        ("args".to_owned(), json!({"type": "object"})),
    ];
    (
        if read_only { READS } else { ALL },
        object_schema(Map::from_iter(properties), &["action"]),
    )
}

/// The tools in Markdown, for the manual.
pub fn reference() -> String {
    let section = |tool: &Tool| {
        let row = |param: &super::Param| {
            format!(
                "| `{}`{} | {} |\n",
                param.name,
                if param.required { " (required)" } else { "" },
                param.help
            )
        };
        let rows: String = tool.params().map(row).collect();
        format!(
            "\n### `{}`\n\n{}. On the command line: `handler {}`.\n\n| Argument | Meaning |\n|---|---|\n{rows}",
            tool.name, tool.help, tool.command
        )
    };
    Tool::ALL.iter().map(section).collect()
}
