//! The phrases and titles of `tests/corpus`, typed as a person would. Its README says how they were made.

use handler_domain::time::Holidays;
use handler_domain::{Command, Env, Lang, TaskInput};

use crate::device::Device;

/// Wednesday 2027-03-10, 10:00 in Japan.
const NOW: i64 = 1_804_640_400_000;

/// Each row's cells, and its language. A file has its English rows first.
fn rows(name: &str) -> Vec<(Vec<String>, Lang)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");
    let mut rows = Vec::new();
    for half in ["sighted", "blind"] {
        let text = std::fs::read_to_string(format!("{folder}/{half}/{name}.tsv")).unwrap();
        let mut lang = Lang::En;
        for row in text.lines() {
            if row.contains(|c| c >= 'ぁ') {
                lang = Lang::Ja;
            }
            rows.push((row.split('\t').map(str::to_owned).collect(), lang));
        }
    }
    rows
}

fn device_in_japan(lang: Lang) -> Device {
    let mut device = Device::new(1);
    device.env = Env::new(NOW, |_| 9 * 3600, [1; 16]);
    device.env.lang = Some(lang);
    device.env.holidays = Some(Holidays::Japan);
    device
}

/// The due date that is stored, or the first three of a repeat.
fn stored_dates(device: &mut Device, input: TaskInput) -> Option<String> {
    device.run(Command::Add(vec![input])).ok()?;
    let mut dates = Vec::new();
    while dates.len() < 3 {
        let task = device.book().resolve("1").unwrap();
        dates.push(task.due?.to_string());
        if task.repeat().is_none() {
            break;
        }
        device.call("complete_task", r#"{"id":1}"#);
    }
    Some(dates.join(" "))
}

/// What was got wrong, and what was left unread, of so many rows.
#[derive(Default)]
struct Score {
    rows: usize,
    wrong: Vec<String>,
    missed: Vec<String>,
}

impl Score {
    fn add(&mut self, typed: &str, got: Option<String>, right: &str) {
        self.rows += 1;
        match got {
            None => self.missed.push(typed.to_owned()),
            Some(got) if got != right => self.wrong.push(format!("{typed}: {got}, not {right}")),
            Some(_) => {}
        }
    }

    fn report(&self) -> String {
        assert!(
            self.wrong.is_empty(),
            "{:#?}\n{:#?}",
            self.wrong,
            self.missed
        );
        format!(
            "{} of {} left unread\n{}",
            self.missed.len(),
            self.rows,
            self.missed.join("\n")
        )
    }
}

#[test]
fn phrases_give_their_dates() {
    let mut score = Score::default();
    for (row, lang) in rows("phrases") {
        let [phrase, right] = &row[..] else {
            panic!("{row:?}")
        };
        let is_repeat = right.contains(' ');
        let input = TaskInput {
            title: Some("a".into()),
            due: (!is_repeat).then(|| phrase.clone()),
            repeat: is_repeat.then(|| phrase.clone()),
            ..TaskInput::default()
        };
        score.add(
            phrase,
            stored_dates(&mut device_in_japan(lang), input),
            right,
        );
    }
    insta::assert_snapshot!(score.report());
}

#[test]
fn lines_give_their_dates_and_keep_their_other_words() {
    let mut score = Score::default();
    for (row, lang) in rows("lines") {
        let [line, title, right] = &row[..] else {
            panic!("{row:?}")
        };
        let mut device = device_in_japan(lang);
        let input = device.book().quick_add(line, &[]).input;
        let kept = input.title.clone().unwrap();
        let got = stored_dates(&mut device, input).map(|dates| format!("{kept} | {dates}"));
        assert!(got.is_some() || kept == *line, "{line} became {kept}");
        score.add(line, got, &format!("{title} | {right}"));
    }
    insta::assert_snapshot!(score.report());
}

#[test]
fn titles_without_a_date_stay_whole() {
    let titles = rows("titles");
    let changed = titles.iter().filter_map(|(row, lang)| {
        let title = &row[0];
        let kept = device_in_japan(*lang)
            .book()
            .quick_add(title, &[])
            .input
            .title?;
        (kept != *title).then(|| format!("{title} → {kept}"))
    });
    let changed: Vec<String> = changed.collect();
    let report = format!(
        "{} of {} changed\n{}",
        changed.len(),
        titles.len(),
        changed.join("\n")
    );
    assert!(changed.len() * 100 < titles.len(), "{report}");
    insta::assert_snapshot!(report);
}
