//! The toast, and the title that follows a drag.

use handler_domain::command::{Undoing, moves};
use handler_domain::text::plural;
use handler_domain::texts::reply::Cascade;
use leptos::prelude::*;

use crate::controls::{Button, SignButton};
use crate::state::{Dragging, Grip, Tasks, Toast};

/// A screen reader breaks in only for an error.
#[component]
pub fn Toasts(tasks: Tasks) -> impl IntoView {
    let of_kind = move |is_error: bool| {
        let toast = tasks.toasts.current()?;
        (toast.is_error == is_error).then(|| view! { <Message tasks toast /> })
    };
    view! {
        <div class="toasts">
            <div role="status">{move || of_kind(false)}</div>
            <div role="alert">{move || of_kind(true)}</div>
        </div>
    }
}

/// A change offers undo here instead of asking first.
#[component]
fn Message(tasks: Tasks, toast: Toast) -> impl IntoView {
    let lang = tasks.lang();
    let undo = toast.receipt.map(|receipt| {
        let label = lang.pick("Undo", "元に戻す");
        view! { <Button label on_click=move || tasks.undo(Undoing::of(vec![receipt.clone()])) /> }
    });
    let cascade = toast.cascade.map(|Cascade { moved, affected }| {
        let s = plural(affected);
        let label = tr!(lang, "Bring {affected} dependent{s} along", "後続{affected}件も動かす");
        view! { <Button label class="primary" on_click=move || tasks.dispatch(moves::cascade(&moved)) /> }
    });
    view! {
        <div class="toast" class:failed=toast.is_error>
            <span>{toast.text}</span>
            {cascade}
            {undo}
            <SignButton
                sign="×"
                name=lang.pick("Dismiss", "閉じる")
                on_click=move || tasks.toasts.dismiss()
            />
        </div>
    }
}

#[component]
pub fn Ghost(tasks: Tasks, dragging: Dragging) -> impl IntoView {
    move || {
        let drag = dragging.current().filter(|drag| drag.seeks_a_place())?;
        let mut title = tasks.read(|book| book.task(drag.held.task))??.title.clone();
        if drag.grip == Grip::Link {
            title = tr!(tasks.lang(), "After {title}", "「{title}」の後に");
        } else if let Some(time) = drag.time().and_then(|when| when.clock_time()) {
            title = format!("{time} {title}");
        }
        let style = format!("left:{}px;top:{}px", drag.at.x, drag.at.y);
        Some(view! { <div class="ghost" style=style>{title}</div> })
    }
}
