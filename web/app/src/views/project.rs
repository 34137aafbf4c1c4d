//! One project: its goal, its situation, its milestones and its tasks.

use handler_domain::command::Operation;
use handler_domain::query::{conflicts, situation};
use handler_domain::texts::situation::now_line;
use handler_domain::{Book, ProjectInput, Result};
use handler_layout::face::colour_name;
use leptos::prelude::*;

use super::milestone::{Milestone, MilestoneLine};
use crate::controls::{
    AddingBox, Button, Conflicts, Editor, EditorText, Empty, FilteredHeading, Fold, Hint, OpenTasks,
};
use crate::state::{Adding, Dialog, Parameter, Route, Router, Tasks, View, Workspace};

/// The rest are one click away.
const FIRST_MILESTONES: usize = 5;

#[component]
pub fn Project(workspace: Workspace, name: String) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        dialogs,
        ..
    } = workspace;
    let lang = tasks.lang();
    let name = StoredValue::new(name);
    let project = tasks.watch(move |book| Ok(book.project_named(&name.read_value()).ok().cloned()));
    let exists = Memo::new(move |_| project.read().is_some());
    let missing = move || {
        view! {
            <Empty
                title=lang.pick("No such project", "このプロジェクトはありません")
                advice=lang.pick("It may have been renamed.", "名前が変更された可能性があります。")
            >
                <a class="button" href=Route::to(View::Projects).href()>
                    {lang.pick("All projects", "プロジェクト一覧")}
                </a>
            </Empty>
        }
    };
    let archived = lang.pick(
        "This project is archived, so its tasks are listed only here.",
        "アーカイブ済みのプロジェクトです。タスクはこのページにだけ表示されます。",
    );
    view! {
        <Show when=move || exists.get() fallback=missing>
            <div class="project-top" data-colour=move || colour_name(project.get().map(|own| own.colour))>
                <FilteredHeading workspace title=name.get_value()>
                    <Button label=lang.pick("Edit", "編集") on_click=move || dialogs.open(Dialog::Project(name.get_value())) />
                    <a class="button" href=Route::to(View::Files).with(Parameter::Project, &name.read_value()).href()>
                        {lang.pick("Export", "書き出し")}
                    </a>
                </FilteredHeading>
            </div>
            <div class="summary">
                {move || project.get().filter(|own| own.archived).map(|_| view! { <Hint text=archived /> })}
                <Goal tasks name=name.get_value() />
                <Conflicts tasks find=move |book| conflicts::in_project(book, book.project_named(&name.read_value())?) />
                <Standing tasks router name />
            </div>
            <OpenTasks workspace>
                <Empty
                    title=lang.pick("No open tasks", "未完了のタスクはありません")
                    advice=lang.pick("What you add now goes into this project.", "ここで追加したタスクは、このプロジェクトに入ります。")
                />
            </OpenTasks>
        </Show>
    }
}

#[component]
fn Goal(tasks: Tasks, name: String) -> impl IntoView {
    let lang = tasks.lang();
    let subject = name.clone();
    let input = ProjectInput {
        name: name.clone(),
        ..ProjectInput::default()
    };
    let load = move |book: &Book| {
        let goal = book.project_named(&name)?.goal.clone();
        Ok(EditorText::unversioned(goal.unwrap_or_default()))
    };
    let save = move |edited: EditorText| {
        Operation::SetProject(ProjectInput {
            goal: Some(edited.text),
            ..input.clone()
        })
    };
    view! {
        <Editor
            tasks
            id="goal"
            subject
            name=lang.pick("Goal", "目標")
            placeholder=lang.pick("What is this project for?", "このプロジェクトの目標は？")
            load
            save
        />
    }
}

#[derive(Clone, Default, PartialEq)]
struct Summary {
    now: Option<String>,
    first: Vec<Milestone>,
    rest: Vec<Milestone>,
}

fn summary(book: &Book, name: &str) -> Result<Summary> {
    let Ok(project) = book.project_named(name) else {
        return Ok(Summary::default());
    };
    let id = Some(project.id);
    let situations = situation::all(book)?;
    let own = situations.iter().find(|one| one.project == id);
    let mut milestones = book.milestones()?;
    milestones.retain(|milestone| book.project_id(milestone) == id);
    let milestones = milestones.iter().map(|one| Milestone::of(book, one));
    let mut first = milestones.collect::<Result<Vec<_>>>()?;
    let open = first.iter().filter(|milestone| milestone.is_open).count();
    Ok(Summary {
        now: own
            .map(|own| now_line(book, &own.situation))
            .transpose()?
            .flatten(),
        rest: first.split_off(open.min(FIRST_MILESTONES)),
        first,
    })
}

#[component]
fn Standing(tasks: Tasks, router: Router, name: StoredValue<String>) -> impl IntoView {
    let lang = tasks.lang();
    // It is above the list, and must not change its height while that stands still.
    let summary = tasks.watch_list(move |book| summary(book, &name.read_value()));
    let count_rest = Memo::new(move |_| summary.read().rest.len());
    let lines = move |milestones: Vec<Milestone>| {
        milestones
            .into_iter()
            .map(|milestone| view! { <MilestoneLine lang router milestone /> })
            .collect_view()
    };
    let rest = move || {
        let count = Some(count_rest.get()).filter(|&count| count > 0)?;
        let title = tr!(
            lang,
            "Later and finished milestones ({count})",
            "先のマイルストーンと完了したもの（{count}）"
        );
        Some(view! { <Fold title>{move || lines(summary.get().rest)}</Fold> })
    };
    view! {
        {move || summary.get().now.map(|text| view! { <p class="now">{text}</p> })}
        {move || lines(summary.get().first)}
        {rest}
        <AddingBox
            tasks
            id="new-milestone"
            subject=name.get_value()
            name=lang.pick("New milestone: Launch jan 20", "新しいマイルストーン: 1月20日 公開")
            adding=Adding::Milestone(name.get_value())
        />
    }
}
