//! Why words give no date.

use chrono::{Datelike, NaiveDate, Weekday};

use crate::error::{Error, ErrorKind};
use crate::lang::Lang;
use crate::strings::clip;
use crate::time::names::full_weekday_name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NotUnderstood,
    NoSuchDate,
    NoSuchTime,
    NoTimeToShift,
    NoSuchRepeat,
    NoSuchPeriod,
    BoundedRepeat,
    IsARange,
    TooLong,
    NoSuchLength,
    NoSuchShift,
    NoSuchReminder,
    UnclearOrder,
    UnclearYear,
    UnclearZone,
    WrongWeekday { date: NaiveDate, said: Weekday },
    EndsBeforeItBegins,
    Past,
}

impl Fault {
    pub fn about(self, words: &str) -> Error {
        let shown = clip(words, 40);
        match self {
            Self::NotUnderstood => error!(
                Invalid,
                "\"{shown}\" was not understood as a date. It takes 2027-01-05, Jan 5, tomorrow, fri, next week, in 3 days or +1w, each with an optional time.",
                "「{shown}」を日付として読み取れません。2027-01-05、1月5日、明日、来週の金曜、3日後、+1w などで指定してください（時刻も付けられます）。";
                "\"{shown}\" was not understood as a date. Try tomorrow, fri 3pm, Jan 5 or in 3 days.",
                "「{shown}」を日付として読み取れません。「明日」「金曜15時」「1月5日」「3日後」のように書いてください。"
            ),
            Self::NoSuchDate => no_such_date(&shown),
            Self::NoSuchTime => error!(
                Invalid,
                "\"{shown}\" is not a time that exists.", "「{shown}」は存在しない時刻です。"
            ),
            Self::NoTimeToShift => error!(
                Invalid,
                "\"{shown}\" moves a time, and the date has none. Give one, such as 15:00.",
                "「{shown}」は時刻をずらす指定ですが、時刻がありません。15:00 のように指定してください。"
            ),
            Self::NoSuchRepeat => error!(
                Invalid,
                "\"{shown}\" is not a repeat that Handler understands. It takes daily, every weekday, every monday 7pm, every 2 weeks, monthly on the 31st, 1st and 15th or last business day, each optionally with \"after completion\", \"starting Feb 1\", \"until March 31\" or \"for 10 times\".",
                "「{shown}」は繰り返しとして読めません。毎日、毎週月曜9時、2週間ごと、毎月25日、第2第4水曜、毎月末、完了から3日後 などで指定してください。「2月1日から」「3月31日まで」「全10回」も付けられます。"
            ),
            Self::BoundedRepeat => error!(
                Invalid,
                "\"{shown}\" may end on another day, or leave one out. Put an end right after the repeat, as in \"daily until March 31\", and skip a day afterwards.",
                "「{shown}」には終わりの日か除く日があるようです。終わりは「毎日 3月31日まで」のように繰り返しの直後に書き、除く日は後からスキップしてください。"
            ),
            Self::IsARange => error!(
                Invalid,
                "\"{shown}\" is a range, and one date or time is needed here.",
                "「{shown}」は範囲です。ここには日時を1つ指定してください。"
            ),
            Self::TooLong => error!(
                Invalid,
                "\"{shown}\" is longer than a year, or has hours on several days. For those, give a repeat with an end.",
                "「{shown}」は1年を超えるか、複数の日の時間帯です。終わりのある繰り返しで指定してください。"
            ),
            Self::NoSuchLength => error!(
                Invalid,
                "\"{shown}\" is not a length of time. It takes 45m, 2h or 1h30m, up to 999h.",
                "「{shown}」は時間の長さとして読めません。45分、2時間、1時間半 のように999時間までで指定してください。"
            ),
            Self::NoSuchShift => error!(
                Invalid,
                "\"{shown}\" is not a shift. It takes +1w, -2d, +3bd, +1m (a month) or +2h.",
                "「{shown}」はずらす量として読めません。+1w、-2d、+3bd、+2h、1週間延期 などで指定してください。"
            ),
            Self::NoSuchReminder => error!(
                Invalid,
                "\"{shown}\" is not a reminder. It takes 15m before, 3pm, the day before at 9, fri 3pm, or off.",
                "「{shown}」は通知として読めません。15分前、15時、前日9時、金曜15時、オフ などで指定してください。"
            ),
            Self::NoSuchPeriod => error!(
                Invalid,
                "\"{shown}\" is not a date or period. It takes 2027-01-05, A..B, week, or this, next or last week or month.",
                "「{shown}」は日付や期間ではありません。2027-01-05、A..B、今週、来週、先週、今月、先月 などで指定してください。"
            ),
            Self::UnclearOrder => error!(
                Ambiguous,
                "\"{shown}\" is ambiguous: the day or the month may come first. Write it as 2027-03-04 or Mar 4.",
                "「{shown}」は月と日の順序が分かりません。2027-03-04 や 3月4日 のように書いてください。"
            ),
            Self::UnclearYear => error!(
                Ambiguous,
                "\"{shown}\" is ambiguous: two digits may not be the year. Write the year in full, or a time as 15:00.",
                "「{shown}」の2桁の数字が年かどうか分かりません。年は4桁で、時刻は 15:00 のように書いてください。"
            ),
            Self::UnclearZone => error!(
                Ambiguous,
                "\"{shown}\" is ambiguous: that zone has more than one offset. Give local time, or an offset such as UTC-5.",
                "「{shown}」のタイムゾーンは時差が一つに決まりません。現地の時刻か、UTC-5 のような時差で指定してください。"
            ),
            Self::WrongWeekday { date, said } => wrong_weekday(&shown, date, said),
            Self::EndsBeforeItBegins => error!(
                Invalid,
                "\"{shown}\" ends before it begins.", "「{shown}」は終わりが始まりより前です。"
            ),
            Self::Past => error!(
                Invalid,
                "\"{shown}\" is in the past.", "「{shown}」は過去の日時です。"
            ),
        }
    }
}

pub(crate) fn no_such_date(shown: &str) -> Error {
    error!(
        Invalid,
        "\"{shown}\" is not a date that exists.", "「{shown}」は存在しない日付です。"
    )
}

fn wrong_weekday(shown: &str, date: NaiveDate, said: Weekday) -> Error {
    let text = |lang: Lang| {
        let real = full_weekday_name(date.weekday(), lang);
        let said = full_weekday_name(said, lang);
        tr!(
            lang,
            "\"{shown}\" contradicts itself: {date} is a {real}, not a {said}.",
            "「{shown}」は日付と曜日が合いません。{date} は{said}ではなく{real}です。"
        )
    };
    Error::of_kind(ErrorKind::Invalid, text(Lang::En), text(Lang::Ja))
}
