//! These tables give the keyboard's shortcuts, the command palette and the `?` sheet.

use handler_domain::command::TaskEdit;
use handler_domain::command::moves::Direction::{self, Back, Forward};
use handler_domain::command::moves::{self, step_status};
use handler_domain::field::TaskField;
use handler_domain::query::shifting::{Part, Shift};
use handler_domain::{Bilingual, Id, Priority, Status};

use super::quick_add::focus_quick_add;
use crate::platform::dom::{focus, focus_and_select};
use crate::state::{Dialog, Intent, Parameter, Route, View, Workspace};
use crate::views::field_id;

pub struct Shortcut {
    /// The first is the one shown.
    pub keys: &'static [&'static str],
    pub label: Bilingual,
    pub run: fn(Workspace),
}

impl Shortcut {
    pub fn for_key(key: &str) -> Option<&'static Self> {
        ON_TASKS
            .iter()
            .chain(OTHERS)
            .find(|own| own.keys.contains(&key))
    }

    pub fn is_on_tasks(&self) -> bool {
        ON_TASKS.iter().any(|own| own.keys == self.keys)
    }

    /// Those that nudge a task, and stay on it.
    pub fn can_be_held_down(&self) -> bool {
        matches!(self.keys[0], "[" | "]" | "{" | "}" | "Alt+↑" | "Alt+↓")
    }
}

/// These act on the selection, or else on the current task.
pub const ON_TASKS: &[Shortcut] = &[
    Shortcut {
        keys: &["Enter"],
        label: Bilingual::new("Open the task", "タスクを開く"),
        run: |workspace| open(workspace, "aside"),
    },
    Shortcut {
        keys: &["e"],
        label: Bilingual::new("Edit the title", "タイトルを編集"),
        run: |workspace| open(workspace, &format!("#{}", field_id(TaskField::Title))),
    },
    Shortcut {
        keys: &["x"],
        label: Bilingual::new("Complete or reopen", "完了／未完了にする"),
        run: Workspace::tick_targets,
    },
    Shortcut {
        keys: &["i"],
        label: Bilingual::new("Mark as in progress", "作業中にする"),
        run: |workspace| {
            workspace.edit_targets(&TaskEdit::of_status(Status::Doing), Intent::Follow)
        },
    },
    Shortcut {
        keys: &["t"],
        label: Bilingual::new("Due today", "期限を今日に"),
        run: |workspace| make_due(workspace, "today"),
    },
    Shortcut {
        keys: &["m"],
        label: Bilingual::new("Due tomorrow", "期限を明日に"),
        run: |workspace| make_due(workspace, "tomorrow"),
    },
    Shortcut {
        keys: &["w"],
        label: Bilingual::new("Due next week", "期限を来週に"),
        run: |workspace| make_due(workspace, "next week"),
    },
    Shortcut {
        keys: &["d"],
        label: Bilingual::new("Set the due date", "期限を入力"),
        run: |workspace| workspace.ask_for(TaskField::Due),
    },
    Shortcut {
        keys: &["r"],
        label: Bilingual::new("Set the repeat", "繰り返しを設定"),
        run: |workspace| workspace.ask_for(TaskField::Repeat),
    },
    Shortcut {
        keys: &["p"],
        label: Bilingual::new("Move to a project", "プロジェクトを変更"),
        run: |workspace| workspace.ask_for(TaskField::Project),
    },
    Shortcut {
        keys: &["@"],
        label: Bilingual::new("Set the tags", "タグを設定"),
        run: |workspace| workspace.ask_for(TaskField::Tags),
    },
    Shortcut {
        keys: &["1"],
        label: Bilingual::new("Priority P1, high", "優先度をP1（高）に"),
        run: prioritise::<0>,
    },
    Shortcut {
        keys: &["2"],
        label: Bilingual::new("Priority P2", "優先度をP2に"),
        run: prioritise::<1>,
    },
    Shortcut {
        keys: &["3"],
        label: Bilingual::new("Priority P3, the usual", "優先度をP3（通常）に"),
        run: prioritise::<2>,
    },
    Shortcut {
        keys: &["4"],
        label: Bilingual::new("Priority P4", "優先度をP4に"),
        run: prioritise::<3>,
    },
    Shortcut {
        keys: &["5"],
        label: Bilingual::new("Priority P5, low", "優先度をP5（低）に"),
        run: prioritise::<4>,
    },
    Shortcut {
        keys: &["Delete", "Backspace"],
        label: Bilingual::new("Delete", "削除"),
        run: Workspace::delete_targets,
    },
    Shortcut {
        keys: &["s"],
        label: Bilingual::new("Select", "選択"),
        run: select_current,
    },
    Shortcut {
        keys: &["Alt+↑"],
        label: Bilingual::new("Move up", "上へ移動"),
        run: |workspace| step_order(workspace, Back),
    },
    Shortcut {
        keys: &["Alt+↓"],
        label: Bilingual::new("Move down", "下へ移動"),
        run: |workspace| step_order(workspace, Forward),
    },
    Shortcut {
        keys: &["[", "Shift+←"],
        label: Bilingual::new(
            "A day earlier; on the board, a column left",
            "1日前へ（ボードでは左の列へ）",
        ),
        run: |workspace| step_sideways(workspace, Back),
    },
    Shortcut {
        keys: &["]", "Shift+→"],
        label: Bilingual::new(
            "A day later; on the board, a column right",
            "1日後へ（ボードでは右の列へ）",
        ),
        run: |workspace| step_sideways(workspace, Forward),
    },
    Shortcut {
        keys: &["{"],
        label: Bilingual::new("End a day earlier", "期限だけ1日前へ"),
        run: |workspace| shift(workspace, Part::Deadline, Back),
    },
    Shortcut {
        keys: &["}"],
        label: Bilingual::new("End a day later", "期限だけ1日後へ"),
        run: |workspace| shift(workspace, Part::Deadline, Forward),
    },
];

