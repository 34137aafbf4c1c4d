//! `handler remote`. No secret is taken as an argument, where other processes could read it.

use std::io::{IsTerminal, Read};

use clap::{Args, Subcommand};
use futures_executor::block_on;
use handler_domain::{ErrorKind, Lang, Result};
use handler_remote::{Access, Address, Invitation, Key, bars_page};

use super::network::Http;
use super::syncing::{BRIEFLY, WAIT_FOR_TURN, sync_now};
use crate::config::Config;
use crate::files;
use crate::host::Host;
use crate::joined::{self, Joined};
use crate::link::{DEFAULT_PORT, Pairing};
use crate::terminal::{self, print};

const USER: &str = "HANDLER_REMOTE_USER";
const SECRET: &str = "HANDLER_REMOTE_SECRET";
const KEY: &str = "HANDLER_REMOTE_KEY";

#[derive(Subcommand)]
pub enum Command {
    /// Try a WebDAV folder or an S3 bucket, and sync through it
    #[command(
        after_help = "The credentials are asked for, unless HANDLER_REMOTE_USER and HANDLER_REMOTE_SECRET hold them.\nA place that has tasks already also needs its key, which HANDLER_REMOTE_KEY may hold."
    )]
    Set(Place),
    /// Print an invitation for another device, and its QR code. It holds the key and the credentials
    Invite {
        /// The page that a phone opens; it is remembered
        #[arg(long, value_name = "HOSTED_PAGE")]
        url: Option<String>,
    },
    /// Sync through the remote of the invitation on standard input
    Join,
    /// Print the key, to keep in a password manager
    Key,
    /// Stop syncing, and delete the key and the credentials from this computer
    Forget,
}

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

