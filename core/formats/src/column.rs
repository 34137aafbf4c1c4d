//! What a column, or a named value in any other format, can mean.

use handler_domain::field::TaskField;
use handler_domain::text::{clip, normalize};
use handler_domain::{Bilingual, Lang, Result};

use crate::options::MAP;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Field(TaskField),
    Created,
    Completed,
    Id,
    Exceptions,
    StartTime,
    DueTime,
    Subtasks,
    Blocks,
    Other,
    Nothing,
}

struct Definition {
    holds: Holds,
    name: &'static str,
    label: Bilingual,
    /// The other headers that mean it, likeliest first.
    headers: &'static str,
}

const fn field(field: TaskField, headers: &'static str) -> Definition {
    Definition {
        holds: Holds::Field(field),
        name: field.name(),
        label: field.label(),
        headers,
    }
}

const fn own(
    holds: Holds,
    name: &'static str,
    ja: &'static str,
    headers: &'static str,
) -> Definition {
    Definition {
        holds,
        name,
        label: Bilingual::new(name, ja),
        headers,
    }
}

enum_table! {
    /// An exported table has its columns as they are written here.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Column: Definition {
        Title => field(
            TaskField::Title,
            "taskname|task|tasktitle|name|content|subject|summary|todo|item|cardname|action|actionitem|タスク名|タスク|件名|名前|題名|やること|項目|作業名|作業内容|作業項目|タスク内容|作業|課題名|課題|小項目|用件|内容|課題内容|案件名|概要",
        ),
        Project => field(
            TaskField::Project,
            "projects|projectname|list|listname|folder|プロジェクト名|案件|リスト",
        ),
        Status => field(TaskField::Status, "state|taskstatus|progress|ステータス|状況|対応状況|進捗状況|進捗|進捗率|達成率|percentcomplete"),
        Priority => field(TaskField::Priority, "prio|prioritylevel|importance|優先順位|重要度"),
        Start => Definition {
            label: Bilingual::new("start", "開始日"),
            ..field(TaskField::Start, "startdate|starts|begin|defer|開始|着手日|開始予定日|予定開始日|予定開始|plannedstart")
        },
        Due => field(
            TaskField::Due,
            "duedate|deadline|dueon|dueby|dueat|enddate|end|finish|finishdate|plannedend|plannedfinish|targetdate|date|dates|timeline|when|期限日|期日|締切|締め切り|締切日|〆切|納期|対応期限|完了期限|提出期限|回答期限|いつまで|完了予定日|終了予定日|予定終了日|予定終了|終了日|終了|予定日|実施日|日付",
        ),
        Repeat => field(TaskField::Repeat, "repeats|recurrence|recur|recurring|繰返し"),
        Tags => field(
            TaskField::Tags,
            "tag|labels|label|categories|category|contexts|ラベル|カテゴリ|カテゴリー|分類",
        ),
        Milestone => field(TaskField::Milestone, "milestones"),
        WaitingOn => field(TaskField::WaitingOn, "waitingfor|待ち"),
        DoneWhen => field(TaskField::DoneWhen, "definitionofdone|acceptancecriteria|完了条件"),
        Description => field(
            TaskField::Description,
            "notes|note|details|memo|body|comments|comment|詳細|メモ|備考|ノート",
        ),
        Created => own(
            Holds::Created,
            "created",
            "作成日時",
            "createdat|createdtime|datecreated|createdon|createddate|creationdate|added|作成日|登録日|起票日|発生日|記入日",
        ),
        /// A date of completion, or a tick box.
        Completed => own(
            Holds::Completed,
            "completed",
            "完了日時",
            "completedon|completedat|completeddate|completiondate|completion|datecompleted|completedtime|donedate|doneat|closed|done|complete|finished|checkbox|完了日|完了実績日|終了実績日|実績終了日|実績終了|完了|済|完了フラグ|チェック|チェックボックス",
        ),
        Parent => field(TaskField::Parent, "parenttask|parentitem|parentid|親アイテム|親"),
        After => field(
            TaskField::After,
            "blockedby|dependson|depends|dependencies|predecessors|次のタスクにより保留中|ブロック元|依存",
        ),
        // Excel takes a file that starts with "ID" for another format, so this is never first.
        Id => own(Holds::Id, "id", "ID", "uid|uuid|taskid"),
        // A column called 予定 holds titles or dates far more often.
        Appointment => Definition {
            label: Bilingual::new("appointment", "予定の長さ"),
            ..field(TaskField::Appointment, "")
        },
        Plan => field(TaskField::Plan, "planned|scheduled|dodate|作業日|実施予定日"),
        Estimate => field(TaskField::Estimate, "estimated|timeestimate|estimatedtime|見積|見積り|見積時間|所要時間"),
        Remind => field(TaskField::Remind, "reminder|リマインダー"),
        Assignee => field(TaskField::Assignee, ""),
        /// The occurrences of a repeat that were moved or left out.
        Exceptions => own(Holds::Exceptions, "exceptions", "例外の回", ""),
        /// A time of day whose date is in another column.
        StartTime => own(Holds::StartTime, "start_time", "開始時刻", "開始時間"),
        DueTime => own(Holds::DueTime, "due_time", "終了時刻", "endtime|finishtime|終了時間|期限時刻|時刻|time|時間"),
        Subtasks => own(
            Holds::Subtasks,
            "subtasks",
            "サブタスク",
            "subtask|subitems|subitem|children|サブアイテム",
        ),
        Blocks => own(
            Holds::Blocks,
            "blocks",
            "後続タスク",
            "isblocking|blocking|次のタスクを保留中|ブロック先",
        ),
        /// Kept in the description, under its header.
        Other => own(Holds::Other, "other", "説明に残す", ""),
        Ignore => own(Holds::Nothing, "ignore", "取り込まない", ""),
    }
}

