//! A pairing belongs to one database. It lives in an owner-only file, never in the database or an export.

use std::path::PathBuf;
use std::time::Duration;

use axum::http::Uri;
use handler_domain::Result;
use handler_domain::sync::proof;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::files;
use crate::loopback::new_secret;

/// Fixed, because a page's IndexedDB belongs to its origin.
pub const DEFAULT_PORT: u16 = 47_813;
const PATIENCE: Duration = Duration::from_secs(3);
const LONGEST_ANSWER: u64 = 4096;

#[derive(Clone, Serialize, Deserialize)]
pub struct Pairing {
    pub secret: String,
    pub port: u16,
    /// Those of hosted pages.
    pub origins: Vec<String>,
}

impl Pairing {
    fn path(config: &Config) -> PathBuf {
        config.local("link.json")
    }

    pub(super) fn new() -> Result<Self> {
        Ok(Self {
            secret: new_secret()?,
            port: DEFAULT_PORT,
            origins: Vec::new(),
        })
    }

    pub fn exists(config: &Config) -> bool {
        Self::load(config).is_some()
    }

    pub fn load(config: &Config) -> Option<Self> {
        files::recall(&Self::path(config))
    }

    pub(super) fn save(&self, config: &Config) -> Result<()> {
        files::remember(&Self::path(config), self)
    }

    pub fn remove(config: &Config) -> Result<()> {
        files::remove(&Self::path(config))
    }

    /// Lets a hosted page in.
    pub(super) fn allow(&mut self, url: &str) -> Result<()> {
        let Some(origin) = origin_of(url) else {
            refuse!(
                Invalid,
                "--url: takes the page's address, such as https://example.com/handler/.",
                "--url: https://example.com/handler/ のように、ページのアドレスを指定してください。"
            );
        };
        if !self.origins.contains(&origin) {
            self.origins.push(origin);
        }
        Ok(())
    }

    /// A browser sends the fragment to no server.
    pub(super) fn url(&self, hosted: Option<&str>) -> String {
        let Self { secret, port, .. } = self;
        match hosted {
            Some(page) => format!(
                "{}#pair={secret}&port={port}",
                page.split('#').next().unwrap_or(page)
            ),
            None => format!("http://127.0.0.1:{port}/#pair={secret}"),
        }
    }

    /// Whether the holder of the port knows the secret.
    pub fn is_served(&self) -> bool {
        let Ok(challenge) = new_secret() else {
            return false;
        };
        let answer = self.say_hello(&challenge);
        answer.is_ok_and(|answer| answer == proof(&self.secret, &challenge))
    }

    /// It goes to this computer alone, whatever the environment or the port's holder says.
    fn say_hello(&self, challenge: &str) -> Result<String, ureq::Error> {
        let client = ureq::Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .timeout_global(Some(PATIENCE))
            .build()
            .new_agent();
        let url = format!("http://127.0.0.1:{}/link/hello", self.port);
        let body = client.post(url).send(challenge)?.into_body();
        body.into_with_config()
            .limit(LONGEST_ANSWER)
            .read_to_string()
    }
}

/// As a browser sends it: in lower case, and without the scheme's usual port.
fn origin_of(url: &str) -> Option<String> {
    let uri: Uri = url.parse().ok()?;
    let scheme = uri.scheme_str()?;
    let usual_port = match scheme {
        "http" => 80,
        "https" => 443,
        _ => return None,
    };
    let host = uri.host()?.to_lowercase();
    Some(match uri.port_u16() {
        Some(port) if port != usual_port => format!("{scheme}://{host}:{port}"),
        _ => format!("{scheme}://{host}"),
    })
}
