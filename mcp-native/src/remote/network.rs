//! Requests over HTTPS, trusting the system's certificates.

use std::io::{ErrorKind, Read};
use std::time::Duration;

use handler_domain::time::Instant;
use handler_remote::{Network, Request, Response, Silence};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, http};

use crate::system;

const CONNECT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Http {
    agent: Agent,
    /// After it, no request is waited for.
    deadline: Option<std::time::Instant>,
}

impl Http {
    pub fn patient() -> Self {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .allow_non_standard_methods(true)
            .max_redirects(0)
            .max_idle_connections_per_host(6)
            .timeout_connect(Some(CONNECT))
            .user_agent("handler");
        Self {
            agent: config.build().new_agent(),
            deadline: None,
        }
    }

    /// For all its requests together.
    pub fn waiting_at_most(time: Duration) -> Self {
        Self {
            deadline: Some(std::time::Instant::now() + time),
            ..Self::patient()
        }
    }

    fn time_left(&self) -> Duration {
        let left = |end: std::time::Instant| end.duration_since(std::time::Instant::now());
        self.deadline.map_or(Duration::MAX, left)
    }

    fn fetch(&self, request: &Request) -> Result<Response, ureq::Error> {
        let mut builder = http::Request::builder()
            .method(request.method)
            .uri(request.url.as_str());
        for (name, value) in &request.headers {
            builder = builder.header(*name, value);
        }
        let response = match request.method {
            "GET" | "DELETE" | "OPTIONS" => self.run(request, builder.body(())?)?,
            _ => self.run(request, builder.body(&request.body)?)?,
        };
        let (head, body) = response.into_parts();
        let mut bytes = Vec::new();
        let mut limited = body.into_reader().take(Request::LARGEST_RESPONSE);
        limited.read_to_end(&mut bytes)?;
        let header = |(name, value): (&http::HeaderName, &http::HeaderValue)| {
            Some((name.to_string(), value.to_str().ok()?.to_owned()))
        };
        Ok(Response {
            status: head.status.as_u16(),
            headers: head.headers.iter().filter_map(header).collect(),
            body: bytes,
        })
    }

    fn run(
        &self,
        request: &Request,
        built: http::Request<impl AsSendBody>,
    ) -> Result<http::Response<ureq::Body>, ureq::Error> {
        let patience = Duration::from_millis(request.patience_ms()).min(self.time_left());
        let mut config = self.agent.configure_request(built);
        if request.is_plain() {
            config = config.proxy(None);
        }
        self.agent
            .run(config.timeout_global(Some(patience)).build())
    }
}

impl Network for Http {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        if self.time_left().is_zero() {
            return Err(Silence::NotAwaited);
        }
        let http = self.clone();
        // Each has a thread, so that a round's reads overlap.
        let response = blocking::unblock(move || http.fetch(&request)).await;
        response.map_err(|error| match silence(error) {
            Silence::TimedOut if self.deadline.is_some() => Silence::NotAwaited,
            silence => silence,
        })
    }

    fn now(&self) -> Instant {
        system::now()
    }
}

/// Some of ureq's own messages quote the address, which holds a signature.
fn silence(error: ureq::Error) -> Silence {
    match error {
        ureq::Error::Timeout(_) => Silence::TimedOut,
        ureq::Error::Rustls(cause) => Silence::Untrusted(cause.to_string()),
        // A failed handshake comes as this.
        ureq::Error::Io(cause) if cause.kind() == ErrorKind::InvalidData => {
            Silence::Untrusted(cause.to_string())
        }
        ureq::Error::Io(cause) => Silence::Unreachable(Some(cause.to_string())),
        ureq::Error::HostNotFound | ureq::Error::ConnectProxyFailed(_) => {
            Silence::Unreachable(Some(error.to_string()))
        }
        _ => Silence::Unreachable(None),
    }
}
