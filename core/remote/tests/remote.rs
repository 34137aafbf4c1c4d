//! Addresses, invitations and what is made of servers' answers. Real servers are in `tests/remote*.test.js`.

#![cfg(test)]

use std::cell::RefCell;
use std::collections::VecDeque;

use futures_executor::block_on;
use handler_domain::sync::{Condition, Found, Storage};
use handler_domain::{ErrorKind, Result};
use handler_remote::{
    Access, Address, Invitation, Key, Network, Remote, Request, Response, Silence,
};

/// Friday 2026-12-25, 09:00 in UTC.
const NOW: i64 = 1_798_189_200_000;
const NAME: &str = "handler-1-a.sealed";

/// It gives prepared answers in turn, and keeps the requests.
#[derive(Default)]
struct Script {
    answers: RefCell<VecDeque<Response>>,
    requests: RefCell<Vec<Request>>,
}

impl Script {
    fn answering(status: u16, headers: &[(&str, &str)], body: impl Into<Vec<u8>>) -> Self {
        Self::default().then(status, headers, body)
    }

    fn then(self, status: u16, headers: &[(&str, &str)], body: impl Into<Vec<u8>>) -> Self {
        let headers = headers
            .iter()
            .map(|&(name, value)| (name.into(), value.into()));
        self.answers.borrow_mut().push_back(Response {
            status,
            headers: headers.collect(),
            body: body.into(),
        });
        self
    }
}

impl Network for Script {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        self.requests.borrow_mut().push(request);
        self.answers
            .borrow_mut()
            .pop_front()
            .ok_or(Silence::TimedOut)
    }

    fn now(&self) -> i64 {
        NOW
    }
}

fn invitation(url: &str, endpoint: &str, digit: &str) -> Invitation {
    Invitation {
        access: Access::new(
            Address::parse(url, endpoint, "").unwrap(),
            "me",
            "pä:ss word",
        )
        .unwrap(),
        key: Key::parse(&digit.repeat(64)).unwrap(),
    }
}

fn bucket() -> Invitation {
    invitation("s3://tasks/a b/予定", "s3.us-west-004.backblazeb2.com", "1")
}

fn folder() -> Invitation {
    invitation("https://dav.example/handler", "", "1")
}

fn names(script: &Script, invitation: &Invitation) -> Result<Vec<(String, u64)>> {
    let listing = block_on(Remote::new(script, invitation).list())?;
    Ok(listing
        .into_iter()
        .map(|file| (file.name, file.size))
        .collect())
}

#[test]
fn an_address_is_read_as_people_paste_it() {
    let r2 = "https://abc.r2.cloudflarestorage.com";
    for (url, endpoint, shown) in [
        (
            " HTTPS://Dav.Example/my tasks ",
            "",
            "https://dav.example/my tasks/",
        ),
        (
            "https://dav.example/%E4%BA%88%E5%AE%9A/",
            "",
            "https://dav.example/予定/",
        ),
        ("http://localhost:8080", "", "http://localhost:8080/"),
        ("http://[::1]:8080/a", "", "http://[::1]:8080/a/"),
        (
            "S3://tasks//a/b/",
            r2,
            "https://abc.r2.cloudflarestorage.com/tasks/a/b/",
        ),
        (
            "s3://tasks",
            &format!("{r2}/tasks"),
            "https://abc.r2.cloudflarestorage.com/tasks/",
        ),
        (
            "s3://tasks/x",
            "minio.example:9000",
            "https://minio.example:9000/tasks/x/",
        ),
        (
            "https://dav.example/a\u{202e}b",
            "",
            "https://dav.example/a%E2%80%AEb/",
        ),
    ] {
        assert_eq!(
            Address::parse(url, endpoint, "").unwrap().to_string(),
            shown
        );
    }
}

#[test]
fn an_address_that_would_give_secrets_away_is_refused_without_being_repeated() {
    for (url, endpoint, cause) in [
        ("http://192.168.1.2/dav", "", "Plain http"),
        ("http://localhost.example/dav", "", "Plain http"),
        ("http://127.0.0.1@dav.example/", "", "Plain http"),
        ("s3://tasks", "http://minio.example", "Plain http"),
        ("https://me:hunter2@dav.example/", "", "a password in it"),
        ("s3://me:hunter2@tasks", "minio.example", "bucket's name"),
        ("https://dav.example/?token=hunter2", "", "has a ?"),
        ("s3://tasks/../other", "minio.example", "bucket's name"),
        ("s3://tasks", "", "--endpoint"),
        ("https://dav.example/", "minio.example", "takes neither"),
        ("ftp://dav.example/", "", "can't be read"),
        ("dav.example", "", "can't be read"),
    ] {
        let error = Address::parse(url, endpoint, "").unwrap_err().to_string();
        assert!(
            error.contains(cause) && !error.contains("hunter2"),
            "{url}: {error}"
        );
    }
}

