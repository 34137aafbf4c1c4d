//! The static page, from inside the program.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use handler_domain::text::lookup;
use handler_domain::{Error, Lang};
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$HANDLER_EMBEDDED_PAGE");

const TYPES: [(&str, &str); 7] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("wasm", "application/wasm"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("webmanifest", "application/manifest+json"),
];

pub(super) fn is_included() -> bool {
    PAGE.get_file("index.html").is_some()
}

pub(super) fn missing() -> Error {
    error!(
        "This build of handler has no page inside. Get a release archive, or run ./dev build in a checkout, or pair a hosted page with: handler open --url ADDRESS",
        "この handler にはページが含まれていません。リリース版を使うか、チェックアウトで ./dev build を実行するか、公開済みのページと接続してください: handler open --url アドレス"
    )
}

pub(super) fn serve(path: &str) -> Response {
    let name = Some(path.trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let Some(file) = PAGE.get_file(name) else {
        let why = if is_included() {
            String::new()
        } else {
            missing().text(Lang::En).to_owned()
        };
        return (StatusCode::NOT_FOUND, why).into_response();
    };
    let kind = lookup(&TYPES, name.rsplit('.').next().unwrap_or_default())
        .unwrap_or("application/octet-stream");
    // Files in a folder are named by their content, and never change.
    let caching = if name.contains('/') {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    (
        [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, caching),
            (header::X_FRAME_OPTIONS, "DENY"),
        ],
        file.contents(),
    )
        .into_response()
}
