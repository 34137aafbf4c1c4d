//! `handler open` and `show`: pairing a page, and taking the port unless another process serves it.

use std::net::TcpListener;

use handler_domain::Result;

use super::pairing::{DEFAULT_PORT, Pairing};
use super::{page, server};
use crate::config::Config;
use crate::host::Host;
use crate::loopback::listen;
use crate::platform::Platform;
use crate::system;

const ANY_PORT: u16 = 0;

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

    /// The launcher's error is dropped, since it has the secret in it.
    pub fn launch_browser(&self) -> bool {
        open::that_detached(&self.url).is_ok()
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

/// Pairs the page and opens it. Neither the reply nor an error has the secret.
pub fn open_for_an_assistant(host: &mut Host) -> Result<String> {
    // Someone with only the bundle can't name another port, and no page has data under this one yet.
    let is_usual_taken = !Pairing::exists(&host.config) && listen(DEFAULT_PORT).is_err();
    let opening = Opening::pair(host, is_usual_taken.then_some(ANY_PORT), None)?;
    let is_launched = opening.launch_browser();
    let config = host.config.clone();
    std::thread::spawn(move || opening.serve(&config));
    if !is_launched {
        refuse!(
            Unavailable,
            "No browser could be started on this computer. In a terminal, this prints the page's address: {} open",
            "このコンピュータでブラウザを起動できませんでした。ターミナルで次を実行すると、ページのアドレスが表示されます: {} open",
            Platform::HERE.typed(&system::program()?)
        );
    }
    Ok(tr!(
        host.lang(),
        "Opening Handler's page in the browser, linked to these tasks.",
        "Handlerのページをブラウザで開きます。ここと同じタスクが表示されます。"
    ))
}
