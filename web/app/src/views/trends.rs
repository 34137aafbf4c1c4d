//! Figures and charts of the numbers that an assistant gets.

use handler_domain::{Book, Lang};
use handler_layout::trends::{self, Chart, Column, Figure, Mention, Sheet};
use leptos::prelude::*;

use crate::controls::{
    FromBook, Heading, Hint, PeriodFilter, Periods, ProjectFilter, Section, Verbatim,
};
use crate::state::{Router, Tasks, View};

const PERIODS: Periods = Periods([30, 90, 365]);

#[component]
pub fn Trends(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let counted =
        move |book: &Book| book.trends(router.project().as_deref(), PERIODS.chosen_days(router));
    view! {
        <Heading title=View::Trends.title(lang)>
            <ProjectFilter tasks router />
            <PeriodFilter lang router periods=PERIODS />
        </Heading>
        <FromBook tasks query=move |book| trends::sheet(book, &counted(book)?) let:sheet>
            <Figures lang router sheet />
        </FromBook>
        <Verbatim tasks router print=move |book| book.trends_text(&counted(book)?) />
    }
}

#[component]
fn Figures(lang: Lang, router: Router, sheet: Sheet) -> impl IntoView {
    let about = tr!(
        lang,
        "{}. Imports and what was undone are left out. Repeats are counted apart.",
        "{}の集計です。取り込みと取り消した変更は除き、繰り返しは別に数えます。",
        sheet.period
    );
    let figure = |Figure { label, value, note }: Figure| {
        view! { <div class="figure"><span>{label}</span><strong>{value}</strong><span class="muted">{note}</span></div> }
    };
    let mention = move |Mention {
                            reference,
                            title,
                            note,
                        }: Mention| {
        view! {
            <div class="milestone">
                <a class="grow" href=move || router.task_href(&reference)>{title}</a>
                <span class="muted">{note}</span>
            </div>
        }
    };
    let list = move |(title, mentions): (&'static str, Vec<Mention>)| {
        view! { <Section title>{mentions.into_iter().map(mention).collect_view()}</Section> }
    };
    view! {
        <Hint text=about />
        <div class="figures">{sheet.figures.into_iter().map(figure).collect_view()}</div>
        <div class="charts">
            {sheet.charts.into_iter().map(|chart| view! { <BarChart lang chart /> }).collect_view()}
            {sheet.lists.into_iter().map(list).collect_view()}
        </div>
    }
}

fn in_words(column: &Column, legend: &[&str]) -> String {
    let names = legend
        .iter()
        .map(|name| format!("{name} "))
        .chain(std::iter::repeat(String::new()));
    let counts: Vec<String> = names
        .zip(&column.counts)
        .map(|(name, count)| format!("{name}{count}"))
        .collect();
    format!("{}: {}", column.name, counts.join(", "))
}

#[component]
fn BarChart(lang: Lang, chart: Chart) -> impl IntoView {
    if chart.columns.is_empty() {
        let text = lang.pick(
            "Too few to tell. Finish five tasks, and a pattern shows here.",
            "件数が少なく判断できません。5件完了すると表示されます。",
        );
        return view! { <Section title=chart.title><Hint text /></Section> }.into_any();
    }
    let top = chart.top();
    let Chart {
        title,
        legend,
        columns,
    } = chart;
    let bar = |&count: &usize| view! { <i style=format!("height:{}%", count * 100 / top) /> };
    let column = |column: &Column| {
        view! {
            <div title=in_words(column, &legend)>
                <div class="bars">{column.counts.iter().map(bar).collect_view()}</div>
                <span class="muted">{column.label.clone()}</span>
            </div>
        }
    };
    let spoken: Vec<String> = columns
        .iter()
        .map(|column| in_words(column, &legend))
        .collect();
    let columns = columns.iter().map(column).collect_view();
    let legend = legend
        .iter()
        .map(|&name| view! { <span>{name}</span> })
        .collect_view();
    view! {
        <Section title>
            <div class="legend">{legend}</div>
            <div class="chart" role="img" aria-label=spoken.join("; ")>
                <div class="scale">{[top, top / 2, 0].map(|tick| view! { <span>{tick}</span> })}</div>
                {columns}
            </div>
        </Section>
    }
    .into_any()
}
