//! What holds of every date and every line.

use handler_domain::read::Style;
use handler_domain::texts::dates;
use handler_domain::time::{Holidays, Repeat, When, add_days};
use handler_domain::{Command, Lang, SettingsInput};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::device::Device;

/// Pieces of dates, and of what stands around them.
const PIECES: &str = "0 1 3 12 15 24 31 99 2027 99999999999 ０ 十 二十四 : - / . , .. ~ + @ # ( ) \" ' 「 」 T Z \
    am pm th m h bd at on by in the of and to from every every! other next last this end jan may fri mondays \
    today tonight week month day noon midnight UTC after completion ago 年 月 日 時 分 半 曜 週 末 第 毎 来 今 明 朝 夜 \
    後 前 の に は と まで から ごと 令和 R p1 İ é 🙂 Call 会議";

fn jumble() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = PIECES.split_whitespace().collect();
    let piece = (
        prop::sample::select(pieces),
        prop::sample::select(&["", " "][..]),
    );
    let joined = |pieces: Vec<(&str, &str)>| {
        pieces
            .iter()
            .flat_map(|&(piece, gap)| [piece, gap])
            .collect()
    };
    prop::collection::vec(piece, 0..9).prop_map(joined)
}

fn language() -> impl Strategy<Value = Lang> {
    prop::sample::select(&[Lang::En, Lang::Ja][..])
}

fn repeat_words() -> impl Strategy<Value = String> {
    let some_of = |names: &'static [&'static str]| {
        prop::sample::subsequence(names, 1..5).prop_map(|names| names.join(" and "))
    };
    let weekdays = some_of(&["mon", "tue", "wed", "thu", "fri", "sat", "sun"]);
    let month_days = some_of(&[
        "1st",
        "2nd",
        "15th",
        "31st",
        "last day",
        "first business day",
        "last business day",
        "2nd tue",
        "4th sun",
        "last mon",
    ]);
    let cadence = prop_oneof![
        prop::sample::select(&["days", "business days", "weeks", "months", "years"][..])
            .prop_map(str::to_owned),
        weekdays.prop_map(|days| format!("weeks on {days}")),
        month_days.prop_map(|days| format!("months on {days}")),
    ];
    let every = prop_oneof![Just(1), 2..1000];
    let ending = prop::sample::select(&["", " after completion"][..]);
    (every, cadence, ending)
        .prop_map(|(every, cadence, ending)| format!("every {every} {cadence}{ending}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_printed_date_reads_back(lang in language(), days in -400..800_i64, minutes in prop::option::of(0..1440_u32), is_day_off: bool) {
        let mut device = Device::speaking(lang);
        device.env.holidays = Some(Holidays::Japan);
        let when = When {
            date: add_days(device.book().today, days),
            time: minutes.and_then(|minutes| chrono::NaiveTime::from_hms_opt(minutes / 60, minutes % 60, 0)),
        };
        if is_day_off {
            let days_off = vec![(when.date, "Trip (3pm train)".into())];
            device.run(Command::Settings(SettingsInput { days_off, ..SettingsInput::default() })).unwrap();
        }
        let book = device.book();
        let printed = [Style::Bare, Style::Listed, Style::Full].map(|style| dates::when(&book, when, style));
        for text in printed.into_iter().chain([when.to_string(), when.spaced()]) {
            prop_assert_eq!(book.phrases().read(&text, None), Ok(Some(when)), "{}", text);
        }
    }

    #[test]
    fn a_printed_repeat_reads_back(words in repeat_words()) {
        let repeat = Repeat::parse(&words).unwrap();
        for text in [repeat.text(Lang::En), repeat.text(Lang::Ja), repeat.stored_name()] {
            prop_assert_eq!(Repeat::parse(&text), Ok(repeat), "{}", text);
        }
    }

    #[test]
    fn any_words_give_a_date_that_can_be_stored_or_an_error(lang in language(), text in jumble()) {
        let device = Device::speaking(lang);
        let book = device.book();
        if let Ok(Some(when)) = book.phrases().read(&text, When::from_iso("2027-01-31T09:00")) {
            prop_assert_eq!(When::from_iso(&when.to_string()), Some(when));
        }
        if let Ok(period) = book.phrases().period(&text) {
            prop_assert!(period.first <= period.last);
        }
        if let Ok(recurrence) = book.phrases().read_repeat(&text) {
            prop_assert_eq!(Repeat::parse(&recurrence.repeat.text(lang)), Ok(recurrence.repeat));
        }
    }

    #[test]
    fn a_line_loses_only_the_words_that_were_understood(lang in language(), line in prop_oneof![9 => jumble(), 1 => ".*"]) {
        let device = Device::speaking(lang);
        // It begins with a word, so that nothing in it is a list marker.
        let line = format!("x {line}");
        let reading = device.book().quick_add(&line, &[]);
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        let mut taken: Vec<&str> = reading.understood.iter().map(|part| part.words.as_str()).collect();
        let is_one_phrase = |a: &mut &str, b: &mut &str| a == b && !a.starts_with('@');
        taken.dedup_by(is_one_phrase);
        prop_assert_eq!(letters(&reading.input.title.unwrap()) + letters(&taken.concat()), letters(&line));
        let due = reading.input.due.and_then(|due| When::from_iso(&due));
        prop_assert!(due.is_none_or(|due| due.date >= device.book().today));
    }
}
