//! Reading this browser's whole log afresh, and writing it anew where it is damaged or holds erased text.

use handler_domain::care::Erasures;
use handler_domain::{Commit, MemoryStore, Result, merge};

use crate::platform::chunk::{Chunk, Damage, Lost};
use crate::platform::storage::Storage;

/// More changes than this can't be missing between two records. It is a position that is damaged.
const LONGEST_GAP: u64 = 10_000;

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
    let chunks = everything.chunks(0, None).await?;
    let mut bodies = Vec::new();
    let mut is_in_order = true;
    let mut next = 1;
    for chunk in &chunks {
        is_in_order &= chunk.first == next;
        let gap = chunk.first.saturating_sub(next);
        if gap <= LONGEST_GAP {
            damage.lost.extend((0..gap).map(|_| Lost::default()));
        }
        next = chunk.last() + 1;
        bodies.extend(chunk.salvage(&mut damage));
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
        // Nobody can tell what damaged text is about.
        for lost in &mut damage.lost {
            lost.remains.clear();
        }
    }

    let mut generation = chunks.last().map_or(0, |chunk| chunk.generation);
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
    Ok(Renewed {
        store,
        generation,
        damage,
    })
}

/// Leaves `bodies` as the store has them: each once.
fn replay(bodies: &mut Vec<String>) -> Result<MemoryStore> {
    let mut store = MemoryStore::default();
    let commit: Commit = merge(&store, std::mem::take(bodies))?;
    bodies.extend(commit.entries.iter().map(|entry| entry.body.clone()));
    store.apply(commit);
    Ok(store)
}
