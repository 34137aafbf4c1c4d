//! Reading a file's changes against their checksums. A bad one is mended or left out; it never stops the rest.

use std::collections::{HashMap, HashSet};

use handler_domain::care::{agrees, checksum, id_of, is_readable, mended};
use handler_domain::sync::Condition;
use handler_domain::{Event, Id, Lang, Result, tr};
use rusqlite::Connection;
use rusqlite::types::ValueRef;

use crate::cache::first_place;
use crate::failure::Explain;
use crate::sql;

/// What is wrong with a file's changes.
#[derive(Debug, Default)]
pub struct Damage {
    /// How many are stored wrongly, but could be worked out.
    pub mended: usize,
    pub lost: Vec<Lost>,
    /// Changes without a checksum that read otherwise in the cache: each with the cache's reading.
    pub doubted: Vec<(Id, String)>,
}

/// A change that can't be read.
#[derive(Debug)]
pub struct Lost {
    pub id: Option<Id>,
    pub remains: Vec<u8>,
}

impl Damage {
    pub fn count(&self) -> usize {
        self.mended + self.lost.len() + self.doubted.len()
    }

    /// What is said after merging a file that has any.
    pub fn note(&self, lang: Lang) -> Option<String> {
        let (mended, skipped, doubted) = (self.mended, self.lost.len(), self.doubted.len());
        let mut text = tr!(
            lang,
            "The file has damaged changes. Mended: {mended}; skipped: {skipped}.",
            "ファイルに壊れた変更があります。修復 {mended}件、読み飛ばし {skipped}件。"
        );
        if doubted > 0 {
            text += &tr!(
                lang,
                " Taken, but in doubt: {doubted}.",
                "不確かなまま取り込み {doubted}件。"
            );
        }
        if skipped > 0 {
            text += lang.pick(
                " Another copy may have them whole.",
                "別のコピーには残っているかもしれません。",
            );
        }
        (self.count() > 0).then_some(text)
    }

    pub fn condition(&self) -> Condition {
        match self.count() {
            0 => Condition::Sound,
            count if count == self.mended => Condition::Mended,
            _ => Condition::Damaged,
        }
    }
}

struct Sealed {
    position: i64,
    sum: u64,
}

struct Scan<'a> {
    connection: &'a Connection,
    /// The checksums whose changes have not come yet.
    sealed: HashMap<Id, Sealed>,
    /// The checksums of the changes that had none.
    unsealed: HashSet<u64>,
    damage: Damage,
}

/// Shows `visit` each sound or mended change past a position, in order.
pub(crate) fn scan(
    connection: &Connection,
    after: i64,
    visit: &mut dyn FnMut(Id, String) -> Result<()>,
) -> Result<Damage> {
    let mut scan = Scan {
        connection,
        sealed: seals(connection, after)?,
        unsealed: HashSet::new(),
        damage: Damage::default(),
    };
    let is_from_format_1 = scan.sealed.is_empty();
    let sql = "SELECT position, id, body FROM changes WHERE position > ? ORDER BY position";
    let mut select = connection.prepare(sql).explained()?;
    let mut rows = select.query([after]).explained()?;
    while let Some(row) = rows.next().explained()? {
        let id = str::from_utf8(bytes(row.get_ref(1).explained()?));
        let id = id.ok().and_then(Id::parse);
        let body = bytes(row.get_ref(2).explained()?);
        if let Some((id, body)) = scan.judge(row.get(0).explained()?, id, body) {
            visit(id, body)?;
        }
    }
    if is_from_format_1 {
        for (id, body) in only_in_cache(connection, after) {
            scan.damage.mended += 1;
            visit(id, body)?;
        }
    }
    scan.finish(visit)
}

/// Where there are no checksums, only a cache can show that a row is missing.
fn only_in_cache(connection: &Connection, after: i64) -> Vec<(Id, String)> {
    let sql = "SELECT DISTINCT place >> 24 AS cached FROM cache_events
               WHERE cached > ? AND cached NOT IN (SELECT position FROM changes)";
    let positions: Vec<i64> = sql::column(connection, sql, [after]).unwrap_or_default();
    let bodies = positions
        .into_iter()
        .filter_map(|position| from_cache(connection, position));
    bodies
        .filter_map(|body| Some((id_of(&body)?, body)))
        .collect()
}

