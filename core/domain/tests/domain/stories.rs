//! Some weeks of a project each, in `tests/stories`, with what a reader must and must not come away with.
//!
//! A line is a call as [`Device::play`] takes it, or one of:
//! - `on 01-11 08:30` sets the clock;
//! - `must A … B`: one line of the last reply has these parts, in this order;
//! - `never A … B`: no line does;
//! - `order A < B`: they first appear in this order.
//!
//! `«English|日本語»` is the one or the other.

use std::fs;
use std::path::Path;

use chrono::NaiveDateTime;
use handler_domain::Lang;
use handler_domain::time::Holidays;

use crate::device::Device;

fn in_language(text: &str, lang: Lang) -> String {
    let choose = |piece: &str| match piece.split_once('»') {
        Some((both, rest)) => {
            let (en, ja) = both.split_once('|').unwrap();
            format!("{}{rest}", lang.pick(en, ja))
        }
        None => piece.to_owned(),
    };
    text.split('«').map(choose).collect()
}

fn has(reply: &str, parts: &str) -> bool {
    reply.lines().any(|line| {
        let rest = parts
            .split(" … ")
            .try_fold(line, |rest, part| Some(rest.split_once(part)?.1));
        rest.is_some()
    })
}

/// In a `Now` line, every number is followed by its title.
fn names_what_it_numbers(device: &Device, reply: &str) -> bool {
    let is_now = |line: &&str| line.starts_with("  Now (") || line.starts_with("  今の状況");
    let mut mentions = reply
        .lines()
        .filter(is_now)
        .flat_map(|line| line.split('#').skip(1));
    mentions.all(|mention| {
        let (number, rest) = mention.split_once(' ').unwrap();
        rest.starts_with(&device.book().resolve(number).unwrap().title)
    })
}

/// Gives what went wrong, and each reply that was checked.
fn tell(story: &str, lang: Lang) -> (Vec<String>, String) {
    let mut device = Device::speaking(lang);
    device.env.holidays = Some(Holidays::None);
    let (mut faults, mut checked) = (Vec::new(), String::new());
    let mut reply = String::new();
    for line in in_language(story, lang).lines() {
        let Some((word, rest)) = line.split_once(' ').filter(|&(word, _)| word != "#") else {
            continue;
        };
        let holds = match word {
            "must" => has(&reply, rest),
            "never" => !has(&reply, rest),
            "order" => {
                let places: Option<Vec<usize>> =
                    rest.split(" < ").map(|part| reply.find(part)).collect();
                places.is_some_and(|places| places.is_sorted())
            }
            "on" => {
                let year = if rest.starts_with("12") { 2026 } else { 2027 };
                let time =
                    NaiveDateTime::parse_from_str(&format!("{year}-{rest}"), "%Y-%m-%d %H:%M");
                let earlier = std::mem::replace(
                    &mut device.env.clock.now,
                    time.unwrap().and_utc().timestamp_millis(),
                );
                earlier <= device.env.clock.now
            }
            _ => {
                reply = device.says(line);
                if rest.starts_with("status_report") {
                    checked += &format!("{reply}\n\n");
                }
                !reply.starts_with("ERROR") && names_what_it_numbers(&device, &reply)
            }
        };
        if !holds {
            faults.push(format!("{line}\n{reply}\n"));
        }
    }
    (faults, checked)
}

#[test]
fn each_story_is_told_truly_in_both_languages() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stories");
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    assert!(paths.len() >= 12);
    let mut faults = Vec::new();
    let mut snapshots = Vec::new();
    for lang in [Lang::En, Lang::Ja] {
        let mut reports = String::new();
        for path in &paths {
            let name = path.file_name().unwrap().display();
            let (own, checked) = tell(&fs::read_to_string(path).unwrap(), lang);
            faults.extend(own.iter().map(|fault| format!("{name}: {fault}")));
            reports += &format!("> {name}\n{checked}");
        }
        snapshots.push((lang, reports));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    for (lang, reports) in snapshots {
        insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!(format!("stories-{}", lang.tag()), reports);
        });
    }
}
