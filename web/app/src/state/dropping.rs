//! What a drag comes to when it is let go.

use handler_domain::command::{Operation, TaskEdit, moves};
use handler_domain::time::add_days;
use handler_domain::{Book, Id, Result};
use web_sys::Element;

use super::drag::{Drag, Grip};
use super::drop_target::DropTarget;
use super::tasks::Tasks;

pub(super) fn release(tasks: Tasks, drag: Drag) {
    tasks.make(|book| operation(book, drag));
}

fn operation(book: &Book, drag: Drag) -> Result<Option<Operation>> {
    let held = drag.held;
    if let Some(shift) = drag.shift() {
        return held.by_days(book, shift);
    }
    if let Some(minutes) = drag.length() {
        return held.to_length(book, minutes);
    }
    let Some(place) = drag.place() else {
        return Ok(None);
    };
    if drag.grip == Grip::Link {
        return Ok(task_of_lane(&place).and_then(|later| moves::link(held.task, later)));
    }
    match (drag.origin, DropTarget::of(&place)) {
        (_, Some(DropTarget::Status(status))) => Ok(Some(Operation::update_each(
            &[held.task],
            &TaskEdit::of_status(status),
        ))),
        (_, Some(DropTarget::Row(other))) => moves::move_to(book, held.task, other),
        (
            Some(DropTarget::Day(from) | DropTarget::AllDay(from)),
            Some(DropTarget::Day(to) | DropTarget::AllDay(to)),
        ) => held.across(book, from, to),
        (Some(DropTarget::Hours { day: from, .. }), Some(DropTarget::AllDay(to)))
            if !held.is_plan =>
        {
            held.across(book, from, to)
        }
        (Some(DropTarget::AllDay(from)), Some(DropTarget::Hours { day: to, .. }))
            if held.is_a_span(book)? =>
        {
            held.across(book, from, to)
        }
        (_, Some(DropTarget::Day(day))) => held.to_day(book, day),
        (_, Some(DropTarget::AllDay(day))) => held.to_time(book, day.into()),
        (_, Some(DropTarget::Hours { .. })) => drag
            .time()
            .map_or(Ok(None), |time| held.to_time(book, time)),
        (_, Some(DropTarget::Days { first, day_width })) => {
            let x = f64::from(drag.at.x) - place.get_bounding_client_rect().left();
            held.to_day(book, add_days(first, x as i64 / day_width))
        }
        (Some(DropTarget::Unplanned), Some(DropTarget::Unplanned)) | (_, None) => Ok(None),
        (_, Some(DropTarget::Unplanned)) => Ok(held.unplanned()),
    }
}

fn task_of_lane(track: &Element) -> Option<Id> {
    let name = track
        .closest(".lane")
        .ok()??
        .query_selector("[data-task]")
        .ok()??;
    Id::parse(&name.get_attribute("data-task")?)
}
