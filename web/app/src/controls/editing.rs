//! The text of an [`Editor`](super::Editor) on its way to the log: kept as a draft at each key, then saved.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use handler_domain::command::{Operation, Written};
use handler_domain::text::{Favour, merge_texts, moved_offset};
use handler_domain::{Result, Source, Version};
use leptos::prelude::document;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use crate::platform::dom::value_of;
use crate::platform::values::{count_property, set_property};
use crate::platform::{Draft, sleep, spawn};
use crate::state::Tasks;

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

/// A text, and the stored version that it grew from. What others wrote since is kept.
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

/// It outlives the component, since leaving a view is one of the things that save.
pub(super) struct Editing {
    tasks: Tasks,
    kind: EditorKind,
    save: Box<dyn Fn(EditorText) -> Operation>,
    /// Sample data has none.
    draft: Option<Draft>,
    /// Counts keystrokes.
    typed: Cell<u64>,
    /// How many of them are saved.
    saved: Cell<u64>,
    is_saving: Cell<bool>,
    /// Whether Japanese input is under way, which any change to the box would break off.
    pub is_composing: Cell<bool>,
    /// What the text on screen grew from, once anything is shown.
    base: RefCell<Option<EditorText>>,
    /// The last save since the box got the focus. They are one step to undo.
    last_receipt: RefCell<Option<String>>,
}

impl Editing {
    pub fn new(
        tasks: Tasks,
        kind: EditorKind,
        draft: Option<Draft>,
        save: Box<dyn Fn(EditorText) -> Operation>,
    ) -> Rc<Self> {
        Rc::new(Self {
            tasks,
            kind,
            save,
            draft,
            typed: Cell::new(0),
            saved: Cell::new(0),
            is_saving: Cell::new(false),
            is_composing: Cell::new(false),
            base: RefCell::default(),
            last_receipt: RefCell::default(),
        })
    }

    fn has_unsaved(&self) -> bool {
        self.typed.get() != self.saved.get()
    }

    pub fn show(self: &Rc<Self>, element: &HtmlElement, stored: EditorText) {
        if self.has_unsaved() || self.is_saving.get() || self.is_composing.get() {
            return;
        }
        let is_first = self.base.borrow().is_none();
        let left = if is_first {
            self.left_in_draft(&stored.text)
        } else {
            None
        };
        let has_focus = document().active_element().as_ref() == Some(element);
        let old = value_of(element);
        let mut text = stored.text.clone();
        // An append takes an empty last line. The person who is on it needs another, or would type into that one.
        let is_on_last =
            count_property(element, "selectionStart") == old.encode_utf16().count() as u64;
        let is_writing_on = self.kind == EditorKind::Long && has_focus && !is_first && is_on_last;
        if is_writing_on && ends_in_empty_line(&old) && !ends_in_empty_line(&text) {
            text.push('\n');
        }
        let is_new = old != text;
        if is_new {
            replace_text(element, &text, has_focus);
        }
        // While the person writes on, a conflict that arose meanwhile is not theirs to settle unseen.
        if is_new || is_first || !has_focus {
            self.base.replace(Some(stored));
        }
        if let Some(text) = left {
            set_property(element, "value", text);
            self.resume(element);
        }
    }

    /// What was typed before a reload or a crash, with what others have written since.
    fn left_in_draft(&self, stored: &str) -> Option<String> {
        let draft = self.draft.as_ref()?;
        let mut text = draft.text()?;
        if let Some(base) = draft.base().filter(|_| self.kind == EditorKind::Long) {
            text = merge_texts(&base, stored, &text, Favour::Both).text;
        }
        if text == stored {
            draft.discard();
            return None;
        }
        Some(text)
    }

