//! iCalendar: each VTODO is a task, and each VEVENT an appointment.

mod components;
mod days_off;
mod properties;
mod series;
mod timing;
mod zones;

use handler_domain::Result;

pub(super) use self::days_off::read as read_days_off;
use self::series::Calendar;
use self::zones::Zones;
use super::intake::Intake;

/// Gives the calendar's name.
pub(super) fn read(intake: &mut Intake, bytes: &[u8]) -> Result<Option<String>> {
    let text = components::text_of(intake, bytes)?;
    let sources = components::sources(&text, &["VTODO", "VEVENT"])?;
    if sources.is_empty() {
        refuse!(
            NotFound,
            "The file holds no tasks (VTODO) and no events (VEVENT).",
            "タスク（VTODO）も予定（VEVENT）もありません。"
        );
    }
    let mut calendar = Calendar::new(Zones::of(intake, &text)?);
    let name = text
        .lines()
        .find_map(|line| line.strip_prefix("X-WR-CALNAME:"));
    let name = name
        .map(|name| name.trim().to_owned())
        .filter(|name| !name.is_empty());
    if name.as_deref().is_some_and(days_off::is_of_holidays) {
        let reason = tr!(
            intake.lang(),
            "this looks like a calendar of holidays; for days off rather than appointments, import it with --format days-off (in the page, the format \"Days off\")",
            "祝日のカレンダーのようです。予定ではなく休みの日にするには、--format days-off（ページでは形式「休みの日」）で取り込んでください"
        );
        intake.doubt(1, reason);
    }
    drop(text);
    let (changed, others) = components::changed_and_others(sources);
    for source in changed {
        source.parse(intake, |intake, line, one| {
            calendar.note_occurrence(intake, line, one)
        })?;
    }
    for source in others {
        source.parse(intake, |intake, line, one| calendar.take(intake, line, one))?;
    }
    calendar.finish(intake)?;
    Ok(name)
}
