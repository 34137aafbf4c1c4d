//! All that is sound in a Handler file, however damaged it is.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use handler_domain::care::id_of;
use handler_domain::{Error, ErrorKind, Id, Result};
use handler_sqlite::{Damage, Log};

use crate::files::{self, failed};

#[derive(Default)]
pub struct Copy {
    pub bodies: Vec<String>,
    pub damage: Damage,
    /// Whether it had to be searched page by page, so that nobody can say what it lacks.
    pub is_broken: bool,
}

impl Copy {
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(failed(path))?;
        Self::of(path, &file, Log::open_own(path).as_ref())
    }

    /// `file` is open already, since closing one drops the locks that SQLite holds on it.
    pub fn of(path: &Path, mut file: &File, log: Result<&Log, &Error>) -> Result<Self> {
        let read = |log: &Log| log.check_integrity().and_then(|()| log.contents());
        let (contents, is_broken) = match log.map_err(Error::clone).and_then(read) {
            Err(error) if is_damage(&error) => {
                let mut bytes = Vec::new();
                file.read_to_end(&mut bytes).map_err(failed(path))?;
                (Log::salvage(&bytes)?.contents(), !bytes.is_empty())
            }
            contents => (contents, false),
        };
        let (bodies, damage) = contents.map_err(|error| error.about(path.display()))?;
        Ok(Self {
            bodies,
            damage,
            is_broken,
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.bodies.iter().filter_map(|body| id_of(body))
    }

    pub fn is_sound(&self) -> bool {
        !self.is_broken && self.damage.count() == 0
    }
}

/// A lock, a permission or a newer format is no damage. A file that no longer looks like Handler's is.
pub fn is_damage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Invalid)
}

/// Writes a file of changes, which takes its name only once it has been read back. Gives its size.
pub fn write(path: &Path, bodies: &[String]) -> Result<u64> {
    let mut log = Log::in_memory()?;
    log.append(bodies)?;
    let image = log.image()?;
    files::replace_with(path, |aside| {
        files::write_synced(aside, &image)?;
        Log::read_back(aside, log.count()?)
    })?;
    Ok(image.len() as u64)
}
