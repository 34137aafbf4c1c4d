use chrono::{Datelike, NaiveDate};
use handler_domain::Lang;
use handler_domain::time::{Calendar, DateReader, Holidays, Rule, When};

use crate::device::{Device, START, assert_has};

fn japan() -> Calendar {
    Calendar {
        holidays: Holidays::Japan,
        ..Calendar::default()
    }
}

fn reader(calendar: &Calendar) -> DateReader<'_> {
    DateReader {
        today: NaiveDate::from_ymd_opt(2026, 12, 25).unwrap(),
        calendar,
        order: None,
        looks_back: false,
    }
}

/// Rows of `phrase|phrase = meaning`.
fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let rows = table.lines().filter_map(|row| row.trim().split_once(" = "));
    rows.flat_map(|(phrases, meaning)| phrases.split('|').map(move |phrase| (phrase, meaning)))
}

#[test]
fn dates_from_friday_the_25th() {
    let table = "
        today|今日|fri|Friday = 2026-12-25
        tomorrow|明日 = 2026-12-26
        明後日|今週末|this weekend|ｓｕｎ = 2026-12-27
        next week|来週|next business day|翌営業日|in 3 days|3日後|mon = 2026-12-28
        end of month|月末 = 2026-12-31
        next fri|来週の金曜|in a week = 2027-01-01
        2027-01-05|2027/1/5|Jan 5|5 January|1月5日|２０２７年１月５日|January 5th, 2027|01-05 = 2027-01-05
        5営業日後|in 5 business days = 2027-01-04
        tomorrow 3pm|明日15時|明日の午後3時|2026-12-26T15:00|sat at 15:00 = 2026-12-26T15:00
        25/1|1/25 = 2027-01-25
        dec 22|12-22 = 2026-12-22";
    for (phrase, meaning) in rows(table) {
        assert_eq!(
            reader(&japan())
                .read(phrase, None)
                .unwrap()
                .unwrap()
                .to_string(),
            meaning,
            "{phrase}"
        );
    }
}

#[test]
fn dates_that_depend_on_the_present_one() {
    let table = "
        +1w = 2027-02-07T09:00
        +1w 15:00 = 2027-02-07T15:00
        -2d = 2027-01-29T09:00
        +1m = 2027-02-28T09:00
        +3bd = 2027-02-03T09:00
        next week|来週 = 2027-01-03T09:00
        15:00 = 2027-01-31T15:00";
    for (phrase, meaning) in rows(table) {
        assert_eq!(
            reader(&japan())
                .read(phrase, When::from_iso("2027-01-31T09:00"))
                .unwrap()
                .unwrap()
                .to_string(),
            meaning,
            "{phrase}"
        );
    }
    assert_eq!(reader(&japan()).read("+1w", None), Ok(None));
}

