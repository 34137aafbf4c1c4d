//! Trends as figures and charts.

use chrono::Weekday;
use handler_domain::query::trends::{Samples, Worker};
use handler_domain::read::{Trends, Week};
use handler_domain::text::plural;
use handler_domain::texts::trends::median_in_days_and_hours;
use handler_domain::time::{Period, weekday_name};
use handler_domain::{Book, Lang, Result, Task, texts};

/// With more weeks than this, several share a column.
const MOST_COLUMNS: usize = 14;
const MOST_LABELS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub period: String,
    pub figures: Vec<Figure>,
    pub charts: Vec<Chart>,
    pub lists: Vec<(&'static str, Vec<Mention>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub label: &'static str,
    pub value: String,
    /// What it is counted from.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    /// A name for each bar of a column, where there are several.
    pub legend: Vec<&'static str>,
    /// Empty where there are too few to tell.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// Only some columns have one, so that none run together.
    pub label: Option<String>,
    pub counts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub reference: String,
    pub title: String,
    pub note: String,
}

impl Chart {
    /// A round number that no bar passes. Its half is whole too.
    pub fn top(&self) -> usize {
        let counts = self.columns.iter().flat_map(|column| &column.counts);
        let half = counts.max().map_or(1, |most| most.div_ceil(2).max(1));
        let unit = 10_usize.pow(half.ilog10());
        2 * half.next_multiple_of(if half > 10 && half < 3 * unit {
            unit / 2
        } else {
            unit
        })
    }
}

pub fn sheet(book: &Book, trends: &Trends) -> Result<Sheet> {
    let samples = trends.samples();
    let nobody = Worker::default();
    let person = samples
        .workers
        .iter()
        .find(|own| own.is_person)
        .unwrap_or(&nobody);
    Ok(Sheet {
        period: texts::dates::period(book, trends.period),
        figures: figures(samples, person, book.lang),
        charts: vec![
            by_week(book, &trends.weeks),
            by_weekday(book, person),
            by_hour(book, person),
        ],
        lists: lists(book, samples)?,
    })
}

fn figures(samples: &Samples, person: &Worker, lang: Lang) -> Vec<Figure> {
    let total = |label: &'static str, count: fn(&Worker) -> usize| {
        let all: usize = samples.workers.iter().map(count).sum();
        let (own, others) = (count(person), all - count(person));
        Figure {
            label,
            value: all.to_string(),
            note: tr!(
                lang,
                "{own} by you, {others} by others",
                "自分 {own}件、ほか {others}件"
            ),
        }
    };
    let sampled = |label: &'static str, count: usize, value: &dyn Fn() -> String| {
        if count < Trends::FEWEST {
            let note = tr!(lang, "too few to tell", "件数が少なく判断できません");
            return Figure {
                label,
                value: "–".to_owned(),
                note,
            };
        }
        let note = tr!(lang, "out of {count}", "{count}件から算出");
        Figure {
            label,
            value: value(),
            note,
        }
    };
    let share = |label: &'static str, kept: &[bool]| {
        let on_time = kept.iter().filter(|&&kept| kept).count();
        sampled(label, kept.len(), &|| {
            format!("{}%", (on_time * 100 + kept.len() / 2) / kept.len())
        })
    };
    let median = |label: &'static str, days: &[f64]| {
        sampled(
            label,
            days.len(),
            &|| match median_in_days_and_hours(days) {
                (days, hours) if hours > 24.0 && days > 1.0 => tr!(lang, "{days} days", "{days}日"),
                (_, hours) => tr!(lang, "{hours} h", "{hours}時間"),
            },
        )
    };
    vec![
        total(lang.pick("Done", "完了"), |own| own.done),
        total(lang.pick("Added", "新規"), |own| own.added),
        share(
            lang.pick("You finished on time", "期限内の完了率（自分）"),
            &person.on_time,
        ),
        median(
            lang.pick(
                "You typically finish in",
                "追加から完了まで（自分・中央値）",
            ),
            &person.added_to_done,
        ),
        median(
            lang.pick("A typical postponement", "先送りの幅（中央値）"),
            &samples.slips,
        ),
        share(
            lang.pick("Repeats done on time", "期限内の完了率（繰り返し）"),
            &samples.repeats,
        ),
    ]
}

