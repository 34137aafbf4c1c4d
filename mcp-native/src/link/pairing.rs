//! A pairing belongs to one database. It lives in an owner-only file, never in the database or an export.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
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

    pub fn load(config: &Config) -> Option<Self> {
        files::recall(&Self::path(config))
    }

    pub(super) fn save(&self, config: &Config) -> Result<()> {
        files::remember(&Self::path(config), self)
    }

    pub fn remove(config: &Config) -> Result<()> {
        let path = Self::path(config);
        if path.exists() {
            std::fs::remove_file(&path).map_err(files::failed(&path))
        } else {
            Ok(())
        }
    }

    pub(super) fn allow(&mut self, hosted: Option<&str>) -> Result<()> {
        let Some(url) = hosted else { return Ok(()) };
        let origin = url.parse::<Uri>().ok().and_then(|uri| {
            let (scheme, usual_port) = [("http", 80), ("https", 443)]
                .into_iter()
                .find(|known| uri.scheme_str() == Some(known.0))?;
            let port = uri
                .port_u16()
                .filter(|&port| port != usual_port)
                .map(|port| format!(":{port}"))
                .unwrap_or_default();
            Some(format!("{scheme}://{}{port}", uri.host()?.to_lowercase()))
        });
        let Some(origin) = origin else {
            refuse!(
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
        let ask = |challenge: &str| {
            let mut stream =
                TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, self.port).into(), PATIENCE)?;
            stream.set_read_timeout(Some(PATIENCE))?;
            let (port, length) = (self.port, challenge.len());
            write!(
                stream,
                "POST /link/hello HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {length}\r\n\r\n{challenge}"
            )?;
            let mut answer = String::new();
            stream
                .take(4096)
                .read_to_string(&mut answer)
                .map(|_| answer)
        };
        new_secret().is_ok_and(|challenge| {
            ask(&challenge).is_ok_and(|answer| answer.ends_with(&proof(&self.secret, &challenge)))
        })
    }
}