    /// A reload counts as leaving the box, unless its text would overwrite news.
    fn resume(self: &Rc<Self>, element: &HtmlElement) {
        let grew_from = self.draft.as_ref().and_then(Draft::base);
        let stored = self.base.borrow().as_ref().map(|base| base.text.clone());
        let waits = self.kind != EditorKind::Long && grew_from != stored;
        self.clone().note_keystroke(element.into());
        if waits {
            element.focus().ok();
        } else {
            spawn(self.clone().store(element.into()));
        }
    }

    pub fn note_keystroke(self: Rc<Self>, element: JsValue) {
        if !self.has_unsaved() {
            self.keep_base();
        }
        if let Some(draft) = &self.draft {
            draft.keep(&value_of(&element));
        }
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

    fn keep_base(&self) {
        if let Some(draft) = &self.draft
            && let Some(base) = &*self.base.borrow()
        {
            draft.keep_base(&base.text);
        }
    }

    /// Puts the stored text back, and says whether anything had been typed.
    pub fn cancel(&self, element: &JsValue) -> bool {
        if !self.has_unsaved() || self.is_saving.get() {
            return false;
        }
        self.saved.set(self.typed.get());
        if let Some(base) = &*self.base.borrow() {
            set_property(element, "value", &base.text);
        }
        set_property(element, "ariaInvalid", "false");
        if let Some(draft) = &self.draft {
            draft.discard();
        }
        self.tasks.redraw();
        true
    }

    pub async fn leave(self: Rc<Self>, element: JsValue) {
        self.is_composing.set(false);
        self.clone().store(element).await;
        self.last_receipt.take();
    }

    /// Text that could not be saved stays in the box, marked, and is tried again on leaving.
    async fn store(self: Rc<Self>, element: JsValue) {
        while self.has_unsaved() && !self.is_saving.get() && !self.is_composing.get() {
            let typed = self.typed.get();
            let text = value_of(&element);
            let edited = EditorText {
                text: text.clone(),
                opened: self
                    .base
                    .borrow()
                    .as_ref()
                    .and_then(|base| base.opened.clone()),
            };
            self.is_saving.set(true);
            let written = self.run((self.save)(edited)).await;
            self.is_saving.set(false);
            set_property(&element, "ariaInvalid", written.is_err().to_string());
            let written = match written {
                Ok(written) => written,
                Err(error) => return self.tasks.complain(&error),
            };
            self.saved.set(typed);
            let opened = written.version;
            self.base.replace(Some(EditorText { text, opened }));
            match &self.draft {
                Some(draft) if !self.has_unsaved() => draft.discard(),
                _ => self.keep_base(),
            }
            self.tasks.redraw();
        }
    }

    /// Long text saves so often that only a failure is worth a toast.
    async fn run(&self, operation: Operation) -> Result<Written> {
        let written = self.tasks.try_run(Source::Page, &operation).await?;
        if self.kind != EditorKind::Long {
            self.tasks.toasts.report(&operation, &written.reply);
            return Ok(written);
        }
        if let Some(receipt) = written.reply.receipt()
            && let Some(earlier) = self.last_receipt.replace(Some(receipt))
        {
            self.tasks
                .change_undo_stack(|stack| stack.join_after(&earlier));
        }
        Ok(written)
    }
}

fn ends_in_empty_line(text: &str) -> bool {
    text.is_empty() || text.ends_with('\n')
}

/// The selection stays with its words, wherever others have added lines.
fn replace_text(element: &HtmlElement, text: &str, has_focus: bool) {
    let old = value_of(element);
    let ends = ["selectionStart", "selectionEnd"].map(|end| (end, count_property(element, end)));
    set_property(element, "value", text);
    for (end, units) in ends.into_iter().rev().filter(|_| has_focus) {
        let mut passed = 0;
        let at_caret = old.char_indices().find(|(_, c)| {
            passed += c.len_utf16() as u64;
            passed > units
        });
        let moved = moved_offset(&old, text, at_caret.map_or(old.len(), |(offset, _)| offset));
        let before = text.get(..moved).unwrap_or(text);
        set_property(element, end, before.encode_utf16().count());
    }
}
