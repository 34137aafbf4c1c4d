//! Rounds with a sync folder, as both hosts play them, on a folder in memory.

use std::collections::BTreeMap;

use handler_domain::sync::{Folder, Round};
use handler_domain::{MemoryStore, merge};

use crate::device::Device;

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
        let store = &mut self.device.store;
        let folder = self.remembered.clone();
        let mut round = folder.begin(store, drive.listing()).unwrap();
        let unread = std::mem::take(&mut round.unread);
        let read = unread.len();
        for (name, stamp) in unread {
            let bodies = &drive.files[&name].bodies;
            if let Ok(commit) = merge(store, bodies.clone()) {
                store.apply(commit);
                round.merged((name, stamp), Round::ids_of(bodies));
            }
        }

        let (lacking, end) = round.lacking(store).unwrap();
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
fn a_damaged_file_holds_nothing_up_and_is_tried_until_it_is_whole() {
    let mut drive = Drive::default();
    let [mut home, mut work] = [1, 2].map(Computer::new);
    home.add();
    work.add();
    drive.put("work.sqlite", vec!["{".into()]);
    assert_eq!(home.round(&mut drive), Traffic { read: 1, sent: 1 });
    assert_eq!(home.round(&mut drive), Traffic { read: 1, sent: 0 });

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
