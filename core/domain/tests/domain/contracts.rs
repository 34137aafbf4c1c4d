//! What hosts rely on: seeds, the parts of an error, data from queries, and tools' definitions.

use handler_domain::query::ownership::Reader;
use handler_domain::query::report;
use handler_domain::read::{Turn, Verdict};
use handler_domain::tools::{Effect, Tool};
use handler_domain::{Command, ErrorKind, Lang, Seed, TaskInput};
use serde_json::json;

use crate::device::Device;

fn add(device: &mut Device) -> handler_domain::Result<()> {
    let task = TaskInput {
        title: Some("a".into()),
        ..TaskInput::default()
    };
    device.run(Command::Add(vec![task])).map(drop)
}

#[test]
fn a_reused_seed_writes_nothing() {
    let mut device = Device::new(1);
    let seed = device.env.seed;
    add(&mut device).unwrap();
    device.env.seed = seed;
    assert_eq!(add(&mut device).unwrap_err().kind(), ErrorKind::NotAllowed);
    assert_eq!(device.book().position(), 1);
}

#[test]
fn a_zero_seed_writes_nothing() {
    assert!(Seed::new([0; 16]).is_err());
    let mut device = Device::new(0);
    let refusal = device.refusal("add_task", r#"{"title":"a"}"#);
    assert!(refusal.contains("zeros"), "{refusal}");

    device.env.shared = true;
    assert!(add(&mut device).is_err());
    assert_eq!(device.book().position(), 0);
}

#[test]
fn logs_that_a_released_program_begins_with_zeros_share_no_id() {
    let [mut first, mut second] = [0, 0].map(Device::new);
    second.env.clock.now += 1;
    add(&mut first).unwrap();
    add(&mut second).unwrap();
    first.meet(&mut second);
    assert_eq!(first.book().position(), 2);

    first.env.seed = [0; 16];
    assert!(add(&mut first).is_err());
}

#[test]
fn an_error_has_a_kind_and_names_its_argument() {
    use ErrorKind::{Ambiguous, Invalid, NotAllowed, NotFound, TooLarge};
    let mut device = Device::new(1);
    device.given(r#"user add_task {"title":"a"}"#);
    for (name, words, kind) in [
        ("due", "someday", Invalid),
        ("start", "3/4", Ambiguous),
        ("priority", "9", Invalid),
        ("repeat", "sometimes", Invalid),
        ("milestone", "Launch", NotFound),
        ("parent", "1", NotAllowed),
        ("waiting_on", &"x".repeat(100_000), TooLarge),
    ] {
        let args = json!({"id": 1, name: words}).to_string();
        let error = device.try_as("user", "update_task", &args).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(
            error.text(Lang::En).contains(&format!("{name}: ")),
            "{error}"
        );
    }
}

#[test]
fn the_report_is_data_before_it_is_text() {
    let mut device = Device::new(1);
    device.given(
        r#"user add_task {"title":"late","project":"Home","due":"yesterday"}
        user add_task {"title":"begun","project":"Home","status":"doing"}"#,
    );
    let book = device.book();
    let report = report::report(&book, &Reader::person(&book), None, 7).unwrap();
    let home = &report.busy[0];
    assert_eq!(book.project_name(home.project), "Home");
    assert_eq!(home.counts.open, 2);
    assert_eq!(report.today.to_do[0].task().title, "late");
    assert_eq!(report.today.doing[0].task().title, "begun");
}

/// A new tool needs a line here.
const CALLS: &str = r#"
    add_task {"title":"a\nb"}
    update_task {"id":1,"due":"mon"}
    complete_task {"id":1}
    undo_complete_task {"id":1}
    delete_task {"id":2}
    set_priority {"id":1,"priority":1}
    set_project {"name":"Home"}
    set_milestone {"name":"Launch"}
    scratchpad {"append":"a"}
    undo {}
    status_report {}
    get_tasks {}
    get_schedule {"propose":true}
    get_task_by_id {"id":1}
    search_tasks {"query":"a"}
    get_history {}
    get_trends {}
    show {"view":"gantt"}"#;

#[test]
fn every_tool_writes_only_if_it_says_so_and_under_its_own_name() {
    let mut device = Device::new(1);
    let mut untried: Vec<&str> = Tool::ALL.iter().map(|tool| tool.name).collect();
    for line in CALLS.trim().lines() {
        let (name, args) = line.trim().split_once(' ').unwrap();
        untried.retain(|other| *other != name);
        let before = device.book().position();
        let result = device.call(name, args);

        let only_reads = Tool::named(name).unwrap().effect == Effect::Reads;
        assert_eq!(device.book().position() == before, only_reads, "{name}");
        let turn = json!({"calls": [{"action": name, "result": result}]});
        let turn = Turn::parse(&turn.to_string()).unwrap();
        assert_eq!(device.book().verify("claude", &turn), Ok(Verdict::Accept));
    }
    assert_eq!(untried, [""; 0]);
}