fn by_week(book: &Book, weeks: &[Week]) -> Chart {
    let lang = book.lang;
    let together = weeks.len().div_ceil(MOST_COLUMNS).max(1);
    let label_every = weeks.len().div_ceil(together).div_ceil(MOST_LABELS);
    let conventions = book.person.unwrap_or_default();
    let column = |(place, weeks): (usize, &[Week])| {
        let first = weeks[0].period.first;
        let last = weeks[weeks.len() - 1].period.last;
        Column {
            name: texts::dates::period(book, Period { first, last }),
            label: (place % label_every == 0).then(|| conventions.day_and_month(first, lang)),
            counts: vec![
                weeks.iter().map(|week| week.added).sum(),
                weeks.iter().map(|week| week.done).sum(),
            ],
        }
    };
    Chart {
        title: match together {
            1 => tr!(lang, "Added and done, per week", "週ごとの新規と完了"),
            _ => tr!(
                lang,
                "Added and done, per {together} weeks",
                "{together}週ごとの新規と完了"
            ),
        },
        legend: lang.pick(["Added", "Done"], ["新規", "完了"]).into(),
        columns: weeks
            .rchunks(together)
            .rev()
            .enumerate()
            .map(column)
            .collect(),
    }
}

fn by_weekday(book: &Book, person: &Worker) -> Chart {
    let first = book.settings.calendar.week_start;
    let week = std::iter::successors(Some(first), |day| Some(day.succ())).take(7);
    let column = |day: Weekday| {
        let name = weekday_name(day, book.lang).to_owned();
        Column {
            label: Some(name.clone()),
            name,
            counts: vec![person.by_weekday[day.num_days_from_monday() as usize]],
        }
    };
    habit(
        tr!(
            book.lang,
            "You finished, by weekday",
            "曜日ごとの自分の完了"
        ),
        week.map(column).collect(),
    )
}

fn by_hour(book: &Book, person: &Worker) -> Chart {
    let column = |(hour, count): (u32, usize)| {
        let name = texts::dates::clock(book, 60 * hour);
        Column {
            label: (hour % 6 == 0).then(|| name.clone()),
            name,
            counts: vec![count],
        }
    };
    let columns = (0..).zip(person.by_hour).map(column).collect();
    habit(
        tr!(book.lang, "You finished, by hour", "時間帯ごとの自分の完了"),
        columns,
    )
}

fn habit(title: String, mut columns: Vec<Column>) -> Chart {
    if columns
        .iter()
        .flat_map(|column| &column.counts)
        .sum::<usize>()
        < Trends::FEWEST
    {
        columns.clear();
    }
    let legend = Vec::new();
    Chart {
        title,
        legend,
        columns,
    }
}

fn lists(book: &Book, samples: &Samples) -> Result<Vec<(&'static str, Vec<Mention>)>> {
    let lang = book.lang;
    let mention = |task: &Task, note: String| -> Result<Mention> {
        Ok(Mention {
            reference: book.reference(task)?,
            title: task.title.clone(),
            note,
        })
    };
    let mut postponed = Vec::new();
    for own in samples
        .most_postponed
        .iter()
        .chain(&samples.milestone_slips)
    {
        let (times, s) = (own.times, plural(own.times));
        postponed.push(mention(
            &own.overall.task,
            tr!(lang, "{times} time{s}", "{times}回"),
        )?);
    }
    let mut untouched = Vec::new();
    for task in &samples.longest_untouched {
        let since = book.date(book.clock.local(task.touched).date);
        untouched.push(mention(task, tr!(lang, "since {since}", "{since}から"))?);
    }
    let mut lists = vec![
        (lang.pick("Most postponed", "先送りの多いもの"), postponed),
        (
            lang.pick("Longest untouched", "長く手つかずのタスク"),
            untouched,
        ),
    ];
    lists.retain(|(_, mentions)| !mentions.is_empty());
    Ok(lists)
}
