use std::collections::BTreeMap;

use chrono::Weekday;

use crate::env::Env;
use crate::lang::Lang;
use crate::log::{Field, Property, Record};
use crate::strings::one_line;
use crate::time::{Calendar, Holidays, Instant, Minutes, Reminder};

const USUAL_FOLD_MINUTES: u32 = 10;
const USUAL_DAY: Minutes = Minutes(8 * 60);

/// The settings in force: what the host was told, else what is stored, else the defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: String,
    pub lang: Lang,
    pub calendar: Calendar,
    pub fold_minutes: u32,
}

impl Settings {
    /// The person's, until they give one.
    #[doc(hidden)]
    pub const USUAL_NAME: &str = "user";
    pub(crate) fn new(stored: &Record, env: &Env) -> Self {
        let lang = env
            .lang
            .or(stored.value(Property::Language))
            .unwrap_or(env.system_lang);
        let holidays = env.holidays.or(stored.value(Property::Holidays));
        let mut days_off = BTreeMap::new();
        for tip in stored.winners() {
            if let (Field::DayOff(date), Some(name)) = (&tip.field, &tip.value) {
                days_off.insert(*date, one_line(name));
            }
        }
        Self {
            name: one_line(stored.words(Property::Name).unwrap_or(Self::USUAL_NAME)),
            lang,
            calendar: Calendar {
                holidays: holidays.unwrap_or(lang.pick(Holidays::None, Holidays::Japan)),
                days_off,
                week_start: stored.value(Property::WeekStart).unwrap_or(Weekday::Mon),
            },
            fold_minutes: stored
                .value(Property::FoldMinutes)
                .unwrap_or(USUAL_FOLD_MINUTES),
        }
    }
}

/// The settings of the schedule. The released [`Settings`] has no room for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Routine {
    /// Those of a working day.
    pub hours: Minutes,
    /// For whatever has a time and no reminder of its own.
    pub reminder: Option<Reminder>,
    pub(crate) reminds_since: Instant,
}

impl Routine {
    pub(crate) fn new(stored: &Record) -> Self {
        Self {
            hours: stored.value(Property::DayMinutes).unwrap_or(USUAL_DAY),
            reminder: stored.value(Property::DefaultReminder),
            reminds_since: stored
                .winner(Property::DefaultReminder)
                .map_or(0, |tip| tip.at),
        }
    }
}
