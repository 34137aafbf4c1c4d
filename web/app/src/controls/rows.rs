//! A view's list of tasks.

use handler_layout::lines::Line;
use leptos::prelude::*;

use super::row::{Row, RowKind};
use super::windowed::Windowed;
use crate::state::{Pixels, Selection, Workspace};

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
    children: ChildrenFn,
) -> impl IntoView {
    walk_through(workspace.selection, vec![lines]);
    let draw = move |line: Line| match line {
        Line::Heading { title, count } => view! { <LineHeading title count /> }.into_any(),
        Line::Task { id, depth } => view! { <Row workspace id depth kind /> }.into_any(),
    };
    view! {
        <Windowed
            viewport=workspace.viewport
            selection=workspace.selection
            lines
            line_height=ROW_HEIGHT
            draw
        />
        {move || lines.read().is_empty().then(|| children())}
    }
}

#[component]
pub fn LineHeading(#[prop(into)] title: String, count: usize) -> impl IntoView {
    view! { <h2 class="line">{title} <span class="muted">{count}</span></h2> }
}

/// Makes the tasks of these lists the ones that the keyboard walks through.
pub fn walk_through(selection: Selection, lists: Vec<Memo<Vec<Line>>>) {
    Effect::new(move || {
        let mut listed = Vec::new();
        for lines in &lists {
            listed.extend(lines.read().iter().filter_map(Line::task));
        }
        selection.set_listed(listed);
    });
}
