use handler_domain::field::Supplement;
use handler_domain::text::{clip, lookup, normalize, plural};
use handler_domain::{Lang, Portable, PortableTask, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Any table. Todoist's and TickTick's are told by their headers.
    Csv,
    /// A table whose first column is the title.
    Notion,
    /// An archive: an Excel workbook, or a download from Notion, Todoist or Google.
    Zip,
    /// Handler's own, Taskwarrior's, Trello's or that of Google Tasks.
    Json,
    TodoTxt,
    Markdown,
    /// iCalendar tasks, and on the way in its events as appointments.
    Ical,
    /// iCalendar events: due dates on the way out, days off on the way in.
    Events,
}

/// Names and extensions.
const NAMES: [(&str, Format); 8] = [
    ("csv|tsv|tab|todoist|ticktick", Format::Csv),
    ("notion", Format::Notion),
    ("zip|xlsx|xlsm|excel", Format::Zip),
    (
        "json|jsonl|ndjson|taskwarrior|trello|google-tasks|google|takeout",
        Format::Json,
    ),
    ("todotxt|todo.txt|todo-txt|txt", Format::TodoTxt),
    ("markdown|md|obsidian", Format::Markdown),
    ("ical|ics|icalendar|vtodo|appointments", Format::Ical),
    (
        "events|days-off|daysoff|holidays|ical-events|ics-events|vevent",
        Format::Events,
    ),
];

impl Format {
    /// The named format, or else the one that a file's extension means.
    pub fn choose(named: Option<&str>, file: &str) -> Result<Self> {
        let word = clip(
            named.unwrap_or_else(|| file.rsplit('.').next().unwrap_or_default()),
            40,
        );
        lookup(&NAMES, &normalize(&word).replace('_', "-")).ok_or_else(|| {
            error!(
                Invalid,
"\"{word}\" is not a known format. Name one with --format: sqlite, csv, xlsx, notion, todoist, ticktick, trello, google-tasks, taskwarrior, json, todotxt, markdown, ical, events or days-off; or to export a status, html.",
                "「{word}」という形式は扱えません。--format で指定してください: sqlite、csv、xlsx、notion、todoist、ticktick、trello、google-tasks、taskwarrior、json、todotxt、markdown、ical、events、days-off（状況の書き出しは html）";
                "\"{word}\" is not a kind of file that Handler knows. Choose its format above.",
                "「{word}」という形式は扱えません。上の欄で形式を選んでください。"
            )
        })
    }

    /// What an export wrote, and what the format has no place for.
    pub fn exported(self, data: &Portable, file: &str, lang: Lang) -> String {
        self.exported_with(data, &[], file, lang)
    }

    #[doc(hidden)]
    pub fn exported_with(
        self,
        data: &Portable,
        supplements: &[Supplement],
        file: &str,
        lang: Lang,
    ) -> String {
        let is_event = |&(place, task): &(usize, &PortableTask)| {
            let plan = supplements
                .get(place)
                .and_then(|supplement| supplement.plan);
            task.status.is_open() && task.due.or(plan).is_some()
        };
        let count = if self == Self::Events {
            data.tasks
                .iter()
                .chain(&data.milestones)
                .enumerate()
                .filter(is_event)
                .count()
        } else {
            data.tasks.len()
        };
        let s = plural(count);
        let lacks = match self {
            Self::Json => lang.pick("history", "履歴"),
            Self::Events => lang.pick("closed and undated tasks", "完了済みと期限のないタスク"),
            Self::TodoTxt => lang.pick(
                "descriptions, waits, assignees, plans, estimates, reminders, ends of appointments, milestones, the scratchpad and history",
                "説明、何待ち、担当者、実行日、見積もり、通知、予定の長さ、マイルストーン、メモ、履歴",
            ),
            Self::Csv | Self::Notion | Self::Zip | Self::Markdown | Self::Ical => lang.pick(
                "goals, milestones' dates, the scratchpad and history",
                "目標、マイルストーンの期限、メモ、履歴",
            ),
        };
        tr!(
            lang,
            "exported {count} task{s} to {file} (without {lacks}; a .sqlite export holds all)",
            "タスク{count}件を {file} に書き出しました（{lacks}は含みません。すべて残すには .sqlite を使います）"
        )
    }
}
