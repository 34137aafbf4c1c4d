//! The keyboard. One table gives the shortcuts, the command palette and the `?` sheet.

use handler_domain::{Id, Status};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::actions::{self, Part, targets};
use crate::app::app;
use crate::platform::{self, focus};
use crate::route::{Route, here_with, param};
use crate::ui::{palette, windowed};
use crate::{drag, views};

pub struct Action {
    /// The first is the one shown.
    pub keys: &'static [&'static str],
    pub label: (&'static str, &'static str),
    pub run: fn(),
}

const fn action(
    keys: &'static [&'static str],
    en: &'static str,
    ja: &'static str,
    run: fn(),
) -> Action {
    Action {
        keys,
        label: (en, ja),
        run,
    }
}

pub const ACTIONS: [Action; 27] = [
    action(&["n", "q"], "New task", "タスクを追加", || {
        focus("#quick-add")
    }),
    action(
        &["Ctrl+k"],
        "Command palette",
        "コマンドパレット",
        palette::open,
    ),
    action(&["/"], "Search", "検索", || {
        Route::to("search").go();
        focus("#query");
    }),
    action(&["z", "Ctrl+z"], "Undo", "元に戻す", || {
        actions::undo(None)
    }),
    action(
        &["?"],
        "Keyboard shortcuts",
        "キーボードショートカット",
        palette::open_sheet,
    ),
    action(&["j", "↓"], "Next task", "次のタスクへ", || {
        step_cursor(1, false)
    }),
    action(&["k", "↑"], "Previous task", "前のタスクへ", || {
        step_cursor(-1, false)
    }),
    action(&["e"], "Edit the task", "タスクを編集", || {
        edit("#field-title")
    }),
    action(
        &["x"],
        "Complete or reopen",
        "完了／未完了にする",
        || with_targets(|ids| app().dispatch(actions::toggling(ids))),
    ),
    action(&["i"], "Mark as doing", "作業中にする", || {
        actions::set_status(&targets(), Status::Doing)
    }),
    action(&["t"], "Due today", "期限を今日に", || {
        actions::set(&targets(), |input| &mut input.due, "today")
    }),
    action(&["m"], "Due tomorrow", "期限を明日に", || {
        actions::set(&targets(), |input| &mut input.due, "tomorrow")
    }),
    action(&["w"], "Due next week", "期限を来週に", || {
        actions::set(&targets(), |input| &mut input.due, "next week")
    }),
    action(&["d"], "Set the due date", "期限を入力", || {
        edit("#field-due")
    }),
    action(
        &["p"],
        "Move to a project",
        "プロジェクトを変更",
        || edit("#field-project"),
    ),
    action(&["Delete", "Backspace"], "Delete", "削除", || {
        with_targets(actions::delete)
    }),
    action(&["s"], "Select", "選択", || {
        app()
            .cursor
            .get()
            .into_iter()
            .for_each(actions::toggle_selected)
    }),
    action(
        &["Shift+↓", "Shift+j"],
        "Select downwards",
        "下へ選択を広げる",
        || step_cursor(1, true),
    ),
    action(
        &["Shift+↑", "Shift+k"],
        "Select upwards",
        "上へ選択を広げる",
        || step_cursor(-1, true),
    ),
    action(&["Ctrl+a"], "Select all", "すべて選択", || {
        app()
            .selected
            .update(|selected| selected.extend(&*app().listed.borrow()))
    }),
    action(
        &["Alt+↑"],
        "Move up in its project",
        "プロジェクト内で上へ",
        || with_targets(|ids| actions::step_order(ids[0], -1)),
    ),
    action(
        &["Alt+↓"],
        "Move down in its project",
        "プロジェクト内で下へ",
        || with_targets(|ids| actions::step_order(ids[0], 1)),
    ),
    action(
        &["[", "Shift+←"],
        "A day earlier; on the board, a column left",
        "1日前へ（ボードでは左の列へ）",
        || step_sideways(-1),
    ),
    action(
        &["]", "Shift+→"],
        "A day later; on the board, a column right",
        "1日後へ（ボードでは右の列へ）",
        || step_sideways(1),
    ),
    action(
        &["{"],
        "End a day earlier",
        "期限だけ1日前へ",
        || actions::shift(&targets(), Part::Due, -1),
    ),
    action(&["}"], "End a day later", "期限だけ1日後へ", || {
        actions::shift(&targets(), Part::Due, 1)
    }),
    action(
        &["Escape"],
        "Close, or clear the selection",
        "閉じる／選択を解除",
        escape,
    ),
];

/// The Enter that confirms Japanese input belongs to that input, as do the arrows and Escape.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

