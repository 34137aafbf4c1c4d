//! The browser, as far as the page needs it beyond Leptos. The imports are in `static/platform.js`.

use std::future::Future;

use handler_domain::time::Instant;
use handler_domain::{Env, Error, Lang};
use js_sys::{Function, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    fn random() -> Vec<u8>;
    #[wasm_bindgen(js_name = offsetAt)]
    fn offset_at(at: f64) -> i32;
    #[wasm_bindgen(js_name = tellTabs)]
    pub fn tell_tabs();
    #[wasm_bindgen(js_name = onTabs)]
    pub fn on_tabs(listener: Function);
    #[wasm_bindgen(js_name = onScroll)]
    pub fn on_scroll(listener: Function);
    #[wasm_bindgen(js_name = replaceHash)]
    pub fn replace_hash(hash: &str);
    pub async fn sleep(ms: u32);
    pub fn wake();
    pub async fn nap(ms: u32);
    #[wasm_bindgen(catch)]
    pub async fn post(
        url: &str,
        secret: &str,
        body: &str,
        is_only_waiting: bool,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn work(
        job: &str,
        args: Vec<JsValue>,
        on_progress: JsValue,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = bytesOf)]
    pub async fn bytes_of(file: &JsValue) -> Result<JsValue, JsValue>;
    pub fn download(name: &str, bytes: &JsValue);
    #[wasm_bindgen(js_name = canPickFolder)]
    pub fn can_pick_folder() -> bool;
    #[wasm_bindgen(catch, js_name = pickFolder)]
    pub async fn pick_folder() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = mayUseFolder)]
    pub async fn may_use_folder(folder: &JsValue, ask: bool) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = listFolder)]
    pub async fn list_folder(folder: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = fileIn)]
    pub async fn file_in(folder: &JsValue, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = writeTo)]
    pub async fn write_to(
        folder: &JsValue,
        name: &str,
        bytes: &JsValue,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = removeFrom)]
    pub async fn remove_from(folder: &JsValue, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = keepStorage)]
    pub async fn keep_storage(ask: bool) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = nextVersion)]
    pub async fn next_version() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = takeNextVersion)]
    pub fn take_next_version();
}

/// Small things that this browser remembers. Tasks are never among them.
#[derive(Clone, Copy)]
pub enum Preference {
    Theme,
    Pairing,
    /// Whether these tasks were ever exported or synced.
    Shared,
    /// What is typed in the quick-add box. It belongs to one tab.
    Draft,
}

impl Preference {
    fn place(self) -> (Option<web_sys::Storage>, &'static str) {
        let storage = if matches!(self, Self::Draft) {
            window().session_storage()
        } else {
            window().local_storage()
        };
        (
            storage.ok().flatten(),
            [
                "handler.theme",
                "handler.pairing",
                "handler.shared",
                "handler.draft",
            ][self as usize],
        )
    }

    pub fn get(self) -> Option<String> {
        let (storage, key) = self.place();
        storage?
            .get_item(key)
            .ok()?
            .filter(|value| !value.is_empty())
    }

    pub fn set(self, value: &str) {
        let (storage, key) = self.place();
        storage.and_then(|storage| storage.set_item(key, value).ok());
    }
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(work);
}

/// A listener that lives as long as the page.
pub fn forever(listener: impl Fn() + 'static) -> Function {
    Closure::<dyn Fn()>::new(listener)
        .into_js_value()
        .unchecked_into()
}

pub fn now() -> Instant {
    js_sys::Date::now() as Instant
}

pub fn seed() -> [u8; 16] {
    random().try_into().unwrap_or_default()
}

pub fn system_lang() -> Lang {
    thread_local! {
        static LANG: Lang = window().navigator().language().and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default();
    }
    LANG.with(|lang| *lang)
}

/// Enough to read with.
pub fn env() -> Env {
    Env {
        system_lang: system_lang(),
        is_page: true,
        ..Env::new(now(), |at| offset_at(at as f64), [0; 16])
    }
}

pub fn env_for_writing() -> Env {
    Env {
        seed: seed(),
        shared: Preference::Shared.get().is_some(),
        ..env()
    }
}

/// Text that was thrown is an error of ours, already in the reader's language.
pub fn failure(thrown: JsValue) -> Error {
    match thrown.as_string() {
        Some(text) => Error::new(text.clone(), text),
        None => error!(
            "The browser reports: {}",
            "ブラウザのエラー: {}",
            property(&thrown, "message").as_string().unwrap_or_default()
        ),
    }
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn set_property(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &name.into(), &value.into()).ok();
}

/// What is in an input, a text area or a select.
pub fn value_of(field: &JsValue) -> String {
    property(field, "value").as_string().unwrap_or_default()
}

pub fn target(event: &web_sys::Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

/// Focuses an element once the pending changes are drawn.
pub fn focus(selector: &str) {
    let selector = selector.to_owned();
    spawn(async move {
        for pause in [0, 30, 100] {
            if find(&selector).is_some_and(|element| element.focus().is_ok()) {
                return;
            }
            sleep(pause).await;
        }
    });
}

/// Makes the editor that has the focus save what is in it.
pub fn save_edits() {
    if let Some((editor, event)) = find(".editor:focus").zip(web_sys::Event::new("change").ok()) {
        editor.dispatch_event(&event).ok();
    }
}
