//! What is said when a request fails. None of a server's own sentences is repeated: an assistant would believe them.

use chrono::DateTime;
use handler_domain::time::{Instant, MINUTE};
use handler_domain::{Error, Lang};

use crate::access::Access;
use crate::address::Address;
use crate::http::{Response, Silence};
use crate::xml;

/// A signature is refused from a clock about 15 minutes off.
const TOLERATED_SKEW: Instant = 14 * MINUTE;

/// What a request was for.
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    List,
    Read,
    Write,
    Delete,
}

impl Verb {
    fn texts(self) -> [&'static str; 2] {
        match self {
            Self::List => ["list files", "一覧の取得"],
            Self::Read => ["read a file", "読み取り"],
            Self::Write => ["write a file", "書き込み"],
            Self::Delete => ["delete a file", "削除"],
        }
    }
}

pub fn of_silence(address: &Address, silence: Silence) -> Error {
    let host = address.url_of("").authority().to_owned();
    match silence {
        Silence::Unreachable(Some(cause)) => error!(
            Unavailable,
            "{host} can't be reached ({cause}). Check the connection and the address.",
            "{host} に接続できません（{cause}）。通信状況とアドレスを確かめてください。"
        ),
        Silence::Unreachable(None) => error!(
            Unavailable,
            "{host} can't be reached. This device may be offline.",
            "{host} に接続できません。オフラインかもしれません。"
        ),
        Silence::TimedOut => error!(
            Unavailable,
            "{host} didn't answer in time.", "{host} から時間内に応答がありません。"
        ),
        Silence::NotAwaited => error!(
            Unavailable,
            "This command didn't wait for the whole round with {host}. To finish it, run: handler sync",
            "このコマンドは、{host} との同期の完了を待ちませんでした。続けるには handler sync を実行してください。";
            "The round with {host} was not finished.",
            "{host} との同期は完了していません。"
        ),
        // A network's sign-in page looks like this too.
        Silence::Untrusted(cause) => error!(
            Unavailable,
            "No secure connection to {host} could be made ({cause}), so nothing was sent. Check its certificate, and this device's clock.",
            "{host} と安全に接続できないため（{cause}）、何も送っていません。証明書と、この端末の時計を確かめてください。"
        ),
        Silence::Barred(origin) => address.barred(&origin, true),
    }
}

/// The `Code` and the `Message` of an S3 error.
#[derive(Default)]
struct Complaint {
    code: String,
    message: String,
}

impl Complaint {
    fn of(response: &Response) -> Option<Self> {
        let document = xml::parse(&response.body, "Error").ok()?;
        let text = |name| xml::text(document.root(), name).unwrap_or_default();
        let is_a_word =
            |code: &&str| code.len() < 40 && code.chars().all(|c| c.is_ascii_alphanumeric());
        Some(Self {
            code: Some(text("Code")).filter(is_a_word)?.to_owned(),
            message: text("Message").to_lowercase(),
        })
    }

    fn is_about_the_time(&self) -> bool {
        let phrases = ["has expired", "not valid yet", "not ready yet"];
        matches!(&*self.code, "RequestTimeTooSkewed" | "ExpiredRequest")
            || (self.code != "ExpiredToken" && phrases.iter().any(|own| self.message.contains(own)))
    }
}

pub fn of_response(access: &Access, verb: Verb, response: &Response, now: Instant) -> Error {
    let complaint = Complaint::of(response);
    let status = response.status;
    let sign = match &complaint {
        Some(complaint) => format!("HTTP {status} {}", complaint.code),
        None => format!("HTTP {status}"),
    };
    let own = match (status, &access.address) {
        (401, _) if access.user.is_empty() => Some(no_credentials(&sign)),
        (507, _) => Some(full(&sign)),
        (408 | 423 | 429 | 500 | 502.., _) => Some(busy(&sign, response, now)),
        (_, Address::Bucket(_)) => of_bucket(&complaint.unwrap_or_default(), &sign, response, now),
        (_, Address::WebDav(_)) => of_folder(complaint.is_some(), verb, &sign, response),
    };
    own.unwrap_or_else(|| of_status(status, verb, &sign))
}

