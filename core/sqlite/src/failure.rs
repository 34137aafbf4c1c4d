//! SQLite's failures, as errors that name the cause and the way out.

use handler_domain::{Error, Result, error};
use rusqlite::ErrorCode;

pub(crate) trait Explain<T> {
    fn explained(self) -> Result<T>;
}

impl<T> Explain<T> for rusqlite::Result<T> {
    fn explained(self) -> Result<T> {
        self.map_err(|cause| match cause.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => foreign(),
            Some(ErrorCode::DiskFull) => error!(
                Unavailable,
"The disk is full, so nothing was saved. Free some space and try again.",
                "ディスクがいっぱいのため、保存していません。空きを作ってからやり直してください。"
            ),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => error!(
                Unavailable,
"The file can't be opened for writing: it or its folder is read-only or missing. Mend that, or choose another file with --db.",
                "ファイルを書き込み用に開けません。ファイルかフォルダが読み取り専用か、存在しません。権限を直すか、--db で別のファイルを指定してください。";
            "The file can't be opened for writing.",
            "ファイルを書き込み用に開けません。"
            ),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => error!(
                Unavailable,
"Another program keeps the database locked, so nothing was read or saved. It may be a handler that is suspended, or a long import. End it or wait, and try again.",
                "他のプログラムがデータベースをロックしているため、読み書きしていません。一時停止中の handler や、長い取り込みかもしれません。終了させるか、待ってからやり直してください。"
            ),
            Some(ErrorCode::SystemIoFailure) => error!(
                Unavailable,
"The disk failed or is full ({cause}), so nothing was saved. Check it and try again.",
                "ディスクの障害か容量不足のため（{cause}）、保存していません。確認してからやり直してください。"
            ),
            _ => damaged(&cause.to_string()),
        })
    }
}

pub(crate) fn foreign() -> Error {
    error!(
        Invalid,
        "This is not a Handler database, and was left untouched. Choose one that Handler wrote, or a new file name.",
        "Handlerのデータベースではないため、変更していません。Handlerが書いたファイルか、新しいファイル名を指定してください。"
    )
}

pub(crate) fn damaged(cause: &str) -> Error {
    let cause = handler_domain::text::clip(cause, 100);
    error!(
        Damaged,
        "The file is damaged or not fully copied ({cause}), so nothing was changed. Copy it again; or, if it is the database, run: handler repair",
        "ファイルが壊れているか、コピーの途中です（{cause}）。何も変更していません。コピーし直してください。データベース自体の場合は handler repair を実行してください。";
        "The file is damaged or not fully copied, so nothing was changed. Copy it again.",
        "ファイルが壊れているか、コピーの途中です。何も変更していません。コピーし直してください。"
    )
}
