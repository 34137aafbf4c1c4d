//! One table gives the keyboard's shortcuts, the command palette and the `?` sheet.

use handler_domain::command::TaskEdit;
use handler_domain::command::moves::Direction::{self, Back, Forward};
use handler_domain::command::moves::step_status;
use handler_domain::field::TaskField;
use handler_domain::query::shifting::{Part, Shift};
use handler_domain::{Bilingual, Status};

use super::dialog::Dialog;
use super::quick_add::focus_quick_add;
use super::selection_bar::control_id;
use crate::platform::dom::focus;
use crate::platform::{sleep, spawn};
use crate::state::{Parameter, Route, View, Workspace};
use crate::views::field_id;

/// By then a moved task is drawn in its new place.
const REDRAWN_MS: u32 = 120;

pub struct Shortcut {
    /// The first is the one shown.
    pub keys: &'static [&'static str],
    pub label: Bilingual,
    pub run: fn(Workspace),
}

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut {
        keys: &["n", "q"],
        label: Bilingual::new("New task", "タスクを追加"),
        run: |_| focus_quick_add(),
    },
    Shortcut {
        keys: &["Ctrl+k"],
        label: Bilingual::new("Command palette", "コマンドパレット"),
        run: |_| Dialog::Palette.open(),
    },
    Shortcut {
        keys: &["/"],
        label: Bilingual::new("Search", "検索"),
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
        run: |_| Dialog::Sheet.open(),
    },
    Shortcut {
        keys: &["j", "↓"],
        label: Bilingual::new("Next task", "次のタスクへ"),
        run: |workspace| workspace.selection.step(Forward),
    },
    Shortcut {
        keys: &["k", "↑"],
        label: Bilingual::new("Previous task", "前のタスクへ"),
        run: |workspace| workspace.selection.step(Back),
    },
    Shortcut {
        keys: &["e"],
        label: Bilingual::new("Edit the task", "タスクを編集"),
        run: |workspace| edit_in_detail(workspace, TaskField::Title),
    },
    Shortcut {
        keys: &["x"],
        label: Bilingual::new("Complete or reopen", "完了／未完了にする"),
        run: Workspace::tick_targets,
    },
    Shortcut {
        keys: &["i"],
        label: Bilingual::new("Mark as doing", "作業中にする"),
        run: |workspace| workspace.edit_targets(&TaskEdit::of_status(Status::Doing)),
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
        run: |workspace| edit(workspace, TaskField::Due),
    },
    Shortcut {
        keys: &["p"],
        label: Bilingual::new("Move to a project", "プロジェクトを変更"),
        run: |workspace| edit(workspace, TaskField::Project),
    },
    Shortcut {
        keys: &["Delete", "Backspace"],
        label: Bilingual::new("Delete", "削除"),
        run: Workspace::delete_targets,
    },
    Shortcut {
        keys: &["s"],
        label: Bilingual::new("Select", "選択"),
        run: select_at_cursor,
    },
    Shortcut {
        keys: &["Shift+↓", "Shift+j"],
        label: Bilingual::new("Select downwards", "下へ選択を広げる"),
        run: |workspace| workspace.selection.extend(Forward),
    },
    Shortcut {
        keys: &["Shift+↑", "Shift+k"],
        label: Bilingual::new("Select upwards", "上へ選択を広げる"),
        run: |workspace| workspace.selection.extend(Back),
    },
    Shortcut {
        keys: &["Ctrl+a"],
        label: Bilingual::new("Select all", "すべて選択"),
        run: |workspace| workspace.selection.select_all(),
    },
    Shortcut {
        keys: &["Alt+↑"],
        label: Bilingual::new("Move up in its project", "プロジェクト内で上へ"),
        run: |workspace| step_order(workspace, Back),
    },
    Shortcut {
        keys: &["Alt+↓"],
        label: Bilingual::new("Move down in its project", "プロジェクト内で下へ"),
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
    Shortcut {
        keys: &["Escape"],
        label: Bilingual::new("Close, or clear the selection", "閉じる／選択を解除"),
        run: escape,
    },
];

fn search(workspace: Workspace) {
    workspace.router.go(&Route::to(View::Search));
    focus("#query");
}

fn make_due(workspace: Workspace, words: &str) {
    workspace.edit_targets(&TaskEdit::of_words(TaskField::Due, words));
}

fn select_at_cursor(Workspace { selection, .. }: Workspace) {
    if let Some(id) = selection.cursor() {
        selection.toggle(id);
    }
}

fn step_order(workspace: Workspace, direction: Direction) {
    if let Some(&id) = workspace.targets().first() {
        workspace.tasks.step_order(id, direction);
    }
}

fn shift(workspace: Workspace, part: Part, direction: Direction) {
    let days = direction.sign();
    workspace.shift_targets(Shift { part, days });
}

fn step_sideways(workspace: Workspace, direction: Direction) {
    if workspace.router.view() == View::Board {
        let ids = workspace.targets();
        workspace
            .tasks
            .make(|book| step_status(book, &ids, direction));
    } else {
        shift(workspace, Part::Whole, direction);
    }
    if let Some(id) = workspace.selection.cursor() {
        spawn(async move {
            sleep(REDRAWN_MS).await;
            workspace.selection.go_to(id);
        });
    }
}

/// Goes to a field: of the selection where there is one, else in the task's detail.
fn edit(workspace: Workspace, field: TaskField) {
    if workspace.selection.count() > 0 {
        focus(&format!("#{}", control_id(field)));
    } else {
        edit_in_detail(workspace, field);
    }
}

fn edit_in_detail(workspace: Workspace, field: TaskField) {
    let Workspace { tasks, router, .. } = workspace;
    if let Some(&id) = workspace.targets().first()
        && let Some(reference) = tasks.read(|book| book.reference(&*book.existing(id)?))
    {
        router.set(Parameter::Task, &reference);
        spawn(async move {
            // Another task's detail may still be on the page.
            sleep(0).await;
            focus(&format!("#{}", field_id(field)));
        });
    }
}

fn escape(workspace: Workspace) {
    let Workspace {
        router, selection, ..
    } = workspace;
    if workspace.dragging.take().is_some() {
        return;
    }
    if router.get(Parameter::Task).is_none() {
        selection.clear();
        workspace.tasks.toasts.dismiss();
        return;
    }
    router.set(Parameter::Task, "");
    match selection.cursor() {
        Some(id) => selection.go_to(id),
        None => focus("main"),
    }
}
