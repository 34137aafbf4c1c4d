//! The answer to a request: the screen, and what is around it. A control's `data-go` holds what it changes in the next request.

use handler_domain::query::showing::{Showing, View};
use handler_domain::time::Period;
use handler_domain::{Book, Lang, Result, texts};
use maud::{Markup, html};
use serde_json::json;

use super::editing::{Edited, day_in_view};
use super::message::{Adding, Drawing, Past, Request};
use super::screen::Screen;
use super::telling::told;
use crate::rows::Access;

/// What only the program knows.
pub struct Circumstances {
    pub access: Access,
    /// Why the tasks may be out of date, or wrong.
    pub warnings: Vec<String>,
    /// What came of the request's edit, if it had one.
    pub edited: Option<Result<Edited>>,
}

pub fn draw(book: &Book, request: &Request, circumstances: &Circumstances) -> Result<Drawing> {
    let Circumstances {
        access,
        warnings,
        edited,
    } = circumstances;
    let lang = book.lang;
    let (mut current, mut adding) = (None, None);
    let body = match request.showing(book) {
        Ok(Some(showing)) => {
            current = Some(showing.view);
            adding = (*access == Access::Edit).then(|| adding_box(book, &showing));
            Screen::new(book, showing, request, *access).draw()?
        }
        Ok(None) if *access == Access::Edit => html! {
            p.empty { (lang.pick("The page opens in your browser.", "ページはブラウザで開きます。")) }
        },
        Ok(None) => html! {
            p.empty { (lang.pick("Handler is read-only here, so it opens no page.", "読み取り専用のため、ページは開けません。")) }
        },
        // A project may have been renamed since the conversation.
        Err(error) => html! {
            p.empty {
                (error.text_for_a_person(lang)) " "
                button data-go=(json!({"show": {"view": "list"}})) { (lang.pick("Show all tasks", "すべてのタスクを表示")) }
            }
        },
    };
    let main = html! {
        @for warning in warnings { p.warning { (warning) } }
        (body)
    };
    let stored = edited.as_ref().and_then(|edited| edited.as_ref().ok());
    Ok(Drawing {
        lang,
        header: header(lang, request, current, *access).into_string(),
        main: main.into_string(),
        said: edited
            .as_ref()
            .map(|edited| said(lang, edited, &request.past).into_string()),
        adding,
        past: stored.map(|edited| edited.past.clone()),
        told: stored
            .map(|edited| told(book, &edited.past))
            .transpose()?
            .flatten(),
    })
}

/// Another view keeps the project, and has its own days.
fn header(lang: Lang, request: &Request, current: Option<View>, access: Access) -> Markup {
    let project = request.show.get("project");
    html! {
        nav {
            @for &view in View::ALL {
                button aria-current=[(current == Some(view)).then_some("page")]
                    data-go=(json!({"show": {"view": view.entry().name, "project": project}})) {
                    (view.entry().title.text(lang))
                }
            }
        }
        @if access == Access::Edit {
            button.open data-open { (lang.pick("Open page", "ページを開く")) " ↗" }
        }
    }
}

fn said(lang: Lang, edited: &Result<Edited>, before: &Past) -> Markup {
    let past = edited.as_ref().map_or(before, |edited| &edited.past);
    html! {
        @match edited {
            Ok(edited) => p { @for sentence in &edited.sentences { span { (sentence) } " " } },
            Err(error) => p.late { (error.text_for_a_person(lang)) },
        }
        @if !past.undoable.steps.is_empty() {
            button data-edit="undo" { (lang.pick("Undo", "元に戻す")) }
        }
    }
}

fn adding_box(book: &Book, showing: &Showing) -> Adding {
    let lang = book.lang;
    let placeholder = match day_in_view(book, showing) {
        Some(day) => {
            let day = texts::dates::period(book, Period::day(day));
            tr!(lang, "Add a task for {day}", "{day}のタスクを追加")
        }
        None => tr!(
            lang,
            "Add a task: Call the bank fri 3pm",
            "タスクを追加: 金曜15時 銀行に電話"
        ),
    };
    let button = lang.pick("Add", "追加");
    Adding {
        placeholder,
        button,
    }
}
