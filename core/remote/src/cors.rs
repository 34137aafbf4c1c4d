//! A browser lets a page reach another origin only where that server has a rule for it.

use handler_domain::{Error, Lang};

use crate::address::Address;
use crate::http::{Network, Request};

impl Address {
    /// Each method that a page uses, with the headers that it sends.
    fn page_requests(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Bucket(_) => &[("GET", ""), ("PUT", ""), ("DELETE", "")],
            Self::WebDav(_) => &[
                ("PROPFIND", "authorization,content-type,depth"),
                ("GET", "authorization"),
                ("PUT", "authorization"),
                ("DELETE", "authorization"),
            ],
        }
    }

    /// What to paste, after a line that says where.
    pub fn cors_rule(&self, origin: &str, lang: Lang) -> String {
        match self {
            Self::Bucket(_) => {
                let place = lang.pick(
                    "Paste this into the bucket's CORS settings (B2 takes it only from its command line):",
                    "バケットのCORS設定に、次を貼り付けてください（B2ではコマンドラインから設定します）:",
                );
                format!(
                    r#"{place}
[{{"AllowedOrigins": ["{origin}"],
  "AllowedMethods": ["GET", "PUT", "DELETE"],
  "AllowedHeaders": ["*"],
  "ExposeHeaders": ["Date", "Retry-After"],
  "MaxAgeSeconds": 86400}}]"#
                )
            }
            Self::WebDav(_) => {
                let place = tr!(
                    lang,
                    "For rclone, add --allow-origin \"{origin}\". Nextcloud needs an app for it. For Apache, paste this into its configuration:",
                    "rcloneでは --allow-origin \"{origin}\" を付けます。Nextcloudでは追加のアプリが必要です。Apacheでは、設定に次を貼り付けてください:"
                );
                format!(
                    r#"{place}
Header always set Access-Control-Allow-Origin "{origin}"
Header always set Access-Control-Allow-Methods "GET, PUT, DELETE, PROPFIND, MKCOL"
Header always set Access-Control-Allow-Headers "Authorization, Content-Type, Depth"
Header always set Access-Control-Expose-Headers "Retry-After"
Header always set Access-Control-Max-Age "86400"
RewriteEngine On
RewriteCond %{{REQUEST_METHOD}} OPTIONS
RewriteRule ^ - [R=204,L]"#
                )
            }
        }
    }

    /// A browser can't tell a missing rule from a refusal that was sent without the rule's headers.
    pub fn barred(&self, origin: &str, is_a_browsers_word: bool) -> Error {
        let [en, ja] = [Lang::En, Lang::Ja].map(|lang| {
            let doubt = lang.pick(
                "(If it has one, check the credentials and this device's clock.) ",
                "（規則が設定済みなら、認証情報とこの端末の時計を確かめてください。）",
            );
            let doubt = if is_a_browsers_word { doubt } else { "" };
            format!("{doubt}{}", self.cors_rule(origin, lang))
        });
        error!(
            NotAllowed,
            "The storage answers, but has no CORS rule that lets in the page at {origin}. {en}",
            "保存先は応答していますが、{origin} のページを許可するCORSの規則がありません。{ja}"
        )
    }
}

/// Asks as a browser would whether a page may use the storage. Where no answer comes, it can't say that it may not.
pub async fn bars_page(network: &impl Network, address: &Address, origin: &str) -> bool {
    for &(method, headers) in address.page_requests() {
        let mut request = Request::new("OPTIONS", address.url_of("handler"))
            .with("origin", origin)
            .with("access-control-request-method", method);
        if !headers.is_empty() {
            request = request.with("access-control-request-headers", headers);
        }
        let Ok(response) = network.send(request).await else {
            return false;
        };
        let allows = |header: &str, wanted: &str| {
            let mut values = response.header(header).unwrap_or_default().split(',');
            values.any(|own| own.trim() == "*" || own.trim().eq_ignore_ascii_case(wanted))
        };
        let is_allowed = response.is_success()
            && allows("access-control-allow-origin", origin)
            && (method == "GET" || allows("access-control-allow-methods", method))
            && (headers.split_terminator(','))
                .all(|own| allows("access-control-allow-headers", own));
        if !is_allowed {
            return true;
        }
    }
    false
}
