//! A task's subtasks or a milestone's tasks, and the tasks that come after it.

use handler_domain::query::milestones::Progress;
use handler_domain::{Book, Id, Result};
use handler_layout::form;
use leptos::prelude::*;

use crate::controls::{AddingBox, Linked, ProgressBar, Row, Section};
use crate::state::{Adding, Workspace};

const MOST_MEMBERS: usize = 100;

#[derive(Clone, Default, PartialEq)]
struct Relations {
    is_milestone: bool,
    members: Vec<Id>,
    progress: Progress,
    /// The labels of the tasks that come after it.
    blocks: String,
}

fn relations(book: &Book, id: Id) -> Result<Relations> {
    let task = book.existing(id)?;
    let members = if task.is_milestone() {
        book.linked(&task)?
    } else {
        book.subtasks(&task)?
    };
    let shown = members.iter().take(MOST_MEMBERS);
    Ok(Relations {
        is_milestone: task.is_milestone(),
        members: shown.map(|member| member.id).collect(),
        progress: Progress::of(&members),
        blocks: form::labels(book, &book.dependents(&task)?)?,
    })
}

#[component]
pub(super) fn Related(workspace: Workspace, id: Id) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let relations = tasks.watch(move |book| relations(book, id));
    let is_milestone = relations.read_untracked().is_milestone;
    let mut title = lang.pick("Subtasks", "サブタスク");
    let mut invitation = lang.pick("New subtask", "サブタスクを作成");
    let mut adding = Adding::Subtask(id);
    if is_milestone {
        adding = Adding::TaskOfMilestone(id);
        title = lang.pick("Linked tasks", "紐づくタスク");
        invitation = lang.pick("New linked task", "紐づくタスクを作成");
    }
    let progress = move || {
        let progress = relations.read().progress;
        (progress.total > 0).then(|| view! { <ProgressBar lang progress /> })
    };
    let blocks = move || {
        let later = relations.read().blocks.clone();
        let text = tr!(lang, "Blocks: {later}", "後続タスク: {later}");
        (!later.is_empty()).then(|| view! { <div class="hint"><Linked tasks router text /></div> })
    };
    view! {
        <Section title>
            {progress}
            <For each=move || relations.read().members.clone() key=Id::clone let:id>
                <Row workspace id />
            </For>
            <AddingBox tasks id="new-subtask" subject=id.to_string() name=invitation adding />
            {blocks}
        </Section>
    }
}
