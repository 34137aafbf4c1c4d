//! What a column, or a named value in any other format, can mean.

use handler_domain::text::{clip, fold};
use handler_domain::{Lang, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Title,
    Project,
    Status,
    Priority,
    Start,
    Due,
    Repeat,
    Tags,
    Milestone,
    WaitingOn,
    DoneWhen,
    Description,
    Created,
    /// A date of completion, or a tick box.
    Completed,
    Parent,
    After,
    Id,
    Subtasks,
    Blocks,
    /// Kept in the description, under its header.
    Other,
    Ignore,
}

/// Each column's name, its Japanese label, and the other headers that mean it, likeliest first.
const WORDS: [(Column, &str, &str, &str); 21] = [
    (
        Column::Title,
        "title",
        "タイトル",
        "taskname|task|tasktitle|name|content|subject|summary|todo|item|cardname|タスク名|タスク|件名|名前|題名|やること|項目|作業名|内容",
    ),
    (
        Column::Project,
        "project",
        "プロジェクト",
        "projects|projectname|list|listname|folder|プロジェクト名|案件|リスト",
    ),
    (
        Column::Status,
        "status",
        "状態",
        "state|taskstatus|progress|ステータス|状況|進捗",
    ),
    (
        Column::Priority,
        "priority",
        "優先度",
        "prio|prioritylevel|importance|優先順位|重要度",
    ),
    (
        Column::Start,
        "start",
        "開始日",
        "startdate|starts|begin|scheduled|defer|開始|着手日|開始予定日",
    ),
    (
        Column::Due,
        "due",
        "期限",
        "duedate|deadline|dueon|dueby|dueat|enddate|end|targetdate|date|dates|timeline|when|期限日|期日|締切|締め切り|締切日|〆切|納期|終了日|予定日|日付",
    ),
    (
        Column::Repeat,
        "repeat",
        "繰り返し",
        "repeats|recurrence|recur|recurring|繰返し",
    ),
    (
        Column::Tags,
        "tags",
        "タグ",
        "tag|labels|label|categories|category|contexts|ラベル|カテゴリ|カテゴリー|分類",
    ),
    (
        Column::Milestone,
        "milestone",
        "マイルストーン",
        "milestones",
    ),
    (Column::WaitingOn, "waiting_on", "何待ち", "waitingfor|待ち"),
    (
        Column::DoneWhen,
        "done_when",
        "完了の条件",
        "definitionofdone|acceptancecriteria|完了条件",
    ),
    (
        Column::Description,
        "description",
        "説明",
        "notes|note|details|memo|body|comments|comment|詳細|メモ|備考|ノート",
    ),
    (
        Column::Created,
        "created",
        "作成日時",
        "createdat|createdtime|datecreated|createdon|createddate|creationdate|added|作成日|登録日",
    ),
    (
        Column::Completed,
        "completed",
        "完了日時",
        "completedon|completedat|completeddate|completiondate|datecompleted|completedtime|donedate|doneat|closed|done|complete|finished|checkbox|完了日|完了|済|チェックボックス",
    ),
    (
        Column::Parent,
        "parent",
        "親タスク",
        "parenttask|parentitem|parentid|親アイテム|親",
    ),
    (
        Column::After,
        "after",
        "先行タスク",
        "blockedby|dependson|depends|dependencies|predecessors|次のタスクにより保留中|ブロック元|依存",
    ),
    (Column::Id, "id", "ID", "uid|uuid|taskid"),
    (
        Column::Subtasks,
        "subtasks",
        "サブタスク",
        "subtask|subitems|subitem|children|サブアイテム",
    ),
    (
        Column::Blocks,
        "blocks",
        "後続タスク",
        "isblocking|blocking|次のタスクを保留中|ブロック先",
    ),
    (Column::Other, "other", "説明に残す", ""),
    (Column::Ignore, "ignore", "取り込まない", ""),
];

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        WORDS.iter().map(|words| words.0)
    }

    pub fn name(self) -> &'static str {
        WORDS[self as usize].1
    }

    pub fn label(self, lang: Lang) -> String {
        let (_, name, ja, _) = WORDS[self as usize];
        lang.pick(
            name[..1].to_uppercase() + &name[1..].replace('_', " "),
            ja.to_owned(),
        )
    }

    /// What a header means, and how many other headers mean it more surely.
    pub(crate) fn guess(header: &str) -> Option<(Self, usize)> {
        let header = bare(header);
        WORDS[..Self::Other as usize]
            .iter()
            .find_map(|&(column, name, ja, others)| {
                let rank = [name, ja]
                    .into_iter()
                    .chain(others.split('|'))
                    .position(|word| word.chars().filter(|&c| c != '_').eq(header.chars()));
                rank.map(|rank| (column, rank))
            })
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let found = Self::all()
            .find(|column| column.name() == fold(name))
            .or(Self::guess(name).map(|guess| guess.0));
        found.ok_or_else(|| {
            let (shown, all) = (
                clip(name, 40),
                Self::all().map(Self::name).collect::<Vec<_>>().join(", "),
            );
            error!(
                "--map: \"{shown}\" is not a field. It takes: {all}.",
                "--map: 「{shown}」という項目はありません。使える項目: {all}"
            )
        })
    }

    pub(crate) fn is_date(self) -> bool {
        matches!(
            self,
            Self::Start | Self::Due | Self::Created | Self::Completed
        )
    }
}

/// A header without its case, width, spacing, emoji and punctuation.
pub(crate) fn bare(header: &str) -> String {
    fold(&clip(header, 100))
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}
