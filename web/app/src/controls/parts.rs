//! Small parts that only show something.

use handler_domain::query::milestones::Progress;
use handler_domain::{Colour, Lang};
use handler_layout::face::colour_name;
use leptos::ev::Event;
use leptos::prelude::*;

use crate::platform::dom::target;

/// A project's mark.
#[component]
pub fn Dot(colour: Option<Colour>) -> impl IntoView {
    view! { <i class="dot" data-colour=colour_name(colour) /> }
}

/// What is one click away. It is drawn only once it is opened.
#[component]
pub fn Fold(
    #[prop(into)] title: String,
    #[prop(optional)] starts_open: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let is_open = RwSignal::new(starts_open);
    let on_toggle = move |event: Event| {
        is_open.set(target(&event).is_some_and(|own| own.has_attribute("open")))
    };
    view! {
        <details open=starts_open on:toggle=on_toggle>
            <summary>{title}</summary>
            {move || is_open.get().then(|| children())}
        </details>
    }
}

#[component]
pub fn Hint(#[prop(into)] text: String) -> impl IntoView {
    view! { <p class="hint">{text}</p> }
}

/// A view's title, with its tools beside it.
#[component]
pub fn Heading(
    #[prop(into)] title: Signal<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="heading">
            <h1>{move || title.get()}</h1>
            <div class="tools">{children.map(|tools| tools())}</div>
        </div>
    }
}

#[component]
pub fn Section(#[prop(into)] title: String, children: Children) -> impl IntoView {
    view! {
        <section>
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// What stands in for a list with nothing in it. Its children are ways on.
#[component]
pub fn Empty(
    title: &'static str,
    advice: &'static str,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="empty">
            <h2>{title}</h2>
            <p>{advice}</p>
            {children.map(|actions| actions())}
        </div>
    }
}

#[component]
pub fn ProgressBar(lang: Lang, progress: Progress) -> impl IntoView {
    let Progress { done, total } = progress;
    let label = tr!(lang, "{done} of {total} done", "{total}件中{done}件完了");
    view! {
        <div class="progress">
            <progress value=done max=total.max(1) aria-label=label.clone() />
            <span class="muted">{label.clone()}</span>
        </div>
    }
}
