//! `handler remote invite`, and whether the page that it leads to can reach the storage.

use futures_executor::block_on;
use handler_domain::{Lang, Result};
use handler_remote::{Link, bars_page};

use super::network::Http;
use super::syncing::BRIEFLY;
use crate::config::Config;
use crate::joined::Joined;
use crate::link::{DEFAULT_PORT, Pairing};
use crate::terminal::{self, print};

/// Without a hosted page, it leads to the one that this program serves.
fn link(config: &Config, joined: &Joined) -> Result<Link> {
    let port = Pairing::load(config).map_or(DEFAULT_PORT, |pairing| pairing.port);
    let local = format!("http://127.0.0.1:{port}/");
    joined
        .invitation
        .link(joined.page.as_deref().unwrap_or(&local))
}

pub fn invite(config: &Config, url: Option<&str>, lang: Lang) -> Result<()> {
    let mut joined = Joined::required(config)?;
    joined.page = url.map(str::to_owned).or(joined.page);
    let link = link(config, &joined).map_err(|error| error.about("--url"))?;
    if url.is_some() {
        joined.save(config)?;
    }
    print(link.text());
    print(&terminal::black_on_white(
        &link.qr_blocks().unwrap_or_default(),
    ));
    let advice = if link.is_local() {
        lang.pick(
            "Paste it in a page's Sync view, or into handler remote join. A phone can't open a page on this computer: for a code that it can, give --url the page's https:// address.",
            "ページの「同期」に貼り付けるか、handler remote join に渡してください。スマートフォンからこのコンピュータのページは開けません。開けるコードにするには、公開したページの https:// のアドレスを --url に指定してください。",
        )
    } else {
        lang.pick(
            "Scan it with the phone's camera. For an app on an iPhone's home screen, copy the link and paste it in the app's Sync view.",
            "スマートフォンのカメラで読み取ってください。iPhoneのホーム画面のアプリでは、リンクをコピーして、アプリの「同期」に貼り付けます。",
        )
    };
    let warning = lang.pick(
        "It holds the key and the credentials: whoever has it can read and change your tasks.",
        "招待には鍵と認証情報が入っています。手にした人は、タスクを読むことも変えることもできます。",
    );
    eprintln!("{advice}\n{warning}");
    if joined.page.is_some()
        && let Some(advice) = cors_advice(config, lang)?
    {
        eprintln!("{advice}");
    }
    Ok(())
}

/// The rule to paste, where the storage would keep out the page that an invitation leads to.
pub fn cors_advice(config: &Config, lang: Lang) -> Result<Option<String>> {
    let joined = Joined::required(config)?;
    let origin = link(config, &joined)?.origin();
    let address = &joined.invitation.access.address;
    if !block_on(bars_page(&Http::waiting_at_most(BRIEFLY), address, &origin)) {
        return Ok(None);
    }
    if joined.page.is_some() {
        return Ok(Some(address.barred(&origin, false).text(lang).to_owned()));
    }
    let rule = address.cors_rule("*", lang);
    Ok(Some(tr!(
        lang,
        "The program needs nothing more, but a phone's page also needs a CORS rule on the storage. If you have none for it yet, the one below lets in any page that has the credentials.\n{rule}",
        "プログラムはこのまま使えますが、スマートフォンのページには、保存先にCORSの規則も必要です。まだなければ、次の規則で、認証情報を持つページを許可できます。\n{rule}"
    )))
}
