//! What both HTTP servers share: they listen on 127.0.0.1 alone, and trust no request by default.

use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::http::{HeaderMap, HeaderName, header};
use axum::serve::ListenerExt;
use handler_domain::Result;
use handler_domain::sync::proof;
use handler_domain::text::hex;

use crate::system::random;

pub fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
error!(
            Unavailable,
"Port {port} is busy or can't be used ({cause}). Stop the program that holds it, or choose another with --port.",
            "ポート {port} は使用中か、使えません（{cause}）。使っているプログラムを止めるか、--port で別の番号を指定してください。"
        )
    })
}

pub async fn serve(listener: TcpListener, router: Router) -> Result<()> {
    listener.set_nonblocking(true).map_err(stopped)?;
    let listener = tokio::net::TcpListener::from_std(listener).map_err(stopped)?;
    // Answers are small, and someone is waiting for each.
    let listener = listener.tap_io(|stream| {
        stream.set_nodelay(true).ok();
    });
    axum::serve(listener, router).await.map_err(stopped)
}

pub fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(stopped)
}

pub fn stopped(cause: impl std::fmt::Display) -> handler_domain::Error {
    error!(
        Unavailable,
        "The server stopped: {cause}", "サーバーが停止しました: {cause}"
    )
}

pub fn new_secret() -> Result<String> {
    Ok(hex(&[random()?, random()?].concat()))
}

pub fn header_text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers
        .get(name)
        .map(|value| value.to_str().unwrap_or_default())
}

fn is_own(authority: &str, port: u16) -> bool {
    ["127.0.0.1", "localhost"]
        .iter()
        .any(|host| authority == format!("{host}:{port}"))
}

/// The Host check stops DNS rebinding; the Origin check stops other sites' pages.
pub fn is_from_here(headers: &HeaderMap, port: u16, other_origins: &[String]) -> bool {
    let is_allowed = |origin: &str| {
        let authority = origin.strip_prefix("http://");
        authority.is_some_and(|authority| is_own(authority, port))
            || other_origins.iter().any(|other| other == origin)
    };
    let host = header_text(headers, header::HOST);
    let origin = header_text(headers, header::ORIGIN);
    host.is_some_and(|host| is_own(host, port)) && origin.is_none_or(is_allowed)
}

/// Comparing hashes takes a time that says nothing about the secret.
pub fn bears(headers: &HeaderMap, secret: &str) -> bool {
    let given =
        header_text(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    given.is_some_and(|given| proof(secret, given) == proof(secret, secret))
}
