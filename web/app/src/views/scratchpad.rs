//! One free text, with every version kept.

use handler_domain::command::{Erasable, Operation};
use handler_domain::query::{conflicts, detail, versions};
use handler_domain::texts::detail::erasure_crossed;
use handler_domain::{Book, Result};
use leptos::prelude::*;

use crate::controls::{
    Button, Conflicts, Editor, EditorKind, EditorText, Erase, Heading, Versions,
};
use crate::platform::dom;
use crate::state::{Adding, Typed, View, Workspace};

fn load(book: &Book) -> Result<EditorText> {
    let (text, version) = book.scratchpad()?;
    let opened = Some(version);
    Ok(EditorText { text, opened })
}

fn save(edited: EditorText) -> Operation {
    Operation::Scratchpad {
        content: Some(edited.text),
        append: None,
        opened: edited.opened,
    }
}

#[component]
pub fn Scratchpad(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let line_to_task = move || match line_at_caret() {
        Some(lines) => tasks.make(|book| {
            let typed = Typed {
                lines,
                plain: Vec::new(),
            };
            Adding::Task(router).operation(book, &typed).map(Some)
        }),
        None => tasks.toasts.say(lang.pick(
            "First put the caret on a line.",
            "先に、タスクにする行へカーソルを置いてください。",
        )),
    };
    let title = View::Scratchpad.title(lang);
    let placeholder = lang.pick(
        "Anything that is not a task yet. Your assistant can read it too.",
        "まだタスクにならないことを自由に。アシスタントも読めます。",
    );
    let meanwhile = lang.pick(
        "It saves as you write. Earlier versions will appear here.",
        "入力すると自動で保存されます。以前の版はここに表示されます。",
    );
    let is_crossed = tasks.watch(|book| Ok(detail::scratchpad(book)?.crosses_erasure));
    let restore = |_, text| save(EditorText::unversioned(text));
    view! {
        <Heading title>
            <Button
                label=lang.pick("Turn this line into a task", "この行をタスクにする")
                on_click=line_to_task
            />
        </Heading>
        <Editor tasks id="scratchpad" subject=versions::SCRATCHPAD.to_string() name=title placeholder kind=EditorKind::Long load save />
        <Conflicts tasks find=|book| Ok(conflicts::in_version(&book.scratchpad()?.1)) />
        {move || is_crossed.get().then(|| view! { <p class="notice warning">{erasure_crossed(lang)}</p> })}
        <Versions tasks router entity=versions::SCRATCHPAD restore meanwhile />
        <Erase tasks subject=Erasable::Scratchpad />
    }
}

/// `None` where that line is blank.
fn line_at_caret() -> Option<String> {
    let editor = dom::find("#scratchpad")?;
    let text = dom::value_of(&editor);
    let lines_above = dom::before_caret(&editor).matches('\n').count();
    let line = text.lines().nth(lines_above)?;
    (!line.trim().is_empty()).then(|| line.to_owned())
}
