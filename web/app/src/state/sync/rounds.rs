//! This browser's side of an exchange with a folder or a remote.

use handler_domain::sync::{Ledger, Medium, OwnLog};
use handler_domain::{Result, Store};

use super::ways::Syncing;
use crate::platform;
use crate::platform::storage::CacheKey;

pub(super) struct Rounds {
    pub syncing: Syncing,
    pub ledger_key: CacheKey,
}

impl Rounds {
    pub async fn ledger(&self) -> Ledger {
        let ledger = self.syncing.recall(self.ledger_key).await;
        ledger.unwrap_or_default()
    }
}

impl OwnLog for Rounds {
    async fn read<T>(&mut self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        self.syncing.tasks.replica().read(read).await
    }

    async fn merge(&mut self, bodies: &[String]) -> Result<()> {
        self.syncing.tasks.merge(bodies, |_, _| ()).await
    }

    async fn remember(&mut self, ledger: &Ledger) -> Result<()> {
        self.syncing.remember(self.ledger_key, ledger).await;
        Ok(())
    }

    fn new_name(&self, medium: Medium) -> Result<String> {
        Ok(medium.new_name(platform::random(), platform::now()))
    }
}
