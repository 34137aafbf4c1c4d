//! One task in full, beside the view. Every field is edited in place.

use std::sync::Arc;

use handler_domain::read::{Conflict, HistoryQuery};
use handler_domain::time::When;
use handler_domain::{Book, Command, Id, Lang, Result, Task, TaskInput};
use leptos::ev::Event;
use leptos::prelude::*;

use super::controls::{
    Choice, button, choice, entry, from_book, group, hint, labelled, live, memo, nothing, progress,
    section, select, sign_button, span,
};
use super::editor::{Shape, editor};
use super::prose::{self, linked, prose};
use super::{row, selection};
use crate::app::{app, lang, t};
use crate::platform::{focus, property, spawn, target, value_of};
use crate::route::here_with;
use crate::{actions, worker};

const MOST_RELATED: usize = 100;

type Slot = fn(&mut TaskInput) -> &mut Option<String>;
type Shown = fn(&Book, &Task) -> Result<String>;

/// A field: its name in commands, its labels, an example, how it is shown, and where it goes in an input.
struct Field(
    &'static str,
    (&'static str, &'static str),
    (&'static str, &'static str),
    Shown,
    Slot,
);

fn labels(book: &Book, tasks: &[Arc<Task>]) -> Result<String> {
    Ok(tasks
        .iter()
        .map(|task| book.label(task))
        .collect::<Result<Vec<_>>>()?
        .join(", "))
}

fn milestone_label(book: &Book, task: &Task) -> Result<String> {
    labels(book, book.live(task.milestone)?.as_slice())
}

const TITLE: Field = Field(
    "title",
    ("Title", "タイトル"),
    ("", ""),
    |_, task| Ok(task.title.clone()),
    |input| &mut input.title,
);
const DESCRIPTION: Field = Field(
    "text",
    ("Description", "説明"),
    ("Notes, in Markdown", "メモ（Markdown）"),
    |_, task| Ok(task.description().to_owned()),
    |input| &mut input.description,
);

const FIELDS: [Field; 12] = [
    Field(
        "status",
        ("Status", "状態"),
        ("", ""),
        |_, task| Ok(task.status.label(Lang::En).to_owned()),
        |input| &mut input.status,
    ),
    Field(
        "priority",
        ("Priority", "優先度"),
        ("", ""),
        |_, task| Ok(task.priority.level().to_string()),
        |input| &mut input.priority,
    ),
    Field(
        "project",
        ("Project", "プロジェクト"),
        ("None", "なし"),
        |book, task| {
            Ok(book
                .project_of(task)
                .map(|project| project.name.clone())
                .unwrap_or_default())
        },
        |input| &mut input.project,
    ),
    Field(
        "start",
        ("Start", "開始"),
        ("next week", "来週"),
        |_, task| Ok(task.start.map(When::spaced).unwrap_or_default()),
        |input| &mut input.start,
    ),
    Field(
        "due",
        ("Due", "期限"),
        ("fri 3pm", "金曜 15時"),
        |_, task| Ok(task.due.map(When::spaced).unwrap_or_default()),
        |input| &mut input.due,
    ),
    Field(
        "repeat",
        ("Repeat", "繰り返し"),
        ("every monday", "毎週月曜"),
        |book, task| {
            Ok(task
                .repeat()
                .map(|rule| rule.text(book.lang))
                .unwrap_or_default())
        },
        |input| &mut input.repeat,
    ),
    Field(
        "tag",
        ("Tags", "タグ"),
        ("errand, money", "外出, お金"),
        |_, task| Ok(task.tags.join(", ")),
        |input| &mut input.tags,
    ),
    Field(
        "milestone",
        ("Milestone", "マイルストーン"),
        ("", ""),
        milestone_label,
        |input| &mut input.milestone,
    ),
    Field(
        "parent",
        ("Parent", "親タスク"),
        ("#12", "#12"),
        |book, task| labels(book, book.parent(task)?.as_slice()),
        |input| &mut input.parent,
    ),
    Field(
        "after",
        ("After", "先行タスク"),
        ("#12, #14", "#12, #14"),
        |book, task| labels(book, &book.prerequisites(task)?),
        |input| &mut input.after,
    ),
    Field(
        "waiting_on",
        ("⏸\u{fe0e} Waiting on", "⏸\u{fe0e} 何待ち"),
        ("Nothing", "なし"),
        |_, task| Ok(task.waiting_on.clone().unwrap_or_default()),
        |input| &mut input.waiting_on,
    ),
    Field(
        "done_when",
        ("Done when", "完了の条件"),
        ("What counts as done", "何をもって完了とするか"),
        |_, task| Ok(task.done_when.clone().unwrap_or_default()),
        |input| &mut input.done_when,
    ),
];

