//! Calls to the worker that talks to a remote. It is loaded on the first of them.

use handler_domain::sync::{Found, Listed, Medium, Storage};
use handler_domain::{Error, PackedError, Result};
use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::imports;
use super::values::failure;
use super::worker::garbled;

async fn ask_for_bytes(job: &str, args: Vec<JsValue>) -> Result<Vec<u8>> {
    let answer = imports::work("courier", job, args, JsValue::NULL).await;
    Ok(Uint8Array::new(&answer.map_err(failure)?).to_vec())
}

async fn ask<T: DeserializeOwned>(job: &str, args: Vec<JsValue>) -> Result<T> {
    let bytes = ask_for_bytes(job, args).await?;
    let answer: Result<T, PackedError> = postcard::from_bytes(&bytes).map_err(garbled)?;
    answer.map_err(Error::from)
}

/// A remote, as the page holds it. Only the courier reads the code, which has the key and the credentials.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Remote {
    pub code: String,
    pub address: String,
}

/// What a person types to set one up. Any but the address may be empty.
pub struct Form {
    pub address: String,
    pub endpoint: String,
    pub region: String,
    pub user: String,
    pub secret: String,
    pub key: String,
}

#[derive(Clone, Deserialize)]
pub struct Invitation {
    pub link: String,
    pub qr_svg: Option<String>,
}

impl Remote {
    /// That of the invitation in a text. No request is made.
    pub async fn find(text: &str) -> Result<Self> {
        ask("find", vec![text.into()]).await
    }

    /// It also says whether the key is new. The error's kind is `Ambiguous` where only the key is missing.
    pub async fn set_up(form: Form, known_codes: String) -> Result<(Self, bool)> {
        let args = [
            known_codes,
            form.address,
            form.endpoint,
            form.region,
            form.user,
            form.secret,
            form.key,
        ];
        ask("set_up", args.map(JsValue::from).into()).await
    }

    /// Tries each operation, and says exactly what is wrong.
    pub async fn check(&self) -> Result<()> {
        ask("check", vec![self.code()]).await
    }

    /// The address, the endpoint, the region and the user.
    pub async fn as_typed(&self) -> Result<[String; 4]> {
        ask("as_typed", vec![self.code()]).await
    }

    pub async fn invite(&self, page: &str) -> Result<Invitation> {
        ask("invite", vec![self.code(), page.into()]).await
    }

    pub async fn key(&self) -> Result<String> {
        ask("key", vec![self.code()]).await
    }

    fn code(&self) -> JsValue {
        self.code.as_str().into()
    }
}

impl Storage for Remote {
    const MEDIUM: Medium = Medium::Remote;

    async fn list(&self) -> Result<Vec<Listed>> {
        ask("list", vec![self.code()]).await
    }

    async fn read(&self, name: &str, size: u64) -> Result<Found> {
        ask("read", vec![self.code(), name.into(), size.into()]).await
    }

    async fn write(&self, name: &str, bodies: &[String]) -> Result<u64> {
        let bodies: Array = bodies.iter().map(JsValue::from).collect();
        ask("write", vec![self.code(), name.into(), bodies.into()]).await
    }

    async fn delete(&self, name: &str) -> Result<()> {
        ask("remove", vec![self.code(), name.into()]).await
    }
}
