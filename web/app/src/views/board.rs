//! A column per status.

use handler_domain::text::capitalised;
use handler_domain::texts::values;
use handler_domain::{Lang, Status};
use handler_layout::cursor::Stop;
use handler_layout::lines::{self, DAYS_OF_DONE, Line};
use leptos::prelude::*;

use crate::controls::{FilteredHeading, Hint, LineHeading, Row, RowKind, Windowed};
use crate::state::{DropTarget, Pixels, View, Workspace};

const CARD_HEIGHT: Pixels = Pixels::everywhere(92);

#[component]
pub fn Board(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let column = |status: Status| {
        (
            status,
            tasks.watch_list(move |book| lines::of_board_column(book, &router.filter(), status)),
        )
    };
    let columns = Status::ALL.map(column);
    Effect::new(move || {
        let (mut all, mut orderable) = (Vec::new(), Vec::new());
        for (status, lines) in columns {
            let column = [vec![Line::heading(status.stored_name(), 0)], lines.get()].concat();
            if status.is_open() && router.filter().sort().is_none() {
                orderable.extend(column.clone());
            }
            all.extend(column);
        }
        untrack(|| workspace.set_listed(Stop::all_of(&all), orderable));
    });
    view! {
        <FilteredHeading workspace title=View::Board.title(tasks.lang()) />
        <div class="board" data-scrolls tabindex="0" role="group" aria-label=View::Board.title(tasks.lang())>
            {columns.map(|(status, lines)| view! { <Column workspace status lines /> })}
        </div>
    }
}

fn title(status: Status, lang: Lang) -> String {
    match status {
        Status::Done => tr!(lang, "Done, last {} days", "完了（直近{}日）", DAYS_OF_DONE),
        _ => capitalised(values::status(status, lang)),
    }
}

#[component]
fn Column(workspace: Workspace, status: Status, lines: Memo<Vec<Line>>) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let card = move |line: Line| {
        let card = |held| view! { <Row workspace held kind=RowKind::Card /> };
        line.held().map(card).into_any()
    };
    view! {
        <section class="column" data-drop=DropTarget::Status(status).to_string()>
            {move || view! { <LineHeading title=title(status, lang) count=lines.read().len() /> }}
            <Windowed workspace lines line_height=CARD_HEIGHT draw=card />
            <Show when=move || lines.read().is_empty()>
                <Hint text=lang.pick("Drag a task here", "ここへドラッグ") />
            </Show>
        </section>
    }
}
