//! The zones that an iCalendar file names, and its times in them.

use std::collections::HashMap;

use chrono::{Datelike, FixedOffset, TimeDelta};
use handler_domain::Result;
use icalendar::parser::{Component, Property};

use super::components::{parameter, properties, sources, value};
use crate::read::intake::Intake;
use crate::read::repeats::Rrule;
use crate::read::zoned::{Change, Zone, Zoned};

/// A described zone's changes are worked out for so many years ahead.
const YEARS_AHEAD: i32 = 15;

/// Those that the file describes and the zone database lacks, as with Outlook's `Tokyo Standard Time`.
#[derive(Default)]
pub(super) struct Zones(HashMap<String, Zone>);

impl Zones {
    pub fn of(intake: &mut Intake, text: &str) -> Result<Self> {
        let mut zones = Self::default();
        for source in sources(text, &["VTIMEZONE"])? {
            source.parse(intake, |intake, _, zone| zones.describe(intake, zone))?;
        }
        Ok(zones)
    }

    fn describe(&mut self, intake: &mut Intake, zone: &Component) -> Result<()> {
        let name = value(zone, "TZID").unwrap_or_default();
        if Zone::named(name).is_some() {
            return Ok(());
        }
        let mut changes = Vec::new();
        for season in &zone.components {
            add_changes(intake, season, &mut changes)?;
        }
        if !changes.is_empty() {
            changes.sort_unstable();
            self.0
                .insert(name.to_owned(), Zone::Described(changes.into()));
        }
        Ok(())
    }

    /// `Err` has the name of one that is not known.
    pub fn of_property<'p>(&self, property: &'p Property) -> Result<Zone, &'p str> {
        let Some(name) = parameter(property, "TZID").map(|name| name.trim_matches('"')) else {
            return Ok(Zone::Floating);
        };
        Zone::named(name)
            .or_else(|| self.0.get(name).cloned())
            .ok_or(name)
    }

    pub fn time(&self, component: &Component, name: &str) -> Option<Zoned> {
        self.times(component, name).next()
    }

    /// Those that can be read, of every property of a name.
    pub fn times<'c>(
        &'c self,
        component: &'c Component,
        name: &'c str,
    ) -> impl Iterator<Item = Zoned> + 'c {
        properties(component, name)
            .flat_map(|property| self.times_in(property))
            .flatten()
    }

    /// Of a period, only its beginning. In a zone that is not known, a time keeps its clock time.
    pub fn times_in<'p>(
        &self,
        property: &'p Property,
    ) -> impl Iterator<Item = Option<Zoned>> + use<'p> {
        let zone = self.of_property(property).unwrap_or_default();
        let texts = property.val.as_str().split(',');
        texts.map(move |text| Zoned::parse(text.split('/').next()?, &zone))
    }
}

/// `season` is a STANDARD or a DAYLIGHT.
fn add_changes(intake: &mut Intake, season: &Component, changes: &mut Vec<Change>) -> Result<()> {
    let no_zones = Zones::default();
    let offset = value(season, "TZOFFSETTO").and_then(|text| text.parse::<FixedOffset>().ok());
    let Some((first, offset)) = no_zones.time(season, "DTSTART").zip(offset) else {
        return Ok(());
    };
    let offset = TimeDelta::seconds(offset.local_minus_utc().into());
    let mut add = |time: &Zoned| {
        changes.push(Change {
            from: time.wall,
            offset,
        })
    };
    no_zones.times(season, "RDATE").for_each(|time| add(&time));
    let Some(rule) = value(season, "RRULE").and_then(Rrule::parse) else {
        add(&first);
        return Ok(());
    };
    let clock = intake.context.clock;
    let last_year = clock.today().year() + YEARS_AHEAD;
    rule.each(&first, &clock, &mut intake.effort, |_, time| {
        add(time);
        time.wall.year() < last_year
    })
}
