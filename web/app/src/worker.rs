//! Calls to the worker, which is loaded on the first of them.

use handler_domain::{Portable, Result};
use handler_formats::{Options, Preview};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::app::lang;
use crate::platform::{self, failure};

async fn ask(job: &str, args: &[&JsValue], on_progress: JsValue) -> Result<JsValue> {
    let args = [lang().tag().into()]
        .into_iter()
        .chain(args.iter().map(|&arg| arg.clone()))
        .collect();
    platform::work(job, args, on_progress)
        .await
        .map_err(failure)
}

fn garbled(cause: postcard::Error) -> handler_domain::Error {
    failure(cause.to_string().into())
}

fn packed(value: &impl serde::Serialize) -> Result<JsValue> {
    Ok(Uint8Array::from(postcard::to_stdvec(value).map_err(garbled)?.as_slice()).into())
}

/// The change bodies in a Handler file. One past the limit is refused before it is read.
pub async fn read_log(file: &JsValue) -> Result<Vec<String>> {
    handler_domain::limits::check_database_size(
        platform::property(file, "size")
            .as_f64()
            .unwrap_or_default() as u64,
    )?;
    let bodies = ask(
        "read_log",
        &[&platform::bytes_of(file).await.map_err(failure)?],
        JsValue::NULL,
    )
    .await?;
    Ok(Array::from(&bodies)
        .iter()
        .filter_map(|body| body.as_string())
        .collect())
}

pub async fn write_log(bodies: &[String], with_caches: bool) -> Result<JsValue> {
    let bodies: Array = bodies.iter().map(JsValue::from).collect();
    ask("write_log", &[&bodies, &with_caches.into()], JsValue::NULL).await
}

pub async fn read_file(
    file: &web_sys::File,
    options: &Options,
    progress: impl Fn(u32) + 'static,
) -> Result<(Portable, Preview)> {
    handler_formats::check_size(file.size() as u64)?;
    let (bytes, progress) = (
        platform::bytes_of(file).await.map_err(failure)?,
        Closure::<dyn Fn(u32)>::new(progress),
    );
    let read = ask(
        "read_file",
        &[&file.name().into(), &bytes, &packed(options)?],
        progress.as_ref().clone(),
    )
    .await?;
    postcard::from_bytes(&Uint8Array::new(&read).to_vec()).map_err(garbled)
}

pub async fn write_file(format: &str, name: &str, data: &Portable) -> Result<JsValue> {
    ask(
        "write_file",
        &[&format.into(), &name.into(), &packed(data)?],
        JsValue::NULL,
    )
    .await
}

/// Sanitised HTML.
pub async fn render_markdown(text: &str) -> Option<String> {
    platform::work("render_markdown", vec![text.into()], JsValue::NULL)
        .await
        .ok()?
        .as_string()
}
