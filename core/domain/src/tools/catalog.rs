//! The definitions. `tests/tokens.test.js` holds descriptions and hints to their budget.

use super::Effect::{Adds, Edits, Reads, Removes};
use super::Shape::{Each, Flag, List, Number, Text, Word};
use super::{Param, Shape, Tool};

const fn param(name: &'static str, shape: Shape, help: &'static str) -> Param {
    Param {
        name,
        shape,
        required: false,
        hint: Some(""),
        help,
    }
}

impl Param {
    const fn hint(self, hint: &'static str) -> Self {
        Self {
            hint: Some(hint),
            ..self
        }
    }

    const fn required(self) -> Self {
        Self {
            required: true,
            ..self
        }
    }

    /// A reply names it when it is needed.
    const fn unlisted(self) -> Self {
        Self { hint: None, ..self }
    }
}

const ID: Param = param("id", Word, "A task or milestone: 12 or #12").required();
const IDS: Param = param("id", List, "One task or several: 12 or 12,14").required();
const PROJECT: Param = param("project", Word, "Only this project");
const LIMIT: Param = param("limit", Number, "At most this many (50)");
const OFFSET: Param = param("offset", Number, "Skip this many, as a cut list says");
const TEXT_OFFSET: Param = param(
    "offset",
    Number,
    "Go on from this character, as a cut reply says",
)
.unlisted();
const FORMAT: Param = param(
    "format",
    Flag,
    "Add today's date, holidays and rules for showing it as a checklist",
);
const PRIORITY: Param = param(
    "priority",
    Word,
    "1 (high) to 5, or high, medium, low; 3 by default",
);
const EACH: Param = param(
    "each",
    Each,
    "A JSON array of objects, one per task, that override the other arguments; $1 names its first task",
);
const WAITING_ON: Param = param(
    "waiting_on",
    Text,
    "What it waits for. Set only when the person said so; clear when resolved",
);
const DONE_WHEN: Param = param(
    "done_when",
    Text,
    "What counts as done. Set only when the person said so",
);

const FIELDS: &[Param] = &[
    param("description", Text, "Notes, in Markdown"),
    param("project", Word, "A new name creates the project"),
    param("status", Word, "todo, doing, done or dropped"),
    PRIORITY,
    param("start", Word, "When work can begin; takes what due takes"),
    param(
        "due",
        Word,
        "2027-01-05, fri 3pm, next week, 今週末; +1w or -2d or +3bd shift the present date",
    ),
    param(
        "repeat",
        Word,
        "daily, every monday, every 2 weeks, monthly, last business day, 毎月末; also \"… after completion\"",
    ),
    param("tags", List, "a,b replaces; +a,-b adds and removes"),
    param("parent", Word, "The task that this is a subtask of"),
    param(
        "after",
        List,
        "The tasks that must be done first: 12,14 replaces; +12,-14 adds and removes",
    ),
    param("milestone", Word, "An existing milestone's name or number"),
];

