//! The program's side of the link. The page asks: `hello` for proof, `sync` to exchange, `wait` for news.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use handler_domain::sync::{self, Cursor, proof};
use handler_domain::{Result, limits};
use tokio::sync::Mutex;

use super::{Pairing, page};
use crate::config::{Config, now};
use crate::host::Host;
use crate::loopback::{bears, is_from_here, runtime, stopped, text};

/// Other processes write to the file without telling us, so a waiting page's news is looked for this often.
const LOOK_EVERY: Duration = Duration::from_millis(25);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const PAIRING_CHECK: Duration = Duration::from_millis(300);
const SMALL_MESSAGE: usize = 1024;

struct Link {
    config: Config,
    port: u16,
    host: Mutex<Host>,
}

/// Serves until the pairing is removed or moves to another port.
pub(super) fn serve(listener: TcpListener, config: &Config, port: u16) -> Result<()> {
    let link = Arc::new(Link {
        config: config.clone(),
        port,
        host: Mutex::new(Host::new(config.clone())),
    });
    runtime()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)
            .map_err(stopped)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        let unpaired = async {
            while Pairing::load(config).is_some_and(|pairing| pairing.port == port) {
                tokio::time::sleep(PAIRING_CHECK).await;
            }
        };
        tokio::select! {
            served = axum::serve(listener, Router::new().fallback(answer).with_state(link)) => served.map_err(stopped),
            () = unpaired => Ok(()),
        }
    })
}

async fn answer(State(link): State<Arc<Link>>, request: Request) -> Response {
    let headers = request.headers();
    let Some(pairing) = Pairing::load(&link.config)
        .filter(|pairing| is_from_here(headers, link.port, &pairing.origins))
    else {
        return (
            StatusCode::FORBIDDEN,
            "This Host or Origin is not paired. Run: handler open",
        )
            .into_response();
    };
    let origin = headers.get(header::ORIGIN).cloned();
    let mut response = match (request.method(), request.uri().path()) {
        (&Method::OPTIONS, _) => StatusCode::NO_CONTENT.into_response(),
        (&Method::POST, "/link/hello") => {
            with_body(request, SMALL_MESSAGE, async |challenge| {
                Ok(proof(&pairing.secret, challenge))
            })
            .await
        }
        (_, path) if path.starts_with("/link/") && !bears(headers, &pairing.secret) => (
            StatusCode::UNAUTHORIZED,
            "The pairing secret is missing or wrong. Run: handler open",
        )
            .into_response(),
        (&Method::POST, "/link/sync") => {
            with_body(request, limits::MESSAGE_BYTES, async |body| {
                link.sync(body).await
            })
            .await
        }
        (&Method::POST, "/link/wait") => {
            with_body(request, SMALL_MESSAGE, async |body| link.wait(body).await).await
        }
        (&Method::GET | &Method::HEAD, path) => return page::serve(path),
        _ => StatusCode::NOT_FOUND.into_response(),
    };
    if let Some(origin) = origin {
        let headers = response.headers_mut();
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            HeaderValue::from_static("authorization, content-type"),
        );
        headers.insert(
            header::ACCESS_CONTROL_MAX_AGE,
            HeaderValue::from_static("600"),
        );
        headers.insert(
            "access-control-allow-private-network",
            HeaderValue::from_static("true"),
        );
    }
    response
}

async fn with_body(
    request: Request,
    limit: usize,
    handle: impl AsyncFnOnce(&str) -> Result<String>,
) -> Response {
    let declared = text(request.headers(), header::CONTENT_LENGTH)
        .and_then(|length| length.parse::<u64>().ok());
    let body = if declared.is_some_and(|length| length > limit as u64) {
        None
    } else {
        to_bytes(request.into_body(), limit).await.ok()
    };
    let Some(body) = body else {
        return (
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("A message is at most {limit} bytes."),
        )
            .into_response();
    };
    let answer = match std::str::from_utf8(&body) {
        Ok(body) => handle(body).await,
        Err(cause) => Err(unreadable(cause)),
    };
    answer
        .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
        .into_response()
}

fn unreadable(cause: impl std::fmt::Display) -> handler_domain::Error {
    error!(
        "The message can't be read ({cause}), so nothing was merged.",
        "メッセージを読めないため（{cause}）、何も取り込んでいません。"
    )
}

impl Link {
    async fn sync(&self, body: &str) -> Result<String> {
        let request: sync::Request = serde_json::from_str(body).map_err(unreadable)?;
        let mut host = self.host.lock().await;
        let (_, response) = if request.changes.is_empty() {
            host.read(|store| request.answer(store))
        } else {
            host.write(|store| request.answer(store))
        }?;
        host.note_page_synced(now());
        serde_json::to_string(&response).map_err(unreadable)
    }

    /// Answers once the log's end is no longer where the page thinks, or after a while.
    async fn wait(&self, body: &str) -> Result<String> {
        let (known, began): (Cursor, _) = (
            serde_json::from_str(body).map_err(unreadable)?,
            Instant::now(),
        );
        while began.elapsed() < LONGEST_WAIT
            && self.host.lock().await.read(|store| Cursor::end(store))? == known
        {
            tokio::time::sleep(LOOK_EVERY).await;
        }
        Ok(String::new())
    }
}
