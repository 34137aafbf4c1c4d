//! A task's subtasks or a milestone's tasks, and the other tasks that it is tied to.

use std::sync::Arc;

use handler_domain::field::TaskField;
use handler_domain::query::milestones::Progress;
use handler_domain::{Book, Id, Result, Task};
use handler_layout::form;
use leptos::prelude::*;

use crate::controls::{AddingBox, Hint, ProgressBar, Row, RowKind, Section};
use crate::state::{Adding, Workspace};

const MOST_ROWS: usize = 100;

#[derive(Clone, Default, PartialEq)]
struct Relations {
    is_milestone: bool,
    members: Vec<Id>,
    progress: Progress,
    /// Each kind under its title.
    others: Vec<(&'static str, Vec<Id>)>,
}

fn relations(book: &Book, id: Id) -> Result<Relations> {
    let (task, lang) = (book.existing(id)?, book.lang);
    let members = if task.is_milestone() {
        book.linked(&task)?
    } else {
        book.subtasks(&task)?
    };
    let ids = |tasks: &[Arc<Task>]| {
        tasks
            .iter()
            .take(MOST_ROWS)
            .map(|task| task.id)
            .collect::<Vec<Id>>()
    };
    let wholes =
        [TaskField::Parent, TaskField::Milestone].map(|field| form::linked(book, &task, field));
    let wholes = wholes.into_iter().collect::<Result<Vec<_>>>()?.concat();
    let mut others = vec![
        (lang.pick("Part of", "親とマイルストーン"), ids(&wholes)),
        (
            lang.pick("Must be done first", "先に終えるタスク"),
            ids(&book.blockers(&task)?),
        ),
        (
            lang.pick("Waiting for this", "後続タスク"),
            ids(&book.dependents(&task)?),
        ),
    ];
    others.retain(|(_, tasks)| !tasks.is_empty());
    Ok(Relations {
        is_milestone: task.is_milestone(),
        members: ids(&members),
        progress: Progress::of(&members),
        others,
    })
}

#[component]
pub(super) fn Related(workspace: Workspace, id: Id) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let relations = tasks.watch_list(move |book| relations(book, id));
    let others = Memo::new(move |_| relations.read().others.clone());
    let is_milestone = relations.read_untracked().is_milestone;
    let mut title = lang.pick("Subtasks", "サブタスク");
    let mut invitation = lang.pick("New subtask", "サブタスクを作成");
    let mut adding = Adding::Subtask(id);
    if is_milestone {
        adding = Adding::TaskOfMilestone(id);
        title = lang.pick("Linked tasks", "関連タスク");
        invitation = lang.pick("New linked task", "関連タスクを追加");
    }
    let progress = move || {
        let progress = relations.read().progress;
        (progress.total > 0).then(|| view! { <ProgressBar lang progress /> })
    };
    let left_out = move || {
        let count = relations
            .read()
            .progress
            .total
            .checked_sub(MOST_ROWS)
            .filter(|&count| count > 0)?;
        Some(view! { <Hint text=tr!(lang, "and {count} more", "ほか{count}件") /> })
    };
    let row = move |id: Id| view! { <Row workspace held=id kind=RowKind::Member /> };
    let kind = move |(title, ids): (&'static str, Vec<Id>)| {
        view! { <Section title><div>{ids.into_iter().map(row).collect_view()}</div></Section> }
    };
    view! {
        <Section title>
            {progress}
            <div class="members"><For each=move || relations.read().members.clone() key=Id::clone children=row /></div>
            {left_out}
            <AddingBox tasks id="new-subtask" subject=id.to_string() name=invitation adding />
        </Section>
        {move || others.get().into_iter().map(kind).collect_view()}
    }
}
