//! The words that mean a status or a priority.

use super::{Priority, Status, TaskField};
use crate::error::Result;
use crate::strings::{clip, lookup, normalize};

const STATUSES: [(&str, Status); 4] = [
    (
        "todo|to do|open|new|pending|not started|backlog|planned|next up|needs action|未着手|未完了|予定",
        Status::Todo,
    ),
    (
        "doing|in progress|inprogress|in process|started|active|wip|ongoing|作業中|進行中|対応中|着手",
        Status::Doing,
    ),
    (
        "done|complete|completed|finished|closed|resolved|完了|済|済み|完了済み",
        Status::Done,
    ),
    (
        "dropped|cancelled|canceled|abandoned|won't do|wontfix|中止|キャンセル|取りやめ",
        Status::Dropped,
    ),
];

const PRIORITY_LEVELS: [(&str, u8); 5] = [
    (
        "1|p1|high|highest|urgent|critical|h|高|高い|最高|緊急|至急",
        1,
    ),
    ("2|p2|やや高", 2),
    ("3|p3|medium|normal|med|m|none|中|普通|通常", 3),
    ("4|p4|やや低", 4),
    ("5|p5|low|lowest|l|低|低い|最低", 5),
];

impl Status {
    pub fn parse(text: &str) -> Result<Self> {
        let shown = clip(text, 40);
        let words = normalize(&shown).replace(['_', '-'], " ");
        lookup(&STATUSES, &words).ok_or_else(|| {
            error!(
                Invalid in TaskField::Status,
                "\"{shown}\" is unknown. It takes todo, doing, done, dropped, or skip for one occurrence; for a wait, set waiting_on.",
                "「{shown}」は使えません。未着手、作業中、完了、中止、スキップ（繰り返しの1回分）のいずれかです。待ちは waiting_on に書きます。";
                "\"{shown}\" is not a status.",
                "「{shown}」という状態はありません。"
            )
        })
    }
}

impl Priority {
    pub fn parse(text: &str) -> Result<Self> {
        let shown = clip(text, 40);
        let level = lookup(&PRIORITY_LEVELS, &normalize(&shown));
        level.and_then(|level| level.try_into().ok()).ok_or_else(|| {
            error!(
                Invalid in TaskField::Priority,
                "\"{shown}\" is unknown. It takes 1 (high) to 5 (low), or high, medium or low.",
                "「{shown}」は使えません。1（高）から5（低）、または 高、中、低 で指定してください。"
            )
        })
    }
}