fn no_credentials(sign: &str) -> Error {
    error!(
        NotAllowed,
        "The storage asks for credentials ({sign}). Type them at the prompt, or set HANDLER_REMOTE_USER and HANDLER_REMOTE_SECRET.",
        "保存先が認証情報を求めています（{sign}）。プロンプトで入力するか、HANDLER_REMOTE_USER と HANDLER_REMOTE_SECRET に設定してください。";
        "The storage asks for credentials ({sign}). Enter the user and the password.",
        "保存先が認証情報を求めています（{sign}）。ユーザー名とパスワードを入力してください。"
    )
}

fn time_in(header: &str) -> Option<Instant> {
    Some(
        DateTime::parse_from_rfc2822(header)
            .ok()?
            .timestamp_millis(),
    )
}

fn busy(sign: &str, response: &Response, now: Instant) -> Error {
    let asked = response.header("retry-after").unwrap_or_default().trim();
    let pause = match asked.parse::<u32>() {
        Ok(seconds) => 1_000 * Instant::from(seconds),
        Err(_) => time_in(asked).map_or(0, |at| (at - now).max(0)),
    };
    // Too many requests is never about one file alone.
    let pause = pause.max(if response.status == 429 { 1_000 } else { 0 });
    let error = error!(
        Unavailable,
        "The storage is busy or failing ({sign}). It is asked again after a pause.",
        "保存先が混雑しているか、障害が起きています（{sign}）。間を置いて再試行します。"
    );
    error.asking_for_a_pause(pause)
}

fn full(sign: &str) -> Error {
    let error = error!(
        Unavailable,
        "The storage is full ({sign}). Free some space there.",
        "保存先に空きがありません（{sign}）。空きを作ってください。"
    );
    error.asking_for_a_pause(MINUTE)
}

fn of_bucket(
    complaint: &Complaint,
    sign: &str,
    response: &Response,
    now: Instant,
) -> Option<Error> {
    let skew = response.header("date").and_then(time_in).map(|at| now - at);
    let skew = skew.filter(|skew| skew.abs() > TOLERATED_SKEW);
    let is_refused = matches!(response.status, 400 | 401 | 403);
    if complaint.is_about_the_time() || (is_refused && skew.is_some()) {
        return Some(wrong_clock(skew));
    }
    Some(match &*complaint.code {
        "NoSuchBucket" => error!(
            NotFound,
            "There is no such bucket at that endpoint. Check its name, or create it in the service's console.",
            "そのエンドポイントに、その名前のバケットはありません。名前を確かめるか、サービスの管理画面で作成してください。"
        ),
        "InvalidAccessKeyId" => refused(
            &format!("the storage knows no such access key ({sign})."),
            &format!("そのアクセスキーIDは登録されていません（{sign}）。"),
        ),
        "SignatureDoesNotMatch" => refused(
            &format!("the secret is not that of this access key ({sign})."),
            &format!("シークレットがアクセスキーIDと一致しません（{sign}）。"),
        ),
        "PermanentRedirect" | "AuthorizationQueryParametersError" | "InvalidRegionName" => error!(
            Invalid,
            "The bucket is in another region, or the access key's id is malformed ({sign}). Check the endpoint, and give the region.",
            "バケットのリージョンが違うか、アクセスキーIDの形式が正しくありません（{sign}）。エンドポイントを確かめ、リージョンを指定してください。"
        ),
        _ => return None,
    })
}

fn refused(en: &str, ja: &str) -> Error {
    error!(
        NotAllowed,
        "The credentials are refused: {en} Run handler remote set with the right ones.",
        "認証情報が拒否されました。{ja}正しい認証情報で handler remote set を実行してください。";
        "The credentials are refused: {en} Enter the right ones, or take a new invitation.",
        "認証情報が拒否されました。{ja}正しいものを入力するか、新しい招待を使ってください。"
    )
}

