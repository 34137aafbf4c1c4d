//! `handler mcp`. Only protocol goes to standard output.

mod background;
mod caller;
mod http;
mod server;

pub use background::Background;
use handler_domain::Result;
pub use http::DEFAULT_PORT;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use server::Server;

use crate::host::Host;
use crate::loopback::{runtime, stopped};

#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Offer one tool, handler_action, for the fewest tokens
    #[arg(long)]
    pub single_tool: bool,
    /// Refuse every write, and neither link nor sync
    #[arg(long)]
    pub read_only: bool,
    /// Serve Streamable HTTP on 127.0.0.1 instead of stdio
    #[arg(long)]
    http: bool,
    /// The port for --http
    #[arg(long, default_value_t = DEFAULT_PORT, requires = "http")]
    port: u16,
    /// The bearer token for --http [default: one made once, kept beside the database]
    #[arg(long, env = "HANDLER_TOKEN", hide_env_values = true)]
    token: Option<String>,
}

pub fn serve(mut host: Host, options: &Options) -> Result<()> {
    // A client shows nothing of a server that exits, so a database that won't open is explained on each call.
    let opened = host.database().map(drop);
    if let Err(error) = &opened {
        eprintln!("{}", error.text(host.lang()));
    }
    let config = host.config.clone();
    let background = (!options.read_only).then(|| Background::start(&config, true));
    let server = Server::new(host, options, background.clone());
    let runtime = runtime()?;
    let served = runtime.block_on(async {
        if options.http {
            return opened
                .clone()
                .and(Ok(http::serve(
                    server,
                    &config,
                    options.port,
                    options.token.clone(),
                )))?
                .await;
        }
        match server.serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(stopped),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(stopped(cause)),
        }
    });
    runtime.shutdown_background();
    background.inspect(|background| background.finish());
    served.and(opened)
}