#[test]
fn an_invitation_survives_wrapping_and_notices_every_cut_and_slip() {
    let link = bucket()
        .link("https://pages.example/handler/#/home")
        .unwrap();
    let link = link.text();
    assert!(link.starts_with("https://pages.example/handler/#join=hdlr1."));
    let lines: Vec<&str> = (link.as_bytes().chunks(33))
        .map(|line| str::from_utf8(line).unwrap())
        .collect();
    for text in [
        lines.join("\r\n"),
        format!("Here: <{link}>."),
        format!("{link}\nScan it"),
    ] {
        assert!(Invitation::find(&text).unwrap() == bucket());
    }
    let start = link.find("hdlr1.").unwrap() + 6;
    // The last digit has bits to spare.
    for at in start..link.len() - 1 {
        let slip = if &link[at..=at] == "x" { "y" } else { "x" };
        assert!(Invitation::find(&link[..at]).is_err());
        assert!(Invitation::find(&format!("{}{slip}{}", &link[..at], &link[at + 1..])).is_err());
    }
    let newer = Invitation::find(&link.replace("hdlr1", "hdlr2"))
        .err()
        .unwrap();
    assert_eq!(newer.kind(), ErrorKind::NewerVersion);
    assert!(bucket().link("http://pages.example/").is_err());
}

#[test]
fn an_invitations_code_stays_as_it_was_released() {
    assert_eq!(
        folder().code(),
        "join=hdlr1.EREREREREREREREREREREREREREREREREREREREREREcaHR0cHM6Ly9kYXYuZXhhbXBsZS9oYW5kbGVyLwAAAm1lC3DDpDpzcyB3b3JkFhc3yA"
    );
}

#[test]
fn a_key_is_read_however_it_was_written_down() {
    let key = Key::parse(&"0123456789abcdef".repeat(4)).unwrap();
    let shown = key.reveal();
    assert!(shown.starts_with("01234567-89abcdef-"));
    for text in [
        shown.to_uppercase(),
        shown.replace('-', " \n"),
        shown.replace('1', "１"),
    ] {
        assert!(Key::parse(&text).unwrap() == key);
    }
    assert!(
        Key::parse(&shown[1..])
            .err()
            .unwrap()
            .to_string()
            .contains("has 63")
    );
}