fn wrong_clock(skew: Option<Instant>) -> Error {
    let [en, ja] = [Lang::En, Lang::Ja].map(|lang| match skew {
        Some(skew) => {
            let minutes = (skew.abs() + MINUTE / 2) / MINUTE;
            match skew > 0 {
                true => tr!(lang, "{minutes} minutes ahead of", "{minutes}分進んでいる"),
                false => tr!(lang, "{minutes} minutes behind", "{minutes}分遅れている"),
            }
        }
        None => tr!(lang, "too far from", "大きくずれている"),
    });
    error!(
        NotAllowed,
        "This device's clock is {en} the storage's, which therefore refuses its requests. Set the date, the time and the time zone.",
        "この端末の時計が{ja}ため、保存先に拒否されました。日付、時刻、タイムゾーンを合わせてください。"
    )
}

fn of_folder(speaks_s3: bool, verb: Verb, sign: &str, response: &Response) -> Option<Error> {
    let schemes = response.header("www-authenticate").map(str::to_lowercase);
    Some(match response.status {
        _ if speaks_s3 => error!(
            Invalid,
            "That server is an S3 service, not a WebDAV folder ({sign}). Give the address as s3://BUCKET/PREFIX, and the server as its endpoint.",
            "そのサーバーはWebDAVではなく、S3のサービスです（{sign}）。アドレスは s3://バケット/プレフィックス とし、サーバーはエンドポイントに指定してください。"
        ),
        401 if schemes.is_some_and(|own| own.starts_with("digest") && !own.contains("basic")) => {
            error!(
                NotAllowed,
                "The server asks for Digest authentication ({sign}), and Handler sends only Basic. Turn that on in the server.",
                "サーバーはDigest認証を求めていますが（{sign}）、HandlerはBasic認証にのみ対応しています。サーバーでBasic認証を有効にしてください。"
            )
        }
        400 | 405 | 501 if verb == Verb::List => error!(
            Invalid,
            "That address is not a WebDAV folder ({sign}). Look for the service's WebDAV address in its settings.",
            "そのアドレスはWebDAVのフォルダではありません（{sign}）。サービスの設定画面で、WebDAVのアドレスを確かめてください。"
        ),
        _ => return None,
    })
}

fn of_status(status: u16, verb: Verb, sign: &str) -> Error {
    let [en, ja] = verb.texts();
    match status {
        300..=399 => error!(
            Invalid,
            "The address leads on to another ({sign}), and credentials are not sent there. Give the final address.",
            "そのアドレスは別のアドレスに転送されます（{sign}）。認証情報は転送先に送りません。転送先のアドレスを指定してください。"
        ),
        401 => refused(
            &format!("the user or the password is wrong ({sign})."),
            &format!("ユーザー名かパスワードが違います（{sign}）。"),
        ),
        403 => error!(
            NotAllowed,
            "The credentials are not allowed to {en} there ({sign}). They must be right, and allowed to list, read, write and delete.",
            "この認証情報では{ja}ができません（{sign}）。認証情報が正しく、一覧、読み取り、書き込み、削除のすべてが許可されている必要があります。"
        ),
        404 | 409 => error!(
            NotFound,
            "The storage has no such place ({sign}). Check the address. If your tasks have moved to another, take a new invitation.",
            "保存先にその場所がありません（{sign}）。アドレスを確かめてください。別の場所に移した場合は、新しい招待を使ってください。"
        ),
        413 => error!(
            TooLarge,
            "The server takes no upload of this size ({sign}). Raise its limit.",
            "サーバーがこの大きさのアップロードを受け付けません（{sign}）。サーバーの上限を上げてください。"
        ),
        _ => error!(
            NotAllowed,
            "The storage refused to {en} ({sign}).", "保存先が{ja}を拒否しました（{sign}）。"
        ),
    }
}
