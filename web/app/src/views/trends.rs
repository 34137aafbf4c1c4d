//! The trends that the AI gets, and charts of the same numbers.

use chrono::Weekday;
use handler_domain::read::{self, Week};
use handler_domain::time::weekday_name;
use handler_domain::{Book, Lang, Result};
use leptos::prelude::*;

use crate::controls::{
    FromBook, Heading, Hint, PeriodFilter, Periods, ProjectFilter, Prose, Section,
};
use crate::state::{Router, Tasks, View};

const PERIODS: Periods = Periods([30, 90, 365]);
const MOST_LABELS: usize = 8;
/// With more columns than this, the bars have no room for their numbers.
const MOST_NUMBERED: usize = 24;

struct Figures {
    /// How many completions the habits are drawn from.
    done: usize,
    weeks: Vec<Column>,
    weekdays: Vec<Column>,
    hours: Vec<Column>,
    text: String,
}

/// A bar for each count, over one label.
struct Column {
    label: String,
    counts: Vec<usize>,
}

impl Column {
    fn new(label: impl ToString, counts: &[usize]) -> Self {
        Self {
            label: label.to_string(),
            counts: counts.to_vec(),
        }
    }

    fn in_words(&self) -> String {
        let counts: Vec<String> = self.counts.iter().map(usize::to_string).collect();
        format!("{}: {}", self.label, counts.join("/"))
    }
}

fn figures(book: &Book, project: Option<&str>, days: u32) -> Result<Figures> {
    let trends = book.trends(project, days)?;
    let week = |week: &Week| Column::new(book.date(week.period.first), &[week.added, week.done]);
    let weekday = |(day, count)| Column::new(weekday_name(day, book.lang), &[count]);
    let hour = |(hour, count)| Column::new(hour, &[count]);
    let from_monday = std::iter::successors(Some(Weekday::Mon), |day| Some(day.succ()));
    Ok(Figures {
        done: trends.done(),
        weeks: trends.weeks.iter().map(week).collect(),
        weekdays: from_monday.zip(trends.by_weekday).map(weekday).collect(),
        hours: trends.by_hour.into_iter().enumerate().map(hour).collect(),
        text: book.trends_text(&trends)?,
    })
}

#[component]
pub fn Trends(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let query = move |book: &Book| {
        figures(
            book,
            router.project().as_deref(),
            PERIODS.chosen_days(router),
        )
    };
    view! {
        <Heading title=View::Trends.title(lang)>
            <ProjectFilter tasks router />
            <PeriodFilter lang router periods=PERIODS />
        </Heading>
        <FromBook tasks query let:figures>
            <Charts tasks router figures />
        </FromBook>
    }
}

#[component]
fn Charts(tasks: Tasks, router: Router, figures: Figures) -> impl IntoView {
    let lang = tasks.lang();
    let done = figures.done;
    let by_weekday = lang.pick("Done by weekday", "曜日ごとの完了");
    let by_hour = lang.pick("Done by hour", "時間帯ごとの完了");
    view! {
        <div class="charts">
            <Section title=lang.pick("Added and done, per week", "週ごとの新規と完了")>
                <div class="legend">
                    <span class="added">{lang.pick("added", "新規")}</span>
                    <span class="done">{lang.pick("done", "完了")}</span>
                </div>
                <Chart columns=figures.weeks />
            </Section>
            <Habit lang title=by_weekday done columns=figures.weekdays />
            <Habit lang title=by_hour done columns=figures.hours />
        </div>
        <Prose tasks router text=figures.text />
    }
}

#[component]
fn Habit(lang: Lang, title: &'static str, done: usize, columns: Vec<Column>) -> impl IntoView {
    let content = if done < read::Trends::FEWEST {
        let text = lang.pick(
            "Too few to tell. Finish five tasks, and a pattern shows here.",
            "件数が少なく判断できません。5件完了すると表示されます。",
        );
        view! { <Hint text /> }.into_any()
    } else {
        view! { <Chart columns /> }.into_any()
    };
    view! { <Section title=format!("{title} (n={done})")>{content}</Section> }
}

#[component]
fn Chart(columns: Vec<Column>) -> impl IntoView {
    let counts = columns.iter().flat_map(|column| &column.counts);
    let highest = counts.copied().max().unwrap_or(0).max(1);
    let label_every = columns.len().div_ceil(MOST_LABELS).max(1);
    let bar = |&count: &usize| {
        let is_numbered = count > 0 && columns.len() <= MOST_NUMBERED;
        let style = format!("height:{}%", count * 100 / highest);
        view! { <i style=style data-count=is_numbered.then_some(count) /> }
    };
    let draw = |(place, column): (usize, &Column)| {
        let is_labelled = place % label_every == 0;
        let label = if is_labelled { &column.label } else { "" };
        view! {
            <div title=column.in_words()>
                <div class="bars">{column.counts.iter().map(bar).collect_view()}</div>
                <span class="muted">{label.to_owned()}</span>
            </div>
        }
    };
    let spoken: Vec<String> = columns.iter().map(Column::in_words).collect();
    view! {
        <div class="chart" role="img" aria-label=spoken.join(", ")>
            {columns.iter().enumerate().map(draw).collect_view()}
        </div>
    }
}
