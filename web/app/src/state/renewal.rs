//! Reading this browser's whole log afresh, and writing it anew where it is damaged or holds erased text.

use handler_domain::care::Erasures;
use handler_domain::query::versions::SCRATCHPAD;
use handler_domain::text::{Favour, merge_texts};
use handler_domain::{Book, Commit, MemoryStore, Result, merge};

use crate::platform::chunk::{Chunk, Damage, Lost};
use crate::platform::storage::Storage;
use crate::platform::{self, Draft, Preference};

/// Each missing change is listed, up to this many.
const MOST_LISTED: u64 = 10_000;

pub struct Renewed {
    pub store: MemoryStore,
    pub generation: u64,
    pub damage: Damage,
}

/// It is one transaction, so no other tab's write can fall between the reading and the writing.
pub async fn renew(storage: &Storage) -> Result<Renewed> {
    let everything = storage.write_both()?;
    let mut damage = everything.damage().await;
    let known = damage.clone();
    let mut chunks = everything.chunks(0, None).await?;
    let records = chunks.len();
    chunks.retain(|chunk| chunk.first > 0);
    let mut bodies = Vec::new();
    let mut is_in_order = chunks.len() == records;
    let mut next = 1;
    for chunk in &chunks {
        is_in_order &= chunk.first == next;
        let gap = chunk.first.saturating_sub(next);
        note_missing(gap, &mut damage);
        next = chunk.last() + 1;
        bodies.extend(chunk.salvage(&mut damage));
    }
    let mut generation = chunks.last().map(|chunk| chunk.generation);
    if let Some((its_generation, end)) = recalled_end()
        && *generation.get_or_insert(its_generation) == its_generation
    {
        note_missing((end + 1).saturating_sub(next), &mut damage);
    }

    let mut store = replay(&mut bodies)?;
    let erased = Erasures::of(&store)?.pending(&store)?;
    let is_altered =
        !erased.is_empty() || damage != known || !is_in_order || bodies.len() as u64 != next - 1;
    if !erased.is_empty() {
        for (position, body) in erased {
            bodies[position as usize - 1] = body;
        }
        store = replay(&mut bodies)?;
        clear_drafts(&store)?;
        // Nobody can tell what damaged text is about.
        for lost in &mut damage.lost {
            lost.remains.clear();
        }
    }

    let mut generation = generation.unwrap_or(0);
    let is_sound = |chunk: &Chunk| chunk.bodies_after(0).is_some();
    if is_altered {
        generation += 1;
        everything.replace_log(generation, &bodies, &damage).await?;
    } else if !chunks.iter().all(is_sound) {
        // Only checksums are added. Where there is no room for them, the tasks must still open.
        everything
            .replace_log(generation, &bodies, &damage)
            .await
            .ok();
    }
    note_end(generation, bodies.len() as u64);
    Ok(Renewed {
        store,
        generation,
        damage,
    })
}

/// Records can't show that one after the last of them is gone, so the log's end is also kept elsewhere.
pub fn note_end(generation: u64, position: u64) {
    Preference::LogEnd.set(&format!("{generation} {position}"));
}

fn recalled_end() -> Option<(u64, u64)> {
    let noted = Preference::LogEnd.get()?;
    let (generation, position) = noted.split_once(' ')?;
    generation.parse().ok().zip(position.parse().ok())
}

fn note_missing(count: u64, damage: &mut Damage) {
    damage
        .lost
        .extend((0..count.min(MOST_LISTED)).map(|_| Lost::default()));
}

/// An erased task's drafts go. The scratchpad's keeps what was typed, but for lines that have since been changed.
fn clear_drafts(store: &MemoryStore) -> Result<()> {
    let env = platform::env();
    let book = Book::open(store, &env)?;
    for (id, draft) in Draft::all() {
        if book.task(id)?.is_some_and(|task| task.is_erased()) {
            draft.discard();
        } else if let (SCRATCHPAD, Some(base), Some(typed)) = (id, draft.base(), draft.text()) {
            let (stored, _) = book.scratchpad()?;
            draft.keep(&merge_texts(&base, &stored, &typed, Favour::Older).text);
            draft.keep_base(&stored);
        }
    }
    Ok(())
}

/// Leaves `bodies` as the store has them: each once.
fn replay(bodies: &mut Vec<String>) -> Result<MemoryStore> {
    let mut store = MemoryStore::default();
    let commit: Commit = merge(&store, std::mem::take(bodies))?;
    bodies.extend(commit.entries.iter().map(|entry| entry.body.clone()));
    store.apply(commit);
    Ok(store)
}
