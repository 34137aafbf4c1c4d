//! Controls that change the address.

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::{Book, Lang};
use handler_layout::filter::Filter;
use leptos::prelude::*;

use super::buttons::{Button, SignButton};
use super::inputs::{Choice, Select};
use crate::state::{Parameter, Router, Tasks};

#[component]
pub fn RouteSelect(
    router: Router,
    parameter: Parameter,
    name: &'static str,
    #[prop(into)] choices: Signal<Vec<Choice>>,
) -> impl IntoView {
    view! {
        <Select
            id=parameter.entry()
            name
            choices
            value=move || router.get(parameter).unwrap_or_default()
            on_pick=move |value: String| router.set(parameter, &value)
        />
    }
}

#[component]
pub fn ProjectFilter(tasks: Tasks, router: Router) -> impl IntoView {
    let choices = tasks.watch(move |book: &Book| {
        let chosen = router.project();
        let mut choices = vec![
            Choice::new("", book.lang.pick("All projects", "すべてのプロジェクト")),
            Choice::new(
                Filter::NO_PROJECT,
                book.lang.pick("No project", "プロジェクトなし"),
            ),
        ];
        let active = book.projects().iter().filter(|project| !project.archived);
        let mut names: Vec<&String> = active.map(|project| &project.name).collect();
        names.extend(
            chosen
                .as_ref()
                .filter(|name| !names.contains(name) && *name != Filter::NO_PROJECT),
        );
        choices.extend(names.into_iter().map(|name| Choice::new(name, name)));
        Ok(choices)
    });
    let name = tasks.lang().pick("Project", "プロジェクト");
    view! { <RouteSelect router parameter=Parameter::Project name choices /> }
}

/// Earlier, today and later.
#[component]
pub fn Pager(
    lang: Lang,
    router: Router,
    /// Gives the date one screen back or on.
    #[prop(into)]
    step: Callback<Direction, NaiveDate>,
) -> impl IntoView {
    let turn = move |direction| router.set(Parameter::At, &step.run(direction).to_string());
    view! {
        <div class="pager">
            <SignButton
                sign="‹"
                name=lang.pick("Earlier", "前へ")
                on_click=move || turn(Direction::Back)
            />
            <Button label=lang.pick("Today", "今日") on_click=move || router.set(Parameter::At, "") />
            <SignButton
                sign="›"
                name=lang.pick("Later", "次へ")
                on_click=move || turn(Direction::Forward)
            />
        </div>
    }
}

/// The lengths of time that a view offers to count over. The first is the usual one.
#[derive(Clone, Copy)]
pub struct Periods(pub [u32; 3]);

impl Periods {
    const MOST_DAYS: u32 = 3_650;

    pub fn chosen_days(self, router: Router) -> u32 {
        let Self([usual, ..]) = self;
        let days = router.get(Parameter::Days).unwrap_or_default();
        days.parse().unwrap_or(usual).clamp(1, Self::MOST_DAYS)
    }
}

#[component]
pub fn PeriodFilter(lang: Lang, router: Router, periods: Periods) -> impl IntoView {
    let Periods([usual, others @ ..]) = periods;
    let label = move |days: u32| tr!(lang, "Last {days} days", "直近{days}日");
    let choices = move || {
        let mut others = others.to_vec();
        others.extend(Some(periods.chosen_days(router)).filter(|days| !periods.0.contains(days)));
        Choice::none_or(
            &label(usual),
            others
                .into_iter()
                .map(|days| Choice::new(days, label(days))),
        )
    };
    let name = lang.pick("Period", "期間");
    view! { <RouteSelect router parameter=Parameter::Days name choices /> }
}