fn get(book: &Book, id: Id) -> Result<Arc<Task>> {
    book.resolve(&id.to_string())
}

impl Field {
    fn label(&self) -> &'static str {
        t(self.1.0, self.1.1)
    }

    fn value(&self, id: Id) -> String {
        app().read(|book| self.3(book, &*get(book, id)?))
    }

    fn editor(&'static self, id: Id, shape: Shape) -> AnyView {
        let stored = move |book: &Book| {
            get(book, id).and_then(|task| Ok((self.3(book, &task)?, Some(task.version()))))
        };
        let save = move |text: String, opened| {
            Command::Update(vec![(
                id.to_string(),
                TaskInput {
                    opened,
                    ..actions::input(self.4, &text)
                },
            )])
        };
        let name = self
            .label()
            .trim_start_matches(|c: char| !c.is_alphabetic());
        editor(
            &format!("field-{}", self.0),
            name,
            t(self.2.0, self.2.1),
            shape,
            Box::new(stored),
            Box::new(save),
        )
    }

    fn draw(&'static self, id: Id) -> AnyView {
        let (element, set) = (format!("field-{}", self.0), move |value: String| {
            actions::set(&[id], self.4, &value)
        });
        let pick = |choices: fn() -> Vec<Choice>| {
            select(
                &element,
                self.label(),
                move || (choices(), self.value(id)),
                set,
            )
        };
        let control = match self.0 {
            "status" => pick(selection::statuses),
            "priority" => pick(selection::priorities),
            "milestone" => pick(milestones),
            "start" | "due" => {
                // The picker moves the day, and keeps the time.
                let on_pick = move |event: Event| {
                    set(value_of(&target(&event).into())
                        + self.value(id).get(10..).unwrap_or_default())
                };
                let name = if self.0 == "due" {
                    t("Pick the last day", "最終日を選ぶ")
                } else {
                    t("Pick the first day", "初日を選ぶ")
                };
                let day = move || self.value(id).get(..10).unwrap_or_default().to_owned();
                group(
                    "dated",
                    vec![
                        self.editor(id, Shape::Line),
                        view! { <input type="date" aria-label=name prop:value=day on:change=on_pick /> }.into_any(),
                    ],
                )
            }
            _ => self.editor(id, Shape::Line),
        };
        labelled(self.label(), &element, control)
    }
}

fn milestones() -> Vec<Choice> {
    let all: Vec<Choice> = app().read(|book| {
        book.milestones()?
            .iter()
            .map(|milestone| Ok((book.label(milestone)?, milestone.title.clone())))
            .collect()
    });
    [vec![choice("", t("None", "なし"))], all].concat()
}

