//! Objects and a key, as the storage of an exchange.

use handler_domain::Result;
use handler_domain::sync::{Found, Listed, Medium, Storage};

use crate::http::{Network, Request};
use crate::invitation::Invitation;
use crate::key::Key;
use crate::objects::Objects;

pub struct Remote<'a, N> {
    objects: Objects<'a, N>,
    key: &'a Key,
}

impl<'a, N: Network> Remote<'a, N> {
    pub fn new(network: &'a N, invitation: &'a Invitation) -> Self {
        let Invitation { access, key } = invitation;
        let objects = Objects { network, access };
        Self { objects, key }
    }
}

impl<N: Network> Storage for Remote<'_, N> {
    const MEDIUM: Medium = Medium::Remote;

    async fn list(&self) -> Result<Vec<Listed>> {
        self.objects.list().await
    }

    async fn read(&self, name: &str, size: u64) -> Result<Found> {
        if size > Request::LARGEST_RESPONSE {
            return Ok(Found::UNREADABLE);
        }
        match self.objects.get(name, size).await? {
            // One that was cut on its way here must not be taken for damaged.
            Some(object) if object.len() as u64 == size => self.key.open(name, &object),
            _ => Ok(Found::Moved),
        }
    }

    async fn write(&self, name: &str, bodies: &[String]) -> Result<u64> {
        let object = match bodies {
            [] => Vec::new(),
            _ => self.key.seal(name, bodies)?,
        };
        let size = object.len() as u64;
        self.objects.put(name, object).await?;
        Ok(size)
    }

    async fn delete(&self, name: &str) -> Result<()> {
        self.objects.delete(name).await
    }
}
