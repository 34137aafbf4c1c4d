//! Tasks on their way out, as another tool's file or as a status.

use handler_domain::field::Parcel;
use handler_domain::query::Scope;
use handler_domain::{Book, Result};
use handler_formats::Format;
use handler_view::status::{self, Extra};

use super::tasks::Tasks;
use crate::platform::{imports, worker};

/// Downloads what `select` gives, and gives a line on what the file has and lacks.
pub async fn save_file(
    tasks: Tasks,
    format: &str,
    file: &str,
    select: &dyn Fn(&Book) -> Result<Parcel>,
) -> Result<String> {
    let lang = tasks.lang();
    let read = |book: &Book| Ok((select(book)?, book.settings.calendar.clone()));
    let (parcel, calendar) = tasks.read_in_full(read).await?;
    let bytes = worker::write_file(lang, format, file, &parcel, &calendar).await?;
    imports::download(file, &bytes);
    let format = Format::choose(Some(format), file)?;
    Ok(format.exported_with(&parcel.data, &parcel.supplements, file, lang))
}

/// The same for a status of a project, or of all.
pub async fn save_status(tasks: Tasks, project: Option<&str>, extras: &[Extra]) -> Result<String> {
    const FILE: &str = "status.html";
    let write = |book: &Book| status::document(book, Scope::named(book, project)?, extras);
    imports::download(FILE, &tasks.read_in_full(write).await?.into());
    Ok(status::exported(FILE, extras, tasks.lang()))
}
