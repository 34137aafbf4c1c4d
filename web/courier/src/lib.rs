//! The page's side of a remote. It is a worker of its own, so that it loads no SQLite and holds up no keystroke.
//!
//! Each job takes an invitation's code, and gives postcard bytes of its value or of its error.

mod network;

use handler_domain::sync::Storage;
use handler_domain::{PackedError, Result};
use handler_remote::{Access, Address, Invitation, Key, Remote};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::network::Fetch;

async fn answer<T: Serialize>(work: impl AsyncFnOnce() -> Result<T>) -> Vec<u8> {
    let result = work().await.map_err(|error| PackedError::from(&error));
    postcard::to_stdvec(&result).unwrap_or_default()
}

async fn with_remote<T: Serialize>(
    code: &str,
    work: impl AsyncFnOnce(Remote<Fetch>) -> Result<T>,
) -> Vec<u8> {
    answer(async || work(Remote::new(&Fetch::PLAIN, &Invitation::find(code)?)).await).await
}

#[wasm_bindgen]
pub async fn list(code: String) -> Vec<u8> {
    with_remote(&code, async |remote| remote.list().await).await
}

#[wasm_bindgen]
pub async fn read(code: String, name: String, size: u64) -> Vec<u8> {
    with_remote(&code, async |remote| remote.read(&name, size).await).await
}

#[wasm_bindgen]
pub async fn write(code: String, name: String, bodies: Vec<String>) -> Vec<u8> {
    with_remote(&code, async |remote| remote.write(&name, &bodies).await).await
}

#[wasm_bindgen]
pub async fn remove(code: String, name: String) -> Vec<u8> {
    with_remote(&code, async |remote| remote.delete(&name).await).await
}

/// What the page keeps of a remote: its code, and the address to show.
fn summary(invitation: &Invitation) -> (String, String) {
    (invitation.code(), invitation.access.address.to_string())
}

/// It makes no request.
#[wasm_bindgen]
pub async fn find(text: String) -> Vec<u8> {
    answer(async || Ok(summary(&Invitation::find(&text)?))).await
}

#[wasm_bindgen]
pub async fn check(code: String) -> Vec<u8> {
    answer(async || {
        let invitation = Invitation::find(&code)?;
        handler_remote::check(&Fetch::INQUIRING, &invitation).await?;
        Ok(())
    })
    .await
}

/// Any but the address may be empty. `known` has the codes of this browser's remotes, the present one first.
/// It also says whether the key is new.
#[wasm_bindgen]
pub async fn set_up(
    known: String,
    url: String,
    endpoint: String,
    region: String,
    user: String,
    secret: String,
    key: String,
) -> Vec<u8> {
    answer(async || {
        let access = Access::new(Address::parse(&url, &endpoint, &region)?, &user, &secret)?;
        let key = Some(key.trim()).filter(|key| !key.is_empty());
        let key = key.map(Key::parse).transpose()?;
        let known: Vec<Invitation> = known.split(' ').flat_map(Invitation::find).collect();
        let setup = handler_remote::set_up(&Fetch::INQUIRING, access, key, &known).await?;
        Ok((summary(&setup.invitation), setup.has_new_key))
    })
    .await
}

/// The address, the endpoint, the region and the user, as the form takes them.
#[wasm_bindgen]
pub async fn as_typed(code: String) -> Vec<u8> {
    answer(async || {
        let Access { address, user, .. } = Invitation::find(&code)?.access;
        let [url, endpoint, region] = address.as_typed();
        Ok([url, endpoint, region, user])
    })
    .await
}

/// The link that invites another device to `page`, and its QR code as SVG.
#[wasm_bindgen]
pub async fn invite(code: String, page: String) -> Vec<u8> {
    answer(async || {
        let link = Invitation::find(&code)?.link(&page)?;
        Ok((link.text().to_owned(), link.qr_svg()))
    })
    .await
}

#[wasm_bindgen]
pub async fn key(code: String) -> Vec<u8> {
    answer(async || Ok(Invitation::find(&code)?.key.reveal())).await
}
