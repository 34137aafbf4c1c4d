//! S3's requests and listings. A signature goes in the address, so that a browser's reads need no preflight.

use handler_domain::Result;
use handler_domain::sync::Listed;
use handler_domain::time::Instant;
use jiff::Timestamp;
use rusty_s3::Method;
use url::Url;

use crate::access::Access;
use crate::address::Bucket;
use crate::http::Request;
use crate::xml;

/// As long as the skew of a clock that services tolerate.
const VALID_SECONDS: u64 = 15 * 60;

pub struct Signer<'a> {
    pub access: &'a Access,
    pub bucket: &'a Bucket,
    pub now: Instant,
}

pub struct Page {
    pub objects: Vec<Listed>,
    pub next: Option<String>,
}

impl Signer<'_> {
    pub fn object(&self, method: Method, name: &str) -> Request {
        self.signed(method, self.access.address.url_of(name), &[])
    }

    pub fn listing(&self, token: Option<&str>) -> Request {
        // A signature has them in this order.
        let mut query = Vec::from_iter(token.map(|token| ("continuation-token", token)));
        query.extend([("delimiter", "/"), ("list-type", "2")]);
        if !self.bucket.prefix.is_empty() {
            query.push(("prefix", &self.bucket.prefix));
        }
        self.signed(Method::Get, self.bucket.url(), &query)
    }

    fn signed(&self, method: Method, url: Url, query: &[(&str, &str)]) -> Request {
        let url = rusty_s3::signing::sign(
            &Timestamp::from_millisecond(self.now).unwrap_or_default(),
            method,
            url,
            &self.access.user,
            &self.access.secret,
            None,
            &self.bucket.region,
            VALID_SECONDS,
            query.iter().copied(),
            std::iter::empty(),
        );
        Request::new(method.to_str(), url)
    }
}

pub fn read_page(body: &[u8]) -> Result<Page> {
    let document = xml::parse(body, "ListBucketResult")?;
    let root = document.root();
    let mut objects = Vec::new();
    for object in xml::all(root, "Contents") {
        let text = |name| xml::text(object, name);
        let key = text("Key").ok_or_else(xml::not_a_listing)?;
        let size = text("Size").and_then(|size| size.parse().ok());
        let name = key.rsplit('/').next().unwrap_or_default();
        // A console makes a folder as an object whose name ends in a slash.
        if !name.is_empty() {
            objects.push(Listed {
                name: name.to_owned(),
                size: size.ok_or_else(xml::not_a_listing)?,
                version: xml::version(text("ETag"), text("LastModified")),
            });
        }
    }
    let mut next = None;
    if xml::text(root, "IsTruncated") == Some("true") {
        let token = xml::text(root, "NextContinuationToken").ok_or_else(xml::not_a_listing)?;
        next = Some(token.to_owned());
    }
    Ok(Page { objects, next })
}
