//! A text box bound to something stored. What is half typed in it is never overwritten.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use handler_domain::command::{Operation, Written};
use handler_domain::{Book, Result, Source, Version};
use leptos::ev::{self, Event};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use crate::platform::dom::{self, target, value_of};
use crate::platform::keyboard::is_enter;
use crate::platform::values::{property, set_property};
use crate::platform::{sleep, spawn};
use crate::state::Tasks;

/// The id of the list of suggestions that the frame keeps.
pub const PROJECT_NAMES: &str = "project-names";
const PAUSE_MS: u32 = 900;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum EditorKind {
    #[default]
    Line,
    /// One line that wraps.
    Title,
    /// Saved on a pause as well as on leaving.
    Long,
}

/// A text, and the stored version that it grew from. What others wrote since is kept, as a conflict.
pub struct EditorText {
    pub text: String,
    pub opened: Option<Version>,
}

impl EditorText {
    /// For what is simply overwritten.
    pub fn unversioned(text: String) -> Self {
        Self { text, opened: None }
    }
}

#[component]
pub fn Editor(
    tasks: Tasks,
    #[prop(into)] id: String,
    #[prop(into)] name: String,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional)] kind: EditorKind,
    /// The id of a list of suggestions.
    #[prop(optional_no_strip)]
    suggestions: Option<&'static str>,
    load: impl Fn(&Book) -> Result<EditorText> + 'static,
    save: impl Fn(EditorText) -> Operation + 'static,
) -> impl IntoView {
    let editing = Rc::new(Editing {
        tasks,
        kind,
        save: Box::new(save),
        typed: Cell::new(0),
        saved: Cell::new(0),
        is_saving: Cell::new(false),
        opened: RefCell::default(),
    });
    let selector = format!("#{id}");
    let shown = editing.clone();
    Effect::new(move || {
        if let Ok(Some(stored)) = tasks.try_read(&load)
            && let Some(element) = dom::find(&selector)
        {
            shown.show(&element, stored);
        }
    });

    let (tag, class) = match kind {
        EditorKind::Line => ("input", "editor"),
        EditorKind::Title => ("textarea", "editor headline"),
        EditorKind::Long => ("textarea", "editor long"),
    };
    let typing = editing.clone();
    let leave = move |event: &Event| spawn(editing.clone().store(target(event).into()));
    let on_change = leave.clone();
    let on_blur = leave.clone();
    leptos::html::custom(tag)
        .attr("id", id)
        .attr("class", class)
        .attr("aria-label", name)
        .attr("placeholder", placeholder)
        .attr("list", suggestions)
        .attr("autocomplete", "off")
        .on(ev::input, move |event| {
            typing.clone().note_keystroke(target(&event).into());
        })
        .on(ev::change, move |event| on_change(&event))
        .on(ev::blur, move |event| on_blur(&event))
        .on(ev::keydown, move |event| {
            if kind != EditorKind::Long && is_enter(&event) {
                event.prevent_default();
                leave(&event);
            }
        })
        .into_any()
}

/// It outlives the component, since leaving a view is one of the things that save.
struct Editing {
    tasks: Tasks,
    kind: EditorKind,
    save: Box<dyn Fn(EditorText) -> Operation>,
    /// Counts keystrokes.
    typed: Cell<u64>,
    /// How many of them are saved.
    saved: Cell<u64>,
    is_saving: Cell<bool>,
    /// The version that the text on screen grew from.
    opened: RefCell<Option<Version>>,
}

impl Editing {
    fn has_unsaved(&self) -> bool {
        self.typed.get() != self.saved.get()
    }

    fn show(&self, element: &HtmlElement, stored: EditorText) {
        if self.has_unsaved() || self.is_saving.get() {
            return;
        }
        let has_focus = document().active_element().as_ref() == Some(element);
        let is_new = value_of(element) != stored.text;
        if is_new {
            let caret = property(element, "selectionStart");
            set_property(element, "value", stored.text);
            if has_focus {
                set_property(element, "selectionStart", &caret);
                set_property(element, "selectionEnd", &caret);
            }
        }
        // While the person writes on, a conflict that arose meanwhile is not theirs to settle unseen.
        if is_new || !has_focus || self.opened.borrow().is_none() {
            self.opened.replace(stored.opened);
        }
    }

    fn note_keystroke(self: Rc<Self>, element: JsValue) {
        let typed = self.typed.get() + 1;
        self.typed.set(typed);
        if self.kind == EditorKind::Long {
            spawn(async move {
                sleep(PAUSE_MS).await;
                if self.typed.get() == typed {
                    self.store(element).await;
                }
            });
        }
    }

    /// Text that could not be saved stays in the box, marked, and is tried again on leaving.
    async fn store(self: Rc<Self>, element: JsValue) {
        while self.has_unsaved() && !self.is_saving.get() {
            let typed = self.typed.get();
            let edited = EditorText {
                text: value_of(&element),
                opened: self.opened.borrow().clone(),
            };
            self.is_saving.set(true);
            let written = self.run((self.save)(edited)).await;
            self.is_saving.set(false);
            set_property(&element, "ariaInvalid", written.is_none().to_string());
            let Some(written) = written else { return };
            self.saved.set(typed);
            self.opened.replace(written.version);
            self.tasks.redraw();
        }
    }

    /// Long text saves so often that only a failure is worth a toast.
    async fn run(&self, operation: Operation) -> Option<Written> {
        if self.kind != EditorKind::Long {
            return self.tasks.run(operation).await;
        }
        let written = self.tasks.try_run(Source::Page, &operation).await;
        written.inspect_err(|error| self.tasks.complain(error)).ok()
    }
}
