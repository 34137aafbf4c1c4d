//! The live link between a page and a database, over HTTP on 127.0.0.1.

mod page;
mod pairing;
mod server;

use std::time::Duration;

use handler_domain::Result;
pub use pairing::{DEFAULT_PORT, Pairing};

use crate::config::Config;
use crate::host::Host;
use crate::loopback::listen;

const TAKEOVER_PAUSE: Duration = Duration::from_millis(300);

/// Serves the link whenever a page is paired and no other process does. It never returns.
pub fn stand_by(config: &Config) {
    loop {
        if let Some((listener, pairing)) =
            Pairing::load(config).and_then(|pairing| Some((listen(pairing.port).ok()?, pairing)))
        {
            server::serve(listener, config, pairing.port).ok();
        }
        std::thread::sleep(TAKEOVER_PAUSE);
    }
}

/// `handler open`. `announce` gets the pairing URL; then it serves until stopped, unless another process already does.
pub fn open(
    host: &mut Host,
    port: Option<u16>,
    hosted: Option<&str>,
    announce: impl FnOnce(&str, bool),
) -> Result<()> {
    if hosted.is_none() && !page::is_included() {
        return Err(page::missing());
    }
    let config = host.config.clone();
    let earlier = Pairing::load(&config);
    let mut pairing = earlier.clone().map_or_else(Pairing::new, Ok)?;
    pairing.port = port.unwrap_or(pairing.port);
    pairing.allow(hosted)?;
    let listener = match listen(pairing.port) {
        Ok(listener) => Some(listener),
        Err(_) if earlier.is_some() && pairing.is_served() => None,
        Err(busy) => return Err(busy),
    };
    if let Some(address) = listener
        .as_ref()
        .and_then(|listener| listener.local_addr().ok())
    {
        pairing.port = address.port();
    }
    host.note_shared()?;
    pairing.save(&config)?;
    announce(&pairing.url(hosted), listener.is_some());
    listener.map_or(Ok(()), |listener| {
        server::serve(listener, &config, pairing.port)
    })
}
