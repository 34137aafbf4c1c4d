//! A server's life, from opening the database to the last round of sync.

use handler_domain::Result;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use super::http;
use super::options::Options;
use super::server::Server;
use crate::background::Background;
use crate::host::Host;
use crate::link;
use crate::loopback::{runtime, stopped};

pub fn serve(mut host: Host, options: &Options) -> Result<()> {
    // A client shows nothing of a server that exits, so a database that won't open is explained on each call.
    let opened = host.database().map(drop);
    if let Err(error) = &opened {
        eprintln!("{}", error.text(host.lang()));
    }
    let config = host.config.clone();
    let mut background = None;
    if !options.read_only {
        background = Some(Background::start(&config));
        let config = config.clone();
        std::thread::spawn(move || link::stand_by(&config));
    }
    let server = Server::new(host, options, background.clone());
    let runtime = runtime()?;
    let served = runtime.block_on(async {
        if options.http {
            opened.clone()?;
            http::serve(server, &config, options).await
        } else {
            serve_stdio(server).await
        }
    });
    runtime.shutdown_background();
    if let Some(background) = background {
        background.finish();
    }
    served.and(opened)
}

async fn serve_stdio(server: Server) -> Result<()> {
    match server.serve(rmcp::transport::stdio()).await {
        Ok(service) => service.waiting().await.map(drop).map_err(stopped),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(cause) => Err(stopped(cause)),
    }
}
