//! Rounds with a sync folder, as both hosts play them, on a folder in memory.

use std::collections::BTreeMap;

use handler_domain::MemoryStore;
use handler_domain::care::{Erasures, is_readable};
use handler_domain::command::{Erasable, Given, Operation};
use handler_domain::sync::{Condition, Folder, Round};

use crate::device::{Device, assert_lacks};

#[derive(Default)]
struct Drive {
    files: BTreeMap<String, File>,
    writes: u64,
}

struct File {
    bodies: Vec<String>,
    modified: u64,
}

impl Drive {
    fn put(&mut self, name: &str, bodies: Vec<String>) {
        self.writes += 1;
        let modified = self.writes;
        self.files.insert(name.into(), File { bodies, modified });
    }

    /// A file's size is its count of changes.
    fn listing(&self) -> Vec<(String, u64, u64)> {
        let describe = |(name, file): (&String, &File)| {
            (name.clone(), file.bodies.len() as u64, file.modified)
        };
        self.files.iter().map(describe).collect()
    }
}

/// How many files a round read, and how many changes it wrote.
#[derive(Debug, PartialEq)]
struct Traffic {
    read: usize,
    sent: usize,
}

const QUIET: Traffic = Traffic { read: 0, sent: 0 };

struct Computer {
    device: Device,
    remembered: Folder,
}

impl Computer {
    fn new(seed: u8) -> Self {
        Self {
            device: Device::new(seed),
            remembered: Folder::default(),
        }
    }

