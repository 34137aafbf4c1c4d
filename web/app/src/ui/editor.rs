//! A text field bound to something stored. What is half typed in it is never overwritten.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use handler_domain::{Book, Command, Result, Source, Version};
use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::app::app;
use crate::keys::is_enter;
use crate::platform::{self, property, set_property, sleep, spawn, target, value_of};

const PAUSE_MS: u32 = 900;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Line,
    /// One line that wraps.
    Title,
    /// Saved on a pause as well as on leaving.
    Long,
}

type Stored = Box<dyn Fn(&Book) -> Result<(String, Option<Version>)>>;
type Save = Box<dyn Fn(String, Option<Version>) -> Command>;

struct Editor {
    shape: Shape,
    save: Save,
    /// Counts keystrokes, and how many of them are saved or being saved.
    typed: Cell<u64>,
    saved: Cell<u64>,
    is_saving: Cell<bool>,
    /// The version that the text on screen grew from.
    opened: RefCell<Option<Version>>,
}

pub fn editor(
    id: &str,
    name: &str,
    placeholder: &'static str,
    shape: Shape,
    stored: Stored,
    save: Save,
) -> AnyView {
    let editor = Rc::new(Editor {
        shape,
        save,
        typed: Cell::new(0),
        saved: Cell::new(0),
        is_saving: Cell::new(false),
        opened: RefCell::default(),
    });
    let (shown, typing, leaving, selector) =
        (editor.clone(), editor.clone(), editor, format!("#{id}"));
    Effect::new(move || {
        if let Some((Ok((text, version)), field)) =
            app().try_read(&stored).zip(platform::find(&selector))
        {
            shown.show(&field, &text, version);
        }
    });
    let on_input = move |event: Event| typing.clone().type_in(target(&event).into());
    let on_leave = move |event: &Event| spawn(leaving.clone().store(target(event).into()));
    let (on_change, on_enter, on_blur) = (on_leave.clone(), on_leave.clone(), on_leave);
    let on_key = move |event: KeyboardEvent| {
        if shape != Shape::Long && is_enter(&event) {
            event.prevent_default();
            on_enter(&event);
        }
    };
    let class = ["editor", "editor headline", "editor long"][shape as usize];
    leptos::html::custom(if shape == Shape::Line {
        "input"
    } else {
        "textarea"
    })
    .attr("id", id.to_owned())
    .attr("class", class)
    .attr("aria-label", name.to_owned())
    .attr("placeholder", placeholder)
    .attr("autocomplete", "off")
    .attr("list", id.ends_with("-project").then_some("project-names"))
    .on(leptos::ev::input, on_input)
    .on(leptos::ev::change, move |event| on_change(&event))
    .on(leptos::ev::blur, move |event| on_blur(&event))
    .on(leptos::ev::keydown, on_key)
    .into_any()
}

impl Editor {
    fn is_dirty(&self) -> bool {
        self.typed.get() != self.saved.get() || self.is_saving.get()
    }

    fn show(&self, field: &web_sys::HtmlElement, text: &str, version: Option<Version>) {
        if self.is_dirty() {
            return;
        }
        let has_focus = document()
            .active_element()
            .is_some_and(|active| active == **field);
        let is_new = value_of(field) != text;
        if is_new {
            let caret = property(field, "selectionStart");
            set_property(field, "value", text);
            for end in ["selectionStart", "selectionEnd"]
                .iter()
                .filter(|_| has_focus)
            {
                set_property(field, end, &caret);
            }
        }
        // While the person writes on, a conflict that arose meanwhile is not theirs to settle unseen.
        if is_new || !has_focus || self.opened.borrow().is_none() {
            self.opened.replace(version);
        }
    }

    fn type_in(self: Rc<Self>, field: JsValue) {
        self.typed.update(|count| count + 1);
        let typed = self.typed.get();
        if self.shape == Shape::Long {
            spawn(async move {
                sleep(PAUSE_MS).await;
                if self.typed.get() == typed {
                    self.store(field).await;
                }
            });
        }
    }

    /// Text that could not be saved stays in the field, marked, and is tried again on leaving.
    async fn store(self: Rc<Self>, field: JsValue) {
        while self.typed.get() != self.saved.get() && !self.is_saving.replace(true) {
            let (typed, command) = (
                self.typed.get(),
                (self.save)(value_of(&field), self.opened.borrow().clone()),
            );
            let outcome = match self.shape {
                Shape::Long => app()
                    .try_run(Source::Page, &command)
                    .await
                    .map_err(|error| app().complain(&error))
                    .ok()
                    .map(|done| done.0),
                _ => app().run(command).await.map(|done| done.0),
            };
            self.is_saving.set(false);
            set_property(&field, "ariaInvalid", outcome.is_none().to_string());
            let Some(outcome) = outcome else { return };
            self.saved.set(typed);
            self.opened.replace(outcome.version);
            app().redraw();
        }
    }
}
