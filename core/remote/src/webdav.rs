//! WebDAV's requests and listings.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use handler_domain::Result;
use handler_domain::sync::Listed;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::access::Access;
use crate::http::Request;
use crate::xml;

const PROPERTIES: &str = r#"<?xml version="1.0" encoding="utf-8"?><propfind xmlns="DAV:"><prop><resourcetype/><getcontentlength/><getetag/><getlastmodified/></prop></propfind>"#;

pub fn request(access: &Access, method: &'static str, url: Url) -> Request {
    let request = Request::new(method, url);
    if access.user.is_empty() && access.secret.is_empty() {
        return request;
    }
    let credentials = STANDARD.encode(format!("{}:{}", access.user, access.secret));
    request.with("authorization", format!("Basic {credentials}"))
}

pub fn listing(access: &Access) -> Request {
    let request = request(access, "PROPFIND", access.address.url_of(""))
        .with("depth", "1")
        .with("content-type", "application/xml");
    Request {
        body: PROPERTIES.into(),
        ..request
    }
}

pub fn read_listing(body: &[u8]) -> Result<Vec<Listed>> {
    let document = xml::parse(body, "multistatus")?;
    let mut files = Vec::new();
    for entry in xml::all(document.root(), "response") {
        let text = |name| xml::text(entry, name);
        // It may be a whole address or a path, and escaped or not. Our own names need no escape.
        let href = text("href").ok_or_else(xml::not_a_listing)?;
        let name = href.rsplit('/').next().unwrap_or_default();
        if name.is_empty() || xml::all(entry, "collection").next().is_some() {
            continue;
        }
        let size = text("getcontentlength").and_then(|size| size.parse().ok());
        files.push(Listed {
            name: percent_decode_str(name).decode_utf8_lossy().into_owned(),
            size: size.unwrap_or_default(),
            version: xml::version(text("getetag"), text("getlastmodified")),
        });
    }
    Ok(files)
}
