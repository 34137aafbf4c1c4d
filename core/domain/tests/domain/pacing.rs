//! When a remote is asked, and what replies say of it.

use handler_domain::sync::{Cursor, Demand, Ledger, Pace, Traffic};
use handler_domain::time::{Instant, MINUTE};
use handler_domain::{Error, Lang, Result, error};

use crate::device::{START, assert_has, with_tasks};

fn after(results: impl IntoIterator<Item = Result<Traffic>>) -> Pace {
    let mut pace = Pace::default();
    for result in results {
        pace.note(START - 100, START, &Ledger::default(), &result);
    }
    pace
}

fn synced() -> Pace {
    after([Ok(Traffic::default())])
}

fn failed(times: usize, error: &Error) -> Pace {
    after((0..times).map(|_| Err(error.clone())))
}

/// In milliseconds.
fn wait(pace: &Pace, demand: Demand) -> Instant {
    let mut waits = (0..).step_by(100);
    waits
        .find(|wait| pace.is_due(START + wait, demand))
        .unwrap()
}

fn unsent() -> Demand {
    let log_end = Cursor::end(&with_tasks("a").store).unwrap();
    Demand {
        log_end,
        ..Demand::default()
    }
}

fn focused_at(focused: Instant) -> Demand {
    Demand {
        focused,
        ..Demand::default()
    }
}

#[test]
fn it_is_asked_once_a_minute_unless_something_happens() {
    assert_eq!(wait(&Pace::default(), Demand::default()), 0);
    assert_eq!(wait(&synced(), Demand::default()), MINUTE);
    assert_eq!(wait(&synced(), focused_at(START)), 500);
    assert_eq!(wait(&synced(), unsent()), 1_000);
    let called = Demand {
        called: START,
        ..Demand::default()
    };
    assert_eq!(wait(&synced(), called), 5_000);
    // Another tab's round has already followed that focus.
    assert_eq!(wait(&synced(), focused_at(START - 200)), MINUTE);
}

#[test]
fn a_clock_that_is_put_back_stops_nothing() {
    assert!(synced().is_due(START - 30 * MINUTE, Demand::default()));
}

#[test]
fn a_busy_server_is_left_alone_whatever_happens_here() {
    let busy = |pause| error!(Unavailable, "busy", "busy").asking_for_a_pause(pause);
    let waits = [1, 2, 3, 7, 40].map(|times| wait(&failed(times, &busy(0)), unsent()));
    assert_eq!(waits, [1_000, 2_000, 4_000, 64_000, 15 * MINUTE]);
    assert_eq!(wait(&failed(1, &busy(30_000)), focused_at(START)), 30_000);
    assert_eq!(wait(&failed(1, &busy(Instant::MAX)), unsent()), 60 * MINUTE);
}

#[test]
fn a_connection_that_is_back_is_soon_noticed_and_a_refusal_is_not_hammered() {
    let offline = failed(40, &error!(Unavailable, "offline", "offline"));
    assert_eq!(wait(&offline, unsent()), MINUTE);
    assert_eq!(wait(&offline, focused_at(START)), 500);
    let refused = error!(NotAllowed, "refused", "refused");
    assert_eq!(wait(&failed(1, &refused), unsent()), MINUTE);
}

#[test]
fn a_long_time_offline_doesnt_lengthen_the_pause_after_a_servers_first_failure() {
    let offline = (0..40).map(|_| Err(error!(Unavailable, "offline", "offline")));
    let hiccup = error!(Unavailable, "502", "502").asking_for_a_pause(0);
    assert_eq!(wait(&after(offline.chain([Err(hiccup)])), unsent()), 1_000);
}

#[test]
fn a_reply_says_when_the_remote_is_stale_and_why() {
    assert_eq!(synced().caveat(START + 2 * MINUTE, Lang::En), None);
    assert_eq!(
        synced().caveat(START + 185 * MINUTE, Lang::En).unwrap(),
        "The remote is stale (last synced 3 h ago): edits made on other devices may be missing here."
    );
    assert_has(
        &Pace::default().caveat(START, Lang::Ja).unwrap(),
        "まだ同期していません",
    );
    let refused = Err(error!(NotAllowed, "Refused.", "拒否されました。"));
    let pace = after([Ok(Traffic::default()), refused]);
    assert_has(&pace.caveat(START + 2 * MINUTE, Lang::Ja).unwrap(), "2分前");
    let just_failed = pace.caveat(START, Lang::En).unwrap();
    assert_has(&just_failed, "the last try failed");
    assert!(just_failed.ends_with(" Refused."));
}
