//! `handler open`: pairing a page, and taking the port unless another process serves it.

use std::net::TcpListener;

use handler_domain::Result;

use super::pairing::Pairing;
use super::{page, server};
use crate::config::Config;
use crate::host::Host;
use crate::loopback::listen;

pub struct Opening {
    /// The page's address, with the secret.
    pub url: String,
    port: u16,
    listener: Option<TcpListener>,
}

impl Opening {
    pub fn pair(host: &mut Host, port: Option<u16>, hosted: Option<&str>) -> Result<Self> {
        if hosted.is_none() && !page::is_included() {
            return Err(page::missing());
        }
        let earlier = Pairing::load(&host.config);
        let was_paired = earlier.is_some();
        let mut pairing = match earlier {
            Some(earlier) => earlier,
            None => Pairing::new()?,
        };
        pairing.port = port.unwrap_or(pairing.port);
        if let Some(url) = hosted {
            pairing.allow(url)?;
        }
        let listener = match listen(pairing.port) {
            Ok(listener) => Some(listener),
            Err(_) if was_paired && pairing.is_served() => None,
            Err(busy) => return Err(busy),
        };
        // Port 0 has become a real one.
        if let Some(listener) = &listener
            && let Ok(address) = listener.local_addr()
        {
            pairing.port = address.port();
        }
        host.note_shared()?;
        pairing.save(&host.config)?;
        Ok(Self {
            url: pairing.url(hosted),
            port: pairing.port,
            listener,
        })
    }

    pub fn has_the_port(&self) -> bool {
        self.listener.is_some()
    }

    /// Serves until stopped, unless another process already does.
    pub fn serve(self, config: &Config) -> Result<()> {
        match self.listener {
            Some(listener) => server::serve(listener, config, self.port),
            None => Ok(()),
        }
    }
}
