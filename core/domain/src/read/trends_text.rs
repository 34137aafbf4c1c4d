//! Trends in words, each with its sample size.

use chrono::Weekday;

use super::Trends;
use crate::sorting::sort_by;
use crate::time::weekday_name;
use crate::{Book, Result};

/// Older weeks are summed, so that a long period costs few tokens.
const MOST_WEEKS: usize = 14;

impl Book<'_> {
    pub fn trends_text(&self, trends: &Trends) -> Result<String> {
        let lang = self.lang;
        let (period, project) = (
            self.period(trends.period),
            trends
                .project
                .map(|id| format!(" {}", self.project_name(id)))
                .unwrap_or_default(),
        );
        let began = self
            .head
            .recording_since
            .filter(|&since| self.clock.local(since).date >= trends.period.first);
        let began = began
            .map(|at| {
                tr!(
                    lang,
                    "recording since {}; ",
                    "記録開始 {}。",
                    self.moment(at)
                )
            })
            .unwrap_or_default();
        let mut lines = vec![tr!(
            lang,
            "Trends{project} {period} ({began}imports not counted)",
            "傾向{project} {period}（{began}取り込みは含みません）"
        )];
        let mut line =
            |en: &str, ja: &str, text: String| lines.push(format!("{}: {text}", lang.pick(en, ja)));

        line(
            "Added/done per week",
            "週ごとの新規/完了",
            self.weeks(trends),
        );
        line(
            "Added to done",
            "追加から完了まで",
            self.median(&trends.added_to_done),
        );
        line(
            "Doing to done",
            "着手から完了まで",
            self.median(&trends.doing_to_done),
        );
        let (on_time, dated) = (
            trends.on_time.iter().filter(|&&kept| kept).count(),
            trends.on_time.len(),
        );
        line(
            "Done on time",
            "期限内の完了",
            self.sampled(dated, &|| {
                format!("{}%", (on_time * 100 + dated / 2) / dated)
            }),
        );
        let (later, moved) = (trends.slips.len(), trends.reschedulings);
        let slips = tr!(
            lang,
            "{later} of {moved} reschedulings; how far: {}",
            "期限の変更{moved}回のうち先送り{later}回、幅は{}",
            self.median(&trends.slips)
        );
        line("Due date slips", "期限の先送り", slips);
        let waits = tr!(
            lang,
            "{}; waiting now: {}",
            "{}、現在の待ち {}件",
            self.median(&trends.waits),
            trends.still_waiting
        );
        line("Time spent waiting", "待ちの時間", waits);
        let weekday = |day: usize| {
            weekday_name(Weekday::try_from(day as u8).unwrap_or(Weekday::Mon), lang).to_owned()
        };
        line(
            "Weekdays of completion",
            "完了の多い曜日",
            self.sampled(trends.done(), &|| busiest(&trends.by_weekday, 7, &weekday)),
        );
        let hour = |hour: usize| tr!(lang, "{hour:02}h", "{hour}時台");
        line(
            "Hours of completion",
            "完了の多い時間帯",
            self.sampled(trends.done(), &|| busiest(&trends.by_hour, 4, &hour)),
        );

        let postponed = trends.most_postponed.iter().map(|(task, times)| {
            Ok(tr!(
                lang,
                "{} ({times}×)",
                "{}（{times}回）",
                self.mention(task)?
            ))
        });
        let postponed = postponed.collect::<Result<Vec<_>>>()?.join(" / ");
        let untouched = self.some(&trends.longest_untouched, 3, " / ", &|task| {
            Ok(tr!(
                lang,
                "{} ({}d)",
                "{}（{}日）",
                self.mention(task)?,
                self.clock.days_since(task.touched)
            ))
        })?;
        for (en, ja, names) in [
            ("Most postponed", "先送りの多いタスク", postponed),
            ("Longest untouched", "長く手つかずのタスク", untouched),
        ] {
            if !names.is_empty() {
                line(en, ja, names);
            }
        }
        Ok(lines.join("\n"))
    }

    fn weeks(&self, trends: &Trends) -> String {
        let (older, recent) = trends
            .weeks
            .split_at(trends.weeks.len().saturating_sub(MOST_WEEKS));
        let sums = |weeks: &[super::Week]| {
            weeks.iter().fold((0, 0), |(added, done), week| {
                (added + week.added, done + week.done)
            })
        };
        let mut parts = Vec::new();
        if !older.is_empty() {
            let ((added, done), count) = (sums(older), older.len());
            parts.push(tr!(
                self.lang,
                "{count} earlier weeks {added}/{done}",
                "それ以前の{count}週 {added}/{done}"
            ));
        }
        parts.extend(recent.iter().map(|week| {
            format!(
                "{} {}/{}",
                self.date(week.period.first),
                week.added,
                week.done
            )
        }));
        let (added, done) = sums(&trends.weeks);
        tr!(
            self.lang,
            "{} (added {added}, done {done})",
            "{}（新規 {added}、完了 {done}）",
            parts.join(", ")
        )
    }

    fn median(&self, sorted_days: &[f64]) -> String {
        let count = sorted_days.len();
        self.sampled(count, &|| {
            let days = sorted_days[(count - 1) / 2].midpoint(sorted_days[count / 2]);
            let (size, en, ja) = if days >= 1.0 {
                (days, "d", "日")
            } else {
                (days * 24.0, "h", "時間")
            };
            let tenths = (size * 10.0).round() as u64;
            let size = if tenths.is_multiple_of(10) {
                (tenths / 10).to_string()
            } else {
                format!("{}.{}", tenths / 10, tenths % 10)
            };
            tr!(self.lang, "median {size}{en}", "中央値 {size}{ja}")
        })
    }

    fn sampled(&self, count: usize, figure: &dyn Fn() -> String) -> String {
        let figure = if count < Trends::FEWEST {
            tr!(self.lang, "too few to tell", "件数が少なく判断できません")
        } else {
            figure()
        };
        format!("{figure} (n={count})")
    }
}

fn busiest(counts: &[usize], most: usize, name: &dyn Fn(usize) -> String) -> String {
    let mut places: Vec<usize> = (0..counts.len())
        .filter(|&place| counts[place] > 0)
        .collect();
    sort_by(&mut places, |&a, &b| counts[b].cmp(&counts[a]));
    places
        .iter()
        .take(most)
        .map(|&place| format!("{} {}", name(place), counts[place]))
        .collect::<Vec<_>>()
        .join(", ")
}
