//! The program's side of the link. The page asks: `hello` for proof, `sync` to exchange, `wait` for news,
//! `reminders` for those that it may give.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::middleware::{map_request, map_request_with_state};
use axum::routing::{get, post};
use axum::{Extension, Router};
use handler_domain::sync::{self, Cursor, proof};
use handler_domain::{Result, limits};
use tokio::sync::Mutex;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::message::{Message, Refusal, unreadable};
use super::page;
use super::pairing::Pairing;
use crate::config::Config;
use crate::host::Host;
use crate::loopback::{self, bears, is_from_here, listen};
use crate::{reminders, system};

/// Other processes write to the file without telling us, so a waiting page's news is looked for this often.
const LOOK_EVERY: Duration = Duration::from_millis(25);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const PAIRING_CHECK: Duration = Duration::from_millis(300);
const TAKEOVER_PAUSE: Duration = Duration::from_millis(300);
const PREFLIGHT_LASTS: Duration = Duration::from_secs(600);
const SMALL_MESSAGE: usize = 1024;
const LIST_MESSAGE: usize = 1024 * 1024;

struct Link {
    config: Config,
    port: u16,
    host: Mutex<Host>,
}

/// Serves the link whenever a page is paired and no other process does.
pub fn stand_by(config: &Config) -> ! {
    loop {
        if let Some(pairing) = Pairing::load(config)
            && let Ok(listener) = listen(pairing.port)
        {
            serve(listener, config, pairing.port).ok();
        }
        std::thread::sleep(TAKEOVER_PAUSE);
    }
}

/// Serves until the pairing is removed or moves to another port.
pub(super) fn serve(listener: TcpListener, config: &Config, port: u16) -> Result<()> {
    let link = Arc::new(Link {
        config: config.clone(),
        port,
        host: Mutex::new(Host::new(config.clone())),
    });
    loopback::runtime()?.block_on(async {
        let unpaired = async {
            while Pairing::load(config).is_some_and(|pairing| pairing.port == port) {
                tokio::time::sleep(PAIRING_CHECK).await;
            }
        };
        tokio::select! {
            served = loopback::serve(listener, router(link)) => served,
            () = unpaired => Ok(()),
        }
    })
}

/// A layer guards the routes that were added before it.
fn router(link: Arc<Link>) -> Router {
    // `require_pairing` has refused every other origin by now.
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .allow_private_network(true)
        .max_age(PREFLIGHT_LASTS);
    Router::new()
        .route("/link/sync", post(sync))
        .route("/link/wait", post(wait))
        .route("/link/reminders", post(claim_reminders))
        .route_layer(map_request(require_secret))
        .route("/link/hello", post(hello))
        .layer(cors)
        .fallback(get(page::serve))
        .layer(map_request_with_state(link.clone(), require_pairing))
        .with_state(link)
}

/// The pairing is read for each request, since another process may change it.
async fn require_pairing(
    State(link): State<Arc<Link>>,
    mut request: Request,
) -> Result<Request, Refusal> {
    let pairing = Pairing::load(&link.config).ok_or(Refusal::NotPaired)?;
    if !is_from_here(request.headers(), link.port, &pairing.origins) {
        return Err(Refusal::NotPaired);
    }
    request.extensions_mut().insert(pairing);
    Ok(request)
}

async fn require_secret(
    Extension(pairing): Extension<Pairing>,
    request: Request,
) -> Result<Request, Refusal> {
    if !bears(request.headers(), &pairing.secret) {
        return Err(Refusal::WrongSecret);
    }
    Ok(request)
}

async fn hello(
    Extension(pairing): Extension<Pairing>,
    Message(challenge): Message<SMALL_MESSAGE>,
) -> String {
    proof(&pairing.secret, &challenge)
}

async fn sync(
    State(link): State<Arc<Link>>,
    message: Message<{ limits::MESSAGE_BYTES }>,
) -> Result<String, Refusal> {
    let request: sync::Request = message.parse()?;
    let mut host = link.host.lock().await;
    let answered = if request.changes.is_empty() {
        host.read(|store| request.clone().answer(store))
    } else {
        host.write(|store| request.clone().answer(store))
    };
    host.close();
    let (_, response) = answered?;
    host.note_page_synced(system::now());
    Ok(serde_json::to_string(&response).map_err(unreadable)?)
}

/// Answers once the log's end is no longer where the page thinks, or after a while.
async fn wait(
    State(link): State<Arc<Link>>,
    message: Message<SMALL_MESSAGE>,
) -> Result<(), Refusal> {
    let known: Cursor = message.parse()?;
    let began = Instant::now();
    while began.elapsed() < LONGEST_WAIT && link.host.lock().await.glance_at_end()? == known {
        tokio::time::sleep(LOOK_EVERY).await;
    }
    Ok(())
}

async fn claim_reminders(
    State(link): State<Arc<Link>>,
    message: Message<LIST_MESSAGE>,
) -> Result<String, Refusal> {
    let granted = reminders::claim(&link.config, message.parse()?)?;
    Ok(serde_json::to_string(&granted).map_err(unreadable)?)
}