// A field that is exported must be read back, so it doesn't compile without a column.
const _: () = {
    let mut place = 0;
    while place < TaskField::ALL.len() {
        let field = TaskField::ALL[place];
        assert!(
            field.entry().exports.is_empty() || has_column(field),
            "an exported field has no entry in `Column`"
        );
        place += 1;
    }
};

const fn has_column(field: TaskField) -> bool {
    let mut place = 0;
    while place < Column::ALL.len() {
        if let Holds::Field(own) = Column::ALL[place].holds()
            && own as usize == field as usize
        {
            return true;
        }
        place += 1;
    }
    false
}

/// What a header means.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    pub column: Column,
    /// How many other headers mean it more surely.
    pub doubt: usize,
}

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn label(self, lang: Lang) -> String {
        self.entry().label.heading(lang)
    }

    pub(crate) const fn holds(self) -> Holds {
        self.entry().holds
    }

    pub(crate) fn guess(header: &str) -> Option<Guess> {
        // `% Complete` says how much is done, and not when.
        let is_a_share = header.contains(['%', '％'])
            && matches!(bare(header).as_str(), "complete" | "completed" | "done");
        let header = if is_a_share {
            "percentcomplete".to_owned()
        } else {
            bare(header)
        };
        let is_header = |word: &str| word.chars().filter(|&c| c != '_').eq(header.chars());
        let mut meaningful =
            Self::all().filter(|column| !matches!(column, Self::Other | Self::Ignore));
        meaningful.find_map(|column| {
            let entry = column.entry();
            let others = entry.headers.split_terminator('|');
            let mut words = [entry.name, entry.label.text(Lang::Ja)]
                .into_iter()
                .chain(others);
            let doubt = words.position(is_header)?;
            Some(Guess { column, doubt })
        })
    }

    /// What a name in a file most likely means; `Other` where it means nothing to Handler.
    pub(crate) fn likeliest(header: &str) -> Self {
        Self::guess(header).map_or(Self::Other, |guess| guess.column)
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let exact = Self::all().find(|column| column.name() == normalize(name));
        if let Some(column) = exact.or(Self::guess(name).map(|guess| guess.column)) {
            return Ok(column);
        }
        let shown = clip(name, 40);
        let all = Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
        refuse!(
            NotFound in MAP,
            "\"{shown}\" is not a field. It takes: {all}.",
            "「{shown}」という項目はありません。使える項目: {all}"
        )
    }

    pub(crate) fn is_date(self) -> bool {
        matches!(
            self,
            Self::Start | Self::Due | Self::Plan | Self::Created | Self::Completed
        )
    }
}

/// A header without its case, width, spacing, emoji and punctuation.
pub(crate) fn bare(header: &str) -> String {
    let header = normalize(&clip(header, 100));
    header.chars().filter(|c| c.is_alphanumeric()).collect()
}
