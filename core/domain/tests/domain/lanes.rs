//! The numbers that several devices give out while they are apart.

use std::collections::BTreeSet;

use handler_domain::command::{self, Operation, TaskEdit};
use handler_domain::query::arrival::Arrival;
use handler_domain::time::DAY;
use handler_domain::{Author, MemoryStore, Seed, Source, merge};

use crate::device::{Device, assert_has};

struct Writer {
    device: Device,
    mark: handler_domain::Device,
    writes: u8,
}

impl Writer {
    fn new(seed: u8, is_page: bool) -> Self {
        let mut device = Device::new(seed);
        (device.env.shared, device.env.is_page) = (true, is_page);
        device.env.clock.now += i64::from(seed);
        let mark = handler_domain::Device::new(is_page, [200 - seed; 16]);
        Self {
            device,
            mark,
            writes: 0,
        }
    }

    fn seed(&mut self) -> Seed {
        self.writes += 1;
        let mut bytes = self.device.env.seed;
        bytes[15] = self.writes;
        Seed::new(bytes).unwrap()
    }

    fn join(&mut self) {
        let (seed, author) = (self.seed(), Author::person(Source::Page));
        let commit = command::join(self.device.book(), seed, &author, self.mark).unwrap();
        self.device.store(commit);
    }

    fn add(&mut self, count: usize) -> Vec<u32> {
        let task = TaskEdit {
            title: Some("a".into()),
            ..TaskEdit::default()
        };
        let (seed, author) = (self.seed(), Author::person(Source::Page));
        let book = self.device.book().on_device(Some(self.mark));
        let written =
            command::run(book, seed, &author, &Operation::Add(vec![task; count])).unwrap();
        let born = written.commit.entities.iter();
        let numbers: BTreeSet<u32> = born.map(|(_, task)| task.task().unwrap().number).collect();
        self.device.store(written.commit);
        numbers.into_iter().collect()
    }
}

fn all_meet(writers: &mut [Writer]) {
    let bodies: Vec<String> = writers.iter().flat_map(|own| own.device.bodies()).collect();
    for writer in writers.iter_mut() {
        writer.device.receive(bodies.clone());
    }
}

#[track_caller]
fn assert_apart(writers: &mut [Writer]) {
    let mut given = BTreeSet::new();
    for writer in writers {
        for number in writer.add(20) {
            assert!(given.insert(number), "#{number} twice");
            assert_eq!(number % 2 == 1, writer.device.env.is_page);
        }
    }
}

#[test]
fn one_page_and_one_program_keep_to_odd_and_even() {
    let mut writers = [Writer::new(1, true), Writer::new(2, false)];
    assert_eq!(writers[0].add(2), [1, 3]);
    assert_eq!(writers[1].add(2), [2, 4]);
    all_meet(&mut writers);
    assert_eq!(writers[0].add(2), [5, 7]);
}

#[test]
fn three_of_a_kind_are_apart_even_if_none_has_heard_of_those_that_joined_later() {
    let mut writers: Vec<Writer> = Vec::new();
    for seed in 1..=6 {
        let mut writer = Writer::new(seed, seed % 2 == 0);
        if let Some(last) = writers.last() {
            writer.device.receive(last.device.bodies());
        }
        writer.join();
        writers.push(writer);
    }
    assert_apart(&mut writers);
    all_meet(&mut writers);
    assert_apart(&mut writers);
}

#[test]
fn a_device_with_a_past_of_its_own_takes_nobodys_lane_when_it_joins() {
    let mut writers = [Writer::new(2, false), Writer::new(1, false)];
    writers[1].add(1);
    writers[0].join();
    let joined = writers[0].device.bodies();
    writers[1].device.given("wait 5m").receive(joined);
    writers[1].join();
    assert_apart(&mut writers);
}

#[test]
fn a_page_that_is_only_linked_keeps_apart_from_the_phone() {
    let mut writers = [Writer::new(1, true), Writer::new(2, true)];
    writers[1].join();
    all_meet(&mut writers);
    assert_apart(&mut writers);
}

#[test]
fn five_of_a_kind_are_apart_once_they_have_met_and_a_sixth_shares_a_number_by_letters() {
    let mut writers: Vec<Writer> = (1..=6).map(|seed| Writer::new(seed, false)).collect();
    writers[..5].iter_mut().for_each(Writer::join);
    all_meet(&mut writers);
    assert_apart(&mut writers[..5]);

    let shared = writers[5].add(1)[0];
    all_meet(&mut writers);
    let refusal = writers[0]
        .device
        .refusal("get_task_by_id", &format!(r#"{{"id":{shared}}}"#));
    assert_has(&refusal, &format!("#{shared}"));
}

#[test]
fn two_computers_on_a_folder_part_once_both_have_written_and_a_retired_one_frees_its_lane() {
    let mut writers = [Writer::new(1, false), Writer::new(2, false)];
    for at in [0, 1] {
        writers[at].add(1);
        all_meet(&mut writers);
    }
    assert_eq!(writers[0].add(2), [6, 10]);
    assert_eq!(writers[1].add(2), [8, 12]);

    writers[0].device.env.clock.now += 181 * DAY;
    assert_eq!(writers[0].add(2), [12, 14]);
}

#[test]
fn joining_is_no_news_and_no_edit_from_a_newer_version() {
    let mut writer = Writer::new(1, true);
    writer.join();
    let body = writer.device.bodies().remove(0);
    assert_has(
        &body,
        r#""actor":"user","device":"page c7c7c7","via":"page","op":"join","entities":[]}"#,
    );
    let commit = merge(&MemoryStore::default(), [body]).unwrap();
    assert_eq!(Arrival::of(&commit), Arrival::default());
    assert_eq!(commit.head.skipped_edits, 0);
}

#[test]
fn a_damaged_change_with_a_device_is_rebuilt_from_the_cache() {
    let mut writer = Writer::new(1, true);
    writer.add(1);
    let body = writer.device.bodies().remove(0);
    let commit = merge(&MemoryStore::default(), [body.clone()]).unwrap();
    let cached = [commit.entries[0].events[0].encode().unwrap()];
    assert_has(&body, "device");
    assert_eq!(handler_domain::Event::body_of(&cached), Some(body));
}
