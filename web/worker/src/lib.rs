//! What the page loads only when it is needed, off its main thread: SQLite files, other formats and Markdown.
//!
//! Structured values cross as postcard bytes. An error crosses as its text, in the language asked for.

mod markdown;

use handler_domain::field::Parcel;
use handler_domain::sync::{Condition, Medium};
use handler_domain::time::Instant;
use handler_domain::{Env, Error, Lang, Result, error};
use handler_formats::whole::{self, Choices, PackedCalendar};
use handler_formats::{Context, Format};
use handler_sqlite::{Database, Log, Note};
use js_sys::{Date, Function};
pub use markdown::render_markdown;
use wasm_bindgen::prelude::*;

fn answer<T>(lang: &str, work: impl FnOnce(Lang) -> Result<T>) -> Result<T, String> {
    let lang = Lang::from_tag(lang).unwrap_or_default();
    work(lang).map_err(|error| error.text_for_a_person(lang))
}

fn garbled(cause: postcard::Error) -> Error {
    error!(
        Damaged,
        "The page and its worker disagree ({cause}). Reload the page.",
        "ページとワーカーの版が合いません（{cause}）。再読み込みしてください。"
    )
}

fn context(lang: Lang, calendar: &PackedCalendar) -> Result<Context> {
    let offset_at = |at: Instant| -60 * Date::new(&(at as f64).into()).get_timezone_offset() as i32;
    Ok(Context {
        lang,
        clock: Env::unseeded(Date::now() as Instant, offset_at).clock,
        calendar: calendar.unpacked()?,
    })
}

/// A Handler file's readable change bodies, its condition, and what is to be said of any damage.
///
/// A file of the sync folder has its name given. Damage that keeps it from opening is then no error.
#[wasm_bindgen]
pub fn read_log(
    lang: &str,
    image: Vec<u8>,
    name_in_folder: Option<String>,
) -> Result<Vec<u8>, String> {
    answer(lang, |lang| {
        let read = match Log::from_image(image).and_then(|log| log.contents()) {
            Ok((bodies, damage)) => (bodies, damage.condition(), damage.note(lang)),
            Err(error) if name_in_folder.is_some_and(|name| Medium::is_damage(&error, &name)) => {
                (Vec::new(), Condition::Damaged, None)
            }
            Err(error) => return Err(error),
        };
        postcard::to_stdvec(&read).map_err(garbled)
    })
}

/// A Handler file of these changes. With its caches, the program can serve it at once.
#[wasm_bindgen]
pub fn write_log(lang: &str, bodies: Vec<String>, with_caches: bool) -> Result<Vec<u8>, String> {
    answer(lang, |_| {
        let mut database = Database::new(Log::in_memory()?);
        if with_caches {
            database.merge(bodies)?;
        } else {
            database.log().append(&bodies)?;
        }
        database.log().set_note(Note::Shared, 1)?;
        database
            .log()
            .set_note(Note::WrittenByPage, Date::now() as Instant)?;
        database.log().image()
    })
}

/// Another tool's file as a [`Parcel`], or why it can't be read this way; then its preview and its sheets.
#[wasm_bindgen]
pub fn read_file(
    lang: &str,
    name: &str,
    bytes: &[u8],
    choices: &[u8],
    progress: &Function,
) -> Result<Vec<u8>, String> {
    answer(lang, |lang| {
        let (choices, calendar): (Choices, PackedCalendar) =
            postcard::from_bytes(choices).map_err(garbled)?;
        let mut tell = |count: usize| {
            progress.call1(&JsValue::NULL, &count.into()).ok();
        };
        let reading = whole::read(name, bytes, &choices, &context(lang, &calendar)?, &mut tell);
        let preview = reading.preview(lang);
        let parcel = reading
            .parcel
            .map_err(|error| error.text_for_a_person(lang));
        postcard::to_stdvec(&(parcel, preview, reading.outline.sheets)).map_err(garbled)
    })
}

#[wasm_bindgen]
pub fn write_file(lang: &str, format: &str, name: &str, data: &[u8]) -> Result<Vec<u8>, String> {
    answer(lang, |lang| {
        let (parcel, calendar): (Parcel, PackedCalendar) =
            postcard::from_bytes(data).map_err(garbled)?;
        let format = Format::choose(Some(format), name)?;
        whole::write(format, name, &parcel, &context(lang, &calendar)?)
    })
}
