use chrono::NaiveDate;
use handler_domain::query::quick_add::{Occasion, QuickAdd};
use handler_domain::texts::quick_add::previews;

use crate::device::{Device, assert_has};

fn read(line: &str, plain: &[&str]) -> String {
    let mut device = Device::new(1);
    device.call("set_project", r#"{"name":"Move house"}"#);
    let plain: Vec<String> = plain.iter().map(|&words| words.to_owned()).collect();
    let reading = device.book().quick_add(line, &plain);
    reading
        .input
        .title
        .into_iter()
        .chain(reading.understood.into_iter().map(|part| part.meaning))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn what_is_understood() {
    let cases = [
        (
            "Call the bank mon 3pm #move house p1 @phone",
            "Call the bank | due 12-28 Mon 15:00 | ■ Move house | P1 High | @phone",
        ),
        (
            "Pay rent every month #Bills",
            "Pay rent | repeats monthly | ■ Bills (new project)",
        ),
        (
            "Send it by tomorrow, please",
            "Send it, please | due 12-26 Sat",
        ),
        (
            "- [ ] Water plants every mon, wed and fri",
            "Water plants | repeats weekly on Mon,Wed,Fri",
        ),
        ("明日15時に歯医者", "歯医者 | due 12-26 Sat 15:00"),
        (
            "来週の金曜までに請求書を送る　＃仕事　ｐ１",
            "請求書を送る | due 01-01 Fri | ■ 仕事 (new project) | P1 High",
        ),
        ("毎週月曜 ゴミ出し", "ゴミ出し | repeats weekly on Mon"),
        ("1月5日の会議の準備", "会議の準備 | due 01-05 Tue"),
    ];
    for (line, meaning) in cases {
        assert_eq!(read(line, &[]), meaning);
    }
}

#[test]
fn ordinary_words_stay_in_the_title() {
    let titles = [
        "Buy sun cream",
        "Write the monthly report",
        "Fix issue #123",
        "Mail me@example.com",
        "Read 1984",
        "Upgrade to 1.2.3",
        "Add 1/2 cup",
        "tomorrow",
        "Ask about today's plan",
        "お金を下ろす",
        "月見の準備",
        "Buy  milk",
        "<img src=x onerror=alert(1)>",
        "3時間勉強する",
        "今日子さんに電話",
    ];
    for title in titles {
        assert_eq!(read(title, &[]), title);
    }
    assert_eq!(
        read("Watch Black Friday p1", &["Friday"]),
        "Watch Black Friday | P1 High"
    );
}

#[test]
fn a_mark_ends_where_the_sentence_goes_on() {
    assert_eq!(
        read("Buy milk #groceries, eggs", &[]),
        "Buy milk, eggs | ■ groceries (new project)"
    );
    assert_eq!(
        read("Dinner @7pm @out.", &[]),
        "Dinner. | due 12-25 Fri 19:00 | @out"
    );
    assert_eq!(read("Tweet \"#1 @home p1\"", &[]), "Tweet \"#1 @home p1\"");
}

#[test]
fn a_time_alone_goes_on_the_day_in_view() {
    let device = Device::new(1);
    let occasion = Occasion {
        day_in_view: NaiveDate::from_ymd_opt(2026, 12, 30),
        ..Occasion::default()
    };
    let due = |line| {
        QuickAdd::read(&device.book(), line, occasion)
            .due
            .unwrap()
            .to_string()
    };
    assert_eq!(due("Call 3pm"), "2026-12-30T15:00");
    assert_eq!(due("Call"), "2026-12-30");
    assert_eq!(due("Call tomorrow"), "2026-12-26");
    assert_eq!(due("Gym every monday"), "2027-01-04");
}

#[test]
fn a_date_that_cannot_be_right_stays_in_the_title_with_the_reason() {
    let device = Device::new(1);
    for (line, reason) in [
        ("Meet Thu Jan 15", "is a Friday, not a Thursday"),
        ("Pay on feb 30", "is not a date that exists"),
        ("Pay by 3/4", "the day or the month may come first"),
        (
            "Send the report every week, due friday",
            "may end on another day",
        ),
        ("Party dec 22", "is in the past"),
        ("Call today 8am", "is in the past"),
    ] {
        let typed = QuickAdd::read(&device.book(), line, Occasion::default());
        assert_eq!((typed.title.as_str(), typed.due), (line, None));
        assert_has(&typed.doubt.unwrap().to_string(), reason);
    }
}

#[test]
fn the_end_or_the_exception_of_a_repeat_is_never_its_date() {
    for line in [
        "every monday physio ending Feb 1",
        "standup every weekday except friday",
        "walk dog daily except sunday",
    ] {
        assert_eq!(read(line, &[]), line);
    }
}

#[test]
fn a_line_gives_an_appointment_an_end_or_a_reminder() {
    for (line, expected) in [
        (
            "毎週土曜 塾 3月末まで",
            "塾 | repeats weekly on Sat until 03-31",
        ),
        (
            "今月いっぱい毎朝ラジオ体操",
            "ラジオ体操 | repeats daily until 12-31 | due 12-25 Fri 09:00",
        ),
        (
            "土曜 22時〜翌7時 夜勤",
            "夜勤 | appointment 12-26 Sat 22:00–07:00",
        ),
        (
            "Dentist thu 2-3pm",
            "Dentist | appointment 12-31 Thu 14:00–15:00",
        ),
        (
            "Trip from jan 20 to jan 22",
            "Trip | appointment 01-20 Wed – 01-22 Fri",
        ),
        (
            "1月20日から22日まで出張",
            "出張 | appointment 01-20 Wed – 01-22 Fri",
        ),
        (
            "Night shift tue 10pm-6am",
            "Night shift | appointment 12-29 Tue 22:00–06:00",
        ),
        (
            "Oil change sat 9am-10am",
            "Oil change | appointment 12-26 Sat 09:00–10:00",
        ),
        (
            "Yoga every day 5-6pm",
            "Yoga | repeats daily | appointment 12-25 Fri 17:00–18:00",
        ),
        (
            "yoga every tuesday through Jan 26",
            "yoga | repeats weekly on Tue until 01-26",
        ),
    ] {
        assert_eq!(read(line, &[]), expected);
    }
    for line in [
        "Move the call from 2pm to 3pm",
        "Please shift the call from 2pm to 3pm",
        "Add up the sales from jan 20 to jan 22",
        "Buy milk at 7-11",
        "Remind me to water the plants",
    ] {
        assert_eq!(read(line, &[]), line);
    }
    let device = Device::new(1);
    for (line, title) in [
        ("Remind me at 3 to call Sam", "call Sam"),
        ("15時に電話をリマインドして", "電話"),
        ("15時に電話するのをリマインド", "電話する"),
        ("15時に洗いものをリマインド", "洗いもの"),
    ] {
        let typed = QuickAdd::read(&device.book(), line, Occasion::default());
        assert_eq!(typed.title, title);
        assert_has(&previews(&device.book(), &[typed]), "remind on time");
    }
}

#[test]
fn a_time_is_not_put_on_today_when_the_line_speaks_of_another_day() {
    for line in [
        "Move the friday call to the office at 3pm",
        "Gym mon, wed at 7pm",
        "金曜の件を15時に確認",
        "土日 8時 練習",
    ] {
        assert_eq!(read(line, &[]), line);
    }
}
