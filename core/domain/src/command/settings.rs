//! The two things that exist once: the scratchpad and the settings.

use super::draft::{Draft, Values};
use crate::log::{Field, Kind, diff};
use crate::read::{Move, Moves, Style};
use crate::text::checked_line;
use crate::{Id, Result, SettingsInput, Version};

const LONGEST_FOLD_MINUTES: u32 = 24 * 60;

impl Draft<'_> {
    pub(super) fn set_scratchpad(
        &mut self,
        content: Option<&str>,
        append: Option<&str>,
        opened: Option<&Version>,
    ) -> Result<()> {
        let lang = self.book.lang;
        let name = lang.pick("scratchpad", "メモ");
        let (before, _) = self.book.scratchpad()?;
        self.open(Id::SCRATCHPAD, opened)?;
        self.set_text(
            Id::SCRATCHPAD,
            Kind::Scratchpad,
            content.map(|text| ("content", text)),
            append,
        )?;
        if self.has_changed(Id::SCRATCHPAD) {
            let what = self.book.describe_text(
                lang.pick("text", "本文"),
                &diff(&before, &self.book.scratchpad()?.0),
            );
            self.reply
                .changed(tr!(lang, "updated {name} | {what}", "更新 {name} | {what}"));
        } else {
            self.reply.unchanged(name, lang);
        }
        Ok(())
    }

    pub(super) fn set_settings(&mut self, input: &SettingsInput) -> Result<()> {
        let lang = self.book.lang;
        let mut values = Values::new();
        if let Some(name) = &input.name {
            values.push((
                Field::Name,
                checked_line("name", &crate::text::clip(name, 60))?,
            ));
        }
        if input
            .fold_minutes
            .is_some_and(|minutes| minutes > LONGEST_FOLD_MINUTES)
        {
            refuse!(
                "The fold window takes 0 to 1,440 minutes.",
                "履歴をまとめる時間は0〜1,440分で指定してください。"
            );
        }
        values.extend(
            input
                .lang
                .map(|lang| (Field::Language, Some(lang.tag().to_owned()))),
        );
        values.extend(
            input
                .holidays
                .map(|holidays| (Field::Holidays, Some(holidays.name().to_owned()))),
        );
        values.extend(
            input
                .week_start
                .map(|day| (Field::WeekStart, Some(day.to_string()))),
        );
        values.extend(
            input
                .fold_minutes
                .map(|minutes| (Field::FoldMinutes, Some(minutes.to_string()))),
        );
        for (date, name) in &input.days_off {
            values.push((Field::DayOff(*date), checked_line("day off", name)?));
        }
        let stored = self.book.record(Id::SETTINGS, Kind::Settings)?;
        let mut moves = Moves::new();
        for (field, to) in &values {
            moves.insert(
                field.clone(),
                Move {
                    from: stored.get(field).map(str::to_owned),
                    to: to.clone(),
                },
            );
        }
        self.set(Id::SETTINGS, Kind::Settings, values)?;
        if self.has_changed(Id::SETTINGS) {
            let what = self.book.describe(&moves, Style::Full)?.join(", ");
            self.reply
                .changed(tr!(lang, "updated settings | {what}", "更新 設定 | {what}"));
        } else {
            self.reply.unchanged(lang.pick("settings", "設定"), lang);
        }
        Ok(())
    }
}
