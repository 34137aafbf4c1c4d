//! Trends in words, each with its sample size.

use std::cmp::Reverse;

use chrono::Weekday;

use super::dates;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::lang::Lang;
use crate::query::trends::{Postponed, Samples, Trends, Week, Worker};
use crate::query::{Book, Scope};
use crate::strings::{first_few, plural};
use crate::time::weekday_name;

/// Older weeks are summed, so that a long period costs few tokens.
const MOST_WEEKS: usize = 14;
const MOST_HOURS: usize = 4;
const MOST_WORKERS: usize = 8;

pub(crate) fn trends(book: &Book, trends: &Trends) -> Result<String> {
    let lang = book.lang;
    let samples = trends.samples();
    let line = |en: &str, ja: &str, figures: String| {
        (!figures.is_empty()).then(|| format!("{}: {figures}", lang.pick(en, ja)))
    };
    let mut lines = vec![heading(book, trends)];
    lines.extend(line(
        "Added/done per week",
        "週ごとの新規/完了",
        weeks(book, &trends.weeks),
    ));
    match &samples.workers[..] {
        [] => lines.extend(habits(&Worker::default(), lang)),
        [only] => {
            lines.push(worker(only, lang));
            lines.extend(habits(only, lang));
        }
        several => lines.extend(workers(several, lang)),
    }
    let others = [
        line("Due date slips", "期限の先送り", slips(samples, lang)),
        line(
            "Milestone slips",
            "マイルストーンの延期",
            milestone_slips(book, samples)?,
        ),
        line("Time spent waiting", "待ちの時間", waits(samples, lang)),
        line(
            "Most postponed",
            "先送りの多いタスク",
            most_postponed(book, samples)?,
        ),
        line(
            "Longest untouched",
            "長く手つかずのタスク",
            longest_untouched(book, samples)?,
        ),
        line(
            "Repeats (not in the above)",
            "繰り返し（上記には含みません）",
            repeats(samples, lang),
        ),
    ];
    lines.extend(others.into_iter().flatten());
    Ok(lines.join("\n"))
}

fn workers(workers: &[Worker], lang: Lang) -> Vec<String> {
    let mut lines = Vec::new();
    for own in workers.iter().take(MOST_WORKERS) {
        let mut line = worker(own, lang);
        if own.done < Trends::FEWEST {
            line += lang.pick(
                "; too few to tell more",
                "。件数が少なく、傾向は判断できません",
            );
            lines.push(line);
        } else {
            lines.push(line);
            lines.extend(habits(own, lang).map(|line| format!("  {line}")));
        }
    }
    if workers.len() > MOST_WORKERS {
        lines.push(tr!(
            lang,
            "…{} more actors",
            "…他{}人",
            workers.len() - MOST_WORKERS
        ));
    }
    lines
}

fn worker(worker: &Worker, lang: Lang) -> String {
    let Worker {
        name, added, done, ..
    } = worker;
    let role = if worker.is_person {
        lang.pick(" (the person)", "（本人）")
    } else {
        ""
    };
    tr!(
        lang,
        "By {name}{role}: added {added}, marked done {done}",
        "{name}{role}: 新規 {added}、完了 {done}"
    )
}

fn habits(worker: &Worker, lang: Lang) -> [String; 5] {
    [
        (
            "Added to done",
            "追加から完了まで",
            median(&worker.added_to_done, lang),
        ),
        (
            "Doing to done",
            "着手から完了まで",
            median(&worker.doing_to_done, lang),
        ),
        (
            "Done on time",
            "期限内の完了",
            on_time(&worker.on_time, lang),
        ),
        (
            "Weekdays of completion",
            "完了の多い曜日",
            weekdays(worker, lang),
        ),
        (
            "Hours of completion",
            "完了の多い時間帯",
            hours(worker, lang),
        ),
    ]
    .map(|(en, ja, figures)| format!("{}: {figures}", lang.pick(en, ja)))
}

fn repeats(samples: &Samples, lang: Lang) -> String {
    let (done, postponed) = (samples.repeats.len(), samples.repeats_postponed);
    if done + postponed == 0 {
        return String::new();
    }
    let on_time = on_time(&samples.repeats, lang);
    tr!(
        lang,
        "done {done}, postponed {postponed}; on time: {on_time}",
        "完了 {done}、先送り {postponed}、期限内は{on_time}"
    )
}

fn milestone_slips(book: &Book, samples: &Samples) -> Result<String> {
    let all = &samples.milestone_slips;
    first_few(
        all,
        all.len(),
        " / ",
        book.lang,
        |Postponed { overall, times }| {
            let (name, days, s) = (book.mention(&overall.task)?, overall.days(), plural(*times));
            let [from, to] = [overall.from, overall.to].map(|day| dates::date(book, day));
            Ok(tr!(
                book.lang,
                "{name} {from}→{to} ({days:+}d, postponed {times} time{s})",
                "{name} {from}→{to}（{days:+}日、延期{times}回）"
            ))
        },
    )
}