pub(super) const TOOLS: &[Tool] = &[
    Tool {
        name: "status_report",
        command: "report",
        description: "Start here. Per project: situation, activity, due, stalled, milestones",
        help: "What matters today, what moved, who moved it and what is stuck",
        effect: Reads,
        params: &[&[
            param(
                "project",
                Word,
                "Only this project, with its goal and milestones",
            ),
            param("days", Number, "Count activity over this many days (7)"),
        ]],
    },
    Tool {
        name: "get_tasks",
        command: "list",
        description: "List tasks",
        help: "List tasks, one line each",
        effect: Reads,
        params: &[&[
            PROJECT,
            param(
                "status",
                Word,
                "open (the default), todo, doing, waiting, ready, done, dropped, deleted or all",
            )
            .hint("open(default)|todo|doing|waiting|ready(can start now)|done|dropped|deleted|all"),
            param(
                "due",
                Word,
                "today (with overdue and starting today), overdue, none, a date or a period",
            )
            .hint("today|overdue|none|date|period"),
            param(
                "done",
                Word,
                "Each completion in a period, repeats included",
            )
            .hint("completed in period: last month, A..B"),
            param("tag", Word, "Only with this tag"),
            param("milestone", Word, "Only this milestone's tasks"),
            FORMAT.hint("true when showing the list to the person"),
            LIMIT,
            OFFSET,
        ]],
    },
    Tool {
        name: "get_task_by_id",
        command: "show",
        description: "A task in full: notes, relations, origin (why it exists)",
        help: "Show a task or milestone in full: origin, relations, conflicts, latest history",
        effect: Reads,
        params: &[&[ID, TEXT_OFFSET]],
    },
    Tool {
        name: "search_tasks",
        command: "search",
        description: "Find text in all tasks and the scratchpad",
        help: "Find words in all text, done tasks and the scratchpad too; case, width and kana don't matter",
        effect: Reads,
        params: &[&[
            param("query", Text, "Words that must all appear").required(),
            LIMIT,
        ]],
    },
    Tool {
        name: "add_task",
        command: "add",
        description: "Add tasks. Pass dates and repeats as said (fri 3pm, 今週末, every monday). A new project is created. priority 1 high-5. after: ids to finish first",
        help: "Add a task, or several as one change",
        effect: Adds,
        params: &[
            &[param("title", Text, "One task per line").required()],
            FIELDS,
            &[
                WAITING_ON.hint("only if the person said so; clear when resolved"),
                DONE_WHEN.hint("only if the person said so"),
                param(
                    "quote",
                    Text,
                    "The person's own words that led to the task; written once",
                )
                .hint("person's words behind it"),
                EACH.hint("per-task args; \"$1\" = first task"),
            ],
        ],
    },
    Tool {
        name: "update_task",
        command: "update",
        description: "Edit tasks (id: 12 or 12,14). \"\" clears. +1w, -2d, +3bd shift its date. tags, after: +x,-y. status: todo|doing|dropped",
        help: "Change tasks. An empty value clears a field",
        effect: Edits,
        params: &[
            &[IDS, param("title", Text, "The new title")],
            FIELDS,
            &[
                WAITING_ON.hint("only if the person said so; clear when resolved"),
                DONE_WHEN.hint("only if the person said so"),
                param("append", Text, "Add this to the description").hint("to description"),
                EACH.hint("per-task args with id; one undo"),
            ],
        ],
    },
    Tool {
        name: "complete_task",
        command: "done",
        description: "Mark done (id: 12 or 12,14)",
        help: "Complete tasks. A repeating one moves on to its next date",
        effect: Edits,
        params: &[&[IDS]],
    },
    Tool {
        name: "undo_complete_task",
        command: "reopen",
        description: "Reopen a done task or restore a deleted one",
        help: "Reopen closed tasks, or restore deleted ones",
        effect: Edits,
        params: &[&[IDS]],
    },
    Tool {
        name: "delete_task",
        command: "delete",
        description: "Delete, with subtasks",
        help: "Delete tasks with their subtasks. They can be restored",
        effect: Removes,
        params: &[&[IDS]],
    },
    Tool {
        name: "set_priority",
        command: "priority",
        description: "1 high-5 low",
        help: "Set the priority of tasks",
        effect: Edits,
        params: &[&[IDS, PRIORITY.required()]],
    },
    Tool {
        name: "get_history",
        command: "history",
        description: "Who changed what, when",
        help: "Who changed what, and when",
        effect: Reads,
        params: &[&[
            param(
                "id",
                Word,
                "Only this task, or scratchpad; adds changed passages and receipts",
            ),
            PROJECT,
            param("actor", Word, "Only what this actor did"),
            param(
                "since",
                Word,
                "A date, or last_look for what others did since you last looked",
            )
            .hint("date|last_look (others' changes since you looked)"),
            LIMIT,
            OFFSET,
        ]],
    },
    Tool {
        name: "get_trends",
        command: "trends",
        description: "Statistics: pace, delays, work habits",
        help: "Pace, delays and habits, each with its sample size",
        effect: Reads,
        params: &[&[
            PROJECT,
            param("days", Number, "Count over this many days (30)"),
        ]],
    },
    Tool {
        name: "set_project",
        command: "project",
        description: "Create or edit a project",
        help: "Create, rename, merge or archive a project, or set its goal",
        effect: Edits,
        params: &[&[
            param("name", Word, "The project").required(),
            param(
                "rename",
                Word,
                "Its new name; that of another project merges the two",
            ),
            param("goal", Text, "What it is for"),
            param("archived", Flag, "Keep it out of lists and reports"),
        ]],
    },
    Tool {
        name: "set_milestone",
        command: "milestone",
        description: "Create or edit a milestone",
        help: "Create or change a milestone. Tasks join it through their milestone argument",
        effect: Edits,
        params: &[&[
            param("name", Word, "Its name or number").required(),
            param("project", Word, "Its project"),
            param("rename", Word, "Its new name"),
            param("due", Word, "Its date"),
            param("status", Word, "todo, doing, done or dropped"),
        ]],
    },
    Tool {
        name: "scratchpad",
        command: "scratchpad",
        description: "Free notes. No args reads; content replaces",
        help: "Read or write the one free text. Every version is kept",
        effect: Removes,
        params: &[&[
            param("content", Text, "Replace the text"),
            param("append", Text, "Add a line"),
            FORMAT,
            TEXT_OFFSET,
        ]],
    },
    Tool {
        name: "undo",
        command: "undo",
        description: "Revert your last write, or receipt [r:…]",
        help: "Take a change back, unless a later edit would be overwritten",
        effect: Edits,
        params: &[&[param(
            "receipt",
            Word,
            "The change; by default this process's latest write",
        )]],
    },
];
