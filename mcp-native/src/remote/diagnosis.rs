//! What `handler doctor` says of the remote. It writes only a test file, which it deletes.

use futures_executor::block_on;
use handler_domain::sync::{Condition, Found, Listed, Medium, Storage};
use handler_domain::{Error, Lang, Result};
use handler_remote::Remote;

use super::network::Http;
use crate::config::Config;
use crate::joined::{self, Joined};
use crate::system;

pub fn run(config: &Config, lang: Lang) -> Result<String> {
    let Some(Joined { invitation, .. }) = Joined::load(config)? else {
        return Ok(tr!(
            lang,
            "none; to sync with a phone, run: handler remote set URL",
            "未設定です。スマートフォンと同期するには: handler remote set アドレス"
        ));
    };
    #[cfg(unix)]
    check_owner_only(config)?;
    let address = &invitation.access.address;
    let http = Http::patient();
    let finding = block_on(handler_remote::check(&http, &invitation))?;
    let remote = Remote::new(&http, &invitation);
    let foreign = Medium::foreign(&finding.foreign);
    let foreign = foreign.map_or_else(String::new, |own| format!("\n       {}", own.text(lang)));
    for object in &finding.objects {
        check_object(&remote, object).map_err(|fault| {
            let text = format!("{}{foreign}", fault.text(lang));
            Error::of_kind(fault.kind(), text.clone(), text)
        })?;
    }
    let synced = joined::pace(config).and_then(|pace| system::local_time(pace.synced?));
    let synced = match synced {
        Some(time) => time.format("%Y-%m-%d %H:%M").to_string(),
        None => tr!(
            lang,
            "never; run: handler sync",
            "まだありません。実行してください: handler sync"
        ),
    };
    let count = finding.objects.len();
    Ok(tr!(
        lang,
        "{address}; each operation works; readable objects: {count}; last synced: {synced}{foreign}",
        "{address}（すべての操作を確認済み、読めるデータ {count}件）。最終同期: {synced}{foreign}"
    ))
}

fn check_object(remote: &Remote<Http>, object: &Listed) -> Result<()> {
    let Listed { name, size, .. } = object;
    match block_on(remote.read(name, *size)).map_err(|error| error.about(name))? {
        Found::Changes(_, Condition::Damaged) => Err(Medium::Remote.damage(name)),
        // Unless another device has just packed it.
        Found::Moved if block_on(remote.list())?.contains(object) => {
            Err(Medium::out_of_reach(name))
        }
        _ => Ok(()),
    }
}

#[cfg(unix)]
fn check_owner_only(config: &Config) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let path = Joined::path(config);
    if path
        .metadata()
        .is_ok_and(|file| file.permissions().mode() & 0o077 != 0)
    {
        refuse!(
            NotAllowed,
            "Other users may read the key and the credentials. Run: chmod 600 \"{}\"",
            "鍵と認証情報を他のユーザーが読める状態です。実行してください: chmod 600 \"{}\"",
            path.display()
        );
    }
    Ok(())
}
