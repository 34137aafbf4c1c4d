//! The picker of every field that is chosen from a list.

use handler_domain::field::TaskField;
use handler_layout::choices::{self, Choice};
use leptos::prelude::*;

use super::answering::{Answering, Refusal};
use crate::controls::{Button, Chooser};

#[component]
pub fn ListPicker(answering: Answering) -> impl IntoView {
    let Answering {
        tasks,
        field,
        typed,
        ..
    } = answering;
    let lang = tasks.lang();
    // Half a length is no failure while it is being typed.
    let offered = tasks.watch(move |book| {
        Ok(
            match choices::of(book, field, &answering.subjects(book)?, &typed.read()) {
                Ok(choices) => (choices, None),
                Err(error) => (Vec::new(), Some(tasks.explain(&error))),
            },
        )
    });
    let choices: Signal<Vec<Choice>> = Signal::derive(move || offered.read().0.clone());
    let otherwise = move || {
        offered.get().1.unwrap_or_else(|| match field {
            _ if !typed.read().is_empty() => {
                tr!(lang, "Nothing matches.", "該当するものはありません。")
            }
            TaskField::Milestone => tr!(
                lang,
                "There is no open milestone. Add one on a project's page.",
                "未完了のマイルストーンはありません。プロジェクトのページで追加できます。"
            ),
            TaskField::Parent | TaskField::After => tr!(
                lang,
                "There is no other open task.",
                "ほかに未完了のタスクはありません。"
            ),
            _ => tr!(lang, "Type one above.", "上の欄に入力してください。"),
        })
    };
    let is_a_set = choices::is_a_set(field);
    let on_pick = move |place: usize| {
        let Some(Choice { words, .. }) = choices.get().into_iter().nth(place) else {
            return;
        };
        if !is_a_set {
            answering.answer(&words);
        } else if answering.apply(&words) {
            typed.set(String::new());
            tasks.stillness.settle();
        }
    };
    let placeholder = match field {
        TaskField::Estimate | TaskField::Remind => field.entry().example.text(lang),
        TaskField::Project | TaskField::Tags => {
            lang.pick("Find one, or name a new one", "検索、または新しい名前")
        }
        _ => lang.pick("Find by title", "タイトルで検索"),
    };
    let done = is_a_set.then(|| {
        let label = lang.pick("Done", "決定");
        view! { <div class="tools end"><Button label class="primary" on_click=move || answering.close() /></div> }
    });
    view! {
        <Chooser
            name=field.label().heading(lang)
            placeholder=choices::takes_words(field).then_some(placeholder)
            typed
            choices
            otherwise
            on_pick
        />
        <Refusal answering />
        {done}
    }
}
