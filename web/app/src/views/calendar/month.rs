use chrono::{Datelike, NaiveDate};
use handler_domain::time::weekday_name;
use handler_layout::calendar::{self, Cell, Row};
use leptos::prelude::*;

use super::event::{DayName, Event, More, walk_through_items};
use crate::controls::Hint;
use crate::state::{DropTarget, Workspace};

#[component]
pub(super) fn Month(workspace: Workspace, at: Memo<NaiveDate>) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let cells =
        tasks.watch_list(move |book| calendar::cells(book, router.project().as_deref(), at.get()));
    Effect::new(move || {
        let cells = cells.get();
        let items = cells
            .iter()
            .flat_map(|cell| cell.items().map(|item| (cell.head.date, item)));
        walk_through_items(workspace, items);
    });
    let weekday = move |cell: &Cell| {
        view! { <span class="weekday">{weekday_name(cell.head.date.weekday(), lang)}</span> }
    };
    let day = move |cell: Cell| view! { <Day workspace cell /> };
    let advice = lang.pick(
        "Nothing is due in this period. Choose a day to add a task on it.",
        "この期間が期限のタスクはありません。日付を選ぶと、その日にタスクを追加できます。",
    );
    view! {
        <div class="calendar">
            {move || cells.read().iter().take(7).map(weekday).collect_view()}
            {move || cells.get().into_iter().map(day).collect_view()}
        </div>
        <Show when=move || cells.read().iter().flat_map(Cell::items).next().is_none()>
            <Hint text=advice />
        </Show>
    }
}

#[component]
fn Day(workspace: Workspace, cell: Cell) -> impl IntoView {
    let Cell {
        head,
        is_outside,
        rows,
        more,
        ..
    } = cell;
    let (date, is_today, is_off) = (head.date, head.is_today, head.is_off);
    let row = |row: Row| match row {
        Row::Item(item, days) => {
            view! { <Event workspace item style=format!("--days:{days}") /> }.into_any()
        }
        Row::Gap => view! { <div class="gap" /> }.into_any(),
    };
    view! {
        <div
            class="cell"
            class:today=is_today
            class:off=is_off
            class:outside=is_outside
            data-drop=DropTarget::Day(date).to_string()
        >
            <DayName workspace head />
            {rows.into_iter().map(row).collect_view()}
            <More workspace day=date.to_string() more />
        </div>
    }
}
