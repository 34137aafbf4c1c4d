//! What a drag comes to when it is let go.

use handler_domain::command::{Operation, TaskEdit, moves};
use handler_domain::time::add_days;
use handler_domain::{Book, Id, Result};
use web_sys::Element;

use super::drag::{Drag, Grip};
use super::drop_target::DropTarget;
use super::view::View;
use super::workspace::Workspace;

impl Workspace {
    pub fn follow_drags(self) {
        self.dragging.listen(move |drag| self.release(drag));
    }

    /// A selected card takes the others along.
    pub fn carried_with(self, id: Id) -> Vec<Id> {
        if self.router.view() == View::Board && self.selection.contains(id) {
            return self.selected();
        }
        vec![id]
    }

    fn release(self, drag: Drag) {
        let (id, place) = (drag.held.task, drag.place());
        let column = place
            .as_ref()
            .and_then(|place| place.closest(".column").ok()?);
        if let Some(DropTarget::Status(status)) = column.as_ref().and_then(DropTarget::of) {
            let mut carried = self.carried_with(id);
            let status_of = |id: Id| self.tasks.read(|book| Ok(book.existing(id)?.status));
            carried.retain(|&id| status_of(id) != Some(status));
            if !carried.is_empty() {
                return self.tasks.dispatch(Operation::update_each(
                    &carried,
                    &TaskEdit::of_status(status),
                ));
            }
        }
        match place.as_ref().and_then(DropTarget::of) {
            Some(DropTarget::Row(other)) if other != id => self.move_to(id, other),
            _ => self.tasks.make(|book| operation(book, drag)),
        }
    }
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
        (_, Some(DropTarget::Status(_) | DropTarget::Row(_))) => Ok(None),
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
