use handler_domain::query::Scope;
use handler_view::status::{Extra, document};

use crate::tasks::{Tasks, between, titles};

fn project() -> Tasks {
    let mut tasks = Tasks::new(
        r#"set_project {"name":"Move","goal":"<b>Be in</b>"}
        set_milestone {"name":"Keys","project":"Move","due":"2027-01-20"}
        add_task {"title":"Quote","project":"Move","milestone":"Keys"}
        add_task {"title":"Book","project":"Move","milestone":"Keys","due":"2026-12-27","assignee":"user","description":"PIN 4711"}
        update_task {"id":3,"waiting_on":"the doctor"}
        add_task {"title":"Pack","project":"Move","due":"today"}
        add_task {"title":"Private","due":"today"}
        complete_task {"id":2}"#,
    );
    tasks.pass_days(1);
    tasks
}

fn status(tasks: &Tasks, extras: &[Extra]) -> String {
    let book = tasks.book();
    document(&book, Scope::named(&book, Some("Move")).unwrap(), extras).unwrap()
}

#[test]
fn it_has_the_goal_the_milestones_the_chart_and_what_is_done_and_next() {
    let html = status(&project(), &[]);
    assert_eq!(
        between(&html, "<h2>", '<'),
        ["Goal", "Milestones", "Timeline", "Done", "Next"]
    );
    assert_eq!(
        titles(&html),
        ["◆ Keys", "Pack", "Book", "◆ Keys", "Quote", "Pack", "Book"]
    );
    for text in [
        "&lt;b&gt;Be in",
        "1 of 2 done",
        "as of Sat 26 Dec 2026",
        "1 done, 2 open (1 overdue)",
    ] {
        assert!(html.contains(text), "{text}");
    }
}

#[test]
fn notes_waits_and_history_come_only_when_asked_for() {
    let tasks = project();
    for (extras, expected) in [
        (&[][..], [false, false, false, false]),
        (&[Extra::Notes], [true, false, false, false]),
        (&[Extra::Waits], [false, true, true, false]),
        (&[Extra::History], [false, false, false, true]),
    ] {
        let html = status(&tasks, extras);
        let has = ["PIN 4711", "the doctor", "bar held", "Latest changes"]
            .map(|text| html.contains(text));
        assert_eq!(has, expected, "{extras:?}");
        assert!(!html.contains("Private"));
    }
}

#[test]
fn it_is_still_true_for_someone_else_on_another_day() {
    let html = status(&project(), Extra::ALL);
    let body = html.split("<body>").nth(1).unwrap().to_lowercase();
    let text = between(&body, ">", '<').join(" ");
    for word in ["yesterday", "today", "tomorrow", "you"] {
        assert!(!text.contains(word), "{word}: {text}");
    }
}

#[test]
fn its_history_names_nothing_that_its_lists_leave_out() {
    let mut tasks = project();
    for line in [
        r#"update_task {"id":4,"after":5,"tags":"Private","due":"mon"}"#,
        r#"update_task {"id":5,"title":"Paperwork","project":"Move"}"#,
        r#"add_task {"title":"Private 1\nPrivate 2","project":"Move"}"#,
        r#"delete_task {"id":6}"#,
        r#"update_task {"id":7,"status":"dropped"}"#,
    ] {
        tasks.call(line);
    }
    let html = status(&tasks, Extra::ALL);
    assert!(!html.contains("Private"));
    assert!(html.contains("Fri 25 Dec → Mon 28 Dec"));
}

#[test]
fn a_subtask_names_its_parent_and_a_repeat_its_last_completion() {
    let mut tasks = project();
    tasks.call(r#"add_task {"title":"Tidy","parent":4,"due":"today","repeat":"weekly"}"#);
    tasks.call(r#"complete_task {"id":6}"#);
    let html = status(&tasks, &[]);
    let (done, next) = html
        .split_once("<h2>Done")
        .unwrap()
        .1
        .split_once("<h2>")
        .unwrap();
    assert_eq!(titles(done), ["Tidy", "Quote"]);
    assert!(done.contains("✓ Sat 26 Dec"), "{done}");
    assert!(
        next.contains("part of “Pack”</span><span>Sat 2 Jan"),
        "{next}"
    );
}

#[test]
fn a_milestone_whose_work_is_done_is_not_called_overdue() {
    let mut tasks = project();
    tasks.call(r#"complete_task {"id":"4"}"#);
    tasks.call(r#"update_task {"id":3,"due":""}"#);
    tasks.pass_days(30);
    assert!(status(&tasks, &[]).contains("Wed 20 Jan (overdue)"));
    tasks.call(r#"complete_task {"id":3}"#);
    assert!(!status(&tasks, &[]).contains("(overdue)"));
}
