//! The status report and the trends: the texts that the AI gets, and charts of the same numbers.

use chrono::Weekday;
use handler_domain::read::Trends;
use handler_domain::time::weekday_name;
use handler_domain::{Book, Result};
use leptos::prelude::*;

use crate::app::{lang, t};
use crate::route::param;
use crate::ui::controls::{
    from_book, group, heading, hint, project_filter, route_select, section, span,
};
use crate::ui::prose::prose;

fn days(usual: u32) -> u32 {
    param("days")
        .and_then(|days| days.parse().ok())
        .unwrap_or(usual)
        .clamp(1, 3_650)
}

/// The first is the usual one.
fn days_filter(choices: &'static [u32]) -> AnyView {
    let option = |&days: &u32| {
        (
            if days == choices[0] {
                String::new()
            } else {
                days.to_string()
            },
            tr!(lang(), "Last {days} days", "直近{days}日"),
        )
    };
    route_select("days", t("Period", "期間"), move || {
        choices.iter().map(option).collect()
    })
}

pub fn draw() -> AnyView {
    vec![
        heading(
            t("Report", "状況報告"),
            vec![project_filter(), days_filter(&[7, 14, 30])],
        ),
        hint(t(
            "This is what an assistant reads first.",
            "アシスタントが最初に読む内容と同じです。",
        )),
        from_book(|book| Ok(prose(&book.report(param("project").as_deref(), days(7))?))),
    ]
    .into_any()
}

pub fn draw_trends() -> AnyView {
    (
        heading(
            t("Trends", "傾向"),
            vec![project_filter(), days_filter(&[30, 90, 365])],
        ),
        from_book(trends),
    )
        .into_any()
}

fn trends(book: &Book) -> Result<AnyView> {
    let trends = book.trends(param("project").as_deref(), days(30))?;
    let weeks = trends
        .weeks
        .iter()
        .map(|week| (book.date(week.period.first), vec![week.added, week.done]));
    let legend = group(
        "legend",
        vec![
            span("added", t("added", "新規")),
            span("done", t("done", "完了")),
        ],
    );
    let weekdays =
        std::iter::successors(Some(Weekday::Mon), |day| Some(day.succ())).zip(trends.by_weekday);
    let hours = (0..)
        .zip(trends.by_hour)
        .map(|(hour, count): (u32, _)| (hour.to_string(), vec![count]));
    let habit = |title: &str, columns: Vec<(String, Vec<usize>)>| {
        let too_few = hint(t(
            "Too few to tell. Finish five tasks, and a pattern shows here.",
            "件数が少なく判断できません。5件完了すると表示されます。",
        ));
        section(
            &format!("{title} (n={})", trends.done()),
            vec![if trends.done() < Trends::FEWEST {
                too_few
            } else {
                chart(&columns)
            }],
        )
    };
    let charts = vec![
        section(
            t("Added and done, per week", "週ごとの新規と完了"),
            vec![legend, chart(&weeks.collect::<Vec<_>>())],
        ),
        habit(
            t("Done by weekday", "曜日ごとの完了"),
            weekdays
                .map(|(day, count)| (weekday_name(day, book.lang).to_owned(), vec![count]))
                .collect(),
        ),
        habit(t("Done by hour", "時間帯ごとの完了"), hours.collect()),
    ];
    Ok((group("charts", charts), prose(&book.trends_text(&trends)?)).into_any())
}

/// Bars under labels. Where they are many, only every few has its label and none its number.
fn chart(columns: &[(String, Vec<usize>)]) -> AnyView {
    let (highest, every) = (
        columns
            .iter()
            .flat_map(|column| column.1.iter().copied())
            .max()
            .unwrap_or(0)
            .max(1),
        columns.len().div_ceil(8).max(1),
    );
    let bar = |&count: &usize| {
        view! { <i style=format!("height:{}%", count * 100 / highest) data-count=(count > 0 && columns.len() <= 24).then(|| count.to_string()) /> }.into_any()
    };
    let words = |(label, counts): &(String, Vec<usize>)| {
        format!(
            "{label}: {}",
            counts
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join("/")
        )
    };
    let column = |(place, column): (usize, &(String, Vec<usize>))| {
        let label = span("muted", if place % every == 0 { &column.0 } else { "" });
        view! { <div title=words(column)>{group("bars", column.1.iter().map(bar).collect())} {label}</div> }.into_any()
    };
    let (spoken, drawn) = (
        columns.iter().map(words).collect::<Vec<_>>().join(", "),
        columns.iter().enumerate().map(column).collect::<Vec<_>>(),
    );
    view! { <div class="chart" role="img" aria-label=spoken>{drawn}</div> }.into_any()
}
