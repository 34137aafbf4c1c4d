//! A date in numbers: `2027-01-05`, `1/25`, `R9.1.5`, `20270105`.

use super::cursor::Cursor;
use super::said::{Day, Year};
use super::words::{era_year, named_month, year};

pub fn numeric_date(cursor: &mut Cursor) -> Option<Day> {
    cursor.longest(&[year_first, printed, year_last, eight_digits])
}

/// What stands between the numbers of a date. In a field, a space will do.
fn separator(cursor: &mut Cursor) -> Option<&'static str> {
    let mut signs = ["-", "/", "."].into_iter();
    if cursor.is_in_sentence() {
        return signs.find(|sign| cursor.joint(sign).is_some());
    }
    signs.find(|sign| cursor.eat(sign)).or(Some(" "))
}

/// `2027-01-05`, `2027/1/5` or `R9.1.5`.
fn year_first(cursor: &mut Cursor) -> Option<Day> {
    let year = match cursor.digits(4..=6) {
        Some(year) => Year::Full(year as i32),
        None => era_year(cursor)?,
    };
    separator(cursor)?;
    let month = cursor.digits(1..=2).or_else(|| named_month(cursor))?;
    separator(cursor)?;
    Some(Day::on(year, month, cursor.digits(1..=2)?))
}

/// `1/25`, `25/1/2027` or `25.1.27`.
fn year_last(cursor: &mut Cursor) -> Option<Day> {
    let named_year = cursor.attempt(|cursor| {
        let year = year(cursor)?;
        cursor.eat("の");
        Some(year)
    });
    let first = cursor.digits(1..=2)?;
    let sign = separator(cursor)?;
    let second = cursor.digits(1..=2)?;
    let own_year = cursor.attempt(|cursor| {
        let is_alike = separator(cursor) == Some(sign);
        // `1.2.27` is as likely a version.
        let may_be_short = is_alike && sign != " " && (sign == "/" || !cursor.is_in_sentence());
        let short = |cursor: &mut Cursor| cursor.digits(2..=2).map(Year::Short);
        cursor.eat(",");
        (cursor.attempt(year)).or_else(|| short(cursor).filter(|_| may_be_short))
    });
    let year = own_year.or(named_year);
    (year.is_some() || sign == "/")
        .then(|| Day::Numbers(first, second, year.unwrap_or(Year::Unsaid)))
}

fn printed(cursor: &mut Cursor) -> Option<Day> {
    let month = cursor.digits(2..=2).filter(|&month| month <= 12)?;
    cursor.joint("-")?;
    let day = cursor.digits(2..=2)?;
    (!cursor.is_in_sentence()).then_some(Day::Printed(month, day))
}

fn eight_digits(cursor: &mut Cursor) -> Option<Day> {
    let all = cursor.digits(8..=8).filter(|_| !cursor.is_in_sentence())?;
    let year = Year::Full((all / 10_000) as i32);
    Some(Day::on(year, all / 100 % 100, all % 100))
}