/// Damage can change a value's type too.
pub(crate) fn bytes(value: ValueRef<'_>) -> &[u8] {
    value.as_bytes().unwrap_or_default()
}

fn seals(connection: &Connection, after: i64) -> Result<HashMap<Id, Sealed>> {
    let mut sealed = HashMap::new();
    if !connection.table_exists(None, "checksums").explained()? {
        return Ok(sealed);
    }
    let sql = "SELECT position, id, sum FROM checksums WHERE position > ?";
    let mut select = connection.prepare(sql).explained()?;
    let mut rows = select.query([after]).explained()?;
    while let Some(row) = rows.next().explained()? {
        if let Ok((position, id, sum)) = <(i64, [u8; 16], i64)>::try_from(row) {
            let sum = sum.cast_unsigned();
            sealed.insert(sql::id_in(id), Sealed { position, sum });
        }
    }
    Ok(sealed)
}

impl Scan<'_> {
    /// `filed_as` is the id in the row, which may be what is damaged.
    fn judge(
        &mut self,
        position: i64,
        filed_as: Option<Id>,
        stored: &[u8],
    ) -> Option<(Id, String)> {
        let own_id = || id_of(str::from_utf8(stored).ok()?);
        let mut take = |id: Option<Id>| self.sealed.remove_entry(&id?);
        let (id, body) = match take(filed_as).or_else(|| take(own_id())) {
            Some((id, seal)) => (
                Some(id),
                right_body(self.connection, seal.position, stored, seal.sum),
            ),
            None => {
                let body = self.judge_unsealed(position, filed_as, stored);
                (body.as_deref().and_then(id_of).or(filed_as), body)
            }
        };
        let Some((id, body)) = id.zip(body) else {
            let remains = stored.to_vec();
            self.damage.lost.push(Lost { id, remains });
            return None;
        };
        if body.as_bytes() != stored || filed_as != Some(id) {
            self.damage.mended += 1;
        }
        Some((id, body))
    }

    /// Format 1 wrote no checksums. Its changes must parse, and its cache is a second reading of them.
    fn judge_unsealed(
        &mut self,
        position: i64,
        filed_as: Option<Id>,
        stored: &[u8],
    ) -> Option<String> {
        self.unsealed.insert(checksum(stored));
        let cached = from_cache(self.connection, position);
        let cached = cached.filter(|cached| id_of(cached) == filed_as);
        let body = str::from_utf8(stored).ok().filter(|body| is_readable(body));
        match (body, cached.zip(filed_as)) {
            (Some(body), Some((cached, id))) if id_of(body) == Some(id) => {
                if cached != body && !agrees(body, &cached) {
                    self.damage.doubted.push((id, cached));
                }
                Some(body.to_owned())
            }
            (_, Some((cached, _))) => Some(cached),
            (body, None) => body.map(str::to_owned),
        }
    }

    /// A checksum that is left over has lost its row, or its own id.
    fn finish(mut self, visit: &mut dyn FnMut(Id, String) -> Result<()>) -> Result<Damage> {
        let mut left: Vec<(Id, Sealed)> = self.sealed.into_iter().collect();
        left.sort_by_key(|(_, seal)| seal.position);
        for (id, seal) in left {
            if self.unsealed.contains(&seal.sum) {
                self.damage.mended += 1;
            } else if let Some(body) = right_body(self.connection, seal.position, &[], seal.sum) {
                self.damage.mended += 1;
                visit(id, body)?;
            } else {
                let remains = Vec::new();
                self.damage.lost.push(Lost {
                    id: Some(id),
                    remains,
                });
            }
        }
        Ok(self.damage)
    }
}

/// The body that a checksum was made of: as stored, with one bit put back, or as the cache has it.
pub(crate) fn right_body(
    connection: &Connection,
    position: i64,
    stored: &[u8],
    sum: u64,
) -> Option<String> {
    let as_stored = mended(stored.to_vec(), sum).filter(|body| !body.is_empty());
    let is_it = |cached: &String| checksum(cached.as_bytes()) == sum;
    as_stored.or_else(|| from_cache(connection, position).filter(is_it))
}

fn from_cache(connection: &Connection, position: i64) -> Option<String> {
    let position = u64::try_from(position).ok()?;
    let places = [first_place(position), first_place(position + 1)];
    let sql = "SELECT event FROM cache_events WHERE place >= ? AND place < ? ORDER BY place";
    Event::body_of(&sql::column(connection, sql, places).ok()?)
}
