//! What a page sends over the link, and what it hears when that is refused.

use std::fmt;

use axum::body::to_bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use handler_domain::Error;
use serde::de::DeserializeOwned;

use crate::loopback::header_text;

pub(super) struct Message<const MOST_BYTES: usize>(pub String);

impl<const MOST_BYTES: usize> Message<MOST_BYTES> {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str(&self.0).map_err(unreadable)
    }
}

impl<S: Sync, const MOST_BYTES: usize> FromRequest<S> for Message<MOST_BYTES> {
    type Rejection = Refusal;

    /// One that declares itself too long is refused before any of it is read.
    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let too_large = || Refusal::TooLarge {
            most_bytes: MOST_BYTES,
        };
        let declared = header_text(request.headers(), header::CONTENT_LENGTH);
        if declared.and_then(|length| length.parse().ok()) > Some(MOST_BYTES as u64) {
            return Err(too_large());
        }
        let bytes = to_bytes(request.into_body(), MOST_BYTES).await;
        let bytes = bytes.map_err(|_| too_large())?;
        Ok(Self(String::from_utf8(bytes.into()).map_err(unreadable)?))
    }
}

pub(super) enum Refusal {
    NotPaired,
    WrongSecret,
    TooLarge { most_bytes: usize },
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, text) = match self {
            Self::NotPaired => (
                StatusCode::FORBIDDEN,
                "This Host or Origin is not paired. Run: handler open".to_owned(),
            ),
            Self::WrongSecret => (
                StatusCode::UNAUTHORIZED,
                "The pairing secret is missing or wrong. Run: handler open".to_owned(),
            ),
            Self::TooLarge { most_bytes } => (
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("A message is at most {most_bytes} bytes."),
            ),
            Self::Failed(error) => (StatusCode::BAD_REQUEST, error.to_string()),
        };
        (status, text).into_response()
    }
}

pub(super) fn unreadable(cause: impl fmt::Display) -> Error {
    error!(
        Damaged,
        "The message can't be read ({cause}), so nothing was merged.",
        "メッセージを読めないため（{cause}）、何も取り込んでいません。"
    )
}
