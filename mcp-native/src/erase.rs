//! `handler erase`: the core writes the erasure, and this sees it through and says how far it got.

use handler_domain::command::{Erasable, Given, Operation};
use handler_domain::sync::Medium;
use handler_domain::text::{items, normalize};
use handler_domain::{Book, Lang, Result, Source};

use crate::host::Host;
use crate::rounds::Account;
use crate::{folder, remote, sweep};

pub struct Erased {
    pub text: String,
    /// Whether every copy that this program keeps is clear.
    pub is_complete: bool,
}

fn subjects(words: &[String]) -> Vec<Erasable> {
    let subject = |word: &str| match normalize(word).as_str() {
        "scratchpad" | "メモ" => Erasable::Scratchpad,
        _ => Erasable::Task(Given::Words(word.to_owned())),
    };
    words
        .iter()
        .flat_map(|word| items(word))
        .map(subject)
        .collect()
}

fn describe(book: &Book, subjects: &[Erasable]) -> Result<String> {
    let mut names = Vec::new();
    for subject in subjects {
        names.push(match subject {
            Erasable::Task(reference) => book.name(&*book.resolve(&reference.to_string())?)?,
            Erasable::Scratchpad => tr!(
                book.lang,
                "the scratchpad's earlier versions",
                "メモの以前の版"
            ),
        });
    }
    Ok(names.join(" / "))
}

fn cleared(account: &Account, lang: Lang) -> String {
    if let Some(foreign) = Medium::foreign(&account.traffic.foreign) {
        let foreign = foreign.text(lang);
        return tr!(
            lang,
            "Handler's own objects on the remote were replaced. {foreign} If one is a copy of an object, it may still hold the text: delete it yourself.",
            "リモートのHandlerのデータは置き換えました。{foreign}データのコピーであれば内容が残っている可能性があるため、手動で削除してください。"
        );
    }
    match account.medium {
        Medium::Folder => tr!(
            lang,
            "The sync folder is clear of it: the files that held it were replaced.",
            "同期フォルダから消去しました。該当するファイルは置き換えました。"
        ),
        Medium::Remote => tr!(
            lang,
            "The remote is clear of it: the objects that held it were replaced. A storage that keeps versions or a trash still has the old ones, encrypted.",
            "リモートから消去しました。該当するデータは置き換えました。保存先に版の履歴やごみ箱があれば、古いデータが暗号化されたまま残ります。"
        ),
    }
}

pub fn run(host: &mut Host, words: &[String], is_confirmed: bool) -> Result<Erased> {
    let subjects = subjects(words);
    // What other devices wrote is erased too, if it is here first.
    folder::sync(host, &|| ()).ok();
    remote::sync_briefly(host, |_, _| true).ok();
    if !is_confirmed {
        let names = host.with_book(|book| describe(&book, &subjects))?;
        refuse!(
            NotAllowed,
            "Nothing was erased. This would erase {names} for good: from history, the backups, the sync folder, the remote and every device. It can't be undone. To do it, add --yes.",
            "まだ消去していません。{names} を、履歴、バックアップ、同期フォルダ、リモート、すべての端末から完全に消去します。元に戻せません。実行するには --yes を付けてください。"
        );
    }
    let author = host.config.author(Source::CommandLine);
    let mut lines = vec![host.run(&author, &Operation::Erase(subjects))?];
    let lang = host.lang();
    let mut unreached = Vec::new();
    match sweep::if_due(host) {
        Ok(count) => lines.push(tr!(
            lang,
            "The database and the backups are clear of it (copies rewritten: {count}).",
            "データベースとバックアップから消去しました（書き直したコピー {count}件）。"
        )),
        Err(error) => unreached.push(error.text(lang).to_owned()),
    }
    let with_folder = folder::sync(host, &|| ());
    let with_remote =
        remote::sync_now(host).map_err(|error| error.about(lang.pick("remote", "リモート")));
    for synced in [with_folder, with_remote] {
        match synced {
            Ok(Some(account)) if account.faults(lang).is_empty() => {
                lines.push(cleared(&account, lang));
            }
            Ok(Some(account)) => unreached.extend(account.faults(lang)),
            Ok(None) => {}
            Err(error) => unreached.push(error.text(lang).to_owned()),
        }
    }
    for fault in &unreached {
        lines.push(tr!(
            lang,
            "NOT reached, and tried again at each start: {fault}",
            "消去できていません（起動のたびに再試行します）: {fault}"
        ));
    }
    lines.push(tr!(
        lang,
        "The page and other devices erase it when they next sync; one that runs an older Handler must be updated first.\n\
         Out of Handler's reach: exported files, a folder or a remote that you no longer sync with, your system's backups, a sync service's file history, chats in which an assistant read it, and copies in other tasks. If it was a password, change it.",
        "ページと他の端末では、次の同期のときに消去されます。古い版のHandlerは、先に更新が必要です。\n\
         Handlerから消せないもの: 書き出したファイル、同期をやめたフォルダやリモート、システムのバックアップ、同期サービスの履歴、アシスタントが読んだ会話、他のタスクに写した内容。パスワードであれば変更してください。"
    ));
    Ok(Erased {
        text: lines.join("\n"),
        is_complete: unreached.is_empty(),
    })
}
