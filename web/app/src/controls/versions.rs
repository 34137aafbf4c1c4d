//! The earlier versions of a long text, any of which can be read and brought back.

use handler_domain::command::Operation;
use handler_domain::query::versions::{self, TextVersion};
use handler_domain::text::clip;
use handler_domain::texts::history::when_and_who;
use handler_domain::{Book, Id, Result};
use leptos::prelude::*;

use super::buttons::Button;
use super::from_book::FromBook;
use super::parts::{Hint, Section};
use crate::platform::dom::focus;
use crate::state::{Parameter, Router, Tasks};

const VERSIONS_AT_A_TIME: usize = 30;
const HINT_CHARS: usize = 24;

struct Archive {
    /// Latest first.
    earlier: Vec<Earlier>,
    has_more: bool,
    chosen_text: Option<String>,
}

struct Earlier {
    change: Id,
    label: String,
    is_chosen: bool,
}

fn archive(book: &Book, entity: Id, chosen: Option<Id>, most: usize) -> Result<Archive> {
    let all = versions::earlier(book, entity)?;
    let chosen = chosen.filter(|&change| all.iter().any(|version| version.stamp.id == change));
    let earlier = |TextVersion {
                       stamp,
                       removed_next,
                   }: &TextVersion| {
        let mut label = when_and_who(book, stamp);
        if let Some(words) = removed_next {
            label += &tr!(book.lang, " · “{}”", "「{}」", clip(words, HINT_CHARS));
        }
        Earlier {
            change: stamp.id,
            label,
            is_chosen: chosen == Some(stamp.id),
        }
    };
    let chosen_text = chosen.map(|change| versions::text_at(book, entity, change));
    Ok(Archive {
        earlier: all.iter().take(most).map(earlier).collect(),
        has_more: all.len() > most,
        chosen_text: chosen_text.transpose()?,
    })
}

#[component]
pub fn Versions(
    tasks: Tasks,
    router: Router,
    entity: Id,
    /// Gives the operation that makes a text the entity's.
    restore: fn(Id, String) -> Operation,
    /// What stands here while there are none.
    #[prop(optional)]
    meanwhile: Option<&'static str>,
) -> impl IntoView {
    let lang = tasks.lang();
    let most = RwSignal::new(VERSIONS_AT_A_TIME);
    let chosen = move || Id::parse(&router.get(Parameter::Version)?);
    let link = move |earlier: Earlier| {
        let href = move || router.href_with(Parameter::Version, &earlier.change.to_string());
        view! { <a class="button" class:primary=earlier.is_chosen href=href>{earlier.label}</a> }
    };
    let more = move || {
        let on_click = move || *most.write() *= 2;
        view! { <Button label=lang.pick("Older…", "さらに前…") class="quiet" on_click /> }
    };
    Effect::new(move |before: Option<Option<Id>>| {
        let now = chosen();
        if now.is_some() && before != Some(now) {
            focus(".version");
        }
        now
    });
    let shown = move |text: String| {
        let operation = restore(entity, text.clone());
        view! {
            <pre class="version" tabindex="-1">{if text.is_empty() { tr!(lang, "(empty)", "（空）") } else { text }}</pre>
            <Button
                label=lang.pick("Restore this version", "この版に戻す")
                on_click=move || tasks.dispatch(operation.clone())
            />
        }
    };
    let draw = move |archive: Archive| {
        if archive.earlier.is_empty() {
            return meanwhile.map(|text| view! { <Hint text /> }).into_any();
        }
        view! {
            <Section title=lang.pick("Earlier versions", "以前の版")>
                <div class="tools">
                    {archive.earlier.into_iter().map(link).collect_view()}
                    {archive.has_more.then(more)}
                </div>
                {archive.chosen_text.map(shown)}
            </Section>
        }
        .into_any()
    };
    view! { <FromBook tasks query=move |book| archive(book, entity, chosen(), most.get()) children=draw /> }
}
