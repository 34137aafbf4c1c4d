//! All projects, or one: its goal, its situation, its milestones and its tasks.

use handler_domain::read::Shelf;
use handler_domain::{Book, Command, Id, MilestoneInput, ProjectInput, Result, Task};
use leptos::prelude::*;

use super::open_or_ticked;
use crate::app::{app, t};
use crate::platform::spawn;
use crate::route::{Route, param, task_href};
use crate::ui::controls::{
    button, empty, entry, from_book, group, heading, hint, link, live, memo, nothing, progress,
    section, span,
};
use crate::ui::editor::{Shape, editor};
use crate::ui::prose::linked;
use crate::ui::row::{day, rows};
use crate::ui::windowed::Line;

const MOST_CARDS: usize = 300;

pub fn draw() -> AnyView {
    let name = Memo::new(|_| param("project"));
    live(move || {
        name.get()
            .map_or_else(|| untrack(overview), |name| untrack(|| one(name)))
    })
}

fn address(name: &str) -> Route {
    Route::to("projects").with("project", name)
}

fn overview() -> AnyView {
    let create = entry(
        "new-project",
        t("New project", "新しいプロジェクト"),
        |name| {
            app().dispatch(Command::SetProject(ProjectInput {
                name,
                ..ProjectInput::default()
            }))
        },
    );
    (
        heading(t("Projects", "プロジェクト"), vec![create]),
        from_book(cards),
    )
        .into_any()
}

fn cards(book: &Book) -> Result<AnyView> {
    if book.projects().is_empty() {
        let advice = t(
            "Name one above, or type #Name in a new task.",
            "上の欄で名前を付けるか、タスクに #名前 と入力すると作られます。",
        );
        return Ok(empty(
            t("No projects yet", "プロジェクトはまだありません"),
            advice,
            Vec::new(),
        ));
    }
    let (situations, open, milestones) = (
        book.situations()?,
        book.shelf(Shelf::Open)?,
        book.milestones()?,
    );
    let (mut active, mut archived) = (Vec::new(), Vec::new());
    for project in book.projects().iter().take(MOST_CARDS) {
        let is_in = |task: &&std::sync::Arc<Task>| book.project_id(task) == Some(project.id);
        let count = tr!(
            book.lang,
            "{} open",
            "未完了 {}",
            open.iter().filter(is_in).count()
        );
        let mut parts = vec![group(
            "heading",
            vec![
                link(&project.name, "name", address(&project.name).href()),
                span("muted", &count),
            ],
        )];
        parts.extend(project.goal.as_deref().map(hint));
        parts.extend(
            situations
                .iter()
                .find(|now| now.0 == Some(project.id) && !project.archived)
                .map(|now| group("now", vec![linked(&now.1)])),
        );
        parts.extend(
            milestones
                .iter()
                .filter(is_in)
                .find(|milestone| milestone.is_open())
                .map(|next| milestone(book, next))
                .transpose()?,
        );
        (if project.archived {
            &mut archived
        } else {
            &mut active
        })
        .push(group("tile", parts));
    }
    let archived = if archived.is_empty() {
        nothing()
    } else {
        section(
            t("Archived", "アーカイブ済み"),
            vec![group("tiles", archived)],
        )
    };
    let more = (book.projects().len() > MOST_CARDS).then(|| {
        hint(t(
            "There are more. Find them with Ctrl+K.",
            "他にもあります。Ctrl+K で探せます。",
        ))
    });
    Ok((group("tiles", active), archived, more).into_any())
}

fn milestone(book: &Book, milestone: &Task) -> Result<AnyView> {
    let ((done, total), class) = (
        book.progress(milestone)?,
        if milestone.is_overdue(book.today) {
            "chip late"
        } else {
            "chip"
        },
    );
    let name = link(
        &format!(
            "{} {}",
            if milestone.is_open() { "◆" } else { "✓" },
            milestone.title
        ),
        "grow",
        task_href(&book.label(milestone)?),
    );
    Ok(group(
        "milestone",
        vec![
            name,
            span(
                class,
                &milestone.due.map(|due| day(book, due)).unwrap_or_default(),
            ),
            progress(done, total),
        ],
    ))
}

