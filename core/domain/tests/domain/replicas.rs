//! Three replicas, every command, lost messages and restored backups.

use std::cell::RefCell;
use std::collections::BTreeSet;

use handler_domain::care::{Erasures, id_of};
use handler_domain::command::{Erasable, Keep, Operation, Settlement};
use handler_domain::query::conflicts;
use handler_domain::read::Shelf;
use handler_domain::sync::{Cursor, Peer};
use handler_domain::time::{DAY, MINUTE};
use handler_domain::{Command, MemoryStore, Portable, PortableTask, SettingsInput, Store, merge};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use crate::device::Device;

/// `$` is a task, `%` another, and `~` a word.
const CALLS: [(&str, &str); 19] = [
    ("add_task", r#"{"title":"~","project":"~"}"#),
    ("add_task", r#"{"title":"~","repeat":"daily","parent":"$"}"#),
    (
        "update_task",
        r#"{"id":"$","title":"~","due":"+1d","waiting_on":"~"}"#,
    ),
    (
        "update_task",
        r#"{"id":"$","description":"~\n~","tags":"+~"}"#,
    ),
    ("update_task", r#"{"id":"$","append":"~","tags":"~"}"#),
    ("update_task", r#"{"id":"$","parent":"%"}"#),
    ("update_task", r#"{"id":"$","after":"+%","status":"doing"}"#),
    ("update_task", r#"{"id":"$","milestone":"~","project":"~"}"#),
    (
        "update_task",
        r#"{"id":"$","repeat":"weekly","start":"today"}"#,
    ),
    ("update_task", r#"{"id":"$","repeat":"","due":"fri"}"#),
    ("complete_task", r#"{"id":"$,%"}"#),
    ("undo_complete_task", r#"{"id":"$"}"#),
    ("delete_task", r#"{"id":"$"}"#),
    ("set_priority", r#"{"id":"$","priority":1}"#),
    ("set_project", r#"{"name":"~","rename":"b","goal":"~"}"#),
    ("set_milestone", r#"{"name":"~","due":"mon"}"#),
    ("scratchpad", r#"{"append":"~"}"#),
    ("scratchpad", r#"{"content":"~"}"#),
    ("undo", ""),
];

/// The calls, and then a reorder, a setting, an import, a settlement and the two erasures.
const KINDS_OF_WRITE: usize = CALLS.len() + 6;

#[derive(Clone, Debug)]
enum Step {
    Write {
        kind: usize,
        tasks: (usize, usize),
        word: &'static str,
    },
    /// One message to another device, whose answer may be lost.
    Exchange {
        with: usize,
        is_answered: bool,
    },
    /// Some of another device's changes, backwards, as a half-synced folder gives them.
    Trickle {
        from: usize,
        every: usize,
    },
    BackUp,
    Restore,
}

fn step() -> impl Strategy<Value = (usize, Step)> {
    // A settlement needs a conflict, and an erasure a secret, so they are tried more often.
    let kind =
        prop_oneof![6 => 0..KINDS_OF_WRITE, 1 => Just(CALLS.len() + 3), 1 => Just(CALLS.len() + 4)];
    let write = (
        kind,
        (0..9_usize, 0..9_usize),
        prop::sample::select(vec!["a", "A", "b", "あ"]),
    );
    let step = prop_oneof![
        12 => write.prop_map(|(kind, tasks, word)| Step::Write { kind, tasks, word }),
        4 => (1..3_usize, any::<bool>()).prop_map(|(with, is_answered)| Step::Exchange { with, is_answered }),
        2 => (1..3_usize, 1..4_usize).prop_map(|(from, every)| Step::Trickle { from, every }),
        1 => Just(Step::BackUp),
        1 => Just(Step::Restore),
    ];
    (0..3_usize, step)
}

/// Whether it wrote a change. Any one command may well be refused.
fn write(device: &mut Device, kind: usize, (first, second): (usize, usize), word: &str) -> bool {
    let tasks = [Shelf::All, Shelf::Deleted]
        .map(|shelf| device.book().shelf(shelf).unwrap())
        .concat();
    let pick = |place: usize| {
        tasks
            .get(place % tasks.len().max(1))
            .map_or(handler_domain::Id::from_bits(9), |task| task.id)
    };
    device.env.clock.now += MINUTE;
    let before = device.book().position();
    let command = match (CALLS.get(kind), kind - CALLS.len().min(kind)) {
        (Some((tool, args)), _) => {
            let args = args
                .replace('$', &pick(first).to_string())
                .replace('%', &pick(second).to_string())
                .replace('~', word);
            return device.try_as("claude", tool, &args).is_ok()
                && device.book().position() > before;
        }
        (None, 0) => Command::Reorder {
            task: pick(first),
            above: None,
            below: Some(pick(second)),
        },
        (None, 1) => Command::Settings(SettingsInput {
            name: Some(word.into()),
            ..SettingsInput::default()
        }),
        (None, 3) => {
            let mut versions: Vec<_> = tasks.iter().map(|task| task.version()).collect();
            versions.push(device.book().scratchpad().unwrap().1);
            let conflict = versions.iter().flat_map(conflicts::in_version).last();
            return conflict.is_some_and(|conflict| {
                let settlement = Settlement {
                    entity: conflict.entity,
                    kind: conflict.kind,
                    keep: Keep::Version(conflict.others[0].change),
                    field: conflict.field,
                };
                let written = device.write(&Operation::Settle(settlement)).unwrap();
                let receipt = written.reply.receipt().unwrap();
                first % 2 == 0 || device.run(Command::Undo { receipt }).is_ok()
            });
        }
        (None, 4) => return erase(device, pick(first), &format!("secret of {}", pick(first))),
        (None, 5) => {
            let secret = format!("secret {:?}", device.env.seed);
            let (text, _) = device.book().scratchpad().unwrap();
            for content in [format!("{text}\n{secret}"), text] {
                device.call("scratchpad", &json!({"content": content}).to_string());
            }
            return device
                .write(&Operation::Erase(vec![Erasable::Scratchpad]))
                .is_ok();
        }
        _ => Command::Import {
            data: Portable {
                tasks: vec![PortableTask {
                    title: word.into(),
                    ..PortableTask::default()
                }],
                ..Portable::default()
            },
            dry_run: false,
        },
    };
    device.run(command).is_ok() && device.book().position() > before
}

/// Pastes a secret into a task. If it holds one already, which may have spread, erases it.
fn erase(device: &mut Device, id: handler_domain::Id, secret: &str) -> bool {
    let is_pasted = device.bodies().concat().contains(secret);
    let args = json!({"id": id, "append": secret, "tags": format!("+{}", &secret[..6]), "waiting_on": secret});
    device
        .try_as("claude", "update_task", &args.to_string())
        .ok();
    is_pasted
        && device
            .write(&Operation::Erase(vec![Erasable::Task(id.into())]))
            .is_ok()
}

/// What a log's own erasures say must be gone from it.
fn check_erased(device: &Device) -> Result<(), TestCaseError> {
    let log = device.bodies().concat();
    for id in log.split("secret of ").skip(1).map(|rest| &rest[..36]) {
        let task = device.book().resolve(id);
        prop_assert!(!task.is_ok_and(|task| task.is_erased()), "{}", log);
    }
    let pending = Erasures::of(&device.store).unwrap().pending(&device.store);
    prop_assert_eq!(pending.unwrap(), []);
    Ok(())
}

fn exchange(
    devices: &mut [Device],
    peer: &mut Peer,
    asker: usize,
    other: usize,
    is_answered: bool,
) {
    let (commit, response) = peer
        .request(&devices[asker].store)
        .unwrap()
        .answer(&devices[other].store)
        .unwrap();
    devices[other].store(commit);
    if is_answered {
        let before = Cursor::end(&devices[asker].store).unwrap();
        devices[asker].receive(response.changes.clone());
        *peer = response.peer(before, Cursor::end(&devices[asker].store).unwrap());
    }
}

/// All that can be read, but for history, whose order of arrival may differ.
fn state(device: &mut Device) -> String {
    device.env.clock.now = crate::device::START;
    let book = device.book();
    let tasks = [
        book.shelf(Shelf::All).unwrap(),
        book.shelf(Shelf::Deleted).unwrap(),
        book.milestones().unwrap(),
    ]
    .concat();
    let each = tasks.iter().map(|task| {
        (
            book.label(task).unwrap(),
            task.version(),
            book.conflicts(&task.version()).unwrap(),
        )
    });
    format!(
        "{:#?}",
        (
            book.export(),
            each.collect::<Vec<_>>(),
            book.scratchpad(),
            &book.settings,
            book.situations(),
            book.search("secret").unwrap().len()
        )
    )
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn three_replicas_reach_the_same_state() {
    let successes = RefCell::new([0; KINDS_OF_WRITE]);
    let histories = prop::collection::vec(step(), 1..70);
    TestRunner::new(config())
        .run(&histories, |steps| {
            converge(steps, &mut successes.borrow_mut())
        })
        .unwrap();

    // Replicas that refused everything would agree too.
    let successes = successes.into_inner();
    assert!(successes.iter().all(|&count| count >= 5), "{successes:?}");
}

fn converge(
    steps: Vec<(usize, Step)>,
    successes: &mut [u32; KINDS_OF_WRITE],
) -> Result<(), TestCaseError> {
    let mut devices = [1, 2, 3].map(Device::new);
    devices[2].env.clock.now -= 3_650 * DAY;
    // With tasks in common from the start, more of the edits are concurrent.
    devices[0].given(r#"user add_task {"title":"a\nb\nc","description":"one\ntwo"}"#);
    let common = devices[0].bodies();
    devices[1..]
        .iter_mut()
        .for_each(|device| device.receive(common.clone()));
    let mut peers = [[Peer::default(); 3]; 3];
    let mut backups = [vec![], vec![], vec![]];
    for (at, step) in steps {
        match step {
            Step::Write { kind, tasks, word } => {
                if write(&mut devices[at], kind, tasks, word) {
                    successes[kind] += 1;
                }
            }
            Step::Exchange { with, is_answered } => exchange(
                &mut devices,
                &mut peers[at][with],
                at,
                (at + with) % 3,
                is_answered,
            ),
            Step::Trickle { from, every } => {
                let bodies = devices[(at + from) % 3].bodies();
                bodies
                    .into_iter()
                    .rev()
                    .step_by(every)
                    .for_each(|body| devices[at].receive(vec![body]));
            }
            Step::BackUp => backups[at] = devices[at].bodies(),
            Step::Restore => {
                devices[at].store = MemoryStore::default();
                devices[at].receive(backups[at].clone());
            }
        }
        devices.iter().try_for_each(check_erased)?;
    }
    let bodies = devices.iter().flat_map(Device::bodies);
    let ids: BTreeSet<_> = bodies.map(|body| id_of(&body)).collect();
    for (at, with) in [(0, 1), (1, 1), (0, 1)]
        .into_iter()
        .flat_map(|pair| [pair; 3])
    {
        exchange(
            &mut devices,
            &mut peers[at][with],
            at,
            (at + with) % 3,
            true,
        );
    }
    let expected = state(&mut devices[0]);
    let held: BTreeSet<String> = devices[0].bodies().into_iter().collect();
    prop_assert_eq!(
        held.iter().map(|body| id_of(body)).collect::<BTreeSet<_>>(),
        ids
    );
    for device in &mut devices {
        check_erased(device)?;
        prop_assert_eq!(&device.bodies().into_iter().collect::<BTreeSet<_>>(), &held);
        prop_assert_eq!(&state(device), &expected);
        for tool in ["status_report", "get_history", "get_trends", "get_tasks"] {
            device.call(tool, "");
        }
    }

    let device = &mut devices[0];
    let bodies = held.iter().cloned();
    let in_order = device.bodies();
    device.store = MemoryStore::restore(device.store.snapshot().unwrap()).unwrap();
    prop_assert_eq!(&state(device), &expected);
    device.store.supply(1, in_order);
    prop_assert!(merge(&device.store, bodies).unwrap().entries.is_empty());
    Ok(())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_mutated_body_is_refused_or_readable(edits in prop::collection::vec((any::<prop::sample::Index>(), "[ -~]{0,2}"), 1..4)) {
        let mut source = Device::new(1);
        for kind in 0..CALLS.len() {
            write(&mut source, kind, (kind, kind + 1), "a");
        }
        let mut log = source.bodies().join("\n");
        for (place, text) in edits {
            let at = place.index(log.len());
            log.replace_range(at..=at, &text);
        }
        let mut device = Device::new(2);
        if let Ok(commit) = merge(&device.store, log.lines().map(str::to_owned)) {
            device.store.apply(commit);
            prop_assert_eq!(device.store.head().unwrap().position as usize, log.lines().count());
            state(&mut device);
            for tool in ["status_report", "get_history", "get_trends", "get_tasks", "scratchpad"] {
                device.call(tool, "");
            }
        }
    }
}
