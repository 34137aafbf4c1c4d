//! Tasks on their way out, as another tool's file.

use handler_domain::field::Parcel;
use handler_domain::{Book, Result};
use handler_formats::Format;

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
    let read = tasks.try_read(|book| Ok((select(book)?, book.settings.calendar.holidays)))?;
    let Some((parcel, holidays)) = read else {
        return Ok(String::new());
    };
    let bytes = worker::write_file(lang, format, file, &parcel, holidays).await?;
    imports::download(file, &bytes);
    let format = Format::choose(Some(format), file)?;
    Ok(format.exported_with(&parcel.data, &parcel.supplements, file, lang))
}
