//! A server's life, from opening the database to the last round of sync.

use std::time::Duration;

use handler_domain::{Lang, Result};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use super::options::Options;
use super::server::Server;
use super::{http, stdio};
use crate::background::Background;
use crate::host::Host;
use crate::loopback::{runtime, stopped};
use crate::{link, reminders};

/// A burst of calls shares a connection, and an idle server has none.
const CLOSE_EVERY: Duration = Duration::from_secs(1);

pub fn serve(host: Host, options: &Options) -> Result<()> {
    let lang = host.lang();
    let config = host.config.clone();
    let mut background = None;
    if !options.read_only {
        background = Some(Background::start(&config));
        let config = config.clone();
        std::thread::spawn(move || link::stand_by(&config));
    }
    reminders::start(&config, link::Pairing::exists);
    let server = Server::new(host, options, background.clone());
    let opener = server.clone();
    // A locked database must not keep the client's first messages waiting.
    let opening = std::thread::spawn(move || {
        let opened = opener.open_database();
        opened.inspect_err(|error| eprintln!("{}", error.text(opener.lang())))
    });
    let closer = server.clone();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(CLOSE_EVERY);
            closer.close_database();
        }
    });
    let runtime = runtime()?;
    let served = runtime.block_on(async {
        if options.http {
            server.open_database()?;
            http::serve(server, &config, options).await
        } else {
            serve_stdio(server, lang).await
        }
    });
    runtime.shutdown_background();
    if let Some(background) = background {
        background.finish();
    }
    served.and(opening.join().unwrap_or(Ok(())))
}

async fn serve_stdio(server: Server, lang: Lang) -> Result<()> {
    let transport = (stdio::checked_input(lang), tokio::io::stdout());
    match server.serve(transport).await {
        Ok(service) => service.waiting().await.map(drop).map_err(stopped),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(cause) => Err(stopped(cause)),
    }
}
