//! A repeat in words. They can be changed freely: the log has its own spelling.

use chrono::Weekday;

use super::repeat::{Cadence, End, Repeat, Rule, WORK_WEEK};
use super::{MonthDay, weekday_name};
use crate::lang::Lang;

impl Repeat {
    /// Words that [`Self::parse`] reads back.
    pub fn text(&self, lang: Lang) -> String {
        let rule = self.rule.text_on(&self.month_days(), lang);
        match self.end {
            None => rule,
            Some(End::Until(last)) => tr!(lang, "{rule} until {last}", "{rule} {last}まで"),
            Some(End::Times(times)) => {
                tr!(lang, "{rule} for {times} times", "{rule} あと{times}回")
            }
        }
    }
}

impl Rule {
    /// Words that [`Self::parse`] reads back.
    pub fn text(&self, lang: Lang) -> String {
        Repeat::from(*self).text(lang)
    }

    fn text_on(&self, month_days: &[MonthDay], lang: Lang) -> String {
        let interval = self.interval_text(lang);
        let rule = match self.cadence {
            Cadence::Weeks(WORK_WEEK) if self.every == 1 => tr!(lang, "every weekday", "平日"),
            Cadence::Weeks(days) if !days.is_empty() => {
                let name = |day| tr!(lang, "{}", "{}曜", weekday_name(day, lang));
                let names: Vec<String> = days.iter(Weekday::Mon).map(name).collect();
                self.on_days(&interval, &names.join(lang.pick(",", "・")), lang)
            }
            Cadence::Months(Some(_)) => {
                let names: Vec<String> = month_days.iter().map(|day| day.text(lang)).collect();
                self.on_days(&interval, &names.join(lang.pick(" and ", "・")), lang)
            }
            _ => interval,
        };
        if self.after_completion {
            tr!(lang, "{rule} after completion", "{rule}（完了後）")
        } else {
            rule
        }
    }

    fn interval_text(&self, lang: Lang) -> String {
        let every = self.every;
        match (self.cadence, every) {
            (Cadence::Days, 1) => tr!(lang, "daily", "毎日"),
            (Cadence::Days, _) => tr!(lang, "every {every} days", "{every}日ごと"),
            (Cadence::BusinessDays, 1) => tr!(lang, "every business day", "毎営業日"),
            (Cadence::BusinessDays, _) => {
                tr!(lang, "every {every} business days", "{every}営業日ごと")
            }
            (Cadence::Weeks(_), 1) => tr!(lang, "weekly", "毎週"),
            (Cadence::Weeks(_), _) => tr!(lang, "every {every} weeks", "{every}週間ごと"),
            (Cadence::Months(_), 1) => tr!(lang, "monthly", "毎月"),
            (Cadence::Months(_), _) => tr!(lang, "every {every} months", "{every}か月ごと"),
            (Cadence::Years, 1) => tr!(lang, "yearly", "毎年"),
            (Cadence::Years, _) => tr!(lang, "every {every} years", "{every}年ごと"),
        }
    }

    fn on_days(&self, interval: &str, days: &str, lang: Lang) -> String {
        if self.every == 1 {
            tr!(lang, "{interval} on {days}", "{interval}{days}")
        } else {
            tr!(lang, "{interval} on {days}", "{interval}の{days}")
        }
    }
}

impl MonthDay {
    fn text(self, lang: Lang) -> String {
        match self {
            Self::Day(day) => tr!(lang, "day {day}", "{day}日"),
            Self::Last => tr!(lang, "the last day", "末日"),
            Self::FirstBusinessDay => tr!(lang, "the first business day", "第1営業日"),
            Self::LastBusinessDay => tr!(lang, "the last business day", "最終営業日"),
            Self::Nth(place, day) => {
                let place = match place {
                    1 => lang.pick("1st", "第1"),
                    2 => lang.pick("2nd", "第2"),
                    3 => lang.pick("3rd", "第3"),
                    4 => lang.pick("4th", "第4"),
                    _ => lang.pick("last", "最終"),
                };
                let day = weekday_name(day, lang);
                tr!(lang, "the {place} {day}", "{place}{day}曜")
            }
        }
    }
}