#[test]
fn what_is_no_date_is_refused() {
    for phrase in [
        "2027-02-29",
        "2027-13-01",
        "Feb 30",
        "25:00",
        "soon",
        "13pm",
        "朝15時",
        "+1x",
        "99999-01-01",
        "in 99999 days",
    ] {
        assert!(
            reader(&japan())
                .read(phrase, When::from_iso("2027-01-01"))
                .is_err(),
            "{phrase}"
        );
    }
    assert_has(
        &Device::new(1).refusal("add_task", r#"{"title":"a","due":"3/4"}"#),
        "ambiguous",
    );
    assert_has(
        &Device::speaking(Lang::Ja).call("add_task", r#"{"title":"a","due":"3/4"}"#),
        "03-04",
    );
}

#[test]
fn periods() {
    let table = "
        week = 2026-12-25..2027-01-01
        this week|今週 = 2026-12-21..2026-12-27
        next week|来週 = 2026-12-28..2027-01-03
        last week|先週 = 2026-12-14..2026-12-20
        last month|先月|2026-11 = 2026-11-01..2026-11-30
        by tue|火曜まで = 2026-12-25..2026-12-29
        late feb|2月下旬 = 2027-02-21..2027-02-28
        next month = 2027-01-01..2027-01-31
        today..jan 5|2026-12-25..2027-01-05 = 2026-12-25..2027-01-05";
    for (phrase, meaning) in rows(table) {
        let period = reader(&japan()).period(phrase).unwrap();
        assert_eq!(
            format!("{}..{}", period.first, period.last),
            meaning,
            "{phrase}"
        );
    }
}

#[test]
fn repeats_read_back_in_both_languages() {
    let table = "
        daily|every day|毎日 = daily
        every weekday|平日 = every weekday
        every monday|毎週月曜 = weekly on Mon
        every mon, wed and fri|毎週月水金 = weekly on Mon,Wed,Fri
        every 2 weeks|隔週|2週間ごと = every 2 weeks
        monthly on the 31st|31 of the month|毎月31日 = monthly on day 31
        last business day|最終営業日 = monthly on the last business day
        毎月末|毎月最終日|end of month = monthly on the last day
        every 2nd tuesday|毎月第2火曜 = monthly on the 2nd Tue
        every 3 days after completion|完了から3日後|完了後3日|every! 3 days = every 3 days after completion";
    for (phrase, meaning) in rows(table) {
        let rule = Rule::parse(phrase).unwrap();
        assert_eq!(rule.text(Lang::En), meaning);
        assert_eq!(
            [Lang::En, Lang::Ja].map(|lang| Rule::parse(&rule.text(lang))),
            [Ok(rule), Ok(rule)]
        );
    }
}

#[test]
fn japanese_holidays_follow_the_law() {
    let of = |year: i32| {
        let days = NaiveDate::from_ymd_opt(year, 1, 1)
            .unwrap()
            .iter_days()
            .take_while(|day| day.year() == year);
        days.filter(|&day| japan().holiday(day, Lang::Ja).is_some())
            .map(|day| format!("{}/{}", day.month(), day.day()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        of(2026),
        "1/1 1/12 2/11 2/23 3/20 4/29 5/3 5/4 5/5 5/6 7/20 8/11 9/21 9/22 9/23 10/12 11/3 11/23"
    );
    assert_eq!(
        of(2021),
        "1/1 1/11 2/11 2/23 3/20 4/29 5/3 5/4 5/5 7/22 7/23 8/8 8/9 9/20 9/23 11/3 11/23"
    );
    assert_has(&of(2019), "4/29 4/30 5/1 5/2 5/3");
}

#[test]
fn a_date_stays_put_when_the_zone_moves_but_history_does_not() {
    let mut device = Device::new(1);
    device.call("add_task", r#"{"title":"a","due":"2026-12-25 00:30"}"#);
    device.env = handler_domain::Env::new(START, |_| -10 * 3600, [2; 16]);
    assert_has(
        &device.call("get_tasks", ""),
        "(today 2026-12-24 Thu)\n■ (no project)\n#1 a | due 12-25 00:30",
    );
    assert_has(&device.call("get_history", ""), "12-24 23:00 claude");
}

#[test]
fn a_day_with_daylight_saving_has_its_own_length() {
    /// 2027-03-14 07:00 in UTC, when New York's clocks go forward.
    const CHANGE: i64 = 1_805_007_600_000;
    let mut device = Device::new(1);
    device.env = handler_domain::Env::new(
        CHANGE,
        |at| if at < CHANGE { -5 * 3600 } else { -4 * 3600 },
        [1; 16],
    );
    device.given("user add_task {\"title\":\"late\\nearly\"}\nwait 1259m\nuser complete_task {\"id\":1}\nwait 1m\nuser complete_task {\"id\":2}");
    assert_has(
        &device.call("get_tasks", r#"{"done":"2027-03-14"}"#),
        "1 done task, 03-14 Sun",
    );
    assert_has(
        &device.call("get_tasks", r#"{"done":"today"}"#),
        "#2 early | done 03-15 00:00",
    );
}
