//! Japan's national holidays, from the rules of the Public Holiday Law of 1948 and its amendments.

use chrono::{Datelike, NaiveDate, Weekday};

use super::add_days;

/// English and Japanese.
type Name = (&'static str, &'static str);

pub(super) fn holiday(date: NaiveDate) -> Option<Name> {
    named(date)
        .or_else(|| substitute(date))
        .or_else(|| between_two(date))
}

fn named(date: NaiveDate) -> Option<Name> {
    let year = date.year();
    let day = date.day();
    let nth_monday = if date.weekday() == Weekday::Mon {
        day.div_ceil(7)
    } else {
        0
    };
    // Three holidays moved for the Tokyo Olympics.
    let olympic = matches!(year, 2020 | 2021);
    Some(match (year, date.month(), day, nth_monday) {
        (..1949, ..) => return None,
        (_, 1, 1, _) => ("New Year's Day", "元日"),
        (..2000, 1, 15, _) | (2000.., 1, _, 2) => ("Coming of Age Day", "成人の日"),
        (1967.., 2, 11, _) => ("National Foundation Day", "建国記念の日"),
        (..1989, 4, 29, _) | (1989..2019, 12, 23, _) | (2020.., 2, 23, _) => {
            ("Emperor's Birthday", "天皇誕生日")
        }
        (_, 3, ..) if day == equinox(year, 20_843_100) => ("Vernal Equinox Day", "春分の日"),
        (1989..2007, 4, 29, _) | (2007.., 5, 4, _) => ("Greenery Day", "みどりの日"),
        (2007.., 4, 29, _) => ("Showa Day", "昭和の日"),
        (_, 5, 3, _) => ("Constitution Memorial Day", "憲法記念日"),
        (_, 5, 5, _) => ("Children's Day", "こどもの日"),
        (1996..2003, 7, 20, _) | (2020, 7, 23, _) | (2021, 7, 22, _) => ("Marine Day", "海の日"),
        (2003.., 7, _, 3) if !olympic => ("Marine Day", "海の日"),
        (2020, 8, 10, _) | (2021, 8, 8, _) => ("Mountain Day", "山の日"),
        (2016.., 8, 11, _) if !olympic => ("Mountain Day", "山の日"),
        (1966..2003, 9, 15, _) | (2003.., 9, _, 3) => ("Respect for the Aged Day", "敬老の日"),
        (_, 9, ..) if day == equinox(year, 23_248_800) => ("Autumnal Equinox Day", "秋分の日"),
        (1966..2000, 10, 10, _) | (2000..2020, 10, _, 2) => ("Health and Sports Day", "体育の日"),
        (2020, 7, 24, _) | (2021, 7, 23, _) | (2022.., 10, _, 2) => ("Sports Day", "スポーツの日"),
        (_, 11, 3, _) => ("Culture Day", "文化の日"),
        (_, 11, 23, _) => ("Labour Thanksgiving Day", "勤労感謝の日"),
        (1959, 4, 10, _) | (1993, 6, 9, _) => ("Imperial Wedding", "結婚の儀"),
        (1989, 2, 24, _) => ("Imperial Funeral", "大喪の礼"),
        (1990, 11, 12, _) | (2019, 10, 22, _) => ("Enthronement Ceremony", "即位礼正殿の儀"),
        (2019, 5, 1, _) => ("Enthronement Day", "即位の日"),
        _ => return None,
    })
}

/// The day of the month of an equinox, from its day in 1980 in millionths. It drifts by the part of a
/// day that a solar year has over 365, and each leap day pulls it back.
fn equinox(year: i32, day_in_1980: i64) -> u32 {
    let leap_days = |year: i64| year / 4 - year / 100 + year / 400;
    let year = i64::from(year);
    ((day_in_1980 + 242_194 * (year - 1980)).div_euclid(1_000_000)
        - (leap_days(year) - leap_days(1980))) as u32
}

/// A holiday on a Sunday frees the next day that is not one.
fn substitute(date: NaiveDate) -> Option<Name> {
    let mut run = (1..)
        .map(|back| add_days(date, -back))
        .take_while(|&day| named(day).is_some());
    let in_force = (date.year(), date.month()) >= (1973, 4);
    (in_force && run.any(|day| day.weekday() == Weekday::Sun))
        .then_some(("Substitute Holiday", "振替休日"))
}

fn between_two(date: NaiveDate) -> Option<Name> {
    let enclosed = named(add_days(date, -1)).is_some() && named(add_days(date, 1)).is_some();
    (date.year() >= 1986 && enclosed && date.weekday() != Weekday::Sun)
        .then_some(("Citizens' Holiday", "国民の休日"))
}
