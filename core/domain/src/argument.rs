//! The things that a caller names and an error points at.

use crate::lang::Bilingual;

/// One input of a query or a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// What a tool call names it, such as `waiting_on`.
    pub name: &'static str,
    /// What a person calls it, such as "waiting on".
    pub label: Bilingual,
}

impl Argument {
    pub const fn new(name: &'static str, en: &'static str, ja: &'static str) -> Self {
        let label = Bilingual::new(en, ja);
        Self { name, label }
    }
}

// A task's own fields have theirs in the field table.
pub(crate) const ACTION: Argument = Argument::new("action", "action", "操作");
pub(crate) const ACTOR: Argument = Argument::new("actor", "actor", "変更した人");
pub(crate) const APPEND: Argument = Argument::new("append", "addition", "追記");
pub(crate) const ARCHIVED: Argument = Argument::new("archived", "archived", "アーカイブ");
pub(crate) const ARGS: Argument = Argument::new("args", "arguments", "引数");
pub(crate) const BLOCKED: Argument = Argument::new("blocked", "blocked", "先行待ち");
pub(crate) const CASCADE: Argument = Argument::new("cascade", "dependents", "後続タスク");
pub(crate) const CONTENT: Argument = Argument::new("content", "text", "本文");
pub(crate) const DAY_OFF: Argument = Argument::new("day off", "days off", "休みの日");
pub(crate) const DAYS: Argument = Argument::new("days", "days", "日数");
pub(crate) const DONE: Argument = Argument::new("done", "done", "完了");
pub(crate) const EACH: Argument = Argument::new("each", "each task", "各タスク");
pub(crate) const FORMAT: Argument = Argument::new("format", "checklist", "チェックリスト");
pub(crate) const GOAL: Argument = Argument::new("goal", "goal", "目標");
pub(crate) const HOLIDAYS: Argument = Argument::new("holidays", "holidays", "祝日");
pub(crate) const HOURS: Argument = Argument::new("hours", "hours a day", "1日の作業時間");
pub(crate) const ID: Argument = Argument::new("id", "task", "タスク");
pub(crate) const LIMIT: Argument = Argument::new("limit", "limit", "件数");
pub(crate) const NAME: Argument = Argument::new("name", "name", "名前");
pub(crate) const NOTE: Argument = Argument::new("note", "note", "追記");
pub(crate) const OFFSET: Argument = Argument::new("offset", "offset", "開始位置");
pub(crate) const ON: Argument = Argument::new("on", "done on", "完了日");
pub(crate) const PERIOD: Argument = Argument::new("period", "period", "期間");
pub(crate) const PROPOSE: Argument = Argument::new("propose", "proposal", "提案");
pub(crate) const QUERY: Argument = Argument::new("query", "search", "検索");
pub(crate) const RECEIPT: Argument = Argument::new("receipt", "change", "変更");
pub(crate) const RENAME: Argument = Argument::new("rename", "new name", "新しい名前");
pub(crate) const SHIFT: Argument = Argument::new("shift", "shift", "ずらす量");
pub(crate) const SINCE: Argument = Argument::new("since", "since", "起点");
pub(crate) const SORT: Argument = Argument::new("sort", "order", "並び順");
pub(crate) const TAG: Argument = Argument::new("tag", "tag", "タグ");
pub(crate) const VERSION: Argument = Argument::new("version", "version", "版");
pub(crate) const VIEW: Argument = Argument::new("view", "view", "表示");
