use serde_json::{Value, json};

use crate::tasks::{Tasks, between, titles};

/// What the first control of a kind sends.
fn press(html: &str, kind: &str) -> Value {
    let control = if kind.starts_with("postpone") {
        kind
    } else {
        "tick"
    };
    let task = between(html, &format!(r#"data-edit="{control}" data-task=""#), '"')[0];
    let seen = between(html, r#"data-seen=""#, '"').first().copied();
    json!({"kind": kind, "task": task, "seen": seen})
}

#[test]
fn each_view_has_its_own_tasks() {
    let mut tasks = Tasks::new(
        r#"add_task {"title":"late","due":"yesterday","project":"Home"}
        add_task {"title":"soon","due":"mon","waiting_on":"a reply"}
        add_task {"title":"far","start":"2027-02-01","due":"2027-02-03","project":"Home"}
        add_task {"title":"weekly","due":"sat","repeat":"weekly"}"#,
    );
    for (arguments, expected) in [
        (json!({"project": "Home"}), "late"),
        (json!({"view": "list"}), "soon weekly late far"),
        (
            json!({"view": "list", "period": "12-26..01-02"}),
            "weekly soon weekly",
        ),
        (json!({"view": "schedule"}), "weekly soon"),
        (json!({"view": "today", "period": "mon"}), "soon"),
        (json!({"view": "gantt", "project": "Home"}), "late far"),
        (json!({"view": "gantt", "period": "2027-02-02"}), "far"),
        (json!({"view": "page"}), ""),
    ] {
        assert_eq!(
            titles(&tasks.show(arguments.clone())).join(" "),
            expected,
            "{arguments}"
        );
    }
    let gone = tasks.show(json!({"view": "list", "project": "Hom"}));
    assert!(
        gone.contains("Did you mean: Home?") && gone.contains("data-go"),
        "{gone}"
    );
}

#[test]
fn a_cut_says_how_much_is_left() {
    let mut tasks = Tasks::new(&format!(
        r#"add_task {{"title":"{}","due":"today"}}"#,
        r"a\n".repeat(20)
    ));
    for view in ["today", "list", "schedule", "gantt"] {
        for (rows, drawn, is_cut) in [(json!(null), 15, true), (json!(20), 20, false)] {
            tasks.request["rows"] = rows;
            let html = tasks.show(json!({"view": view}));
            assert_eq!(titles(&html).len(), drawn, "{view}");
            assert_eq!(html.contains("(5 left)"), is_cut, "{view}");
        }
    }
}

#[test]
fn a_row_that_is_out_of_date_changes_nothing() {
    for (task, meanwhile) in [
        (r#"{"title":"a","due":"today"}"#, "complete_task"),
        (r#"{"title":"a","due":"today"}"#, "delete_task"),
        (
            r#"{"title":"a","due":"today","repeat":"daily"}"#,
            "complete_task",
        ),
        (
            r#"{"title":"a","due":"2026-12-20","repeat":"daily"}"#,
            "complete_task",
        ),
        (
            r#"{"title":"a","due":"today","repeat":"every 3 days after completion"}"#,
            "complete_task",
        ),
    ] {
        let mut tasks = Tasks::new(&format!("add_task {task}"));
        let html = tasks.show(json!({"view": "list"}));
        tasks.call(&format!(r#"{meanwhile} {{"id":1}}"#));
        for kind in ["complete", "postpone"] {
            let drawing = tasks.edit(press(&html, kind));
            assert!(
                drawing.said.unwrap().contains("changed elsewhere"),
                "{task} {kind}"
            );
            assert_eq!((tasks.book().position(), drawing.told), (2, None));
        }
    }
}

#[test]
fn a_tick_on_a_repeat_is_of_the_occurrence_in_its_row() {
    let mut tasks = Tasks::new(r#"add_task {"title":"a","due":"today","repeat":"weekly"}"#);
    let later = tasks.show(json!({"period": "2027-01-08"}));
    tasks.edit(press(&later, "complete"));
    for next in ["01-01", "01-15"] {
        let html = tasks.show(json!({"view": "list"}));
        tasks.edit(press(&html, "complete"));
        let list = tasks.call("get_tasks {}");
        assert!(list.contains(&format!("due {next}")), "{list}");
    }
}

#[test]
fn a_new_task_takes_the_project_and_the_one_day_in_view() {
    let mut tasks = Tasks::new(r#"set_project {"name":"Home"}"#);
    for (arguments, text, expected) in [
        (json!({"project": "home"}), "a", "■ Home\n#1 a | due 12-25"),
        (json!({"period": "mon"}), "b 3pm", "#2 b | due 12-28 15:00"),
        (
            json!({"view": "schedule", "project": "Home"}),
            "c #Work",
            "■ Work\n#3 c",
        ),
        (
            json!({"view": "list", "project": "none"}),
            "d",
            "15:00\n#4 d",
        ),
    ] {
        tasks.show(arguments);
        let said = tasks
            .edit(json!({"kind": "add", "text": text}))
            .said
            .unwrap();
        assert_eq!(
            said.contains("“Work” is a new project"),
            text == "c #Work",
            "{said}"
        );
        let list = tasks.call("get_tasks {}");
        assert!(list.contains(expected), "{list}");
    }
}

#[test]
fn the_model_is_told_only_this_views_edits_in_its_own_language() {
    let mut tasks = Tasks::new(r#"add_task {"title":"a\nb"}"#);
    tasks.request["locale"] = "ja-JP".into();
    let html = tasks.show(json!({"view": "list"}));
    let drawing = tasks.edit(press(&html, "complete"));
    assert!(drawing.said.unwrap().contains("「a」を完了にしました"));
    tasks.call(r#"delete_task {"id":2}"#);
    let told = tasks
        .edit(json!({"kind": "add", "text": "c"}))
        .told
        .unwrap();
    assert_eq!(
        told,
        "The person edited in Handler's view: #1 a  status todo→done; #3 c  created"
    );
    let told = tasks
        .edit(json!({"kind": "add", "text": "d\ne\nf\ng"}))
        .told
        .unwrap();
    assert!(
        told.contains(": earlier ones in get_history; #4 d  created;"),
        "{told}"
    );
}

#[test]
fn an_undo_is_told_and_one_that_is_refused_bars_no_other() {
    let mut tasks = Tasks::new(r#"add_task {"title":"a\nb","due":"today"}"#);
    for kind in ["complete", "postpone"] {
        let html = tasks.show(json!({"view": "list"}));
        tasks.edit(press(&html, kind));
    }
    tasks.call(r#"update_task {"id":2,"due":"mon"}"#);
    let said = tasks.edit(json!({"kind": "undo"})).said.unwrap();
    assert!(said.contains("the edit before that"), "{said}");
    let told = tasks.edit(json!({"kind": "undo"})).told.unwrap();
    assert!(told.ends_with("; undo: #1 a  status done→todo"), "{told}");
    assert!(tasks.call("get_tasks {}").contains("#2 b | due 12-28"));
}

#[test]
fn postponing_moves_the_date_that_is_shown_and_none_that_has_passed() {
    for (fields, view, expected) in [
        (r#""start":"today""#, "list", "start 12-26"),
        (r#""start":"2027-01-19""#, "gantt", "start 01-20"),
        (
            r#""start":"2026-12-20","due":"2027-01-29""#,
            "gantt",
            "start 12-20 due 01-30",
        ),
        (
            r#""start":"2026-12-10","due":"2026-12-20""#,
            "today",
            "start 12-10 due 12-26",
        ),
        (
            r#""start":"mon","due":"tue""#,
            "list",
            "start 12-29 due 12-30",
        ),
        (
            r#""plan":"2027-01-06","due":"2027-01-08""#,
            "list",
            "due 01-08 plan 01-07",
        ),
        (
            r#""plan":"2027-01-06","due":"2027-01-08""#,
            "gantt",
            "due 01-09 plan 01-06",
        ),
        (
            r#""plan":"today","due":"mon""#,
            "schedule",
            "due 12-28 plan 12-26",
        ),
    ] {
        let mut tasks = Tasks::new(&format!(r#"add_task {{"title":"a",{fields}}}"#));
        let html = tasks.show(json!({"view": view}));
        let kind = between(&html, r#"class="postpone" data-edit=""#, '"')[0];
        tasks.edit(press(&html, kind));
        let list = tasks.call("get_tasks {}");
        assert!(
            list.ends_with(&format!("#1 a | {expected}")),
            "{fields}: {list}"
        );
    }
}

#[test]
fn postponing_a_deadline_leaves_a_plan_that_has_room() {
    for (plan, due, expected) in [
        ("today", "2027-01-15", "due 01-16 plan 12-25"),
        ("2026-12-21", "2027-01-15", "due 01-16 plan 12-21"),
        ("today", "today", "due 12-26 plan 12-26"),
    ] {
        let mut tasks = Tasks::new(&format!(
            r#"add_task {{"title":"a","plan":"{plan}","due":"{due}"}}"#
        ));
        let html = tasks.show(json!({"view": "gantt"}));
        tasks.edit(press(&html, "postpone_dates"));
        let list = tasks.call("get_tasks {}");
        assert!(list.contains(expected), "{list}");
    }
}

#[test]
fn a_date_that_was_never_seen_is_not_postponed() {
    let mut tasks = Tasks::new(r#"add_task {"title":"a","due":"yesterday"}"#);
    let html = tasks.show(json!({}));
    tasks.call(r#"update_task {"id":1,"due":"2027-01-20"}"#);
    let said = tasks.edit(press(&html, "postpone")).said.unwrap();
    assert!(said.contains("changed elsewhere"), "{said}");
    assert!(tasks.call("get_tasks {}").contains("due 01-20"));
}

#[test]
fn a_tick_can_be_taken_off_the_same_row() {
    for (fields, view) in [
        (r#""due":"today""#, "list"),
        (r#""due":"today","repeat":"daily""#, "list"),
        (r#""due":"2026-12-22","repeat":"daily""#, "list"),
        (r#""due":"2026-12-22","repeat":"daily""#, "schedule"),
        (r#""due":"2026-12-20","repeat":"weekly""#, "schedule"),
        (
            r#""due":"today","repeat":"every 3 days after completion""#,
            "today",
        ),
    ] {
        let mut tasks = Tasks::new(&format!(r#"add_task {{"title":"a",{fields}}}"#));
        let before = tasks.call("get_tasks {}");
        let html = tasks.show(json!({"view": view}));
        let said = tasks.edit(press(&html, "complete")).said.unwrap();
        assert!(!said.contains("ext due Sun 20 Dec"), "{said}");
        let said = tasks.edit(press(&html, "reopen")).said.unwrap();
        assert_eq!(
            tasks.call("get_tasks {}"),
            before,
            "{fields} {view}: {said}"
        );
    }
}

#[test]
fn todays_row_of_a_repeat_that_is_behind_catches_it_up() {
    let mut tasks = Tasks::new(r#"add_task {"title":"a","due":"2026-12-22","repeat":"daily"}"#);
    let html = tasks.show(json!({"view": "schedule"}));
    tasks.edit(press(&html, "complete"));
    let list = tasks.call("get_tasks {}");
    assert!(list.contains("due 12-26"), "{list}");
}

#[test]
fn the_hosts_language_brings_no_holidays_of_its_own() {
    let mut tasks = Tasks::new("");
    tasks.request["locale"] = "ja".into();
    let html = tasks.show(json!({"period": "2027-01-01"}));
    assert!(
        html.contains("1月1日(金)") && !html.contains("元日"),
        "{html}"
    );
}

#[test]
fn a_locale_says_how_dates_are_written() {
    let mut tasks = Tasks::new(r#"add_task {"title":"a","due":"2027-01-04 15:00"}"#);
    for (locale, expected) in [
        ("en-US", "Mon Jan 4 3 pm"),
        ("en", "Mon Jan 4 3 pm"),
        ("en_AU.UTF-8", "Mon 4 Jan 3 pm"),
        ("de-Latn-DE", "Mon 4 Jan 15:00"),
    ] {
        tasks.request["locale"] = locale.into();
        assert!(
            tasks.show(json!({"view": "list"})).contains(expected),
            "{locale}"
        );
    }
}