pub fn panel(reference: String) -> AnyView {
    // Once found, it stays this task even if its number comes to need a suffix.
    let found = Memo::new(move |last: Option<&Result<(Id, bool)>>| {
        let known = last
            .and_then(|last| last.as_ref().ok())
            .map(|found| found.0.to_string());
        let found = app().try_read(|book| {
            book.resolve(known.as_ref().unwrap_or(&reference))
                .map(|task| (task.id, task.deleted))
        });
        found.unwrap_or_else(|| Err(error!("…", "…")))
    });
    let content = live(move || match found.get() {
        Ok((id, is_deleted)) => untrack(|| body(id, is_deleted)),
        Err(error) => (
            group("panel-top", vec![close_button()]),
            hint(error.text(lang())),
        )
            .into_any(),
    });
    view! { <aside aria-label=t("Task detail", "タスクの詳細")>{content}</aside> }.into_any()
}

fn close_button() -> AnyView {
    sign_button("×", t("Close", "閉じる"), || here_with("task", "").go())
}

fn body(id: Id, is_deleted: bool) -> AnyView {
    let face = memo(move |book| row::face(book, id));
    let is_milestone = app().read(|book| Ok(get(book, id)?.is_milestone()));
    let number = live(move || span("muted grow", &face.with(|face| face.label.clone())));
    if is_deleted {
        let restore = button(t("Restore", "復元"), "primary", move || {
            app().dispatch(Command::Reopen(vec![id.to_string()]))
        });
        let name = face.with_untracked(|face| face.title.clone());
        return vec![
            group("panel-top", vec![number, close_button()]),
            section(
                &name,
                vec![
                    hint(t("This task is deleted.", "このタスクは削除されています。")),
                    restore,
                ],
            ),
            history(id),
        ]
        .into_any();
    }
    let top = vec![
        number,
        sign_button("↑", t("Move up", "上へ移動"), move || {
            actions::step_order(id, -1)
        }),
        sign_button("↓", t("Move down", "下へ移動"), move || {
            actions::step_order(id, 1)
        }),
        button(t("Delete", "削除"), "quiet", move || {
            actions::delete(&[id])
        }),
        close_button(),
    ];
    let fields = FIELDS.iter().filter(|field| {
        !is_milestone || matches!(field.0, "status" | "project" | "due" | "done_when")
    });
    vec![
        group("panel-top", top),
        group(
            "panel-title",
            vec![row::tick_box(id, face), TITLE.editor(id, Shape::Title)],
        ),
        from_book(move |book| {
            Ok(book
                .conflicts(&get(book, id)?.version())?
                .iter()
                .map(|conflict| settling(id, conflict))
                .collect::<Vec<_>>()
                .into_any())
        }),
        group("fields", fields.map(|field| field.draw(id)).collect()),
        description(id),
        related(id, is_milestone),
        from_book(move |book| origin(book, &*get(book, id)?)),
        history(id),
    ]
    .into_any()
}

fn settling(id: Id, conflict: &Conflict) -> AnyView {
    let name = conflict.field.split(':').next().unwrap_or_default();
    let field = FIELDS
        .iter()
        .chain([&TITLE, &DESCRIPTION])
        .find(|field| field.0 == name);
    let keep = |field: &'static Field| {
        button(
            t("Keep what is shown", "表示中の内容で確定"),
            "",
            move || actions::set(&[id], field.4, &field.value(id)),
        )
    };
    prose::conflict(conflict, field.map_or_else(nothing, keep))
}

/// Markdown until the person edits it. The editor stays in the page, so that nothing typed is dropped.
fn description(id: Id) -> AnyView {
    let text = memo(move |book| Ok(get(book, id)?.description().to_owned()));
    let (html, is_editing) = (RwSignal::new(String::new()), RwSignal::new(false));
    Effect::new(move || {
        let text = text.get();
        spawn(async move {
            let rendered = if text.trim().is_empty() {
                None
            } else {
                worker::render_markdown(&text).await
            };
            html.try_set(rendered.unwrap_or_default());
        });
    });
    let edit = move || {
        is_editing.set(true);
        focus("#field-text");
    };
    let is_saved = move || {
        crate::platform::find("#field-text")
            .is_none_or(|field| property(&field, "ariaInvalid") != "true")
    };
    view! {
        <section
            class=move || if is_editing.get() || html.with(String::is_empty) { "description editing" } else { "description" }
            on:focusin=move |event| is_editing.update(|editing| *editing |= target(&event).is_some_and(|field| field.id() == "field-text"))
            on:focusout=move |event| {
                if target(&event).is_some_and(|field| field.id() == "field-text") && is_saved() {
                    is_editing.try_set(false);
                }
            }
        >
            <div class="heading"><h2>{DESCRIPTION.label()}</h2>{button(t("Edit", "編集"), "quiet", edit)}</div>
            <div class="markdown" inner_html=move || html.get() on:dblclick=move |_| edit() />
            {DESCRIPTION.editor(id, Shape::Long)}
        </section>
    }
    .into_any()
}

