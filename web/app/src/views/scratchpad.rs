//! One free text, with every version kept.

use handler_domain::command::Operation;
use handler_domain::query::history::scratchpad_versions;
use handler_domain::read::Conflict;
use handler_domain::{Book, Id, Result, Stamp};
use leptos::prelude::*;

use crate::controls::{
    Button, ConflictNotice, Editor, EditorKind, EditorText, FromBook, Heading, Hint, Section,
};
use crate::platform::values::count_property;
use crate::platform::{dom, spawn};
use crate::state::{Parameter, Router, Syncing, Tasks, View, Workspace, add_lines};

const MOST_VERSIONS: usize = 100;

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
pub fn Scratchpad(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let line_to_task = move || match line_at_caret() {
        Some(line) => spawn(async move {
            add_lines(workspace, syncing, &line, &[]).await;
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
    let chosen = move || Id::parse(&router.get(Parameter::Version)?);
    view! {
        <Heading title>
            <Button
                label=lang.pick("Turn this line into a task", "この行をタスクにする")
                on_click=line_to_task
            />
        </Heading>
        <Editor tasks id="scratchpad" name=title placeholder kind=EditorKind::Long load save />
        <Conflicts tasks router />
        <FromBook tasks query=move |book| archive(book, chosen()) let:archive>
            <Versions tasks router archive />
        </FromBook>
    }
}

/// `None` where that line is blank.
fn line_at_caret() -> Option<String> {
    let editor = dom::find("#scratchpad")?;
    let text = dom::value_of(&editor);
    let caret = count_property(&editor, "selectionStart") as usize;
    let before = text.encode_utf16().take(caret);
    let lines_above = before.filter(|&unit| unit == u16::from(b'\n')).count();
    let line = text.lines().nth(lines_above)?;
    (!line.trim().is_empty()).then(|| line.to_owned())
}

#[component]
fn Conflicts(tasks: Tasks, router: Router) -> impl IntoView {
    let query = |book: &Book| {
        let (text, version) = book.scratchpad()?;
        Ok((text, book.conflicts(&version)?))
    };
    let draw = move |(shown, conflicts): (String, Vec<Conflict>)| {
        let notice = |conflict| {
            let settlement = Some(save(EditorText::unversioned(shown.clone())));
            view! { <ConflictNotice tasks router conflict settlement /> }
        };
        conflicts.into_iter().map(notice).collect_view()
    };
    view! { <FromBook tasks query children=draw /> }
}

struct Archive {
    /// Latest first.
    earlier: Vec<Earlier>,
    chosen_text: Option<String>,
}

struct Earlier {
    change: Id,
    label: String,
    is_chosen: bool,
}

fn archive(book: &Book, chosen: Option<Id>) -> Result<Archive> {
    let earlier = |stamp: Stamp| Earlier {
        change: stamp.id,
        label: format!("{} {}", book.moment(stamp.at), stamp.actor),
        is_chosen: chosen == Some(stamp.id),
    };
    let versions = scratchpad_versions(book)?.into_iter().skip(1);
    let chosen_text = chosen.map(|change| book.scratchpad_at(change));
    Ok(Archive {
        earlier: versions.take(MOST_VERSIONS).map(earlier).collect(),
        chosen_text: chosen_text.transpose()?,
    })
}

#[component]
fn Versions(tasks: Tasks, router: Router, archive: Archive) -> impl IntoView {
    let lang = tasks.lang();
    if archive.earlier.is_empty() {
        let text = lang.pick(
            "It saves as you write. Earlier versions will appear here.",
            "入力すると自動で保存されます。以前の版はここに表示されます。",
        );
        return view! { <Hint text /> }.into_any();
    }
    let link = move |earlier: Earlier| {
        let href = move || router.href_with(Parameter::Version, &earlier.change.to_string());
        view! { <a class="button" class:primary=earlier.is_chosen href=href>{earlier.label}</a> }
    };
    let shown = move |text: String| {
        let operation = save(EditorText::unversioned(text.clone()));
        view! {
            <pre>{text}</pre>
            <Button
                label=lang.pick("Restore this version", "この版に戻す")
                on_click=move || tasks.dispatch(operation.clone())
            />
        }
    };
    view! {
        <Section title=lang.pick("Earlier versions", "以前の版")>
            <div class="tools">{archive.earlier.into_iter().map(link).collect_view()}</div>
            {archive.chosen_text.map(shown)}
        </Section>
    }
    .into_any()
}
