//! Small parts.

use std::sync::Arc;

use handler_domain::{Book, Result};
use leptos::prelude::*;

use crate::app::{app, t};
use crate::keys::is_enter;
use crate::platform::{target, value_of};
use crate::route::{here_with, param};

/// A value with its label.
pub type Choice = (String, String);

pub fn choice(value: &str, label: &str) -> Choice {
    (value.to_owned(), label.to_owned())
}

/// A read that keeps its last value while history is being loaded for the next.
pub fn memo<T: Clone + Default + PartialEq + Send + Sync + 'static>(
    read: impl Fn(&Book) -> Result<T> + Send + Sync + 'static,
) -> Memo<T> {
    boxed_memo(Box::new(read))
}

type Read<T> = Box<dyn Fn(&Book) -> Result<T> + Send + Sync>;

/// Not generic over the closure, which keeps the page small.
fn boxed_memo<T: Clone + Default + PartialEq + Send + Sync + 'static>(read: Read<T>) -> Memo<T> {
    Memo::new(move |last: Option<&T>| {
        app()
            .read(|book| read(book).map(Some))
            .or_else(|| last.cloned())
            .unwrap_or_default()
    })
}

/// Markup that is drawn again whenever what it reads changes.
pub fn live(draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let draw: Box<dyn Fn() -> AnyView + Send> = Box::new(draw);
    (move || draw()).into_any()
}

/// Markup made from tasks. What can't be read says why in its place.
pub fn from_book(draw: impl Fn(&Book) -> Result<AnyView> + Send + 'static) -> AnyView {
    live(move || match app().try_read(&draw) {
        Some(Ok(view)) => view,
        Some(Err(error)) => hint(error.text(crate::app::lang())),
        None => hint("…"),
    })
}

pub fn button(label: &str, class: &'static str, act: impl Fn() + 'static) -> AnyView {
    named_button(label, None, class, Box::new(act))
}

/// A button that shows only a sign.
pub fn sign_button(sign: &str, name: &str, act: impl Fn() + 'static) -> AnyView {
    named_button(sign, Some(name.to_owned()), "sign", Box::new(act))
}

fn named_button(
    label: &str,
    name: Option<String>,
    class: &'static str,
    act: Box<dyn Fn()>,
) -> AnyView {
    view! { <button type="button" class=class aria-label=name.clone() title=name on:click=move |_| act()>{label.to_owned()}</button> }.into_any()
}

pub fn link(text: &str, class: &'static str, href: String) -> AnyView {
    view! { <a class=class href=href>{text.to_owned()}</a> }.into_any()
}

pub fn span(class: &'static str, text: &str) -> AnyView {
    view! { <span class=class>{text.to_owned()}</span> }.into_any()
}

pub fn group(class: &'static str, parts: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{parts}</div> }.into_any()
}

pub fn hint(text: &str) -> AnyView {
    view! { <p class="hint">{text.to_owned()}</p> }.into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn empty(title: &'static str, advice: &'static str, actions: Vec<AnyView>) -> AnyView {
    view! { <div class="empty"><h2>{title}</h2><p>{advice}</p>{actions}</div> }.into_any()
}

pub fn section(title: &str, parts: Vec<AnyView>) -> AnyView {
    view! { <section><h2>{title.to_owned()}</h2>{parts}</section> }.into_any()
}

/// A view's title, with its tools beside it.
pub fn heading(title: &str, tools: Vec<AnyView>) -> AnyView {
    view! { <div class="heading"><h1>{title.to_owned()}</h1>{group("tools", tools)}</div> }
        .into_any()
}

pub fn labelled(label: &str, id: &str, control: AnyView) -> AnyView {
    view! { <div class="field"><label for=id.to_owned()>{label.to_owned()}</label>{control}</div> }
        .into_any()
}

type Choices = Arc<dyn Fn() -> (Vec<Choice>, String) + Send + Sync>;

/// `choices` gives the options and the value of the present one.
pub fn select(
    id: &str,
    name: &str,
    choices: impl Fn() -> (Vec<Choice>, String) + Send + Sync + 'static,
    pick: impl Fn(String) + 'static,
) -> AnyView {
    boxed_select(id, name, Arc::new(choices), Box::new(pick))
}

fn boxed_select(id: &str, name: &str, choices: Choices, pick: Box<dyn Fn(String)>) -> AnyView {
    let options = move || {
        let (choices, present) = choices();
        let option = |(value, label): Choice| {
            view! { <option prop:selected=value == present value=value.clone()>{label}</option> }
                .into_any()
        };
        choices.into_iter().map(option).collect::<Vec<_>>()
    };
    let on_change = move |event: leptos::ev::Event| pick(value_of(&target(&event).into()));
    view! { <select id=id.to_owned() aria-label=name.to_owned() on:change=on_change>{options}</select> }.into_any()
}

/// A select that sets a parameter of the address.
pub fn route_select(
    name: &'static str,
    label: &str,
    choices: impl Fn() -> Vec<Choice> + Send + Sync + 'static,
) -> AnyView {
    select(
        name,
        label,
        move || (choices(), param(name).unwrap_or_default()),
        move |value| here_with(name, &value).go(),
    )
}

pub fn project_filter() -> AnyView {
    route_select("project", t("Project", "プロジェクト"), || {
        let names = app().read(|book| {
            Ok(book
                .projects()
                .iter()
                .map(|project| choice(&project.name, &project.name))
                .collect::<Vec<_>>())
        });
        [
            vec![choice("", t("All projects", "すべてのプロジェクト"))],
            names,
        ]
        .concat()
    })
}

/// A box that hands over its text on Enter, and empties.
pub fn entry(id: &str, name: &str, take: impl Fn(String) + 'static) -> AnyView {
    boxed_entry(id, name, Box::new(take))
}

fn boxed_entry(id: &str, name: &str, take: Box<dyn Fn(String)>) -> AnyView {
    let on_key = move |event: leptos::ev::KeyboardEvent| {
        let field = target(&event).into();
        if is_enter(&event) && !value_of(&field).trim().is_empty() {
            take(value_of(&field));
            crate::platform::set_property(&field, "value", "");
        }
    };
    let name = name.to_owned();
    view! { <input id=id.to_owned() class="entry" aria-label=name.clone() placeholder=name autocomplete="off" on:keydown=on_key /> }.into_any()
}

pub fn progress(done: usize, total: usize) -> AnyView {
    let label = tr!(
        crate::app::lang(),
        "{done} of {total} done",
        "{total}件中{done}件完了"
    );
    let bar =
        view! { <progress value=done.to_string() max=total.max(1).to_string() aria-label=label.clone() /> }.into_any();
    group("progress", vec![bar, span("muted", &label)])
}
