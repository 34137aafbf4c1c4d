//! A column per status.

use handler_domain::Status;
use handler_layout::lines::{self, DAYS_OF_DONE, Line};
use leptos::prelude::*;

use crate::controls::{
    Heading, Hint, LineHeading, ProjectFilter, Row, RowKind, Windowed, walk_through,
};
use crate::state::{DropTarget, Pixels, View, Workspace};

const CARD_HEIGHT: Pixels = Pixels::everywhere(92);

#[component]
pub fn Board(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let mut lists = Vec::new();
    let mut columns = Vec::new();
    for status in Status::ALL {
        let lines = tasks
            .watch(move |book| lines::of_board_column(book, router.project().as_deref(), status));
        lists.push(lines);
        columns.push(view! { <Column workspace status lines /> });
    }
    walk_through(workspace.selection, lists);
    view! {
        <Heading title=View::Board.title(tasks.lang())>
            <ProjectFilter tasks router />
        </Heading>
        <div class="board">{columns}</div>
    }
}

#[component]
fn Column(workspace: Workspace, status: Status, lines: Memo<Vec<Line>>) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let title = move || match status {
        Status::Done => tr!(lang, "done, last {} days", "完了（直近{}日）", DAYS_OF_DONE),
        _ => status.label(lang).to_owned(),
    };
    let card = move |line: Line| {
        let card = |id| view! { <Row workspace id kind=RowKind::Card /> };
        line.task().map(card).into_any()
    };
    view! {
        <section class="column" data-drop=DropTarget::Status(status).to_string()>
            {move || view! { <LineHeading title=title() count=lines.read().len() /> }}
            <Windowed
                viewport=workspace.viewport
                selection=workspace.selection
                lines
                line_height=CARD_HEIGHT
                draw=card
            />
            <Show when=move || lines.read().is_empty()>
                <Hint text=lang.pick("Drag a task here", "ここへドラッグ") />
            </Show>
        </section>
    }
}