pub const OTHERS: &[Shortcut] = &[
    Shortcut {
        keys: &["n", "q"],
        label: Bilingual::new("New task", "タスクを追加"),
        run: focus_quick_add,
    },
    Shortcut {
        keys: &["Ctrl+k"],
        label: Bilingual::new("Command palette", "コマンドパレット"),
        run: |workspace| workspace.dialogs.open(Dialog::Palette),
    },
    Shortcut {
        keys: &["/"],
        label: Bilingual::new("New search", "新しく検索"),
        run: search,
    },
    Shortcut {
        keys: &["z", "Ctrl+z"],
        label: Bilingual::new("Undo", "元に戻す"),
        run: |workspace| workspace.tasks.undo_latest(),
    },
    Shortcut {
        keys: &["?"],
        label: Bilingual::new("Keyboard shortcuts", "キーボードショートカット"),
        run: |workspace| workspace.dialogs.open(Dialog::Shortcuts),
    },
    Shortcut {
        keys: &["j", "↓"],
        label: Bilingual::new("Next task", "次のタスクへ"),
        run: |workspace| workspace.step(Forward),
    },
    Shortcut {
        keys: &["k", "↑"],
        label: Bilingual::new("Previous task", "前のタスクへ"),
        run: |workspace| workspace.step(Back),
    },
    Shortcut {
        keys: &["Shift+↓", "Shift+j"],
        label: Bilingual::new("Select downwards", "下へ選択を広げる"),
        run: |workspace| workspace.extend_selection(Forward),
    },
    Shortcut {
        keys: &["Shift+↑", "Shift+k"],
        label: Bilingual::new("Select upwards", "上へ選択を広げる"),
        run: |workspace| workspace.extend_selection(Back),
    },
    Shortcut {
        keys: &["Ctrl+a"],
        label: Bilingual::new("Select all", "すべて選択"),
        run: Workspace::select_all,
    },
    Shortcut {
        keys: &["Escape"],
        label: Bilingual::new("Close, or clear the selection", "閉じる／選択を解除"),
        run: escape,
    },
];

fn search(workspace: Workspace) {
    workspace.router.go(&Route::to(View::Search));
    focus_and_select("#query");
}

fn make_due(workspace: Workspace, words: &str) {
    workspace.edit_targets(&TaskEdit::of_words(TaskField::Due, words), Intent::MoveOn);
}

fn prioritise<const PLACE: usize>(workspace: Workspace) {
    workspace.edit_targets(&TaskEdit::of_priority(Priority::ALL[PLACE]), Intent::Follow);
}

fn select_current(workspace: Workspace) {
    if let Some(held) = workspace.current() {
        workspace.toggle_selected(held);
    }
}

fn step_order(workspace: Workspace, direction: Direction) {
    if let [held] = workspace.targets(Intent::Follow)[..] {
        workspace.step_order(held.task, direction);
    }
}

fn shift(workspace: Workspace, part: Part, direction: Direction) {
    let days = direction.sign();
    let shift = Shift { part, days };
    let targets = workspace.targets(Intent::Follow);
    let ids: Vec<Id> = targets.iter().map(|held| held.task).collect();
    workspace.tasks.make(|book| match targets[..] {
        [held] if held.occurrence.is_some() => held.by_days(book, shift),
        _ => moves::shift(book, &ids, shift),
    });
}

fn step_sideways(workspace: Workspace, direction: Direction) {
    if workspace.router.view() != View::Board {
        return shift(workspace, Part::Whole, direction);
    }
    let targets = workspace.targets(Intent::Follow);
    let ids: Vec<Id> = targets.iter().map(|held| held.task).collect();
    workspace
        .tasks
        .make(|book| step_status(book, &ids, direction));
}

/// Opens the detail, and gives a part of it the focus.
fn open(workspace: Workspace, selector: &str) {
    if let [held] = workspace.targets(Intent::Keep)[..]
        && let Some(route) = workspace.route_to(held)
    {
        workspace.router.go(&route);
        focus(selector);
    }
}

fn escape(workspace: Workspace) {
    if workspace.dragging.take().is_some() {
        return;
    }
    if workspace.router.get(Parameter::Task).is_none() {
        workspace.selection.clear();
        workspace.tasks.toasts.dismiss();
    } else {
        workspace.return_to_list();
    }
}