fn related(id: Id, is_milestone: bool) -> AnyView {
    let members = move |book: &Book| {
        get(book, id).and_then(|task| {
            if is_milestone {
                book.linked(&task)
            } else {
                book.subtasks(&task)
            }
        })
    };
    let lines = memo(move |book| {
        Ok(members(book)?
            .iter()
            .take(MOST_RELATED)
            .map(|task| super::windowed::Line::Task(task.id, 0))
            .collect::<Vec<_>>())
    });
    let rows = live(move || {
        lines
            .get()
            .iter()
            .filter_map(|line| Some(row::row(line.task()?, 0, "row")))
            .collect::<Vec<_>>()
            .into_any()
    });
    let count = from_book(move |book| {
        let all = members(book)?;
        Ok(if all.is_empty() {
            nothing()
        } else {
            progress(all.iter().filter(|task| !task.is_open()).count(), all.len())
        })
    });
    let add = move |line: String| {
        let (input, link) = (
            app().read(|book| Ok(book.quick_add(&line, &[]).input)),
            Some(id.to_string()),
        );
        app().dispatch(Command::Add(vec![if is_milestone {
            TaskInput {
                milestone: link,
                ..input
            }
        } else {
            TaskInput {
                parent: link,
                ..input
            }
        }]));
    };
    let blocks = from_book(move |book| {
        let later = labels(book, &book.dependents(&*get(book, id)?)?)?;
        Ok(if later.is_empty() {
            nothing()
        } else {
            group(
                "hint",
                vec![linked(&tr!(
                    book.lang,
                    "Blocks: {later}",
                    "後続タスク: {later}"
                ))],
            )
        })
    });
    let (title, adding) = match is_milestone {
        true => (
            t("Linked tasks", "紐づくタスク"),
            t("New linked task", "紐づくタスクを作成"),
        ),
        false => (
            t("Subtasks", "サブタスク"),
            t("New subtask", "サブタスクを作成"),
        ),
    };
    section(
        title,
        vec![count, rows, entry("new-subtask", adding, add), blocks],
    )
}

fn origin(book: &Book, task: &Task) -> Result<AnyView> {
    let quote = book.quote(task).map_or_else(nothing, |(label, words)| {
        view! { <blockquote>{words.to_owned()} {hint(&label)}</blockquote> }.into_any()
    });
    Ok(section(
        t("Origin", "出どころ"),
        vec![hint(&book.origin(task)), quote],
    ))
}

/// Closed by default, and read only once opened.
fn history(id: Id) -> AnyView {
    let is_open = RwSignal::new(false);
    let query = HistoryQuery {
        id: Some(id.to_string()),
        limit: 200,
        ..HistoryQuery::default()
    };
    let text = memo(move |book| {
        if is_open.get() {
            Ok(book.history(&query)?.text())
        } else {
            Ok(String::new())
        }
    });
    view! {
        <details on:toggle=move |event| is_open.set(property(&target(&event).into(), "open").is_truthy())>
            <summary>{t("History", "履歴")}</summary>
            {live(move || prose(&text.get()))}
        </details>
    }
    .into_any()
}
