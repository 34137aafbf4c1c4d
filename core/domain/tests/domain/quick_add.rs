use crate::device::Device;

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