fn one(name: String) -> AnyView {
    let exists = memo({
        let name = name.clone();
        move |book| Ok(book.project_named(&name).is_ok())
    });
    let missing = || {
        empty(
            t("No such project", "このプロジェクトはありません"),
            t(
                "It may have been renamed.",
                "名前が変更された可能性があります。",
            ),
            vec![link(
                t("All projects", "プロジェクト一覧"),
                "button",
                Route::to("projects").href(),
            )],
        )
    };
    live(move || {
        if exists.get() {
            untrack(|| page(&name))
        } else {
            missing()
        }
    })
}

fn page(name: &str) -> AnyView {
    let id = app().read(|book| Ok(Some(book.project_named(name)?.id)));
    let name = StoredValue::new(name.to_owned());
    let own = move || name.try_get_value().unwrap_or_default();
    let input = ProjectInput {
        name: own(),
        ..ProjectInput::default()
    };
    let (for_goal, for_name) = (input.clone(), input.clone());

    let goal = editor(
        "goal",
        t("Goal", "目標"),
        t("What is this project for?", "このプロジェクトの目標は？"),
        Shape::Line,
        Box::new(move |book| {
            Ok((
                book.project_named(&own())?.goal.clone().unwrap_or_default(),
                None,
            ))
        }),
        Box::new(move |goal, _| {
            Command::SetProject(ProjectInput {
                goal: Some(goal),
                ..for_goal.clone()
            })
        }),
    );
    let rename = entry("rename", t("Rename", "名前を変更"), move |to| {
        let command = Command::SetProject(ProjectInput {
            rename: Some(to.clone()),
            ..for_name.clone()
        });
        spawn(async move {
            app()
                .run(command)
                .await
                .into_iter()
                .for_each(|_| address(to.trim()).replace())
        });
    });
    let archive = from_book(move |book| {
        let (input, is_archived) = (
            input.clone(),
            book.project_named(&own())
                .is_ok_and(|project| project.archived),
        );
        let label = if is_archived {
            t("Unarchive", "アーカイブ解除")
        } else {
            t("Archive", "アーカイブ")
        };
        Ok(button(label, "", move || {
            app().dispatch(Command::SetProject(ProjectInput {
                archived: Some(!is_archived),
                ..input.clone()
            }))
        }))
    });
    let add_milestone = entry(
        "new-milestone",
        t(
            "New milestone: Launch jan 20",
            "新しいマイルストーン: 1月20日 公開",
        ),
        move |line| {
            let task = app().read(|book| Ok(book.quick_add(&line, &[]).input));
            app().dispatch(Command::SetMilestone(MilestoneInput {
                name: task.title.unwrap_or_default(),
                due: task.due,
                project: Some(own()),
                ..MilestoneInput::default()
            }));
        },
    );
    let lines = memo(|book| {
        Ok(book
            .outline(open_or_ticked(book)?)?
            .iter()
            .map(|(task, depth)| Line::Task(task.id, *depth))
            .collect())
    });
    let when_empty = || {
        empty(
            t("No open tasks", "未完了のタスクはありません"),
            t(
                "What you add above goes into this project.",
                "上の欄で追加したタスクは、このプロジェクトに入ります。",
            ),
            Vec::new(),
        )
    };
    vec![
        heading(&own(), vec![rename, archive]),
        group(
            "summary",
            vec![
                goal,
                from_book(move |book| standing(book, id)),
                add_milestone,
            ],
        ),
        rows(lines, "row movable", when_empty),
    ]
    .into_any()
}

fn standing(book: &Book, project: Option<Id>) -> Result<AnyView> {
    let mut parts: Vec<AnyView> = book
        .situations()?
        .iter()
        .filter(|now| now.0 == project)
        .map(|now| group("now", vec![linked(&now.1)]))
        .collect();
    for own in book
        .milestones()?
        .iter()
        .filter(|own| book.project_id(own) == project)
        .take(20)
    {
        parts.push(milestone(book, own)?);
    }
    Ok(parts.into_any())
}
