//! The toast, and the title that follows a drag.

use handler_domain::command::moves;
use handler_domain::text::plural;
use handler_domain::texts::dates;
use handler_domain::texts::reply::Cascade;
use leptos::prelude::*;

use crate::controls::{Button, SignButton};
use crate::state::{Grip, Tasks, Toast, Workspace};

/// It has a strip of its own, so that it covers nothing. A screen reader breaks in only for an error.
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
    let undo = toast.undoing.map(|undoing| {
        let label = if undoing.is_redo {
            lang.pick("Redo", "やり直す")
        } else {
            lang.pick("Undo", "元に戻す")
        };
        view! { <Button label on_click=move || tasks.undo(undoing.clone()) /> }
    });
    let cascade = toast.cascade.map(|Cascade { moved, affected }| {
        let s = plural(affected);
        let label = tr!(lang, "Move {affected} later task{s} too", "後続{affected}件も動かす");
        view! { <Button label class="primary" on_click=move || tasks.dispatch(moves::cascade(&moved)) /> }
    });
    let lines = toast.lines.into_iter().map(|line| view! { <p>{line}</p> });
    view! {
        <div class="toast" class:failed=toast.is_error>
            <div class="grow">{lines.collect_view()} {cascade}</div>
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
pub fn Ghost(workspace: Workspace) -> impl IntoView {
    let Workspace {
        tasks, dragging, ..
    } = workspace;
    move || {
        let drag = dragging.current().filter(|drag| drag.seeks_a_place())?;
        let title = tasks.read(|book| {
            let title = &book.existing(drag.held.task)?.title;
            let time = drag.time().map(|when| when.minute_from(when.date) as u32);
            Ok(
                match (time, workspace.carried_with(drag.held.task).len() - 1) {
                    _ if drag.grip == Grip::Link => {
                        tr!(book.lang, "After {title}", "「{title}」の後に")
                    }
                    (Some(minute), _) => format!("{} {title}", dates::clock(book, minute)),
                    (None, 0) => title.clone(),
                    (None, others) => format!("+{others} · {title}"),
                },
            )
        })?;
        let style = format!("left:{}px;top:{}px", drag.at.x, drag.at.y);
        Some(view! { <div class="ghost" style=style>{title}</div> })
    }
}