    fn add(&mut self) {
        self.device.call("add_task", r#"{"title":"a"}"#);
    }

    fn changes(&self) -> u64 {
        self.device.book().position()
    }

    fn round(&mut self, drive: &mut Drive) -> Traffic {
        let folder = self.remembered.clone();
        let mut round = folder.begin(&self.device.store, drive.listing()).unwrap();
        let unread = std::mem::take(&mut round.unread);
        let read = unread.len();
        for file in unread {
            let all = drive.files[&file.0].bodies.iter().cloned();
            let (sound, damaged): (Vec<_>, Vec<_>) = all.partition(|body| is_readable(body));
            self.device.receive(sound.clone());
            let condition = if damaged.is_empty() {
                Condition::Sound
            } else {
                Condition::Damaged
            };
            round.read(
                &Erasures::of(&self.device.store).unwrap(),
                file,
                &sound,
                condition,
            );
        }
        for alert in round.alerts_due() {
            drive.put(&alert, Vec::new());
        }

        let (lacking, end) = round.lacking(&self.device.store).unwrap();
        let sent = lacking.len();
        let mut written = None;
        if sent > 0 {
            let name = Round::file_name(u128::from(drive.writes).to_le_bytes());
            drive.put(&name, lacking);
            written = Some((name, sent as u64));
        }
        let (folder, replaced) = round.finish(written, end);
        self.remembered = folder;
        drive.files.retain(|name, _| !replaced.contains(name));
        Traffic { read, sent }
    }
}

#[test]
fn each_change_is_written_once_and_never_echoed() {
    let mut drive = Drive::default();
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    home.add();
    work.add();
    assert_eq!(home.round(&mut drive), Traffic { read: 0, sent: 2 });
    assert_eq!(work.round(&mut drive), Traffic { read: 1, sent: 1 });
    assert_eq!(home.round(&mut drive), Traffic { read: 1, sent: 0 });
    for computer in [&mut home, &mut work] {
        assert_eq!(computer.round(&mut drive), QUIET);
        assert_eq!(computer.changes(), 3);
        assert_eq!(computer.remembered.position(), 3);
    }
}

#[test]
fn what_a_lost_file_held_is_written_again() {
    let mut drive = Drive::default();
    let mut home = Computer::new(1);
    for _ in 0..2 {
        home.add();
        home.round(&mut drive);
    }
    drive.files.pop_first();
    assert_eq!(home.round(&mut drive), Traffic { read: 1, sent: 1 });

    let mut new = Computer::new(2);
    new.round(&mut drive);
    assert_eq!(new.changes(), 2);
}

#[test]
fn a_restored_log_gets_back_what_it_had_sent() {
    let mut drive = Drive::default();
    let mut home = Computer::new(1);
    home.add();
    home.round(&mut drive);

    // As long as the log that was sent, but another.
    home.device.store = MemoryStore::default();
    home.add();
    assert_eq!(home.round(&mut drive), Traffic { read: 1, sent: 1 });
    assert_eq!(home.changes(), 2);
}

#[test]
fn a_damaged_file_holds_nothing_up_and_is_read_again_once_it_changes() {
    let mut drive = Drive::default();
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    work.add();
    drive.put("work.sqlite", vec!["{".into()]);
    assert_eq!(home.round(&mut drive), Traffic { read: 1, sent: 1 });
    assert_eq!(home.round(&mut drive), QUIET);

    drive.put("work.sqlite", work.device.bodies());
    home.round(&mut drive);
    assert_eq!(home.changes(), 2);
    assert_eq!(home.round(&mut drive), QUIET);
}

#[test]
fn an_export_saved_over_one_of_the_same_size_is_read() {
    let mut drive = Drive::default();
    let mut home = Computer::new(1);
    for seed in [2, 3] {
        let mut other = Computer::new(seed);
        other.add();
        drive.put("export.sqlite", other.device.bodies());
        home.round(&mut drive);
    }
    assert_eq!(home.changes(), 2);
}

#[test]
fn half_written_and_foreign_files_are_left_alone() {
    let mut drive = Drive::default();
    for name in [
        ".handler-1.part",
        ".a.sqlite",
        "a.sqlite.crswap",
        "notes.txt",
    ] {
        drive.put(name, vec!["{".into()]);
    }
    assert_eq!(Computer::new(1).round(&mut drive), QUIET);
}

#[test]
fn many_files_become_one_and_a_persons_own_stays() {
    let mut drive = Drive::default();
    let [mut home, mut work] = [1, 2].map(Computer::new);
    work.add();
    work.round(&mut drive);
    drive.put("mine.sqlite", work.device.bodies());
    for _ in 0..201 {
        home.add();
        home.round(&mut drive);
    }
    assert_eq!(drive.files.len(), 2);
    assert!(drive.files.contains_key("mine.sqlite"));

    work.round(&mut drive);
    assert_eq!(work.changes(), 202);
    assert_eq!(work.round(&mut drive), QUIET);
}

#[test]
fn a_device_that_meets_a_damaged_file_gets_the_good_copy_from_its_writer() {
    let mut drive = Drive::default();
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    home.add();
    home.round(&mut drive);
    // Neither its size nor its time gives it away.
    drive.files.values_mut().next().unwrap().bodies[1].truncate(50);
    assert_eq!(home.round(&mut drive), QUIET);

    work.round(&mut drive);
    assert_eq!((work.changes(), work.remembered.damaged().count()), (1, 1));
    home.round(&mut drive);
    work.round(&mut drive);
    assert_eq!((work.changes(), work.remembered.damaged().count()), (2, 0));
    assert!(drive.files.keys().all(|name| Folder::reads(name)));
    for computer in [&mut home, &mut work] {
        assert_eq!(computer.round(&mut drive), QUIET);
    }
}

#[test]
fn an_erasure_clears_every_file_and_loses_nothing_else() {
    let mut drive = Drive::default();
    let [mut home, mut work, mut new] = [1, 2, 3].map(Computer::new);
    home.device.call("add_task", r#"{"title":"hunter2\nkept"}"#);
    home.round(&mut drive);
    work.round(&mut drive);
    let old = work.device.bodies();
    let erasure = Operation::Erase(vec![Erasable::Task(Given::Words("1".into()))]);
    home.device.write(&erasure).unwrap();
    for name in ["export.sqlite", &Round::file_name([9; 16])] {
        drive.put(name, old.clone());
        home.round(&mut drive);
        for file in drive.files.values() {
            assert_lacks(&file.bodies.concat(), "hunter2");
        }
    }
    for computer in [&mut work, &mut new] {
        computer.round(&mut drive);
        assert_lacks(&computer.device.bodies().concat(), "hunter2");
        assert_eq!(computer.device.line("2"), "#2 kept");
    }
}
