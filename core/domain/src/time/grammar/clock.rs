//! A time of day: `15:00`, `3pm`, `half past 3`, `3時半`, `T15:00:00Z`, `in the evening`.

use super::cursor::Cursor;
use super::said::{ClockTime, Half, Part, Zone};
use super::tokens::Kind;
use super::words::{cardinal, plain_number};

pub const PARTS: [(&str, Part); 7] = [
    (
        "morning|first thing|first thing in the morning|朝|午前|午前中|朝一|朝イチ|朝一番|早朝",
        Part::Morning,
    ),
    ("lunchtime|昼|お昼|昼間|昼休み", Part::Midday),
    ("afternoon|午後|昼過ぎ", Part::Afternoon),
    (
        "eod|cob|eob|end of day|end of the day|close of business|end of business|夕方|夕",
        Part::EndOfDay,
    ),
    ("evening", Part::Evening),
    ("night|夜|晩", Part::Night),
    ("midnight|深夜|夜中|真夜中", Part::Midnight),
];

const ZONES: [(&str, Zone); 9] = [
    ("z|utc|gmt", Zone::MinutesEast(0)),
    ("jst|kst|日本時間", Zone::MinutesEast(9 * 60)),
    ("cet", Zone::MinutesEast(60)),
    ("cest", Zone::MinutesEast(2 * 60)),
    ("edt", Zone::MinutesEast(-4 * 60)),
    ("est", Zone::MinutesEast(-5 * 60)),
    ("pdt", Zone::MinutesEast(-7 * 60)),
    ("pst", Zone::MinutesEast(-8 * 60)),
    (
        "et|ct|mt|pt|cst|cdt|mst|mdt|bst|ist|aest|aedt|sgt|hkt|eastern|pacific|central time",
        Zone::Unclear,
    ),
];

/// `morning`, `in the morning` or `at night`.
pub fn part(cursor: &mut Cursor) -> Option<Part> {
    cursor.eat("in the|at|at the|the");
    cursor.one_of(&PARTS)
}

pub fn clock(cursor: &mut Cursor) -> Option<ClockTime> {
    let is_announced = cursor.eat("at|@|at around|at about|around");
    let mut time = cursor
        .longest(&[iso, on_the_clock, japanese, in_words, by_name])
        .or_else(|| {
            let time = hour_alone(cursor)?;
            let is_placed =
                cursor.sees("in the|at night|tonight|this morning|this afternoon|this evening|tomorrow morning|tomorrow afternoon|tomorrow evening|tomorrow night");
            (is_announced || is_placed).then_some(time)
        })?;
    time.zone = cursor.attempt(|cursor| zone(cursor, time.half));
    cursor.eat("sharp|ish|-ish|頃|ごろ|ちょうど|くらい");
    Some(time)
}

fn time(hour: u32, minute: u32, half: Half) -> ClockTime {
    ClockTime {
        hour,
        minute: minute as i32,
        half,
        zone: None,
    }
}

/// A number with nothing to show that it is an hour: `3`, `3.30` or `three thirty`.
pub fn hour_alone(cursor: &mut Cursor) -> Option<ClockTime> {
    let half = written_half(cursor);
    if cursor.peek()?.kind == Kind::Word {
        let hour = cardinal(cursor).filter(|&hour| hour <= 12)?;
        let minute = cursor.attempt(|cursor| cardinal(cursor).filter(|&minute| minute >= 10));
        return Some(time(hour, minute.unwrap_or(0), half));
    }
    let hour = plain_number(cursor)?;
    // In a sentence, `at 20` and `at 3.50` are more often a level and a price.
    if cursor.is_in_sentence() {
        return (1..=12).contains(&hour).then(|| time(hour, 0, half));
    }
    let minute = cursor.attempt(|cursor| minutes_after(cursor, "."));
    Some(time(hour, minute.unwrap_or(0), half))
}

/// A leading zero shows the 24-hour clock.
fn written_half(cursor: &Cursor) -> Half {
    match cursor.peek() {
        Some(hour) if hour.text.starts_with('0') => Half::Literal,
        _ => Half::Unsaid,
    }
}

fn minutes_after(cursor: &mut Cursor, sign: &str) -> Option<u32> {
    cursor.joint(sign)?;
    cursor.digits(2..=2)
}

/// Seconds are dropped.
fn seconds(cursor: &mut Cursor) -> Option<()> {
    minutes_after(cursor, ":").filter(|&seconds| seconds <= 60)?;
    cursor.attempt(|cursor| {
        cursor.joint(".")?;
        cursor.take(|fraction| (fraction.kind == Kind::Digits).then_some(()))
    });
    Some(())
}

/// `T15:00:00.000` or `T150000`.
fn iso(cursor: &mut Cursor) -> Option<ClockTime> {
    cursor.joint("t")?;
    let compact = cursor
        .digits(4..=4)
        .or_else(|| Some(cursor.digits(6..=6)? / 100));
    if let Some(both) = compact {
        return Some(time(both / 100, both % 100, Half::Stamp));
    }
    let hour = cursor.digits(1..=2)?;
    let minute = minutes_after(cursor, ":")?;
    cursor.attempt(seconds);
    Some(time(hour, minute, Half::Stamp))
}

