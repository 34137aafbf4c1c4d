//! `handler remote set` and `handler remote join`.

use std::io::{IsTerminal, Read, stdin};

use clap::Args;
use futures_executor::block_on;
use handler_domain::{ErrorKind, Lang, Result};
use handler_remote::{Access, Address, Invitation, Key, Setup};

use super::inviting::cors_advice;
use super::network::Http;
use super::syncing::{WAIT_FOR_TURN, sync_now};
use crate::host::Host;
use crate::joined::{self, Joined};
use crate::terminal::{self, print};

const USER: &str = "HANDLER_REMOTE_USER";
const SECRET: &str = "HANDLER_REMOTE_SECRET";
const KEY: &str = "HANDLER_REMOTE_KEY";

#[derive(Args)]
pub struct Place {
    /// https://HOST/FOLDER for WebDAV, or s3://BUCKET/PREFIX
    url: String,
    /// The bucket's service, such as https://ACCOUNT.r2.cloudflarestorage.com
    #[arg(long)]
    endpoint: Option<String>,
    /// The bucket's region [default: the one that the endpoint names, or us-east-1]
    #[arg(long)]
    region: Option<String>,
}

pub fn set(host: &mut Host, place: &Place) -> Result<()> {
    host.database()?;
    let lang = host.lang();
    let endpoint = place.endpoint.as_deref().unwrap_or_default();
    let region = place.region.as_deref().unwrap_or_default();
    let address = Address::parse(&place.url, endpoint, region)?;
    let access = credentials_for(address.clone(), lang)?;
    let known = Joined::load(&host.config).ok().flatten();
    let known = known.map(Joined::invitations).unwrap_or_default();
    let setup = set_up(&access, &known, lang)?;

    let present = known.first().map(|own| &own.access.address);
    let left = present.filter(|&present| *present != address);
    if let Some(left) = left.filter(|_| setup.has_new_key) {
        confirm_leaving(left, lang)?;
    }
    adopt(host, setup.invitation)?;
    if setup.has_new_key {
        print(lang.pick(
            "The place was empty, and has a new key. Nothing else opens what goes there, so keep it in a password manager. To see it, run: handler remote key",
            "その場所は空だったため、新しい鍵を作りました。保存したデータは、この鍵がないと開けません。パスワード管理ツールに保管してください。表示するには: handler remote key",
        ));
    }
    print(match left {
        Some(_) => lang.pick(
            "Your other devices don't follow by themselves. Invite them again with: handler remote invite",
            "他の端末は自動では切り替わりません。招待し直してください: handler remote invite",
        ),
        None if present.is_some() => lang.pick(
            "If the credentials have changed, invite your other devices again with: handler remote invite",
            "認証情報を変えた場合は、他の端末を招待し直してください: handler remote invite",
        ),
        None => lang.pick(
            "To add a phone, run: handler remote invite --url HOSTED_PAGE",
            "スマートフォンを追加するには: handler remote invite --url ページのアドレス",
        ),
    });
    first_round(host)?;
    print(&cors_advice(&host.config, lang)?.unwrap_or_default());
    Ok(())
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn credentials_for(address: Address, lang: Lang) -> Result<Access> {
    let (user_prompt, secret_prompt) = match address {
        Address::Bucket(_) => lang.pick(
            ("Access key id", "Secret access key"),
            ("アクセスキーID", "シークレットアクセスキー"),
        ),
        Address::WebDav(_) => lang.pick(("User", "Password"), ("ユーザー名", "パスワード")),
    };
    let user = variable(USER).map_or_else(|| terminal::ask(user_prompt), Ok)?;
    let secret = variable(SECRET).map_or_else(|| terminal::ask_in_secret(secret_prompt), Ok)?;
    Access::new(address, &user, &secret)
}

/// A person at a terminal is asked for the key where only that is missing.
fn set_up(access: &Access, known: &[Invitation], lang: Lang) -> Result<Setup> {
    let http = Http::patient();
    let with = |key: Option<String>| {
        let key = key.as_deref().map(Key::parse).transpose()?;
        block_on(handler_remote::set_up(&http, access.clone(), key, known))
    };
    match with(variable(KEY)) {
        Err(error) if error.kind() == ErrorKind::Ambiguous && stdin().is_terminal() => {
            let key = terminal::ask_in_secret(lang.pick(
                "That place holds tasks already. Enter their key",
                "その場所にはタスクがすでにあります。鍵を入力してください",
            ))?;
            if key.trim().is_empty() {
                return Err(error);
            }
            with(Some(key))
        }
        setup => setup,
    }
}

/// An empty place may be a slip in the address.
fn confirm_leaving(left: &Address, lang: Lang) -> Result<()> {
    if !stdin().is_terminal() {
        return Ok(());
    }
    let answer = terminal::ask(&tr!(
        lang,
        "That place is empty. Leave {left} and start afresh there, with a new key? [y/N]",
        "その場所は空です。{left} との同期をやめ、新しい鍵でそこに移りますか？ [y/N]"
    ))?;
    if !answer.trim().starts_with(['y', 'Y', 'ｙ']) {
        refuse!(
            NotAllowed,
            "Nothing was changed: the remote is still {left}",
            "変更していません。リモートは {left} のままです。"
        );
    }
    Ok(())
}

pub fn join(host: &mut Host) -> Result<()> {
    host.database()?;
    let mut text = String::new();
    if stdin().is_terminal() {
        let lang = host.lang();
        text =
            terminal::ask_in_secret(lang.pick("Paste the invitation", "招待を貼り付けてください"))?;
    } else {
        // It may come with its QR code.
        let mut input = stdin().take(4 * Invitation::LONGEST_TEXT as u64);
        input
            .read_to_string(&mut text)
            .map_err(terminal::unreadable)?;
    }
    let invitation = Invitation::find(&text)?;
    block_on(handler_remote::check(&Http::patient(), &invitation))?;
    adopt(host, invitation)?;
    first_round(host)
}

/// For a remote on which each operation has just worked.
fn adopt(host: &mut Host, invitation: Invitation) -> Result<()> {
    let (config, lang) = (host.config.clone(), host.lang());
    let _turn = joined::take_turn(&config, WAIT_FOR_TURN)?;
    let earlier = Joined::load(&config).ok().flatten();
    let address = invitation.access.address.clone();
    let left = earlier
        .as_ref()
        .map(|own| own.invitation.access.address.clone());
    if earlier
        .as_ref()
        .is_none_or(|own| own.invitation != invitation)
    {
        host.join()?;
        joined::forget_rounds(&config)?;
        Joined::after(earlier, invitation).save(&config)?;
    }
    print(&tr!(
        lang,
        "remote: {address} (listing, writing, reading and deleting all work)",
        "リモート: {address}（一覧、書き込み、読み取り、削除を確認しました）"
    ));
    if let Some(left) = left.filter(|left| *left != address) {
        print(&tr!(
            lang,
            "It replaces {left}, whose objects stay. To go back, set that address again.",
            "{left} との同期はやめました。データは残っていて、そのアドレスを設定し直せば戻れます。"
        ));
    }
    Ok(())
}

fn first_round(host: &mut Host) -> Result<()> {
    if let Some(account) = sync_now(host)? {
        print(&account.text(host.lang()));
    }
    Ok(())
}
