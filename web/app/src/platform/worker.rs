//! Calls to the worker, which is loaded on the first of them. It words its errors in `lang`.

use handler_domain::field::Parcel;
use handler_domain::sync::Condition;
use handler_domain::time::Calendar;
use handler_domain::{Error, Lang, Result, limits};
use handler_formats::Preview;
use handler_formats::whole::{Choices, PackedCalendar, Sheets};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::imports;
use super::values::{count_property, failure};

const MODULE: &str = "jobs";

async fn ask(job: &str, args: Vec<JsValue>) -> Result<JsValue> {
    let answer = imports::work(MODULE, job, args, JsValue::NULL).await;
    answer.map_err(failure)
}

pub(super) fn garbled(cause: postcard::Error) -> Error {
    failure(cause.to_string().into())
}

fn packed(value: &impl serde::Serialize) -> Result<JsValue> {
    let bytes = postcard::to_stdvec(value).map_err(garbled)?;
    Ok(Uint8Array::from(bytes.as_slice()).into())
}

/// What could be read of a Handler file.
#[derive(serde::Deserialize)]
pub struct Contents {
    pub bodies: Vec<String>,
    pub condition: Condition,
    /// What is to be said of any damage.
    pub note: Option<String>,
}

/// One past the limit is refused before it is read.
pub async fn read_log(
    lang: Lang,
    file: &JsValue,
    name_in_folder: Option<&str>,
) -> Result<Contents> {
    limits::check_database_size(count_property(file, "size"))?;
    let bytes = imports::bytes_of(file).await.map_err(failure)?;
    let answer = ask(
        "read_log",
        vec![lang.tag().into(), bytes, name_in_folder.into()],
    )
    .await?;
    postcard::from_bytes(&Uint8Array::new(&answer).to_vec()).map_err(garbled)
}

pub async fn write_log(lang: Lang, bodies: &[String], with_caches: bool) -> Result<JsValue> {
    let bodies: Array = bodies.iter().map(JsValue::from).collect();
    let args = vec![lang.tag().into(), bodies.into(), with_caches.into()];
    ask("write_log", args).await
}

/// What came of reading another tool's file.
#[derive(serde::Deserialize)]
pub struct Reading {
    /// `Err` says why the file can't be read this way.
    pub parcel: Result<Parcel, String>,
    pub preview: Preview,
    pub sheets: Sheets,
}

pub async fn read_file(
    lang: Lang,
    file: &web_sys::File,
    choices: &Choices,
    calendar: &Calendar,
    on_progress: impl Fn(u32) + 'static,
) -> Result<Reading> {
    handler_formats::check_size(file.size() as u64)?;
    let bytes = imports::bytes_of(file).await.map_err(failure)?;
    let args = vec![
        lang.tag().into(),
        file.name().into(),
        bytes,
        packed(&(choices, PackedCalendar::of(calendar)))?,
    ];
    let on_progress = Closure::<dyn Fn(u32)>::new(on_progress);
    let answer = imports::work(MODULE, "read_file", args, on_progress.as_ref().clone()).await;
    let bytes = Uint8Array::new(&answer.map_err(failure)?).to_vec();
    postcard::from_bytes(&bytes).map_err(garbled)
}

pub async fn write_file(
    lang: Lang,
    format: &str,
    name: &str,
    data: &Parcel,
    calendar: &Calendar,
) -> Result<JsValue> {
    let args = vec![
        lang.tag().into(),
        format.into(),
        name.into(),
        packed(&(data, PackedCalendar::of(calendar)))?,
    ];
    ask("write_file", args).await
}

/// Sanitised HTML.
pub async fn render_markdown(text: &str) -> Option<String> {
    let html = ask("render_markdown", vec![text.into()]).await;
    html.ok()?.as_string()
}
