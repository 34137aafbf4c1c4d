//! Where a remote is, as people type or paste it.

use std::fmt;

use handler_domain::text::{INVITATION_MARK, narrow};
use handler_domain::{Error, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::{Host, Url};

/// What a signature's canonical path escapes.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');
const LONGEST: usize = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Bucket(Bucket),
    /// It ends in a slash.
    WebDav(Url),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bucket {
    /// It ends in a slash.
    pub(crate) endpoint: Url,
    pub(crate) name: String,
    /// It is empty, or ends in a slash.
    pub(crate) prefix: String,
    pub(crate) region: String,
}

impl Address {
    /// An endpoint or a region that is empty is none.
    pub fn parse(url: &str, endpoint: &str, region: &str) -> Result<Self> {
        let (url, endpoint, region) = (url.trim(), endpoint.trim(), region.trim());
        if [url, endpoint, region]
            .iter()
            .any(|own| own.len() > LONGEST)
        {
            refuse!(
                TooLarge,
                "The address is longer than {LONGEST} bytes.",
                "アドレスが{LONGEST}バイトを超えています。"
            );
        }
        if url.contains(INVITATION_MARK) {
            refuse!(
                Invalid,
                "That is an invitation, not an address. Run handler remote join, and paste it there.",
                "それはアドレスではなく、招待です。handler remote join を実行して、貼り付けてください。";
                "That is an invitation, not an address. Paste it in the box for invitations.",
                "それはアドレスではなく、招待です。招待の入力欄に貼り付けてください。"
            );
        }
        match url.split_once("://") {
            Some((scheme, path)) if scheme.eq_ignore_ascii_case("s3") => {
                Bucket::parse(path, endpoint, region).map(Self::Bucket)
            }
            Some(_) if endpoint.is_empty() && region.is_empty() => folder_at(url).map(Self::WebDav),
            Some(_) => refuse!(
                Invalid,
                "An endpoint and a region go with an address such as s3://BUCKET/PREFIX. A WebDAV address takes neither.",
                "エンドポイントとリージョンは、s3://バケット/プレフィックス の形のアドレスと一緒に指定します。WebDAVでは不要です。"
            ),
            None => Err(no_address()),
        }
    }

    /// What [`Self::parse`] makes this of.
    pub(crate) fn parts(&self) -> [String; 3] {
        match self {
            Self::Bucket(own) => [
                format!("s3://{}/{}", own.name, own.prefix),
                own.endpoint.to_string(),
                own.region.clone(),
            ],
            Self::WebDav(folder) => [folder.to_string(), String::new(), String::new()],
        }
    }

    /// As [`Self::parts`], without a region that needn't be typed.
    pub fn as_typed(&self) -> [String; 3] {
        let [url, endpoint, region] = self.parts();
        let is_implied = Self::parse(&url, &endpoint, "").as_ref() == Ok(self);
        [
            url,
            endpoint,
            if is_implied { String::new() } else { region },
        ]
    }

    /// That of an object, or with an empty name that of the place itself.
    pub(crate) fn url_of(&self, name: &str) -> Url {
        match self {
            Self::Bucket(own) => below(&own.url(), &format!("{}{name}", own.prefix)),
            Self::WebDav(folder) => below(folder, name),
        }
    }
}

/// The host comes first: it is what tells a person whose storage this is.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let url = self.url_of("");
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let is_plain = |c: char| c.is_alphanumeric() || c.is_ascii_graphic() || c == ' ';
        let path = if path.chars().all(is_plain) {
            &path
        } else {
            url.path()
        };
        write!(f, "{}{path}", url.origin().ascii_serialization())
    }
}