pub fn run(host: &mut Host, command: &Command) -> Result<()> {
    // It knows the stored language from then on.
    host.database()?;
    let (config, lang) = (&host.config, host.lang());
    match command {
        Command::Set(place) => set(host, place),
        Command::Invite { url } => invite(config, url.as_deref(), lang),
        Command::Join => join(host),
        Command::Key => {
            print(&Joined::required(config)?.invitation.key.reveal());
            Ok(())
        }
        Command::Forget => forget(config, lang),
    }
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

fn set(host: &mut Host, place: &Place) -> Result<()> {
    let lang = host.lang();
    let [endpoint, region] =
        [&place.endpoint, &place.region].map(|own| own.as_deref().unwrap_or(""));
    let access = credentials_for(Address::parse(&place.url, endpoint, region)?, lang)?;
    let given = variable(KEY).map(|key| Key::parse(&key)).transpose()?;
    let present = Joined::load(&host.config).ok().flatten();
    let present = present.map(|joined| joined.invitation);
    let http = Http::patient();
    let set_up = |key| {
        block_on(handler_remote::set_up(
            &http,
            access.clone(),
            key,
            present.as_ref(),
        ))
    };
    let setup = match set_up(given) {
        Err(error) if error.kind() == ErrorKind::Ambiguous && std::io::stdin().is_terminal() => {
            let prompt = lang.pick(
                "That place holds tasks already. Their key",
                "その場所にはタスクがすでにあります。その鍵",
            );
            match terminal::ask_in_secret(prompt)?.trim() {
                "" => return Err(error),
                key => set_up(Some(Key::parse(key)?))?,
            }
        }
        setup => setup?,
    };
    adopt(host, setup.invitation)?;
    if setup.was_empty {
        print(lang.pick(
            "The place was empty. Only the key opens what goes there, so keep it in a password manager. To see it, run: handler remote key",
            "その場所は空でした。保存したデータは鍵がないと開けません。鍵はパスワード管理ツールに保管してください。表示するには: handler remote key",
        ));
    }
    print(lang.pick(
        "To add a phone, run: handler remote invite --url HOSTED_PAGE",
        "スマートフォンを追加するには: handler remote invite --url ページのアドレス",
    ));
    first_round(host)?;
    let origin = format!("http://127.0.0.1:{}", local_port(&host.config));
    if block_on(bars_page(&http, &access.address, &origin)) {
        let rule = access.address.cors_rule("*", lang);
        print(&tr!(
            lang,
            "The program needs no more. A page, such as a phone's, needs a CORS rule, and the storage has none for pages at any address. Your page's origin can stand for the * in it.\n{rule}",
            "プログラムはこのまま使えます。スマートフォンなどのページにはCORSの規則が必要ですが、すべてのページを許可する規則は保存先にありません。* は、使うページのオリジンに置き換えられます。\n{rule}"
        ));
    }
    Ok(())
}

fn join(host: &mut Host) -> Result<()> {
    let mut text = String::new();
    if std::io::stdin().is_terminal() {
        let prompt = host
            .lang()
            .pick("Paste the invitation", "招待を貼り付けてください");
        text = terminal::ask_in_secret(prompt)?;
    } else {
        let mut input = std::io::stdin().take(Invitation::LONGEST_TEXT as u64 * 4);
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
    let turn = joined::take_turn(&config, WAIT_FOR_TURN)?;
    let earlier = Joined::load(&config).ok().flatten();
    let address = invitation.access.address.clone();
    let is_new = earlier
        .as_ref()
        .is_none_or(|own| own.invitation != invitation);
    if is_new {
        host.join()?;
        joined::forget_rounds(&config)?;
        let page = earlier.as_ref().and_then(|own| own.page.clone());
        Joined { invitation, page }.save(&config)?;
    }
    drop(turn);
    print(&tr!(
        lang,
        "remote: {address} (listing, writing, reading and deleting all work)",
        "リモート: {address}（一覧、書き込み、読み取り、削除を確認しました）"
    ));
    let left = earlier.map(|own| own.invitation.access.address);
    match left {
        Some(left) if left != address => print(&tr!(
            lang,
            "It replaces {left}, whose objects stay. Invite your other devices again.",
            "{left} との同期はやめました（データは残ります）。他の端末は招待し直してください。"
        )),
        Some(_) if is_new => print(lang.pick(
            "A device that has the earlier credentials needs a new invitation once they stop working.",
            "以前の認証情報を使っている端末は、それが無効になったら招待し直してください。",
        )),
        _ => {}
    }
    Ok(())
}

fn first_round(host: &mut Host) -> Result<()> {
    if let Some(account) = sync_now(host)? {
        print(&account.text(host.lang()));
    }
    Ok(())
}

fn local_port(config: &Config) -> u16 {
    Pairing::load(config).map_or(DEFAULT_PORT, |pairing| pairing.port)
}

fn invite(config: &Config, url: Option<&str>, lang: Lang) -> Result<()> {
    let mut joined = Joined::required(config)?;
    let hosted = url.map(str::to_owned).or_else(|| joined.page.clone());
    let local = format!("http://127.0.0.1:{}/", local_port(config));
    let link = joined.invitation.link(hosted.as_deref().unwrap_or(&local));
    let link = link.map_err(|error| error.about("--url"))?;
    if hosted != joined.page {
        joined.page.clone_from(&hosted);
        joined.save(config)?;
    }
    print(link.text());
    print(&terminal::black_on_white(
        &link.qr_blocks().unwrap_or_default(),
    ));
    let advice = match hosted {
        Some(_) => lang.pick(
            "Scan it with the phone's camera. For an app on an iPhone's home screen, copy the link and paste it in the app's Sync view.",
            "スマートフォンのカメラで読み取ってください。iPhoneのホーム画面のアプリでは、リンクをコピーして、アプリの「同期」に貼り付けます。",
        ),
        None => lang.pick(
            "Paste it in a page's Sync view, or into handler remote join. A phone can't open this computer's page: for a code that it can, add --url HOSTED_PAGE.",
            "ページの「同期」に貼り付けるか、handler remote join に渡してください。スマートフォンからこのコンピュータのページは開けません。開けるコードにするには --url ページのアドレス を付けてください。",
        ),
    };
    let warning = lang.pick(
        "It holds the key and the credentials: whoever has it can read and change your tasks.",
        "招待には鍵と認証情報が入っています。手にした人は、タスクを読むことも変えることもできます。",
    );
    eprintln!("{advice}\n{warning}");
    if hosted.is_some() {
        let http = Http::waiting_at_most(BRIEFLY);
        let address = &joined.invitation.access.address;
        let origin = link.origin();
        if block_on(bars_page(&http, address, &origin)) {
            eprintln!("{}", address.barred(&origin, false).text(lang));
        }
    }
    Ok(())
}

fn forget(config: &Config, lang: Lang) -> Result<()> {
    if !Joined::exists(config) {
        print(lang.pick(
            "unchanged: no remote is set",
            "変更なし: リモートは未設定です",
        ));
        return Ok(());
    }
    let _turn = joined::take_turn(config, WAIT_FOR_TURN)?;
    files::remove(&Joined::path(config))?;
    joined::forget_rounds(config)?;
    print(lang.pick(
        "The remote is forgotten, with its key and credentials. The tasks here and its objects stay, and other devices go on syncing.",
        "リモートの設定を、鍵と認証情報ごと削除しました。ここのタスクと保存先のデータは残り、他の端末は同期を続けます。",
    ));
    Ok(())
}
