use chrono::Weekday;

use crate::log::{Field, Record};
use crate::text::one_line;
use crate::time::{Calendar, Holidays};
use crate::{Env, Lang};

/// The settings in force: what the host was told, else what is stored, else the defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: String,
    pub lang: Lang,
    pub calendar: Calendar,
    pub fold_minutes: u32,
}

impl Settings {
    pub(crate) fn new(stored: &Record, env: &Env) -> Self {
        let lang = env
            .lang
            .or_else(|| Lang::from_tag(stored.get(&Field::Language)?))
            .unwrap_or(env.system_lang);
        let holidays = env
            .holidays
            .or_else(|| Holidays::parse(stored.get(&Field::Holidays)?).ok());
        let days_off = stored.winners().filter_map(|tip| match tip.field {
            Field::DayOff(date) => Some((date, one_line(tip.value.as_ref()?))),
            _ => None,
        });
        let mut calendar = Calendar {
            holidays: holidays.unwrap_or(lang.pick(Holidays::None, Holidays::Japan)),
            days_off: std::collections::BTreeMap::new(),
            week_start: stored
                .get(&Field::WeekStart)
                .and_then(|day| day.parse().ok())
                .unwrap_or(Weekday::Mon),
        };
        calendar.days_off.extend(days_off);
        let fold_minutes = stored
            .get(&Field::FoldMinutes)
            .and_then(|minutes| minutes.parse().ok())
            .unwrap_or(10);
        Self {
            name: one_line(stored.get(&Field::Name).unwrap_or("user")),
            lang,
            calendar,
            fold_minutes,
        }
    }
}
