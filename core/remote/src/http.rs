//! What a host must do for this crate: send a request, and tell the time.

use handler_domain::time::Instant;
use url::Url;

// Its futures stay on the thread that made them.
#[allow(async_fn_in_trait)]
pub trait Network {
    /// It follows no redirect, and uses no cache and no cookie.
    async fn send(&self, request: Request) -> Result<Response, Silence>;
    fn now(&self) -> Instant;
}

/// It has no `Debug`, since its address or its headers hold credentials.
pub struct Request {
    pub method: &'static str,
    pub url: Url,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    /// About how many bytes go and come.
    pub expected_bytes: u64,
}

pub struct Response {
    pub status: u16,
    /// With their names in lower case. A browser shows only some.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

/// Why no response came.
pub enum Silence {
    /// With what the system says of it, if anything.
    Unreachable(Option<String>),
    TimedOut,
    /// The host had no more time for the exchange.
    NotAwaited,
    Untrusted(String),
    /// The server is there, but the browser keeps it from a page of this origin.
    Barred(String),
}

impl Request {
    /// No more of a response's body need be read.
    pub const LARGEST_RESPONSE: u64 = 200 * 1024 * 1024;

    pub(crate) fn new(method: &'static str, url: Url) -> Self {
        Self {
            method,
            url,
            headers: Vec::new(),
            body: Vec::new(),
            expected_bytes: 0,
        }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    /// How long to wait for all of the response, on a connection of 10 KB a second.
    pub fn patience_ms(&self) -> u64 {
        15_000 + self.expected_bytes / 10
    }

    /// A proxy must never see plain HTTP, which only goes to this computer.
    pub fn is_plain(&self) -> bool {
        self.url.scheme() == "http"
    }
}

impl Response {
    pub(crate) fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        let (_, value) = self.headers.iter().find(|(own, _)| own == name)?;
        Some(value)
    }
}
