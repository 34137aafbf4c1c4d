//! One project: its goal, its situation, its milestones and its tasks.

use handler_domain::command::Operation;
use handler_domain::query::{conflicts, situation};
use handler_domain::texts::situation::now_line;
use handler_domain::{Book, ProjectInput, Result};
use handler_layout::lines;
use leptos::prelude::*;

use super::milestone::{Milestone, MilestoneLine};
use crate::controls::{
    AddingBox, Button, Conflicts, Editor, EditorText, Empty, FromBook, Heading, Linked, RowKind,
    Rows, TextBox,
};
use crate::platform::spawn;
use crate::state::{Adding, Route, Router, Tasks, View, Workspace};

const MOST_MILESTONES: usize = 20;

#[component]
pub fn Project(workspace: Workspace, name: String) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let name = StoredValue::new(name);
    let exists = tasks.watch(move |book| Ok(book.project_named(&name.read_value()).is_ok()));
    let lines = tasks.watch(move |book| {
        lines::of_project(book, &name.read_value(), &workspace.selection.ticked())
    });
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
    view! {
        <Show when=move || exists.get() fallback=missing>
            <Heading title=name.get_value()>
                <Tools tasks router name />
            </Heading>
            <div class="summary">
                <Goal tasks name=name.get_value() />
                <Conflicts tasks find=move |book| conflicts::in_project(book, book.project_named(&name.read_value())?) />
                <Standing tasks router name />
            </div>
            <Rows workspace lines kind=RowKind::Movable>
                <Empty
                    title=lang.pick("No open tasks", "未完了のタスクはありません")
                    advice=lang.pick(
                        "What you add above goes into this project.",
                        "上の欄で追加したタスクは、このプロジェクトに入ります。",
                    )
                />
            </Rows>
        </Show>
    }
}

fn input(name: String) -> ProjectInput {
    ProjectInput {
        name,
        ..ProjectInput::default()
    }
}

#[component]
fn Tools(tasks: Tasks, router: Router, name: StoredValue<String>) -> impl IntoView {
    let lang = tasks.lang();
    let rename = move |new_name: String| {
        let route = Route::to_project(new_name.trim());
        let operation = Operation::SetProject(ProjectInput {
            rename: Some(new_name),
            ..input(name.get_value())
        });
        spawn(async move {
            if tasks.run(operation).await.is_some() {
                router.replace(&route);
            }
        });
    };
    let is_archived = tasks.watch(move |book| {
        let project = book.project_named(&name.read_value());
        Ok(project.is_ok_and(|project| project.archived))
    });
    let toggle = move || {
        tasks.dispatch(Operation::SetProject(ProjectInput {
            archived: Some(!is_archived.get()),
            ..input(name.get_value())
        }));
    };
    let label = move || {
        if is_archived.get() {
            lang.pick("Unarchive", "アーカイブ解除")
        } else {
            lang.pick("Archive", "アーカイブ")
        }
    };
    view! {
        <TextBox id="rename" subject=name.get_value() name=lang.pick("Rename", "名前を変更") on_enter=rename />
        {move || view! { <Button label=label() on_click=toggle /> }}
    }
}

#[component]
fn Goal(tasks: Tasks, name: String) -> impl IntoView {
    let lang = tasks.lang();
    let input = input(name.clone());
    let subject = name.clone();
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

struct Summary {
    now: Option<String>,
    milestones: Vec<Milestone>,
}

fn summary(book: &Book, name: &str) -> Result<Summary> {
    let id = Some(book.project_named(name)?.id);
    let situations = situation::all(book)?;
    let own = situations.iter().find(|one| one.project == id);
    let mut milestones = book.milestones()?;
    milestones.retain(|milestone| book.project_id(milestone) == id);
    milestones.truncate(MOST_MILESTONES);
    let milestones = milestones.iter().map(|one| Milestone::of(book, one));
    Ok(Summary {
        now: own
            .map(|own| now_line(book, &own.situation))
            .transpose()?
            .flatten(),
        milestones: milestones.collect::<Result<_>>()?,
    })
}

#[component]
fn Standing(tasks: Tasks, router: Router, name: StoredValue<String>) -> impl IntoView {
    let lang = tasks.lang();
    let draw = move |Summary { now, milestones }: Summary| {
        let line = |milestone| view! { <MilestoneLine lang router milestone /> };
        view! {
            {now.map(|text| view! { <div class="now"><Linked tasks router text /></div> })}
            {milestones.into_iter().map(line).collect_view()}
        }
    };
    view! {
        <FromBook tasks query=move |book| summary(book, &name.read_value()) children=draw />
        <AddingBox
            tasks
            id="new-milestone"
            subject=name.get_value()
            name=lang.pick("New milestone: Launch jan 20", "新しいマイルストーン: 1月20日 公開")
            adding=Adding::Milestone(name.get_value())
        />
    }
}