pub fn is_enter(event: &KeyboardEvent) -> bool {
    event.key() == "Enter" && !is_composing(event)
}

/// `Ctrl+k`. Where the layout gives no Latin letter, the key's place decides.
fn chord(event: &KeyboardEvent) -> String {
    let key = match event.key().as_str() {
        "ArrowUp" => "↑".to_owned(),
        "ArrowDown" => "↓".to_owned(),
        "ArrowLeft" => "←".to_owned(),
        "ArrowRight" => "→".to_owned(),
        key if !key.is_ascii() => event
            .code()
            .trim_start_matches("Key")
            .trim_start_matches("Digit")
            .to_lowercase(),
        key if key.len() == 1 => key.to_lowercase(),
        key => key.to_owned(),
    };
    // Some layouts need Shift or AltGr to type a sign or a digit.
    let is_sign = key.len() == 1 && !key.starts_with(char::is_alphabetic);
    let control = event.meta_key() || (event.ctrl_key() && !(is_sign && event.alt_key()));
    let modifiers = [
        (control, "Ctrl+"),
        (event.alt_key() && !is_sign, "Alt+"),
        (event.shift_key() && !is_sign, "Shift+"),
    ];
    modifiers
        .iter()
        .filter(|modifier| modifier.0)
        .map(|modifier| modifier.1)
        .collect::<String>()
        + &key
}

pub fn on_key(event: &KeyboardEvent) {
    thread_local! {
        static AFTER_G: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
    }
    let chord = chord(event);
    let is_in = |selector: &str| {
        platform::target(event)
            .and_then(|target| target.closest(selector).ok()?)
            .is_some()
    };
    let field = is_in("input:not([type=checkbox]), textarea, select");
    if is_composing(event)
        || is_in("dialog")
        || (field && !matches!(chord.as_str(), "Ctrl+k" | "Escape"))
    {
        return;
    }
    if AFTER_G.replace(chord == "g") {
        views::ALL
            .iter()
            .filter(|view| view.key == chord)
            .for_each(|view| Route::to(view.name).go());
    } else if field && chord == "Escape" && !is_in("aside") {
        focus("main");
    } else if matches!(chord.as_str(), "1" | "2" | "3" | "4" | "5") {
        actions::set(&targets(), |input| &mut input.priority, &chord);
    } else if let Some(action) = ACTIONS
        .iter()
        .find(|action| action.keys.contains(&chord.as_str()))
    {
        (action.run)();
    } else {
        return;
    }
    event.prevent_default();
}

fn with_targets(act: fn(&[Id])) {
    Some(targets())
        .filter(|ids| !ids.is_empty())
        .inspect(|ids| act(ids));
}

fn step_cursor(step: isize, selects: bool) {
    let (listed, from) = (app().listed.borrow().clone(), app().cursor.get());
    let place = listed
        .iter()
        .position(|&id| Some(id) == from)
        .map_or(0, |place| place.saturating_add_signed(step));
    let Some(&next) = listed.get(place) else {
        return;
    };
    if selects {
        app()
            .selected
            .update(|selected| selected.extend(from.into_iter().chain([next])));
    }
    put_cursor(next);
}

fn put_cursor(id: Id) {
    app().cursor.set(Some(id));
    windowed::reveal(id);
    focus(&format!("main [data-task='{id}'] .title"));
}

fn step_sideways(step: i8) {
    let (ids, cursor) = (targets(), app().cursor.get());
    if app().route.with_untracked(|route| route.view == "board") {
        actions::step_status(&ids, step.into());
    } else {
        actions::shift(&ids, Part::Whole, step.into());
    }
    // The task is drawn anew in its new place, and the focus goes with it.
    set_timeout(
        move || cursor.into_iter().for_each(put_cursor),
        std::time::Duration::from_millis(120),
    );
}

/// Goes to a field: of the selection where there is one, else in the task's detail.
fn edit(field: &str) {
    if app()
        .selected
        .with_untracked(|selected| !selected.is_empty())
        && field != "#field-title"
    {
        return focus(&field.replace("field", "all"));
    }
    if let Some(label) = targets()
        .first()
        .and_then(|&id| app().read(|book| book.task(id)?.map(|task| book.label(&task)).transpose()))
    {
        here_with("task", &label[1..]).go();
        platform::spawn({
            let field = field.to_owned();
            async move {
                platform::sleep(0).await;
                focus(&field);
            }
        });
    }
}

fn escape() {
    if drag::cancel() {
        return;
    }
    if param("task").is_some() {
        here_with("task", "").go();
        app().cursor.get().map_or_else(|| focus("main"), put_cursor);
    } else {
        app().selected.update(std::collections::BTreeSet::clear);
        app().toast.set(None);
    }
}
