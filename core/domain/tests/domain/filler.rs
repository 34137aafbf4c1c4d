//! Calls from clients that must fill in every listed argument.

use handler_domain::tools::Tool;
use serde_json::{Value, json};

use crate::device::{Device, assert_has};

/// `given`, with a blank of the right type for every other listed argument.
fn filled(tool: &str, mut given: Value) -> String {
    let schema = Tool::named(tool).unwrap().schema();
    for (name, property) in schema["properties"].as_object().unwrap() {
        let blank = match property["type"].as_str().unwrap() {
            "integer" => json!(0),
            "boolean" => json!(false),
            "array" => json!([]),
            _ => json!(""),
        };
        given.as_object_mut().unwrap().entry(name).or_insert(blank);
    }
    given.to_string()
}

fn device() -> Device {
    let mut device = Device::new(1);
    device.given(
        r#"claude add_task {"title":"a","description":"notes","project":"P","tags":"x","repeat":"weekly","priority":1}
           claude set_project {"name":"P","goal":"win"}
           claude scratchpad {"content":"kept"}"#,
    );
    device
}

#[test]
fn every_read_reads_as_it_does_without_the_blanks() {
    let mut device = device();
    for tool in Tool::ALL.iter().filter(|tool| tool.can_read()) {
        let given = match tool.name {
            "get_task_by_id" => json!({"id": 1}),
            "search_tasks" => json!({"query": "none"}),
            _ => json!({}),
        };
        let plain = device.call(tool.name, &given.to_string());
        assert_eq!(device.call(tool.name, &filled(tool.name, given)), plain);
    }
}

#[test]
fn a_write_changes_only_what_it_names_and_none_clears() {
    let mut device = device();
    let mut call = |tool: &str, given: Value| device.call(tool, &filled(tool, given));
    assert_has(
        &call(
            "update_task",
            json!({"id": "1", "title": "a", "due": "+1w"}),
        ),
        "#1 a | due 12-25→01-01 Fri [r:",
    );
    assert_has(&call("set_project", json!({"name": "P"})), "unchanged");
    assert_has(
        &call("set_project", json!({"name": "P", "goal": "none"})),
        "goal \"win\"→none",
    );
    call("scratchpad", json!({"content": "none"}));
    assert_has(&call("scratchpad", json!({})), "is empty");
    assert_has(
        &call("get_task_by_id", json!({"id": "1"})),
        "#1 a | P1 due 01-01 Fri repeats weekly @x (P)\nDescription:\n  notes",
    );
    call(
        "update_task",
        json!({"id": "1", "title": "none", "description": "None", "project": "none", "tags": "none", "repeat": "none", "due": "none", "priority": "none"}),
    );
    assert_eq!(device.line("1"), "#1 none");
    assert_eq!(device.description(), "");
}

#[test]
fn in_any_other_call_empty_text_clears_and_none_is_a_word() {
    let mut device = device();
    device.call("update_task", r#"{"id":1,"tags":"","description":"none"}"#);
    assert_eq!(device.description(), "none");
    let nulls = filled("update_task", json!({"id": "1"})).replace(r#""""#, "null");
    device.call(
        "update_task",
        &nulls.replace(r#""project":null"#, r#""project":"""#),
    );
    assert_eq!(device.line("1"), "#1 a | P1 due 12-25 Fri repeats weekly");
}
