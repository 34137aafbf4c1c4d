//! Days by the hour, with each one's load above it and the unplanned tasks beside them.

use std::ops::Range;

use handler_layout::item::Item;
use handler_layout::timetable::{self, Block, Column, HOUR_HEIGHT};
use leptos::ev::PointerEvent;
use leptos::prelude::*;

use super::event::{DayName, Event, More};
use crate::controls::Hint;
use crate::platform::conventions;
use crate::state::{DropTarget, Grip, Workspace};

#[component]
pub(super) fn Timetable(workspace: Workspace, table: Memo<timetable::Timetable>) -> impl IntoView {
    let columns = Memo::new(move |_| (table.read().columns.clone(), table.read().hours.clone()));
    let unplanned =
        Memo::new(move |_| (table.read().unplanned.clone(), table.read().more_unplanned));
    let grid = move || {
        let (columns, hours) = columns.get();
        let style = format!("--columns:{};--hour:{HOUR_HEIGHT}px", columns.len());
        let head = |column: &Column| view! { <Head workspace column=column.clone() /> };
        let heads = columns.iter().map(head).collect_view();
        let label = |hour: u32| view! { <span>{conventions().time(60 * hour, workspace.tasks.lang())}</span> };
        let labels = hours.clone().map(label).collect_view();
        let body = |column: Column| view! { <Hours workspace column hours=hours.clone() /> };
        let bodies = columns.into_iter().map(body).collect_view();
        view! {
            <div class="timetable" style=style>
                <div class="heads"><span />{heads}</div>
                <div class="bodies"><div class="clock" aria-hidden="true">{labels}</div>{bodies}</div>
            </div>
        }
    };
    view! {
        <div class="planner">
            <div class="days" data-scrolls>{grid}</div>
            <Unplanned workspace unplanned />
        </div>
    }
}

#[component]
fn Head(workspace: Workspace, column: Column) -> impl IntoView {
    let Column {
        head,
        load,
        remark,
        fullness,
        untimed,
        more,
        ..
    } = column;
    let (date, is_today, is_off) = (head.date, head.is_today, head.is_off);
    let share = format!("--full:{:.0}%", 100.0 * fullness.unwrap_or(0.0).min(1.0));
    let is_over = fullness.is_some_and(|share| share > 1.0);
    let event = |item: Item| view! { <Event workspace item /> };
    view! {
        <div class="cell" class:today=is_today class:off=is_off data-drop=DropTarget::AllDay(date).to_string()>
            <DayName workspace head />
            <p class="load" class:over=is_over style=share title=format!("{load} {remark}")>
                <span>{load.clone()}</span>
                <span>{remark.clone()}</span>
            </p>
            {untimed.into_iter().map(event).collect_view()}
            <More workspace day=date.to_string() more />
        </div>
    }
}

fn pixels(minutes: i64) -> i64 {
    minutes * i64::from(HOUR_HEIGHT) / 60
}

#[component]
fn Hours(workspace: Workspace, column: Column, hours: Range<u32>) -> impl IntoView {
    let top = 60 * hours.start;
    let target = DropTarget::Hours {
        day: column.head.date,
        first: hours.start,
    };
    let now = column.now.filter(|minute| hours.contains(&(minute / 60)));
    let now = now.map(|minute| view! { <div class="now-line" style=format!("top:{}px", pixels((minute - top).into())) /> });
    let block = |block: Block| view! { <TimedEvent workspace block top /> };
    view! {
        <div class="hours" class:off=column.head.is_off data-drop=target.to_string()>
            {column.blocks.into_iter().map(block).collect_view()}
            {now}
        </div>
    }
}

/// `top` is the first minute of the grid.
#[component]
fn TimedEvent(workspace: Workspace, block: Block, top: u32) -> impl IntoView {
    let Block {
        item,
        minutes,
        lane,
        lanes,
        begin,
        length,
    } = block;
    let held = item.held;
    let (start, end) = (i64::from(minutes.start), i64::from(minutes.end));
    let pulled_end = Memo::new(move |_| {
        let drag = workspace
            .dragging
            .current()
            .filter(|drag| drag.held == held)?;
        Some(begin + i64::from(drag.length().filter(|_| length.is_some())?.0))
    });
    let style = move || {
        let height = pixels(pulled_end.get().unwrap_or(end) - start);
        format!(
            "top:{}px;height:{height}px;--lane:{lane};--lanes:{lanes}",
            pixels(start - i64::from(top))
        )
    };
    let handle = length.map(|length| {
        let stretch =
            move |event: PointerEvent| workspace.dragging.press(&event, held, Grip::End { length });
        view! { <span class="end" on:pointerdown=stretch /> }
    });
    view! { <Event workspace item grip=Grip::Block { begin } style>{handle}</Event> }
}

#[component]
fn Unplanned(workspace: Workspace, unplanned: Memo<(Vec<Item>, usize)>) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let name = lang.pick("Not planned yet", "実行日が未定");
    let advice = lang.pick(
        "Drag a task onto a day or an hour. Its deadline stays.",
        "日付や時刻へドラッグすると実行日になります。期限は変わりません。",
    );
    let items = move || {
        let (items, more) = unplanned.get();
        let event = |item: Item| view! { <Event workspace item /> };
        let rest = (more > 0)
            .then(|| view! { <span class="more">{tr!(lang, "+{more} more", "他{more}件")}</span> });
        (items.into_iter().map(event).collect_view(), rest)
    };
    view! {
        <div class="unplanned" role="group" aria-label=name data-drop=DropTarget::Unplanned.to_string()>
            <h2>{name}</h2>
            <Hint text=advice />
            {items}
        </div>
    }
}
