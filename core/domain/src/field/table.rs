//! Every field that a person or an assistant can set on a task, one entry each.
//!
//! Other code loops over this table or matches on a field's kind, so a new field
//! either works there or fails to compile. `docs/architecture.md` has the recipe.

use super::{PortableTask, Supplement};
use crate::argument::Argument;
use crate::lang::Bilingual;

pub struct Definition {
    /// Its name in the log. It never changes.
    pub(crate) stored: &'static str,
    /// Its number in caches, and its place among a change's edits. A new field takes the next, for good.
    pub(crate) rank: u32,
    /// Its name in tools and files, and its label.
    pub argument: Argument,
    pub kind: FieldKind,
    pub on_milestones: bool,
    pub is_searched: bool,
    pub exports: &'static [Export],
    /// For the manual, the command line, and a model that asks.
    pub(crate) help: &'static str,
    /// For the tool list, which every conversation pays for.
    pub(crate) hint: &'static str,
    /// For the single tool's description, which is shorter still.
    pub(crate) gist: &'static str,
    /// What the page shows in an empty box.
    pub example: Bilingual,
}

/// How a field is parsed, stored, drawn and exported.
///
/// Any number of fields can be a `Line`. The other kinds have rules of their own.
#[derive(Clone, Copy)]
pub enum FieldKind {
    /// One line of free text.
    Line(PortableLine),
    Title,
    Description,
    Project,
    Status,
    Priority,
    Start,
    Due,
    Repeat,
    /// Whether it happens rather than gets done, and for how long.
    Appointment,
    Plan,
    Estimate,
    Remind,
    Tags,
    Parent,
    After,
    Milestone,
    /// Written once, with the task.
    Quote,
}

/// Where a [`PortableTask`] or its [`Supplement`] keeps a line of text.
#[derive(Clone, Copy)]
pub struct PortableLine {
    pub get: for<'a> fn(&'a PortableTask, &'a Supplement) -> Option<&'a str>,
    pub set: fn(&mut PortableTask, &mut Supplement, Option<String>),
}

/// The kinds of file that tasks are exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// CSV and JSON.
    Table,
    Markdown,
    Ical,
    TodoTxt,
}

const EVERY_EXPORT: &[Export] = &[
    Export::Table,
    Export::Markdown,
    Export::Ical,
    Export::TodoTxt,
];
const ALL_BUT_TODO_TXT: &[Export] = &[Export::Table, Export::Markdown, Export::Ical];
const NO_EXAMPLE: Bilingual = Bilingual::new("", "");

/// A line of text, kept in the named member of the task or of its supplement.
macro_rules! line_in {
    (task.$member:ident) => {
        FieldKind::Line(PortableLine {
            get: |task, _| task.$member.as_deref(),
            set: |task, _, text| task.$member = text,
        })
    };
    (supplement.$member:ident) => {
        FieldKind::Line(PortableLine {
            get: |_, supplement| supplement.$member.as_deref(),
            set: |_, supplement, text| supplement.$member = text,
        })
    };
}

