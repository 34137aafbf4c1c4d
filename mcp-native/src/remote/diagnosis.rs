//! What `handler doctor` says of the remote. It writes only a test file, which it deletes.

use futures_executor::block_on;
use handler_domain::sync::{Condition, Found, Medium, Storage};
use handler_domain::{Lang, Result};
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
    for object in &finding.objects {
        let found = block_on(remote.read(&object.name, object.size));
        match found.map_err(|own| own.about(&object.name))? {
            Found::Changes(_, Condition::Damaged) => {
                return Err(Medium::Remote.damage(&object.name));
            }
            // Unless another device has just packed it.
            Found::Moved if block_on(remote.list())?.contains(object) => {
                return Err(Medium::out_of_reach(&object.name));
            }
            _ => {}
        }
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
    let mut text = tr!(
        lang,
        "{address}; each operation works; readable objects: {count}; last synced: {synced}",
        "{address}（すべての操作を確認済み、読めるデータ {count}件）。最終同期: {synced}"
    );
    if let Some(foreign) = Medium::foreign(&finding.foreign) {
        text += &format!("\n       {}", foreign.text(lang));
    }
    Ok(text)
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
