//! The static page, from inside the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use handler_domain::Error;
use handler_domain::text::lookup;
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
        Unavailable,
        "This build of handler has no page inside. Get a release archive, or run ./dev build in a checkout, or pair a hosted page with: handler open --url ADDRESS",
        "この handler にはページが含まれていません。リリース版を使うか、チェックアウトで ./dev build を実行するか、公開済みのページと接続してください: handler open --url アドレス"
    )
}

pub(super) async fn serve(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    if !is_included() {
        return (StatusCode::NOT_FOUND, missing().to_string()).into_response();
    }
    let Some(file) = PAGE.get_file(name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let extension = name.rsplit('.').next().unwrap_or_default();
    let content_type = lookup(&TYPES, extension).unwrap_or("application/octet-stream");
    // Files in a folder are named by their content, and never change.
    let caching = if name.contains('/') {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, caching),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    (headers, file.contents()).into_response()
}
