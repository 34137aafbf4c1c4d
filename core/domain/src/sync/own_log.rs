use super::ledger::Ledger;
use super::medium::Medium;
use crate::error::Result;
use crate::store::Store;

/// This device's side of an exchange.
// Its futures stay on the thread that made them.
#[allow(async_fn_in_trait)]
pub trait OwnLog {
    /// `read` may be called again, once what it lacked is loaded or mended.
    async fn read<T>(&mut self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T>;
    async fn merge(&mut self, bodies: &[String]) -> Result<()>;
    async fn remember(&mut self, ledger: &Ledger) -> Result<()>;
    /// From [`Medium::new_name`].
    fn new_name(&self, medium: Medium) -> Result<String>;
}