/// `15:00`, `3:30 pm`, `3.30pm`, `330pm` or `three o'clock`.
fn on_the_clock(cursor: &mut Cursor) -> Option<ClockTime> {
    let mut half = written_half(cursor);
    if let Some(both) = cursor.digits(3..=4) {
        return Some(time(both / 100, both % 100, am_or_pm(cursor)?));
    }
    let hour = cardinal(cursor)?;
    let Some(minute) = cursor.attempt(|cursor| minutes_after(cursor, ":")) else {
        let minute = cursor.attempt(|cursor| minutes_after(cursor, "."));
        let is_on_the_hour = cursor.eat("o'clock|oclock|o clock");
        let half = am_or_pm(cursor).or(is_on_the_hour.then_some(half))?;
        return Some(time(hour, minute.unwrap_or(0), half));
    };
    if cursor.attempt(seconds).is_some() {
        half = Half::Stamp;
    }
    Some(time(hour, minute, am_or_pm(cursor).unwrap_or(half)))
}

fn am_or_pm(cursor: &mut Cursor) -> Option<Half> {
    let in_full = [("am|a.m|a.m.", Half::Am), ("pm|p.m|p.m.", Half::Pm)];
    cursor.one_of(&in_full).or_else(|| {
        // In a sentence, `3a` is a flat or a seat.
        cursor.touching().filter(|_| !cursor.is_in_sentence())?;
        cursor.one_of(&[("a", Half::Am), ("p", Half::Pm)])
    })
}

/// `15時`, `3時半`, `3時15分` or `PM3:00`.
fn japanese(cursor: &mut Cursor) -> Option<ClockTime> {
    let said_half = cursor.one_of(&[("am", Half::Am), ("pm", Half::Pm)]);
    let half = said_half.unwrap_or(written_half(cursor));
    let hour = if cursor.eat("零") {
        0
    } else {
        cursor.number()?
    };
    if said_half.is_some()
        && let Some(minute) = cursor.attempt(|cursor| minutes_after(cursor, ":"))
    {
        return Some(time(hour, minute, half));
    }
    cursor.expect("時").filter(|()| !cursor.sees("間"))?;
    let minute = cursor.longest(&[
        |cursor| cursor.expect("半").map(|()| 30),
        |cursor| {
            let minute = cursor.number().filter(|&minute| minute < 100)?;
            cursor.expect("分").map(|()| minute)
        },
        |cursor| cursor.touching().and_then(|_| plain_number(cursor)),
    ]);
    let half = if (24..30).contains(&hour) {
        Half::Overnight
    } else {
        half
    };
    Some(time(hour, minute.unwrap_or(0), half))
}

/// `half past 3` or `quarter to four`.
fn in_words(cursor: &mut Cursor) -> Option<ClockTime> {
    let minute = cursor.one_of(&[
        ("half past", 30),
        ("quarter past|a quarter past|quarter after", 15),
        ("quarter to|a quarter to", -15),
    ])?;
    let hour = cardinal(cursor).filter(|hour| (1..=12).contains(hour))?;
    let half = am_or_pm(cursor).unwrap_or(Half::Unsaid);
    Some(ClockTime {
        minute,
        ..time(hour, 0, half)
    })
}

fn by_name(cursor: &mut Cursor) -> Option<ClockTime> {
    let hour = cursor.one_of(&[
        ("noon|12 noon|midday|正午", 12),
        ("午後一|午後イチ|午後いち|午後一番", 1),
    ])?;
    (!cursor.sees("時")).then(|| time(hour, 0, Half::Pm))
}

/// `Z`, `+09:00`, `-0500`, `JST` or `(GMT+9)`.
fn zone(cursor: &mut Cursor, half: Half) -> Option<Zone> {
    let is_bracketed = cursor.eat("(");
    let zone = match cursor.one_of(&ZONES) {
        Some(Zone::MinutesEast(0)) => Zone::MinutesEast(cursor.attempt(offset).unwrap_or(0)),
        Some(named) => named,
        // `10:00-11:00` is a range, so only a machine's time takes a bare minus.
        None if half == Half::Stamp || cursor.sees("+") => Zone::MinutesEast(offset(cursor)?),
        None => return None,
    };
    (!is_bracketed || cursor.eat(")")).then_some(zone)
}

fn offset(cursor: &mut Cursor) -> Option<i32> {
    let sign = cursor.one_of(&[("+", 1), ("-", -1)])?;
    let (hours, minutes) = match cursor.digits(4..=4) {
        Some(both) => (both / 100, both % 100),
        None => {
            let hours = cursor.digits(1..=2)?;
            let minutes = cursor.attempt(|cursor| minutes_after(cursor, ":"));
            (hours, minutes.unwrap_or(0))
        }
    };
    let is_whole = cursor.touching().is_none_or(|next| next.kind != Kind::Word);
    (is_whole && hours <= 14 && minutes < 60).then(|| sign * (60 * hours + minutes) as i32)
}
