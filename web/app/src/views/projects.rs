//! All projects as tiles, or the one that the address names.

use handler_domain::command::Operation;
use handler_domain::query::situation;
use handler_domain::read::Shelf;
use handler_domain::texts::situation::now_line;
use handler_domain::{Book, Colour, ProjectInput, Result, Task};
use leptos::prelude::*;

use super::milestone::{Milestone, MilestoneLine};
use super::project::Project;
use crate::controls::{Dot, Empty, FromBook, Heading, Hint, Section, TextBox};
use crate::state::{Route, Router, Tasks, View, Workspace};

const MOST_TILES: usize = 300;

#[component]
pub fn Projects(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let name = Memo::new(move |_| router.project());
    move || match name.get() {
        Some(name) => view! { <Project workspace name /> }.into_any(),
        None => view! { <AllProjects tasks router /> }.into_any(),
    }
}

#[derive(Default)]
struct Overview {
    active: Vec<Summary>,
    archived: Vec<Summary>,
    has_more: bool,
}

struct Summary {
    name: String,
    colour: Colour,
    goal: Option<String>,
    open: usize,
    now: Option<String>,
    next_milestone: Option<Milestone>,
}

fn overview(book: &Book) -> Result<Overview> {
    let situations = situation::all(book)?;
    let open = book.shelf(Shelf::Open)?;
    let milestones = book.milestones()?;
    let mut overview = Overview {
        has_more: book.projects().len() > MOST_TILES,
        ..Overview::default()
    };
    for project in book.projects().iter().take(MOST_TILES) {
        let id = Some(project.id);
        let is_in = |task: &Task| book.project_id(task) == id;
        let own = situations.iter().find(|one| one.project == id);
        let own = own.filter(|_| !project.archived);
        let next = milestones.iter().find(|one| is_in(one) && one.is_open());
        let summary = Summary {
            name: project.name.clone(),
            colour: project.colour,
            goal: project.goal.clone(),
            open: open.iter().filter(|task| is_in(task)).count(),
            now: own
                .map(|own| now_line(book, &own.situation))
                .transpose()?
                .flatten(),
            next_milestone: next.map(|next| Milestone::of(book, next)).transpose()?,
        };
        if project.archived {
            overview.archived.push(summary);
        } else {
            overview.active.push(summary);
        }
    }
    Ok(overview)
}

#[component]
fn AllProjects(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let create = move |name: String| {
        tasks.dispatch(Operation::SetProject(ProjectInput {
            name,
            ..ProjectInput::default()
        }));
    };
    view! {
        <Heading title=View::Projects.title(lang)>
            <TextBox
                id="new-project"
                name=lang.pick("New project", "新しいプロジェクト")
                on_enter=create
            />
        </Heading>
        <FromBook tasks query=overview let:overview>
            <Tiles tasks router overview />
        </FromBook>
    }
}

#[component]
fn Tiles(tasks: Tasks, router: Router, overview: Overview) -> impl IntoView {
    let lang = tasks.lang();
    if overview.active.is_empty() && overview.archived.is_empty() {
        let title = lang.pick("No projects yet", "プロジェクトはまだありません");
        let advice = lang.pick(
            "Name one above, or type #Name in a new task.",
            "上の欄で名前を付けるか、タスクに #名前 と入力すると作られます。",
        );
        return view! { <Empty title advice /> }.into_any();
    }
    let tiles = move |summaries: Vec<Summary>| {
        let tile = |summary| view! { <Tile tasks router summary /> };
        view! { <div class="tiles">{summaries.into_iter().map(tile).collect_view()}</div> }
    };
    let archived = (!overview.archived.is_empty()).then(|| {
        let title = lang.pick("Archived", "アーカイブ済み");
        view! { <Section title>{tiles(overview.archived)}</Section> }
    });
    let more = overview.has_more.then(|| {
        let text = lang.pick(
            "There are more. Find them with Ctrl+K.",
            "他にもあります。Ctrl+K で探せます。",
        );
        view! { <Hint text /> }
    });
    (tiles(overview.active), archived, more).into_any()
}

#[component]
fn Tile(tasks: Tasks, router: Router, summary: Summary) -> impl IntoView {
    let lang = tasks.lang();
    let href = Route::to_project(&summary.name).href();
    let milestone = summary.next_milestone;
    view! {
        <div class="tile">
            <div class="heading">
                <a class="name" href=href><Dot colour=Some(summary.colour) />{summary.name}</a>
                <span class="muted">{tr!(lang, "{} open", "未完了 {}", summary.open)}</span>
            </div>
            {summary.goal.map(|text| view! { <Hint text /> })}
            {summary.now.map(|text| view! { <p class="now">{text}</p> })}
            {milestone.map(|milestone| view! { <MilestoneLine lang router milestone /> })}
        </div>
    }
}