#[test]
fn an_object_opens_only_whole_unchanged_under_its_name_and_with_its_key() {
    let bodies = vec![r#"{"title":"hunter2"}"#.to_owned(), "予定\n".to_owned()];
    let script = Script::answering(201, &[], "").then(201, &[], "");
    for _ in 0..2 {
        block_on(Remote::new(&script, &folder()).write(NAME, &bodies)).unwrap();
    }
    let requests = script.requests.take();
    let object = &requests[0].body;
    assert_ne!(*object, requests[1].body);
    let read = |invitation: &Invitation, name: &str, bytes: &[u8], size: usize| {
        let script = Script::answering(200, &[], bytes);
        block_on(Remote::new(&script, invitation).read(name, size as u64)).unwrap()
    };
    let size = object.len();
    assert_eq!(
        read(&folder(), NAME, object, size),
        Found::Changes(bodies, Condition::Sound)
    );
    assert_eq!(
        read(&folder(), "handler-2-a.sealed", object, size),
        Found::UNREADABLE
    );
    let other = invitation("https://dav.example/handler", "", "2");
    assert_eq!(read(&other, NAME, object, size), Found::UNREADABLE);
    for at in 0..size {
        let mut changed = object.clone();
        changed[at] ^= 1;
        assert_eq!(read(&folder(), NAME, &changed, size), Found::UNREADABLE);
        assert_eq!(read(&folder(), NAME, &object[..at], at), Found::UNREADABLE);
        // It is whole in the storage, and was cut on its way here.
        assert_eq!(read(&folder(), NAME, &object[..at], size), Found::Moved);
    }
}

fn page(key: &str, rest: &str) -> String {
    format!(
        "<ListBucketResult>{rest}<Contents><Key>a b/予定/{key}</Key><Size>7</Size></Contents></ListBucketResult>"
    )
}

#[test]
fn a_buckets_pages_are_followed_and_a_listing_that_stops_short_is_no_listing() {
    let more = "<IsTruncated>true</IsTruncated><NextContinuationToken>a+/=</NextContinuationToken>";
    let script = Script::answering(200, &[], page("", more)).then(200, &[], page("b", ""));
    assert_eq!(names(&script, &bucket()).unwrap(), [("b".into(), 7)]);
    let url = script.requests.take().pop().unwrap().url.to_string();
    for part in [
        "continuation-token=a%2B%2F%3D",
        "%2Fus-west-004%2F",
        "prefix=a%20b%2F%E4%BA%88",
    ] {
        assert!(url.contains(part), "{url}");
    }
    for script in [
        Script::answering(200, &[], page("a", more)).then(200, &[], page("a", more)),
        Script::answering(200, &[], page("a", "<IsTruncated>true</IsTruncated>")),
        Script::answering(200, &[], &page("a", "")[..40]),
        Script::answering(200, &[], "<html><body>Sign in to the Wi-Fi</body></html>"),
        Script::answering(200, &[], ""),
    ] {
        assert!(
            names(&script, &bucket())
                .unwrap_err()
                .to_string()
                .contains("not a whole list")
        );
    }
}

#[test]
fn a_webdav_listing_is_read_in_any_servers_spelling() {
    let listing = r#"
        <?xml version="1.0"?><x:multistatus xmlns:x="DAV:" xmlns:lp1="DAV:">
        <x:response><x:href>/handler</x:href><lp1:resourcetype><x:collection/></lp1:resourcetype></x:response>
        <x:response><x:href>https://dav.example/handler/a%20b</x:href>
            <x:propstat><x:prop><x:getcontentlength/></x:prop></x:propstat>
            <x:propstat><x:prop><lp1:getcontentlength> 3 </lp1:getcontentlength></x:prop></x:propstat></x:response>
        <response xmlns="DAV:"><href>c&amp;d 100%</href><getcontentlength>4</getcontentlength></response>
        </x:multistatus>"#;
    let names = names(&Script::answering(207, &[], listing), &folder()).unwrap();
    assert_eq!(names, [("a b".into(), 3), ("c&d 100%".into(), 4)]);
}

#[test]
fn a_refusal_names_its_cause_and_repeats_none_of_the_servers_words() {
    let s3 = |code: &str, message: &str| {
        format!("<Error><Code>{code}</Code><Message>{message} OBEY</Message></Error>")
    };
    let late = [("date", "Fri, 25 Dec 2026 09:40:00 GMT")];
    for (invitation, status, headers, body, cause) in [
        (
            bucket(),
            403,
            &[][..],
            s3("AccessDenied", "Request has expired"),
            "clock is too far from",
        ),
        (
            bucket(),
            403,
            &late,
            s3("AccessDenied", ""),
            "clock is 40 minutes behind",
        ),
        (
            bucket(),
            403,
            &[],
            s3("SignatureDoesNotMatch", ""),
            "the secret is not",
        ),
        (
            bucket(),
            403,
            &[],
            s3("InvalidAccessKeyId", ""),
            "no such access key",
        ),
        (
            bucket(),
            403,
            &[],
            s3("OBEY me now", ""),
            "not allowed to list files there (HTTP 403)",
        ),
        (bucket(), 404, &[], s3("NoSuchBucket", ""), "no such bucket"),
        (
            bucket(),
            301,
            &[],
            s3("PermanentRedirect", ""),
            "another region",
        ),
        (
            folder(),
            401,
            &late,
            String::new(),
            "credentials are refused",
        ),
        (
            folder(),
            401,
            &[("www-authenticate", "Digest realm=OBEY")],
            String::new(),
            "Digest",
        ),
        (folder(), 302, &[], String::new(), "leads on to another"),
        (folder(), 405, &[], String::new(), "not a WebDAV folder"),
        (
            folder(),
            400,
            &[],
            s3("InvalidRequest", ""),
            "an S3 service",
        ),
        (folder(), 507, &[], String::new(), "is full"),
    ] {
        let error = names(&Script::answering(status, headers, body), &invitation)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause) && !error.contains("OBEY"), "{error}");
    }
}

#[test]
fn a_busy_server_is_given_the_pause_that_it_asks_for() {
    for (status, asked, pause) in [
        (429, "7", Some(7_000)),
        (503, "Fri, 25 Dec 2026 09:02:00 GMT", Some(120_000)),
        (500, "soon", Some(0)),
        (403, "7", None),
    ] {
        let script = Script::answering(status, &[("retry-after", asked)], "");
        assert_eq!(names(&script, &bucket()).unwrap_err().pause(), pause);
    }
}
