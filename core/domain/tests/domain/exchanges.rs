//! Exchanges, as both hosts play them. What is not about one medium is tried on both.

use handler_domain::command::{Erasable, Given, Operation};
use handler_domain::sync::{self, Found, Medium, Storage};
use handler_domain::{MemoryStore, error, merge};

use crate::device::{assert_has, assert_lacks};
use crate::drive::{Answer, Computer, Drive, Folder, Mishap, Moved, QUIET, Remote};

macro_rules! on_both_media {
    ($($name:ident),* $(,)?) => {
        mod in_a_folder {
            $(#[test] fn $name() { super::$name(&crate::drive::Folder::default()) })*
        }
        mod on_a_remote {
            $(#[test] fn $name() { super::$name(&crate::drive::Remote::default()) })*
        }
    };
}

on_both_media!(
    each_change_is_written_once_and_never_echoed,
    only_what_a_lost_file_held_is_written_again,
    a_restored_log_gets_back_what_it_had_sent,
    many_files_become_one_which_others_read_alone,
    an_erasure_clears_every_file_and_loses_nothing_else,
    a_write_whose_answer_was_lost_is_not_repeated,
    the_half_of_a_cut_write_is_cleared_by_its_writer,
    a_file_that_was_half_copied_is_read_once_it_is_whole,
    nothing_is_deleted_until_its_successor_is_read_back,
);

fn each_change_is_written_once_and_never_echoed<const R: bool>(drive: &Drive<R>) {
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    home.add();
    work.add();
    assert_eq!(home.round(drive), Moved { read: 0, sent: 2 });
    assert_eq!(work.round(drive), Moved { read: 1, sent: 1 });
    assert_eq!(home.round(drive), Moved { read: 1, sent: 0 });
    for computer in [&mut home, &mut work] {
        assert_eq!(computer.round(drive), QUIET);
        assert_eq!((computer.changes(), computer.ledger.held()), (3, 3));
    }
}

fn only_what_a_lost_file_held_is_written_again<const R: bool>(drive: &Drive<R>) {
    let mut home = Computer::new(1);
    for _ in 0..2 {
        home.add();
        home.round(drive);
    }
    drive.files.borrow_mut().pop_first();
    assert_eq!(home.round(drive), Moved { read: 0, sent: 1 });

    let mut new = Computer::new(2);
    new.round(drive);
    assert_eq!(new.changes(), 2);
}

fn a_restored_log_gets_back_what_it_had_sent<const R: bool>(drive: &Drive<R>) {
    let mut home = Computer::new(1);
    home.add();
    home.round(drive);

    // As long as the log that was sent, but another.
    home.device.store = MemoryStore::default();
    home.add();
    assert_eq!(home.round(drive), Moved { read: 1, sent: 1 });
    assert_eq!(home.changes(), 2);
}

/// Writes one file more than the medium leaves alone.
fn crowd<const R: bool>(drive: &Drive<R>, computer: &mut Computer) {
    while drive.names().len() <= if R { 64 } else { 200 } {
        computer.add();
        computer.round(drive);
    }
}

fn many_files_become_one_which_others_read_alone<const R: bool>(drive: &Drive<R>) {
    let [mut home, mut work] = [1, 2].map(Computer::new);
    work.add();
    work.round(drive);
    crowd(drive, &mut home);
    home.round(drive);
    assert_eq!(drive.names().len(), 1);

    assert_eq!(work.round(drive), Moved { read: 1, sent: 0 });
    assert_eq!(work.changes(), home.changes());
    assert_eq!(work.round(drive), QUIET);
}

fn nothing_is_deleted_until_its_successor_is_read_back<const R: bool>(drive: &Drive<R>) {
    let mut home = Computer::new(1);
    crowd(drive, &mut home);
    let before = drive.names();
    // Last first: the listing, the write and the reading back.
    drive
        .mishaps
        .replace(vec![Mishap::RequestLost, Mishap::None, Mishap::None]);
    home.try_round(drive).unwrap_err();
    assert!(before.iter().all(|name| drive.names().contains(name)));
}

fn erase_the_first(computer: &mut Computer) {
    let erasure = Operation::Erase(vec![Erasable::Task(Given::Words("1".into()))]);
    computer.device.write(&erasure).unwrap();
}

fn an_erasure_clears_every_file_and_loses_nothing_else<const R: bool>(drive: &Drive<R>) {
    let [mut home, mut work, mut new] = [1, 2, 3].map(Computer::new);
    home.device.call("add_task", r#"{"title":"hunter2\nkept"}"#);
    home.round(drive);
    work.round(drive);
    let old = work.device.bodies();
    home.add();
    home.round(drive);
    // It has yet to hear of the erasure when it writes more of the secret.
    work.device
        .call("update_task", r#"{"id":1,"description":"hunter2"}"#);
    erase_the_first(&mut home);
    assert_eq!(home.round(drive), Moved { read: 1, sent: 2 });
    assert_lacks(&drive.contents(), "hunter2");

    // A delayed request, or a sync service, brings an old file back.
    drive.put(&Drive::<R>::MEDIUM.new_name([9; 16], 0), old);
    for computer in [&mut work, &mut new] {
        computer.round(drive);
        assert_lacks(&drive.contents(), "hunter2");
        assert_lacks(&computer.device.bodies().concat(), "hunter2");
        assert_eq!(computer.device.line("2"), "#2 kept");
    }
}

fn a_write_whose_answer_was_lost_is_not_repeated<const R: bool>(drive: &Drive<R>) {
    let mut home = Computer::new(1);
    home.add();
    drive
        .mishaps
        .replace(vec![Mishap::AnswerLost, Mishap::None]);
    home.try_round(drive).unwrap_err();
    assert_eq!(home.ledger.held(), 0);
    assert_eq!(home.round(drive), Moved { read: 1, sent: 0 });
    assert_eq!(home.ledger.held(), 1);
}

fn the_half_of_a_cut_write_is_cleared_by_its_writer<const R: bool>(drive: &Drive<R>) {
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    drive.mishaps.replace(vec![Mishap::Cut, Mishap::None]);
    home.try_round(drive).unwrap_err();
    assert_eq!(work.try_round(drive).unwrap().faults.len(), 1);

    assert!(home.try_round(drive).unwrap().faults.is_empty());
    assert!(work.try_round(drive).unwrap().faults.is_empty());
    assert_eq!((work.changes(), drive.names().len()), (1, 1));
}

fn a_file_that_was_half_copied_is_read_once_it_is_whole<const R: bool>(drive: &Drive<R>) {
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    work.add();
    let name = Drive::<R>::MEDIUM.new_name([9; 16], 0);
    drive.put(&name, vec!["{".into()]);
    assert_eq!(home.round(drive), Moved { read: 1, sent: 1 });
    assert_eq!(home.round(drive), QUIET);

    drive.put(&name, work.device.bodies());
    home.round(drive);
    assert_eq!((home.changes(), drive.names().len()), (2, 2));
    assert_eq!(home.round(drive), QUIET);
}

/// Neither its size nor its time gives it away, so its writer hears of it from the device that can't read it.
fn damage_in_secret<const R: bool>(drive: &Drive<R>) -> (Computer, Computer, String) {
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    home.add();
    home.round(drive);
    let name = drive.names().remove(0);
    drive.files.borrow_mut().get_mut(&name).unwrap().bodies[1].truncate(50);
    assert_eq!(home.round(drive), QUIET);
    work.round(drive);
    assert_eq!(work.changes(), if R { 0 } else { 1 });
    home.round(drive);
    work.round(drive);
    assert_eq!(work.changes(), 2);
    for computer in [&mut home, &mut work] {
        assert_eq!(computer.round(drive), QUIET);
    }
    (home, work, name)
}

#[test]
fn a_folders_damaged_file_gives_way_to_a_good_copy() {
    let drive = Folder::default();
    let (_, work, _) = damage_in_secret(&drive);
    assert_eq!(work.ledger.damaged().count(), 0);
    assert!(drive.names().iter().all(|name| sync::Folder::reads(name)));
}

#[test]
fn a_remotes_damaged_object_is_sent_again_and_outlasts_packing_and_erasing() {
    let drive = Remote::default();
    let (mut home, _, name) = damage_in_secret(&drive);
    crowd(&drive, &mut home);
    erase_the_first(&mut home);
    for _ in 0..6 {
        home.add();
        let faults = home.try_round(&drive).unwrap().faults;
        assert_eq!(faults, [Medium::Remote.damage(&name)]);
    }
    assert!(drive.names().contains(&name) && drive.names().len() < 10);

    drive.files.borrow_mut().remove(&name);
    assert!(home.try_round(&drive).unwrap().faults.is_empty());
    assert!(drive.names().iter().all(|name| name.ends_with(".sealed")));
}

#[test]
fn an_object_that_the_server_never_gives_out_holds_nothing_up_and_is_sent_again() {
    let failing: Answer = || Err(error!(Unavailable, "500", "500").asking_for_a_pause(0));
    for answer in [failing, || Ok(Found::Moved)] {
        let drive = Remote::default();
        let [mut home, mut work] = [1, 2].map(Computer::new);
        home.add();
        work.add();
        home.round(&drive);
        drive.stuck.replace(Some((drive.names().remove(0), answer)));
        for _ in 0..6 {
            work.try_round(&drive).ok();
            home.try_round(&drive).ok();
        }
        for computer in [&mut home, &mut work] {
            assert_eq!(computer.changes(), 2);
            assert_eq!(computer.round(&drive), Moved { read: 1, sent: 0 });
        }
        drive.stuck.take();
        assert_eq!(work.try_round(&drive).unwrap().faults, []);
        assert!(drive.names().iter().all(|name| name.ends_with(".sealed")));
    }
}

#[test]
fn however_many_uploads_are_cut_none_is_left_as_damage() {
    let drive = Remote::default();
    let mut home = Computer::new(1);
    home.add();
    for tries in 0..20 {
        // Last first: the listing, the last half where there is one, and the write.
        let mut mishaps = vec![Mishap::Cut, Mishap::None];
        mishaps.extend((tries > 0).then_some(Mishap::None));
        drive.mishaps.replace(mishaps);
        home.try_round(&drive).unwrap_err();
    }
    assert_eq!(home.try_round(&drive).unwrap().faults, []);
    assert_eq!(drive.names().len(), 1);
}

#[test]
fn text_that_the_store_has_yet_to_take_out_is_not_sent() {
    let drive = Remote::default();
    let mut home = Computer::new(1);
    home.device.call("add_task", r#"{"title":"hunter2"}"#);
    let mut bodies = home.device.bodies();
    erase_the_first(&mut home);
    bodies.extend(home.device.bodies());
    home.device.store = MemoryStore::default();
    let commit = merge(&home.device.store, bodies).unwrap();
    home.device.store.apply(commit);
    assert_has(&home.device.bodies().concat(), "hunter2");
    home.round(&drive);
    assert_lacks(&drive.contents(), "hunter2");
}

#[test]
fn a_persons_export_is_read_when_it_is_saved_over_and_goes_only_for_an_erasure() {
    let drive = Folder::default();
    let mut home = Computer::new(1);
    for seed in [2, 3] {
        let mut other = Computer::new(seed);
        other
            .device
            .given("wait 1m")
            .call("add_task", r#"{"title":"hunter2"}"#);
        drive.put("export.sqlite", other.device.bodies());
        home.round(&drive);
    }
    assert_eq!(home.changes(), 2);
    crowd(&drive, &mut home);
    for _ in 0..2 {
        home.add();
        home.round(&drive);
    }
    assert!(drive.names().len() < 5 && drive.names().contains(&"export.sqlite".into()));

    drive.put("export.sqlite", home.device.bodies());
    let erasure = Operation::Erase(vec![Erasable::Task(Given::Words("2".into()))]);
    home.device.write(&erasure).unwrap();
    home.round(&drive);
    assert!(!drive.names().contains(&"export.sqlite".into()));
}

#[test]
fn other_files_are_left_alone_and_a_remote_reports_them() {
    let (folder, remote) = (Folder::default(), Remote::default());
    for name in [
        ".handler-1.part",
        ".a.sqlite",
        "a.sqlite.crswap",
        "notes.txt",
    ] {
        folder.put(name, vec!["{".into()]);
        remote.put(name, vec!["{".into()]);
    }
    let mut home = Computer::new(1);
    assert_eq!((home.round(&folder), home.round(&remote)), (QUIET, QUIET));
    assert!(home.try_round(&folder).unwrap().foreign.is_empty());
    let foreign = home.try_round(&remote).unwrap().foreign;
    assert_eq!(foreign, ["a.sqlite.crswap", "notes.txt"]);
}

#[test]
fn a_remotes_objects_stay_small_and_full_ones_are_never_packed_again() {
    let drive = Remote::default();
    let mut home = Computer::new(1);
    let task = serde_json::json!({"title": "a", "description": "x".repeat(100_000)});
    for _ in 0..12 {
        home.device.call("add_task", &task.to_string());
    }
    home.round(&drive);
    let full = drive.names();
    assert_eq!(full.len(), 2);
    for _ in 0..66 {
        home.add();
        home.round(&drive);
    }
    assert_eq!(drive.names().len(), 3);
    assert!(full.iter().all(|name| drive.names().contains(name)));
}
