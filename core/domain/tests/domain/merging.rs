//! Two devices that were apart.

use handler_domain::merge;
use handler_domain::time::DAY;

use crate::device::{Device, apart, assert_has};

#[test]
fn different_fields_and_members_both_survive() {
    let mut device = apart(
        r#"user update_task {"id":1,"title":"uno","tags":"a"}"#,
        r#"code update_task {"id":1,"priority":1,"tags":"b"}"#,
    );
    assert_eq!(device.line("1"), "#1 uno | P1 @a @b");
}

#[test]
fn one_field_set_twice_is_a_conflict_until_it_is_set_again() {
    let mut device = apart(
        r#"user update_task {"id":1,"title":"left"}"#,
        r#"code update_task {"id":1,"title":"right"}"#,
    );
    assert_has(
        &device.detail(),
        "Conflict in title: \"right\" is shown; another device set \"left\"",
    );
    assert_has(
        &device.call("update_task", r#"{"id":1,"title":"right"}"#),
        "conflict settled",
    );
    assert_eq!(device.line("1"), "#1 right");
}

#[test]
fn one_number_given_twice_never_names_the_wrong_task() {
    let mut device = apart(
        r#"user add_task {"title":"left"}"#,
        r#"code add_task {"title":"right"}"#,
    );
    let error = device.refusal("complete_task", r#"{"id":3}"#);
    for title in ["left", "right"] {
        let label = error
            .split(&format!(" {title}"))
            .next()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap();
        assert!(label.len() > 2, "{error}");
        assert_eq!(device.line(label), format!("{label} {title}"));
    }
    assert_has(&device.call("add_task", r#"{"title":"next"}"#), "#4 next");
}

#[test]
fn once_shared_pages_give_odd_numbers_and_programs_even_ones() {
    for (is_page, numbers) in [(true, "#3 a\nadded #5 b"), (false, "#4 a\nadded #6 b")] {
        let mut device = apart("", "");
        (device.env.shared, device.env.is_page) = (true, is_page);
        assert_has(&device.call("add_task", r#"{"title":"a\nb"}"#), numbers);
    }
}

#[test]
fn one_occurrence_completed_twice_counts_once() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user add_task {"title":"plants","repeat":"daily"}"#)
        .meet(&mut b);
    a.given(&"user complete_task {\"id\":1}\n".repeat(3));
    b.given("wait 60m\nuser complete_task {\"id\":1}")
        .meet(&mut a);
    assert_eq!(b.line("1"), "#1 plants | due 12-28 Mon repeats daily");
    assert_has(&b.call("get_tasks", r#"{"done":"today"}"#), "3 done tasks");
}

#[test]
fn cycles_are_cut_in_one_place() {
    let mut device = apart(
        r#"user update_task {"id":1,"parent":2,"after":2}"#,
        r#"code update_task {"id":2,"parent":1,"after":1}"#,
    );
    let list = device.call("get_tasks", "");
    assert_eq!(
        [
            list.matches("under").count(),
            list.matches("blocked").count()
        ],
        [1, 1]
    );
    assert_has(&device.call("status_report", ""), "open 2");
}

#[test]
fn an_edit_of_a_deleted_task_is_there_when_it_is_restored() {
    let mut device = apart(
        r#"user delete_task {"id":1}"#,
        r#"code update_task {"id":1,"title":"edited"}"#,
    );
    assert_eq!(device.line("1"), "#1 edited | deleted");
    assert_has(
        &device.call("undo_complete_task", r#"{"id":1}"#),
        "restored #1 edited",
    );
}

#[test]
fn projects_made_twice_read_and_edit_as_one() {
    let mut device = apart(
        r#"user update_task {"id":1,"project":"Work"}"#,
        r#"code update_task {"id":2,"project":"ＷＯＲＫ"}"#,
    );
    device.call("set_project", r#"{"name":"work","rename":"Job"}"#);
    assert_has(&device.call("get_tasks", ""), "■ Job\n#1 one\n#2 two");
}

#[test]
fn a_wrong_clock_neither_blocks_an_edit_nor_freezes_a_field() {
    for years in [-10, 10] {
        let (mut right, mut wrong) = (Device::new(1), Device::new(2));
        wrong.env.clock.now += years * 365 * DAY;
        right
            .given(r#"claude add_task {"title":"first"}"#)
            .meet(&mut wrong);
        wrong
            .given(r#"user update_task {"id":1,"title":"second"}"#)
            .meet(&mut right);
        assert_has(
            &right.call("get_tasks", ""),
            "#1 second\n1 change in Handler since you last looked (user 1)",
        );
        right
            .given(r#"claude update_task {"id":1,"title":"third"}"#)
            .meet(&mut wrong);
        assert_eq!(wrong.line("1"), "#1 third");
    }
}

#[test]
fn a_newer_versions_changes_are_kept_passed_on_and_reported() {
    let (mut a, mut b) = (apart("", ""), Device::new(3));
    let task = a.book().resolve("1").unwrap().id;
    let future =
        r#"{ "v": 2, "id": "00000000-0000-4000-8000-000000000001", "shape": ["unknown"] }"#
            .to_owned();
    let edits = r#"[{"field":"scent","to":"pine"},{"field":"priority","to":"1","hint":true}]"#;
    let mixed = format!(
        r#"{{"v":1,"id":"00000000-0000-4000-8000-000000000002","at":1,"actor":"x","via":"watch","op":"paint","entities":[{{"kind":"task","id":"{task}","edits":{edits}}}]}}"#
    );
    a.receive(vec![future.clone(), mixed.clone()]);
    a.meet(&mut b);
    assert!(b.bodies().ends_with(&[future, mixed]));
    assert_eq!(b.line("1"), "#1 one | P1");
    assert_has(
        &b.call("status_report", ""),
        "newer version, kept but not shown: 2",
    );
}

#[test]
fn one_damaged_body_refuses_the_whole_merge() {
    let bodies = [apart("", "").bodies(), vec!["{\"v\":1".into()]].concat();
    assert_has(
        &merge(&Device::new(3).store, bodies)
            .unwrap_err()
            .to_string(),
        "nothing was merged",
    );
}

#[test]
fn a_date_set_without_knowing_of_a_repeat_is_not_hidden() {
    let mut device = apart(
        r#"user update_task {"id":1,"repeat":"weekly"}"#,
        r#"code update_task {"id":1,"due":"2027-02-10"}"#,
    );
    assert_eq!(
        device.line("1"),
        "#1 one | due 02-10 Wed repeats weekly ⚠conflict"
    );
    device.call("update_task", r#"{"id":1,"due":"2027-02-11"}"#);
    assert_eq!(device.line("1"), "#1 one | due 02-11 Thu repeats weekly");
}

#[test]
fn a_project_undone_here_stays_for_the_task_put_in_it_there() {
    let (mut a, mut b) = (Device::new(1), Device::new(2));
    a.given(r#"user add_task {"title":"a","project":"P"}"#)
        .meet(&mut b);
    a.given("user undo");
    b.given(r#"user add_task {"title":"b","project":"P"}"#)
        .meet(&mut a);
    assert_eq!(a.line("2"), "#2 b (P)");
}
