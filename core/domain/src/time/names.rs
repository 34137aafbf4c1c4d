//! What weekdays and months are called.

use chrono::Weekday;

use crate::lang::Lang;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub fn weekday_name(day: Weekday, lang: Lang) -> &'static str {
    let names = lang.pick(
        ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"],
        ["月", "火", "水", "木", "金", "土", "日"],
    );
    names[day.num_days_from_monday() as usize]
}

pub fn full_weekday_name(day: Weekday, lang: Lang) -> String {
    let stems = ["Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"];
    match lang {
        Lang::En => format!("{}day", stems[day.num_days_from_monday() as usize]),
        Lang::Ja => format!("{}曜日", weekday_name(day, lang)),
    }
}

/// The English name of a month from 1 to 12.
pub fn month_name(month: u32) -> &'static str {
    MONTHS[(month as usize + 11) % 12]
}