fn heading(book: &Book, trends: &Trends) -> String {
    let lang = book.lang;
    let period = dates::period(book, trends.period);
    let subject = match trends.scope {
        Scope::Everything => period,
        Scope::Project(project) => format!("{} {period}", book.project_name(project)),
    };
    let began = match book.head.recording_since {
        Some(since) if book.clock.local(since).date >= trends.period.first => {
            tr!(
                lang,
                "recording since {}; ",
                "記録開始 {}。",
                dates::moment(book, since)
            )
        }
        _ => String::new(),
    };
    tr!(
        lang,
        "Trends {subject} ({began}imports and undone changes not counted)",
        "傾向 {subject}（{began}取り込みと取り消した変更は含みません）"
    )
}

fn weeks(book: &Book, weeks: &[Week]) -> String {
    let added = |weeks: &[Week]| weeks.iter().map(|week| week.added).sum::<usize>();
    let done = |weeks: &[Week]| weeks.iter().map(|week| week.done).sum::<usize>();
    let (older, recent) = weeks.split_at(weeks.len().saturating_sub(MOST_WEEKS));
    let mut parts = Vec::new();
    if !older.is_empty() {
        let sums = format!("{}/{}", added(older), done(older));
        parts.push(tr!(
            book.lang,
            "{} earlier weeks {sums}",
            "それ以前の{}週 {sums}",
            older.len()
        ));
    }
    for week in recent {
        let first = dates::date(book, week.period.first);
        parts.push(format!("{first} {}/{}", week.added, week.done));
    }
    tr!(
        book.lang,
        "{} (added {}, done {})",
        "{}（新規 {}、完了 {}）",
        parts.join(", "),
        added(weeks),
        done(weeks)
    )
}

/// `figure` is asked only where the sample is large enough.
fn sampled(count: usize, lang: Lang, figure: impl FnOnce() -> String) -> String {
    if count < Trends::FEWEST {
        return tr!(
            lang,
            "too few to tell (n={count})",
            "件数が少なく判断できません (n={count})"
        );
    }
    format!("{} (n={count})", figure())
}

fn median(days: &[f64], lang: Lang) -> String {
    sampled(days.len(), lang, || {
        let (days, hours) = median_in_days_and_hours(days);
        if hours >= 24.0 {
            tr!(lang, "median {days}d", "中央値 {days}日")
        } else {
            tr!(lang, "median {hours}h", "中央値 {hours}時間")
        }
    })
}

/// Each to a tenth. `days` are not empty.
pub fn median_in_days_and_hours(days: &[f64]) -> (f64, f64) {
    let mut sorted = days.to_vec();
    sorted.arrange_by(f64::total_cmp);
    let days = sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]);
    let to_a_tenth = |size: f64| (size * 10.0).round() / 10.0;
    (to_a_tenth(days), to_a_tenth(days * 24.0))
}

fn on_time(completions: &[bool], lang: Lang) -> String {
    let count = completions.len();
    let kept = completions.iter().filter(|&&kept| kept).count();
    sampled(count, lang, || {
        format!("{}%", (kept * 100 + count / 2) / count)
    })
}

fn slips(samples: &Samples, lang: Lang) -> String {
    let later = samples.slips.len();
    let moved = samples.reschedulings;
    let distance = median(&samples.slips, lang);
    tr!(
        lang,
        "{later} of {moved} reschedulings; how far: {distance}",
        "期限の変更{moved}回のうち先送り{later}回、幅は{distance}"
    )
}

fn waits(samples: &Samples, lang: Lang) -> String {
    let length = median(&samples.waits, lang);
    let now = samples.still_waiting;
    tr!(
        lang,
        "{length}; waiting now: {now}",
        "{length}、現在の待ち {now}件"
    )
}

fn weekdays(worker: &Worker, lang: Lang) -> String {
    let days = std::iter::successors(Some(Weekday::Mon), |day| Some(day.succ()));
    let names = days.map(|day| weekday_name(day, lang).to_owned());
    sampled(worker.done, lang, || busiest(names, &worker.by_weekday, 7))
}

fn hours(worker: &Worker, lang: Lang) -> String {
    let names = (0..24).map(|hour| tr!(lang, "{hour:02}h", "{hour}時台"));
    sampled(worker.by_hour.iter().sum(), lang, || {
        busiest(names, &worker.by_hour, MOST_HOURS)
    })
}

fn busiest(names: impl Iterator<Item = String>, counts: &[usize], most: usize) -> String {
    let mut named: Vec<(String, &usize)> =
        names.zip(counts).filter(|&(_, &count)| count > 0).collect();
    named.arrange_by_key(|&(_, count)| Reverse(count));
    let shown: Vec<String> = named
        .iter()
        .take(most)
        .map(|(name, count)| format!("{name} {count}"))
        .collect();
    shown.join(", ")
}

fn most_postponed(book: &Book, samples: &Samples) -> Result<String> {
    let all = &samples.most_postponed;
    first_few(all, all.len(), " / ", book.lang, |postponed| {
        let name = book.mention(&postponed.overall.task)?;
        Ok(tr!(
            book.lang,
            "{name} ({}×)",
            "{name}（{}回）",
            postponed.times
        ))
    })
}

fn longest_untouched(book: &Book, samples: &Samples) -> Result<String> {
    let all = &samples.longest_untouched;
    first_few(all, all.len(), " / ", book.lang, |task| {
        let name = book.mention(task)?;
        let days = book.clock.days_since(task.touched);
        Ok(tr!(book.lang, "{name} ({days}d)", "{name}（{days}日）"))
    })
}
