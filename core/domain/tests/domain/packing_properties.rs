//! Packing loses nothing, in whatever order devices' requests arrive.

use std::collections::BTreeSet;
use std::pin::Pin;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::drive::{Computer, Mishap, Remote, step};

/// Three devices' requests are interleaved and some are lost, while each finds the remote in need of packing.
#[test]
fn whatever_a_remote_once_held_it_keeps_when_devices_pack_it_at_once() {
    let mishap = prop_oneof![
        60 => Just(Mishap::None),
        1 => Just(Mishap::RequestLost),
        1 => Just(Mishap::AnswerLost),
        1 => Just(Mishap::Cut),
    ];
    let plan = (
        prop::collection::vec(0..3_usize, 600),
        prop::collection::vec(mishap, 0..200),
    );
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let config = Config {
        failure_persistence: None,
        ..Config::with_cases(24)
    };
    let result = TestRunner::new_with_rng(config, rng).run(&plan, |(turns, mishaps)| {
        let drive = Remote::default();
        let mut computers = [1, 2, 3].map(Computer::new);
        for _ in 0..64 {
            computers[0].add();
            computers[0].round(&drive);
        }
        computers[1].round(&drive);
        computers[2].add();
        computers[2].round(&drive);
        let held = || -> BTreeSet<String> {
            let files = drive.files.borrow();
            let bodies = files.values().flat_map(|file| file.bodies.clone());
            bodies.filter(|body| body != "{").collect()
        };
        drive.mishaps.replace(mishaps);
        let drive = &drive;
        let mut lives: Vec<Pin<Box<dyn Future<Output = ()>>>> = Vec::new();
        for computer in &mut computers {
            lives.push(Box::pin(async move {
                loop {
                    computer.add();
                    computer.exchange(drive).await.ok();
                }
            }));
        }
        let mut before = held();
        for turn in turns {
            assert!(step(lives[turn].as_mut()).is_pending());
            let after = held();
            assert!(after.is_superset(&before));
            before = after;
        }
        // Each is killed in the middle of a request.
        drop(lives);
        drive.mishaps.take();
        for at in [0, 1, 2, 0, 1, 2, 0] {
            computers[at].round(drive);
        }
        for computer in &mut computers {
            assert_eq!(computer.try_round(drive).unwrap().faults, []);
            assert_eq!(BTreeSet::from_iter(computer.device.bodies()), held());
        }
        Ok(())
    });
    result.unwrap();
}
