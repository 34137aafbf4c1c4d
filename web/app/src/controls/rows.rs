//! A view's list of tasks.

use handler_domain::command::placing::Held;
use handler_domain::field::TaskField;
use handler_layout::cursor::Stop;
use handler_layout::lines::{self, Heading, Line};
use leptos::prelude::*;

use super::buttons::Button;
use super::filter_bar::NothingMatches;
use super::row::{Row, RowKind};
use super::windowed::Windowed;
use crate::state::{Dialog, Pixels, Question, Workspace};

const ROW_HEIGHT: Pixels = Pixels {
    desktop: 40,
    phone: 60,
};

/// Its children are shown where there are no lines.
#[component]
pub fn Rows(
    workspace: Workspace,
    lines: Memo<Vec<Line>>,
    #[prop(optional)] kind: RowKind,
    /// What the view shows below them, and the keyboard goes on to.
    #[prop(optional)]
    also_listed: Signal<Vec<Held>>,
    children: ChildrenFn,
) -> impl IntoView {
    let listed = Memo::new(move |_| {
        let mut listed = lines.get();
        for held in also_listed.get() {
            let held = held.without_plan();
            if lines::place_of(&listed, held).is_none() {
                listed.push(Line::Task { held, depth: 0 });
            }
        }
        listed
    });
    walk_through(workspace, listed, move || kind == RowKind::Movable);
    let draw = move |line: Line| match line {
        Line::Heading(heading) if heading.is_of_overdue => {
            view! { <OverdueHeading workspace lines heading /> }.into_any()
        }
        Line::Heading(Heading { title, count, .. }) => {
            view! { <LineHeading title count /> }.into_any()
        }
        Line::Task { held, depth } => view! { <Row workspace held depth kind /> }.into_any(),
    };
    let is_empty = Memo::new(move |_| lines.read().is_empty());
    view! {
        <Windowed workspace lines line_height=ROW_HEIGHT draw />
        {move || is_empty.get().then(|| children())}
    }
}

/// The open tasks that the address asks for. They can be dragged into order unless it sorts them.
#[component]
pub fn OpenTasks(workspace: Workspace, children: ChildrenFn) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lines = tasks.watch_list(move |book| lines::of_open_tasks(book, &router.filter()));
    let kind = Memo::new(move |_| match router.filter().sort() {
        Some(_) => RowKind::Fixed,
        None => RowKind::Movable,
    });
    let children = StoredValue::new(children);
    move || {
        view! {
            <Rows workspace lines kind=kind.get()>
                <NothingMatches tasks router children=children.get_value() />
            </Rows>
        }
    }
}

#[component]
pub fn LineHeading(
    #[prop(into)] title: String,
    count: usize,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="line">
            <h2>{title} <span class="muted">{count}</span></h2>
            {children.map(|tools| tools())}
        </div>
    }
}

#[component]
fn OverdueHeading(workspace: Workspace, lines: Memo<Vec<Line>>, heading: Heading) -> impl IntoView {
    let Heading { title, count, .. } = heading.clone();
    let move_all = move || {
        workspace.dialogs.open(Dialog::Field(Question {
            field: TaskField::Due,
            targets: lines::under(&lines.read(), &heading),
            puts_off: true,
        }));
    };
    let label = workspace
        .tasks
        .lang()
        .pick("Move all overdue", "まとめて移動");
    view! { <LineHeading title count><Button label class="quiet accent" on_click=move_all /></LineHeading> }
}

/// Makes the tasks of these lines the ones that the keyboard walks through.
pub fn walk_through(
    workspace: Workspace,
    lines: Memo<Vec<Line>>,
    is_in_manual_order: impl Fn() -> bool + 'static,
) {
    Effect::new(move || {
        let lines = lines.get();
        let stops = Stop::all_of(&lines);
        let orderable = if is_in_manual_order() {
            lines
        } else {
            Vec::new()
        };
        untrack(|| workspace.set_listed(stops, orderable));
    });
}
