//! Which ways are on, when each last worked, and whether any copy exists outside this browser.

use std::future::Future;

use handler_domain::text::plural;
use handler_domain::{Book, Result};
use leptos::prelude::*;

use super::files::picker;
use crate::app::{app, t};
use crate::platform::{self, spawn};
use crate::route::Route;
use crate::sync::{self, Way, Ways, file, folder, ways};
use crate::ui::controls::{button, from_book, group, heading, hint, link, nothing, section};

/// A button whose work can fail.
pub fn trying<F: Future<Output = Result<()>> + 'static>(
    label: &str,
    class: &'static str,
    work: impl Fn() -> F + 'static,
) -> AnyView {
    button(label, class, move || {
        let work = work();
        spawn(async move { work.await.unwrap_or_else(|error| app().complain(&error)) });
    })
}

pub fn draw() -> AnyView {
    let part = |draw: fn(&Book, &Ways) -> AnyView| from_book(move |book| Ok(draw(book, &ways())));
    group(
        "narrow",
        vec![
            heading(t("Sync", "同期"), Vec::new()),
            part(safety),
            part(link_way),
            part(folder_way),
            part(file_way),
        ],
    )
}

fn safety(book: &Book, ways: &Ways) -> AnyView {
    let copied = [&ways.link, &ways.folder, &ways.file]
        .iter()
        .filter_map(|way| way.last)
        .map(|last| last.position)
        .max();
    let waiting = app().replica.position().saturating_sub(copied.unwrap_or(0));
    let s = plural(waiting as usize);
    let (class, text) = match copied {
        None => (
            "notice warning",
            tr!(
                book.lang,
                "No copy exists outside this browser. Turn on one of the ways below.",
                "このブラウザの外にコピーがありません。下のいずれかの方法を使ってください。"
            ),
        ),
        Some(_) if waiting > 0 => (
            "notice warning",
            tr!(
                book.lang,
                "A copy exists outside this browser, but it lacks {waiting} change{s}.",
                "ブラウザの外にコピーがありますが、{waiting}件の変更がまだ入っていません。"
            ),
        ),
        Some(_) => (
            "notice",
            tr!(
                book.lang,
                "Everything here also exists outside this browser.",
                "すべての変更が、ブラウザの外にも保存されています。"
            ),
        ),
    };
    let storage = match ways.is_persistent {
        true => vec![hint(t(
            "The browser has promised not to clear these tasks by itself.",
            "ブラウザがこのデータを自動で消すことはありません。",
        ))],
        false => vec![
            hint(t(
                "The browser may clear these tasks when space is short; Safari does after seven days unused.",
                "空き容量が少ないと、ブラウザがデータを消すことがあります（Safariは7日間使わないと消します）。",
            )),
            button(
                t("Ask it to keep them", "保持を要求する"),
                "",
                || spawn(sync::keep_storage(true)),
            ),
        ],
    };
    group(
        class,
        [view! { <strong>{text}</strong> }.into_any()]
            .into_iter()
            .chain(storage)
            .collect(),
    )
}

/// When it last worked, what waits for it, and what is wrong.
fn state(book: &Book, way: &Way) -> AnyView {
    let waiting = app()
        .replica
        .position()
        .saturating_sub(way.last.map_or(0, |last| last.position));
    let mut text = match way.last {
        Some(last) => tr!(
            book.lang,
            "Last worked {}.",
            "最終成功 {}。",
            book.moment(last.at)
        ),
        None => tr!(book.lang, "Never used.", "まだ使っていません。"),
    };
    text.extend((waiting > 0 && (way.is_on || way.last.is_some())).then(|| {
        tr!(
            book.lang,
            " Changes waiting: {waiting}.",
            "未反映の変更 {waiting}件。"
        )
    }));
    let fault = way
        .fault
        .as_ref()
        .map(|fault| view! { <p class="late">{fault.text(book.lang).to_owned()}</p> });
    (hint(&text), fault).into_any()
}

fn title(name: &str, way: &Way) -> String {
    let state = match (way.is_on, way.works) {
        (false, _) => t("off", "オフ"),
        (true, true) => t("on", "オン"),
        (true, false) => t("on, but not working now", "オン（現在は停止中）"),
    };
    format!("{name}: {state}")
}

fn link_way(book: &Book, ways: &Ways) -> AnyView {
    let action = match ways.link.is_on {
        true => button(t("Unpair this page", "接続を解除"), "", sync::link::unpair),
        false => link(
            t("How to connect", "接続のしかた"),
            "button",
            Route::to("settings").href(),
        ),
    };
    let about = hint(t(
        "Live, both ways, with the handler program on this computer.",
        "このコンピュータの handler プログラムと、双方向ですぐに同期します。",
    ));
    section(
        &title(t("Link", "リンク"), &ways.link),
        vec![about, state(book, &ways.link), action],
    )
}

fn folder_way(book: &Book, ways: &Ways) -> AnyView {
    let about = hint(t(
        "Through a folder, also between computers if a service syncs it. Give the program the same one with --sync-dir.",
        "フォルダを通して同期します。クラウドのフォルダなら、別のコンピュータとも同期できます。プログラムには --sync-dir で同じフォルダを指定します。",
    ));
    let action = match ways.folder.is_on {
        _ if !platform::can_pick_folder() => hint(t(
            "This browser can't use folders. Chrome and Edge can.",
            "このブラウザでは使えません。ChromeかEdgeで使えます。",
        )),
        true => trying(
            &tr!(
                book.lang,
                "Stop using “{}”",
                "「{}」との同期をやめる",
                ways.folder_name
            ),
            "",
            folder::forget,
        ),
        false => trying(t("Choose a folder", "フォルダを選ぶ"), "", folder::choose),
    };
    let allow = if ways.folder_needs_permission {
        trying(
            t("Allow the folder", "フォルダを許可"),
            "primary",
            folder::allow,
        )
    } else {
        nothing()
    };
    section(
        &title(t("Folder", "フォルダ"), &ways.folder),
        vec![
            about,
            state(book, &ways.folder),
            group("tools", vec![allow, action]),
        ],
    )
}

fn file_way(book: &Book, ways: &Ways) -> AnyView {
    let about = hint(t(
        "One SQLite file with everything. handler mcp --db FILE serves it as it is. Importing one merges it.",
        "すべてを1つのSQLiteファイルにします。handler mcp --db ファイル でそのまま使えます。取り込むと統合されます。",
    ));
    let actions = vec![
        trying(
            t("Export SQLite file", "SQLiteファイルを書き出す"),
            "",
            file::export,
        ),
        picker(t("Import a file", "ファイルを取り込む")),
    ];
    section(
        t("File", "ファイル"),
        vec![about, state(book, &ways.file), group("tools", actions)],
    )
}
