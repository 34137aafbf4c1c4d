//! How other tools and people say that a task stands.

use handler_domain::Status;
use handler_domain::text::{lookup, narrow};

use super::cells::{tick, undecorated};

/// What a cell says of how a task stands.
pub(super) enum StatusWords {
    Exactly(Status),
    /// The words say more than the status does.
    Roughly(Status),
    Waiting,
}

/// A status column's cell: words, a tick, or how much is done.
pub(super) fn in_cell(text: &str) -> Option<StatusWords> {
    let ticked = |is_done: bool| match is_done {
        true => StatusWords::Exactly(Status::Done),
        false => StatusWords::Exactly(Status::Todo),
    };
    match percent(text) {
        Some(0.0) => Some(ticked(false)),
        Some(100.0..) => Some(ticked(true)),
        Some(_) => Some(StatusWords::Roughly(Status::Doing)),
        None => named(text).or_else(|| tick(text).map(ticked)),
    }
}

/// `40%`, or `0.4` as a spreadsheet stores it.
fn percent(text: &str) -> Option<f64> {
    let text = narrow(text);
    let percent = match text.split_once('%') {
        Some((number, _)) => number.trim().parse().ok()?,
        None if text.starts_with("0.") => 100.0 * text.parse::<f64>().ok()?,
        None => return None,
    };
    (percent >= 0.0).then_some(percent)
}

/// Words that name a status, such as the name of a board's list.
pub(super) fn named(text: &str) -> Option<StatusWords> {
    const EXACTLY: [(&str, Status); 4] = [
        (
            "todos|to dos|things to do|not done|incomplete|未対応|未開始|未処理|未実施|やること|やることリスト|バックログ",
            Status::Todo,
        ),
        (
            "working on it|working|work in progress|実行中|実施中|処理中|着手中|やっていること",
            Status::Doing,
        ),
        (
            "対応済み|対応済|対応完了|処理済み|処理済|実施済み|実施済|完了済|作業完了|完了タスク|完|終了|解決|解決済|解決済み|クローズ|終わった|終わったこと|やったこと",
            Status::Done,
        ),
        (
            "wont do|won’t do|won't fix|見送り|取り下げ|却下|対応不要|やらない",
            Status::Dropped,
        ),
    ];
    const ROUGHLY: [(&str, Status); 3] = [
        (
            "in review|review|code review|testing|qa|レビュー|レビュー中|確認中|テスト中",
            Status::Doing,
        ),
        (
            "inbox|someday|later|deferred|ready|up next|no status|いつか|延期",
            Status::Todo,
        ),
        ("archived|obsolete|アーカイブ", Status::Dropped),
    ];
    const WAITING: &str = "blocked|waiting|on hold|paused|stuck|保留|保留中|待ち|待機中|確認待ち|返信待ち|返事待ち|レビュー待ち|承認待ち";
    // A number in front keeps them in order: `3.完了`.
    let words =
        undecorated(text.trim_start_matches(|c: char| !c.is_alphabetic())).replace(['_', '-'], " ");
    let exactly = Status::parse(&words)
        .ok()
        .or_else(|| lookup(&EXACTLY, &words));
    if let Some(status) = exactly {
        return Some(StatusWords::Exactly(status));
    }
    if WAITING.split('|').any(|waiting| waiting == words) {
        return Some(StatusWords::Waiting);
    }
    lookup(&ROUGHLY, &words).map(StatusWords::Roughly)
}
