//! What a box would store: each title, and what was taken out of it.

use handler_domain::Lang;
use handler_domain::quick_add::Understood;
use leptos::html::Div;
use leptos::prelude::*;

use super::buttons::Button;
use crate::platform::dom::bring_into_view;
use crate::state::{Adding, Preview, Tasks, Typed};

/// `children` are the buttons of a list.
#[component]
pub fn Understanding(
    tasks: Tasks,
    adding: StoredValue<Adding>,
    typed: Signal<Typed>,
    #[prop(into)] keep_plain: Callback<String>,
    children: ChildrenFn,
) -> impl IntoView {
    let previews = tasks.watch(move |book| {
        let typed = typed.get();
        if typed.lines.trim().is_empty() {
            return Ok(Vec::new());
        }
        let previews = adding.read_value().previews(book, &typed);
        // Half a date is no failure while it is being typed.
        Ok(previews.unwrap_or_else(|error| {
            vec![Preview {
                doubt: Some(tasks.explain(&error)),
                ..Preview::default()
            }]
        }))
    });
    let has_choices = move || {
        previews
            .read()
            .iter()
            .any(|line| !line.understood.is_empty())
    };
    let has_news = move || match &previews.read()[..] {
        [] => false,
        [line] => {
            has_choices()
                || line.is_done
                || line.days.is_some()
                || line.doubt.is_some()
                || typed.read().lines.contains('\n')
        }
        _ => true,
    };
    let lines = move || {
        let line = |preview| view! { <Line lang=tasks.lang() preview keep_plain /> };
        previews.get().into_iter().map(line).collect_view()
    };
    let advice = tasks.lang().pick(
        "× keeps those words in the title",
        "×を押すと、その語はタイトルに残ります",
    );
    // A box at the foot of a panel would have it out of sight.
    let frame = NodeRef::<Div>::new();
    Effect::new(move || {
        previews.track();
        if let Some(frame) = frame
            .get()
            .filter(|frame| frame.matches("aside .adding:focus-within *") == Ok(true))
        {
            bring_into_view(&frame);
        }
    });
    view! {
        <Show when=has_news>
            <div class="understanding" node_ref=frame>
                <ul>{lines}</ul>
                <div class="tools">
                    {children()}
                    {move || has_choices().then(|| view! { <span class="muted">{advice}</span> })}
                </div>
            </div>
        </Show>
    }
}

#[component]
fn Line(lang: Lang, preview: Preview, keep_plain: Callback<String>) -> impl IntoView {
    let chip = move |Understood { words, meaning }: Understood| {
        let on_click = move || keep_plain.run(words.clone());
        view! { <Button label=format!("{meaning} ×") class="chip understood" on_click /> }
    };
    view! {
        <li>
            <span class="stored-title" class:done=preview.is_done>{preview.title}</span>
            {preview.is_done.then(|| view! { <span class="chip understood">{lang.pick("already done", "完了済み")}</span> })}
            {preview.understood.into_iter().map(chip).collect_view()}
            {preview.days.map(|days| view! { <span class="chip understood">{days}</span> })}
            {preview.doubt.map(|doubt| view! { <span class="doubt">{doubt}</span> })}
        </li>
    }
}