impl Bucket {
    fn parse(path: &str, endpoint: &str, region: &str) -> Result<Self> {
        let mut segments = path.split('/').filter(|segment| !segment.is_empty());
        let name = segments.next().unwrap_or_default();
        let prefix: String = segments.map(|segment| format!("{segment}/")).collect();
        // The address is not repeated, in case a secret was typed into it.
        if !is_a_name(name) || path.split('/').any(|own| matches!(own, "." | "..")) {
            refuse!(
                Invalid,
                "The bucket's name can't be read. Give s3://BUCKET/PREFIX, where the bucket's name has only letters, digits, dots and hyphens.",
                "バケットとして読めません。s3://バケット/プレフィックス の形で指定してください。バケット名に使えるのは英数字、ドット、ハイフンです。"
            );
        }
        let mut endpoint = endpoint_at(endpoint)?;
        // R2's dashboard shows the endpoint with the bucket on it.
        if endpoint.path() == format!("/{name}/") {
            endpoint.set_path("/");
        }
        let region = match narrow(region).to_lowercase() {
            given if given.is_empty() => region_of(&endpoint).to_owned(),
            given if is_a_name(&given) => given,
            _ => refuse!(
                Invalid,
                "The region can't be read. It should look like us-east-1 or auto.",
                "リージョンとして読めません。us-east-1 や auto のように指定してください。"
            ),
        };
        Ok(Self {
            endpoint,
            name: name.to_owned(),
            prefix,
            region,
        })
    }

    /// In the path style, which every service takes.
    pub(crate) fn url(&self) -> Url {
        below(&self.endpoint, &format!("{}/", self.name))
    }
}

fn is_a_name(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_');
    !text.is_empty() && text.chars().all(is_allowed)
}

/// Hosts such as `s3.eu-west-1.amazonaws.com` and `s3.us-west-004.backblazeb2.com` name it.
fn region_of(endpoint: &Url) -> &str {
    let host = endpoint.domain().unwrap_or_default();
    let labels: Vec<&str> = host.split('.').collect();
    match labels[..] {
        [.., "r2", "cloudflarestorage", "com"] => "auto",
        ["s3", region, _, _, ..] if region.contains('-') => region,
        _ => "us-east-1",
    }
}

fn endpoint_at(text: &str) -> Result<Url> {
    if text.is_empty() {
        refuse!(
            Invalid,
            "A bucket needs its service's address. Add it, as in: --endpoint https://s3.eu-west-1.amazonaws.com",
            "バケットには、サービスのアドレスも必要です。例: --endpoint https://s3.ap-northeast-1.amazonaws.com";
            "A bucket needs its service's endpoint, such as https://s3.eu-west-1.amazonaws.com",
            "バケットには、サービスのエンドポイントも必要です。例: https://s3.ap-northeast-1.amazonaws.com"
        );
    }
    // B2's console shows it without a scheme.
    if text.contains("://") {
        folder_at(text)
    } else {
        folder_at(&format!("https://{text}"))
    }
}

fn folder_at(text: &str) -> Result<Url> {
    let mut url = secure_url(text)?;
    if url.query().is_some() || url.fragment().is_some() {
        refuse!(
            Invalid,
            "The address has a ? or a #, as that of a web page does. Give the storage's own WebDAV address or endpoint.",
            "アドレスに ? か # があります。Web画面のアドレスではなく、WebDAVのアドレスかエンドポイントを指定してください。"
        );
    }
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}

/// An address to which secrets may go.
pub(crate) fn secure_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).map_err(|_| no_address())?;
    let is_loopback = match url.host().ok_or_else(no_address)? {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    };
    match url.scheme() {
        "https" => {}
        "http" if is_loopback => {}
        "http" => refuse!(
            NotAllowed,
            "Plain http:// would show the credentials to the network, so it is refused except on this computer. Use https://",
            "http:// では認証情報がネットワークに漏れるため、このコンピュータ以外には使えません。https:// を使ってください。"
        ),
        _ => return Err(no_address()),
    }
    if !url.username().is_empty() || url.password().is_some() {
        refuse!(
            Invalid,
            "The address has a user or a password in it. Leave them out: they are asked for separately.",
            "アドレスにユーザー名かパスワードが入っています。別に入力するので、アドレスからは除いてください。"
        );
    }
    Ok(url)
}

fn no_address() -> Error {
    error!(
        Invalid,
        "The address can't be read. Give https://HOST/FOLDER for WebDAV, or s3://BUCKET/PREFIX for a bucket.",
        "アドレスとして読めません。https:// で始まるWebDAVのフォルダか、s3://バケット/プレフィックス を指定してください。"
    )
}

fn below(folder: &Url, path: &str) -> Url {
    let escape = |segment| utf8_percent_encode(segment, RESERVED).to_string();
    let segments: Vec<String> = path.split('/').map(escape).collect();
    let mut url = folder.clone();
    url.set_path(&format!("{}{}", folder.path(), segments.join("/")));
    url
}
