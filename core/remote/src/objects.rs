//! The four operations on bytes, in either protocol.

use std::collections::HashSet;

use handler_domain::Result;
use handler_domain::sync::Listed;
use rusty_s3::Method;
use url::Url;

use crate::access::Access;
use crate::address::{Address, Bucket};
use crate::http::{Network, Request, Response};
use crate::refusal::{self, Verb};
use crate::s3::{self, Signer};
use crate::{webdav, xml};

/// Handler's own stay in the hundreds.
const MOST_OBJECTS: usize = 50_000;
const LISTING_BYTES: u64 = 100_000;
const NOT_FOUND: u16 = 404;

pub struct Objects<'a, N> {
    pub network: &'a N,
    pub access: &'a Access,
}

impl<N: Network> Objects<'_, N> {
    pub async fn list(&self) -> Result<Vec<Listed>> {
        match &self.access.address {
            Address::Bucket(bucket) => self.list_pages(bucket).await,
            Address::WebDav(_) => {
                let body = self.fetch_listing(webdav::listing(self.access)).await?;
                webdav::read_listing(&body)
            }
        }
    }

    async fn list_pages(&self, bucket: &Bucket) -> Result<Vec<Listed>> {
        let mut objects = Vec::new();
        let mut tokens = HashSet::new();
        let mut token: Option<String> = None;
        loop {
            let request = self.signer(bucket).listing(token.as_deref());
            let page = s3::read_page(&self.fetch_listing(request).await?)?;
            objects.extend(page.objects);
            if objects.len().max(tokens.len()) > MOST_OBJECTS {
                refuse!(
                    TooLarge,
                    "That place holds more than 50,000 files. Give Handler a prefix of its own.",
                    "その場所には50,000を超えるファイルがあります。Handler専用のプレフィックスを指定してください。"
                );
            }
            token = match page.next {
                None => return Ok(objects),
                Some(next) if tokens.insert(next.clone()) => Some(next),
                Some(_) => return Err(xml::not_a_listing()),
            };
        }
    }

    async fn fetch_listing(&self, mut request: Request) -> Result<Vec<u8>> {
        request.expected_bytes = LISTING_BYTES;
        let response = self.send(request).await?;
        Ok(self.accepted(Verb::List, response)?.body)
    }

    /// `None` where it is gone.
    pub async fn get(&self, name: &str, size: u64) -> Result<Option<Vec<u8>>> {
        let mut request = self.request(Method::Get, name);
        request.expected_bytes = size;
        match self.send(request).await? {
            response if response.status == NOT_FOUND => Ok(None),
            response => Ok(Some(self.accepted(Verb::Read, response)?.body)),
        }
    }

    pub async fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let mut request = self.request(Method::Put, name);
        request.expected_bytes = bytes.len() as u64;
        request.body = bytes;
        let response = self.send(request).await?;
        self.accepted(Verb::Write, response).map(drop)
    }

    pub async fn delete(&self, name: &str) -> Result<()> {
        match self.send(self.request(Method::Delete, name)).await? {
            response if response.status == NOT_FOUND => Ok(()),
            response => self.accepted(Verb::Delete, response).map(drop),
        }
    }

    /// Makes a WebDAV folder, and those above it that are missing.
    pub async fn make_folder(&self, folder: &Url) -> Result<()> {
        let mut missing = vec![folder.clone()];
        let mut has_made_one = false;
        while let Some(folder) = missing.pop() {
            let request = webdav::request(self.access, "MKCOL", folder.clone());
            let response = self.send(request).await?;
            let lacks_parent = matches!(response.status, NOT_FOUND | 409) && !has_made_one;
            match folder.join("..") {
                Ok(parent) if lacks_parent && parent.path() != "/" => {
                    missing.extend([folder, parent]);
                }
                _ => has_made_one = self.accepted(Verb::Write, response)?.is_success(),
            }
        }
        Ok(())
    }

    fn signer<'a>(&'a self, bucket: &'a Bucket) -> Signer<'a> {
        Signer {
            access: self.access,
            bucket,
            now: self.network.now(),
        }
    }

    fn request(&self, method: Method, name: &str) -> Request {
        let address = &self.access.address;
        match address {
            Address::Bucket(bucket) => self.signer(bucket).object(method, name),
            Address::WebDav(_) => {
                webdav::request(self.access, method.to_str(), address.url_of(name))
            }
        }
    }

    async fn send(&self, request: Request) -> Result<Response> {
        let response = self.network.send(request).await;
        response.map_err(|silence| refusal::of_silence(&self.access.address, silence))
    }

    fn accepted(&self, verb: Verb, response: Response) -> Result<Response> {
        if response.is_success() {
            return Ok(response);
        }
        let now = self.network.now();
        Err(refusal::of_response(self.access, verb, &response, now))
    }
}
