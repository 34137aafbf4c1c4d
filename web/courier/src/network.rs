//! Requests through the browser's `fetch`, which `static/fetching.js` calls.

use handler_domain::time::Instant;
use handler_remote::{Network, Request, Response, Silence};
use js_sys::{Date, Uint8Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./fetching.js")]
extern "C" {
    async fn send(
        url: &str,
        method: &str,
        headers: JsValue,
        body: Uint8Array,
        patience_ms: f64,
        inquires: bool,
    ) -> JsValue;
}

/// What `send` resolves to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Answered {
        status: u16,
        headers: Vec<(String, String)>,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        body: Uint8Array,
    },
    Barred(String),
    TimedOut,
    Unreachable,
}

pub struct Fetch {
    /// A browser hides why a request failed. It takes further requests to tell a missing CORS rule from no connection.
    inquires: bool,
}

impl Fetch {
    pub const PLAIN: Self = Self { inquires: false };
    pub const INQUIRING: Self = Self { inquires: true };
}

impl Network for Fetch {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let outcome = send(
            request.url.as_str(),
            request.method,
            serde_wasm_bindgen::to_value(&request.headers).unwrap_or_default(),
            Uint8Array::from(request.body.as_slice()),
            request.patience_ms() as f64,
            self.inquires,
        );
        match serde_wasm_bindgen::from_value(outcome.await) {
            Ok(Outcome::Answered {
                status,
                headers,
                body,
            }) => Ok(Response {
                status,
                headers,
                body: body.to_vec(),
            }),
            Ok(Outcome::Barred(origin)) => Err(Silence::Barred(origin)),
            Ok(Outcome::TimedOut) => Err(Silence::TimedOut),
            Ok(Outcome::Unreachable) | Err(_) => Err(Silence::Unreachable(None)),
        }
    }

    fn now(&self) -> Instant {
        Date::now() as Instant
    }
}
