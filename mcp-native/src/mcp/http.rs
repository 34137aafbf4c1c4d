//! MCP's Streamable HTTP, for chat hosts of one's own.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use handler_domain::Result;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::options::Options;
use super::server::Server;
use crate::config::Config;
use crate::files;
use crate::loopback::{self, bears, is_from_here, listen, new_secret, stopped};

const SHORTEST_TOKEN: usize = 8;

#[derive(Clone)]
struct Access {
    port: u16,
    token: String,
}

pub async fn serve(server: Server, config: &Config, options: &Options) -> Result<()> {
    let listener = listen(options.port)?;
    let port = listener.local_addr().map_err(stopped)?.port();
    let token = match &options.token {
        Some(given) => given.clone(),
        None => stored_token(config)?,
    };
    if token.len() < SHORTEST_TOKEN {
        refuse!(
            Invalid,
            "--token: takes at least 8 characters.",
            "--token: 8文字以上にしてください。"
        );
    }
    let mut greeting = format!("http://127.0.0.1:{port}/mcp\n");
    if options.token.is_none() {
        greeting += &format!("Authorization: Bearer {token}\n");
    }
    print!("{greeting}");

    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(LocalSessionManager::default()),
        StreamableHttpServerConfig::default(),
    );
    let router = Router::new()
        .nest_service("/mcp", service)
        .layer(from_fn_with_state(Access { port, token }, guard));
    loopback::serve(listener, router).await
}

async fn guard(State(access): State<Access>, request: Request, next: Next) -> Response {
    if !is_from_here(request.headers(), access.port, &[]) {
        return (StatusCode::FORBIDDEN, "This Host or Origin is not allowed.").into_response();
    }
    if !bears(request.headers(), &access.token) {
        let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
        let text = "The token is missing or wrong.";
        return (StatusCode::UNAUTHORIZED, challenge, text).into_response();
    }
    next.run(request).await
}

fn stored_token(config: &Config) -> Result<String> {
    let path = config.local("http-token.json");
    if let Some(token) = files::recall(&path) {
        return Ok(token);
    }
    let token = new_secret()?;
    files::remember(&path, &token)?;
    Ok(token)
}
