//! MCP's Streamable HTTP, for chat hosts of one's own.

use std::sync::Arc;

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::IntoResponse;
use axum::serve::ListenerExt;
use handler_domain::Result;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::Server;
use crate::config::Config;
use crate::files;
use crate::loopback::{bears, is_from_here, listen, new_secret, stopped};

pub const DEFAULT_PORT: u16 = 47_814;
const SHORTEST_TOKEN: usize = 8;

pub async fn serve(
    server: Server,
    config: &Config,
    port: u16,
    token: Option<String>,
) -> Result<()> {
    let listener = tokio::net::TcpListener::from_std(listen(port)?).map_err(stopped)?;
    let port = listener.local_addr().map_err(stopped)?.port();
    let shown = if token.is_some() {
        String::new()
    } else {
        format!("\nAuthorization: Bearer {}", stored_token(config)?)
    };
    let token = token.map_or_else(|| stored_token(config), Ok)?;
    if token.len() < SHORTEST_TOKEN {
        refuse!(
            "--token: takes at least 8 characters.",
            "--token: 8文字以上にしてください。"
        );
    }
    let guard = move |request: Request, next: Next| {
        let (is_local, has_token) = (
            is_from_here(request.headers(), port, &[]),
            bears(request.headers(), &token),
        );
        async move {
            match (is_local, has_token) {
                (false, _) => {
                    (StatusCode::FORBIDDEN, "This Host or Origin is not allowed.").into_response()
                }
                (_, false) => (
                    StatusCode::UNAUTHORIZED,
                    [(header::WWW_AUTHENTICATE, "Bearer")],
                    "The token is missing or wrong.",
                )
                    .into_response(),
                _ => next.run(request).await,
            }
        }
    };
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        sessions,
        StreamableHttpServerConfig::default(),
    );
    let router = axum::Router::new()
        .nest_service("/mcp", service)
        .layer(middleware::from_fn(guard));
    println!("http://127.0.0.1:{port}/mcp{shown}");
    axum::serve(
        listener.tap_io(|stream| drop(stream.set_nodelay(true))),
        router,
    )
    .await
    .map_err(stopped)
}

fn stored_token(config: &Config) -> Result<String> {
    let path = config.local("http-token.json");
    files::recall(&path).map_or_else(
        || new_secret().and_then(|token| files::remember(&path, &token).map(|()| token)),
        Ok,
    )
}
