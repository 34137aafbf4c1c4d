use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::platform::dom;

#[derive(Clone, Copy)]
pub enum Dialog {
    Palette,
    /// The sheet of shortcuts.
    Sheet,
}

impl Dialog {
    pub fn id(self) -> &'static str {
        match self {
            Self::Palette => "palette",
            Self::Sheet => "sheet",
        }
    }

    fn element(self) -> Option<HtmlDialogElement> {
        dom::find(&format!("#{}", self.id()))?.dyn_into().ok()
    }

    pub fn open(self) {
        if let Some(dialog) = self.element() {
            dialog.show_modal().ok();
        }
    }

    pub fn close(self) {
        if let Some(dialog) = self.element() {
            dialog.close();
        }
    }
}
