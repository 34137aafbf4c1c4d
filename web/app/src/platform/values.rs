//! JavaScript's values.

use handler_domain::{Error, ErrorKind};
use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn text_property(object: &JsValue, name: &str) -> String {
    property(object, name).as_string().unwrap_or_default()
}

pub fn count_property(object: &JsValue, name: &str) -> u64 {
    property(object, name).as_f64().unwrap_or_default() as u64
}

pub fn set_property(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &name.into(), &value.into()).ok();
}

/// A listener that lives as long as the page.
pub fn forever(listener: impl Fn() + 'static) -> Function {
    let closure = Closure::<dyn Fn()>::new(listener);
    closure.into_js_value().unchecked_into()
}

/// Text that was thrown is an error of ours, already in the reader's language.
pub fn failure(thrown: JsValue) -> Error {
    if let Some(text) = thrown.as_string() {
        return Error::of_kind(ErrorKind::Other, text.clone(), text);
    }
    let message = text_property(&thrown, "message");
    if text_property(&thrown, "name") == "NotFoundError" {
        return error!(
            NotFound,
            "The folder or file is no longer there. It may have been moved, renamed or unplugged.",
            "フォルダかファイルが見つかりません。移動、名前の変更、または取り外しがあった可能性があります。"
        );
    }
    error!(
        Unavailable,
        "The browser reports: {message}", "ブラウザのエラー: {message}"
    )
}
