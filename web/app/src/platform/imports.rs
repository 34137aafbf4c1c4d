//! What `static/platform.js` provides.

use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    pub(super) fn random() -> Vec<u8>;
    #[wasm_bindgen(js_name = offsetAt)]
    pub(super) fn offset_at(at: f64) -> i32;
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
        module: &str,
        job: &str,
        args: Vec<JsValue>,
        on_progress: JsValue,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = takeTurn)]
    pub async fn take_turn(name: &str, patience_ms: u32) -> JsValue;
    #[wasm_bindgen(js_name = onAttention)]
    pub fn on_attention(listener: Function);
    #[wasm_bindgen(js_name = onPasteOf)]
    pub fn on_paste_of(mark: &str, listener: JsValue);
    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = isBesideItsApp)]
    pub fn is_beside_its_app() -> bool;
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
    #[wasm_bindgen(js_name = mayNotify)]
    pub fn may_notify() -> String;
    #[wasm_bindgen(catch, js_name = askToNotify)]
    pub async fn ask_to_notify() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn notify(
        title: &str,
        body: &str,
        tag: &str,
        actions: Vec<JsValue>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = onNotificationAction)]
    pub fn on_notification_action(listener: JsValue);

    #[wasm_bindgen(catch, js_name = keepStorage)]
    pub async fn keep_storage(ask: bool) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = nextVersion)]
    pub async fn next_version() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = takeNextVersion)]
    pub fn take_next_version();

    #[wasm_bindgen(js_name = dateConventions)]
    pub(super) fn date_conventions() -> Vec<u8>;
    #[wasm_bindgen(js_name = wasTouched)]
    pub fn was_touched() -> bool;
    #[wasm_bindgen(js_name = pressEnded)]
    pub async fn press_ended();
    #[wasm_bindgen(js_name = hasSelection)]
    pub fn has_selection() -> bool;
    #[wasm_bindgen(js_name = onTouchMove)]
    pub fn on_touch_move(listener: JsValue);
    #[wasm_bindgen(js_name = swallowClick)]
    pub fn swallow_click();
    #[wasm_bindgen(js_name = scrollAtEdges)]
    pub fn scroll_at_edges(x: i32, y: i32) -> f64;
    #[wasm_bindgen(catch, js_name = isLoopbackDenied)]
    pub async fn is_loopback_denied() -> Result<JsValue, JsValue>;
    pub fn shared(part: &str) -> String;
    #[wasm_bindgen(js_name = forgetShared)]
    pub fn forget_shared();
}