enum_table! {
    /// Tools list the fields as they are written here.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum TaskField: pub Definition {
        Title => Definition {
            stored: "title",
            rank: 1,
            argument: Argument::new("title", "title", "タイトル"),
            kind: FieldKind::Title,
            on_milestones: true,
            is_searched: true,
            exports: EVERY_EXPORT,
            help: "The new title",
            hint: "",
            gist: "",
            example: NO_EXAMPLE,
        },
        Description => Definition {
            stored: "text",
            rank: 18,
            argument: Argument::new("description", "description", "説明"),
            kind: FieldKind::Description,
            on_milestones: true,
            is_searched: true,
            exports: ALL_BUT_TODO_TXT,
            help: "Notes, in Markdown",
            hint: "",
            gist: "",
            example: Bilingual::new("Notes, in Markdown", "説明（Markdown）"),
        },
        Project => Definition {
            stored: "project",
            rank: 11,
            argument: Argument::new("project", "project", "プロジェクト"),
            kind: FieldKind::Project,
            on_milestones: true,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "A new name creates the project",
            hint: "",
            gist: "",
            example: Bilingual::new("None", "なし"),
        },
        Status => Definition {
            stored: "status",
            rank: 3,
            argument: Argument::new("status", "status", "状態"),
            kind: FieldKind::Status,
            on_milestones: true,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "todo, doing, done or dropped; skip leaves out one occurrence of a repeat",
            hint: "",
            gist: "",
            example: NO_EXAMPLE,
        },
        Priority => Definition {
            stored: "priority",
            rank: 4,
            argument: Argument::new("priority", "priority", "優先度"),
            kind: FieldKind::Priority,
            on_milestones: false,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "1 (high) to 5, or high, medium, low; 3 by default",
            hint: "",
            gist: "1 high-5",
            example: NO_EXAMPLE,
        },
        Start => Definition {
            stored: "start",
            rank: 5,
            argument: Argument::new("start", "start", "開始"),
            kind: FieldKind::Start,
            on_milestones: false,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "When work can begin; takes what due takes",
            hint: "",
            gist: "",
            example: Bilingual::new("next week", "来週"),
        },
        Due => Definition {
            stored: "due",
            rank: 6,
            argument: Argument::new("due", "due", "期限"),
            kind: FieldKind::Due,
            on_milestones: true,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "2027-01-05, fri 3pm, next week, 今週末; a range such as thu 2-3pm or jan 20-22 makes an appointment; +1w or -2d or +3bd shift the present date",
            hint: "",
            gist: "as said: fri 3pm, 来週",
            example: Bilingual::new("fri 3pm", "金曜 15時"),
        },
        Repeat => Definition {
            stored: "repeat",
            rank: 9,
            argument: Argument::new("repeat", "repeat", "繰り返し"),
            kind: FieldKind::Repeat,
            on_milestones: false,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "daily, every monday, every 2 weeks, monthly, last business day, 毎月末; also with after completion, starting Feb 1, until March 31 or for 10 times. With due, it changes the day or time from now on",
            hint: "",
            gist: "",
            example: Bilingual::new("every monday", "毎週月曜"),
        },
        Appointment => Definition {
            stored: "appointment",
            rank: 35,
            argument: Argument::new("appointment", "appointment", "予定"),
            kind: FieldKind::Appointment,
            on_milestones: false,
            is_searched: false,
            exports: ALL_BUT_TODO_TXT,
            help: "It happens rather than gets done, so it is never overdue. A range in due says so too",
            hint: "",
            gist: "",
            example: NO_EXAMPLE,
        },
        Plan => Definition {
            stored: "plan",
            rank: 36,
            argument: Argument::new("plan", "plan", "実行日"),
            kind: FieldKind::Plan,
            on_milestones: false,
            is_searched: false,
            exports: ALL_BUT_TODO_TXT,
            help: "The day, and perhaps the time, when the person means to do it. The deadline stays",
            hint: "",
            gist: "",
            example: Bilingual::new("When to do it", "いつやるか"),
        },
        Estimate => Definition {
            stored: "estimate",
            rank: 37,
            argument: Argument::new("estimate", "estimate", "見積もり"),
            kind: FieldKind::Estimate,
            on_milestones: false,
            is_searched: false,
            exports: ALL_BUT_TODO_TXT,
            help: "How long it takes: 45m, 2h, 1時間半",
            hint: "",
            gist: "",
            example: Bilingual::new("45m, 2h", "45分、1時間半"),
        },
        Remind => Definition {
            stored: "remind",
            rank: 38,
            argument: Argument::new("remind", "remind", "通知"),
            kind: FieldKind::Remind,
            on_milestones: false,
            is_searched: false,
            exports: ALL_BUT_TODO_TXT,
            help: "15m before, 3pm, the day before at 9, fri 3pm, 前日9時; off silences the default",
            hint: "",
            gist: "",
            example: Bilingual::new("15m before, 3pm", "15分前、前日9時"),
        },
        Tags => Definition {
            stored: "tag",
            rank: 14,
            argument: Argument::new("tags", "tags", "タグ"),
            kind: FieldKind::Tags,
            on_milestones: false,
            is_searched: true,
            exports: EVERY_EXPORT,
            help: "a,b replaces; +a,-b adds and removes",
            hint: "",
            gist: "",
            example: Bilingual::new("errand, money", "外出, お金"),
        },
        Parent => Definition {
            stored: "parent",
            rank: 12,
            argument: Argument::new("parent", "parent", "親タスク"),
            kind: FieldKind::Parent,
            on_milestones: false,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "The task that this is a subtask of",
            hint: "",
            gist: "",
            example: Bilingual::new("#12", "#12"),
        },
        After => Definition {
            stored: "after",
            rank: 15,
            argument: Argument::new("after", "after", "先行タスク"),
            kind: FieldKind::After,
            on_milestones: false,
            is_searched: false,
            exports: EVERY_EXPORT,
            help: "The tasks that must be done first: 12,14 replaces; +12,-14 adds and removes",
            hint: "",
            gist: "",
            example: Bilingual::new("#12, #14", "#12, #14"),
        },
        Milestone => Definition {
            stored: "milestone",
            rank: 13,
            argument: Argument::new("milestone", "milestone", "マイルストーン"),
            kind: FieldKind::Milestone,
            on_milestones: false,
            is_searched: false,
            exports: ALL_BUT_TODO_TXT,
            help: "An existing milestone's name or number",
            hint: "",
            gist: "",
            example: NO_EXAMPLE,
        },
        WaitingOn => Definition {
            stored: "waiting_on",
            rank: 16,
            argument: Argument::new("waiting_on", "waiting on", "何待ち"),
            kind: line_in!(task.waiting_on),
            on_milestones: false,
            is_searched: true,
            exports: ALL_BUT_TODO_TXT,
            help: "What it waits for. Set only when the person said so; clear when resolved",
            hint: "only if the person said so; clear when resolved",
            gist: "only if they said so; clear when resolved",
            example: Bilingual::new("Nothing", "なし"),
        },
        DoneWhen => Definition {
            stored: "done_when",
            rank: 17,
            argument: Argument::new("done_when", "done when", "完了の条件"),
            kind: line_in!(task.done_when),
            on_milestones: true,
            is_searched: true,
            exports: ALL_BUT_TODO_TXT,
            help: "What counts as done. Set only when the person said so",
            hint: "only if the person said so",
            gist: "only if they said so",
            example: Bilingual::new("What counts as done", "何をもって完了とするか"),
        },
        Assignee => Definition {
            stored: "assignee",
            rank: 45,
            argument: Argument::new("assignee", "assignee", "担当者"),
            kind: line_in!(supplement.assignee),
            on_milestones: false,
            is_searched: true,
            exports: ALL_BUT_TODO_TXT,
            help: "Who is to do it: user for the person, me for whoever calls, or any name",
            hint: "",
            gist: "",
            example: Bilingual::new("Anyone", "指定なし"),
        },
        Quote => Definition {
            stored: "quote",
            rank: 23,
            argument: Argument::new("quote", "quote", "本人の言葉"),
            kind: FieldKind::Quote,
            on_milestones: false,
            is_searched: true,
            exports: &[],
            help: "The person's own words that led to the task; written once",
            hint: "person's words behind it",
            gist: "their words",
            example: NO_EXAMPLE,
        },
    }
}

impl TaskField {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// Every field: these first, and then the others. A layout thus can't leave one out.
    pub fn all_led_by(first: &'static [Self]) -> impl Iterator<Item = Self> {
        let others = Self::all().filter(|field| !first.contains(field));
        first.iter().copied().chain(others)
    }

    /// The fields that are a line of free text.
    pub fn lines() -> impl Iterator<Item = (Self, PortableLine)> {
        Self::all().filter_map(|field| match field.kind() {
            FieldKind::Line(line) => Some((field, line)),
            _ => None,
        })
    }

    /// The fields that a kind of file holds.
    pub fn exported_as(export: Export) -> impl Iterator<Item = Self> {
        Self::all().filter(move |field| field.entry().exports.contains(&export))
    }

    pub const fn kind(self) -> FieldKind {
        self.entry().kind
    }

    /// Its name in tools and files.
    pub const fn name(self) -> &'static str {
        self.entry().argument.name
    }

    pub const fn label(self) -> Bilingual {
        self.entry().argument.label
    }
}

impl From<TaskField> for Argument {
    fn from(field: TaskField) -> Self {
        field.entry().argument
    }
}
