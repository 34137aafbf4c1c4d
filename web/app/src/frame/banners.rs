use handler_domain::ErrorKind;
use leptos::prelude::*;

use crate::controls::{Button, trying};
use crate::platform::{dom, imports, spawn};
use crate::state::sync::Ways;
use crate::state::{Route, Syncing, Tasks, View, Workspace};

#[component]
pub fn Banners(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let about_sample = lang.pick(
        "This is sample data. Nothing here is saved.",
        "サンプルデータを表示しています。ここでの変更は保存されません。",
    );
    let reload = move || {
        dom::save_edits();
        spawn(async move {
            // Writes take turns, so this waits for those under way.
            tasks.refresh().await;
            imports::take_next_version();
        });
    };
    view! {
        <Show when=move || tasks.shows_sample()>
            <p class="banner">
                {about_sample}
                <Button
                    label=lang.pick("Back to my tasks", "自分のタスクに戻る")
                    on_click=move || workspace.leave_sample()
                />
            </p>
        </Show>
        <DamageBanner tasks />
        <SyncBanner workspace syncing />
        <Show when=move || syncing.ways().remote.is_starting()>
            <p class="banner first-sync" role="status">
                {lang.pick("Syncing for the first time. Some tasks may still be on their way.", "初回の同期中です。まだ届いていないタスクがあるかもしれません。")}
            </p>
        </Show>
        <Show when=move || syncing.ways().has_new_version>
            <p class="banner">
                {lang.pick("A new version is ready.", "新しい版があります。")}
                <Button label=lang.pick("Reload", "再読み込み") on_click=reload />
            </p>
        </Show>
    }
}

/// A program that isn't running is usual, and so is being offline.
/// A folder that fails, a remote that refuses or a link that the browser bars is not.
#[component]
fn SyncBanner(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let trouble = Memo::new(move |_| {
        let Ways {
            link,
            folder,
            folder_name,
            remote,
            ..
        } = syncing.ways();
        let barred = link
            .fault
            .filter(|fault| fault.kind() == ErrorKind::NotAllowed);
        let refusal = remote.way.fault.filter(|_| remote.needs_attention);
        let text = match (folder.fault, refusal) {
            (Some(fault), _) => tr!(
                lang,
                "Sync with the folder “{folder_name}” has a problem. {}",
                "フォルダ「{folder_name}」との同期に問題があります。{}",
                tasks.explain(&fault)
            ),
            (None, Some(fault)) => tr!(
                lang,
                "This device is not syncing with the remote. {}",
                "リモートと同期できていません。{}",
                tasks.explain(&fault)
            ),
            (None, None) if remote.flaw.is_some() => tr!(
                lang,
                "A file on the remote has a problem, so something may be missing here.",
                "リモートのファイルに問題があり、内容が欠けている可能性があります。"
            ),
            (None, None) => tasks.explain(&barred?),
        };
        (router.view() != View::Sync).then_some(text)
    });
    move || {
        let text = trouble.get()?;
        Some(view! {
            <p class="banner warning" role="alert">
                {text}
                <a class="button" href=Route::to(View::Sync).href()>{lang.pick("Open Sync", "同期の設定")}</a>
            </p>
        })
    }
}

#[component]
fn DamageBanner(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    let news = tasks.watch(move |_| {
        let damage = tasks.replica().damage();
        Ok(match (damage.lost.len(), damage.mended) {
            (0, 0) => None,
            (0, mended) => Some(tr!(
                lang,
                "This browser's storage was damaged, and has been mended (changes: {mended}). Nothing was lost.",
                "このブラウザの保存領域が壊れていましたが、修復しました（変更{mended}件）。失われたものはありません。"
            )),
            (lost, _) => Some(tr!(
                lang,
                "This browser's storage was damaged, so something may be missing (changes lost: {lost}). Unless you have since synced or imported an export, do that to bring them back.",
                "このブラウザの保存領域が壊れていたため、内容が欠けている可能性があります（変更{lost}件）。まだであれば、同期するか、書き出したファイルを取り込むと戻ります。"
            )),
        })
    });
    let dismiss = move || {
        trying(tasks, async move {
            tasks.replica().dismiss_damage().await?;
            tasks.redraw();
            Ok(())
        });
    };
    view! {
        <Show when=move || news.read().is_some()>
            <p class="banner warning" role="alert">
                {move || news.get()}
                <Button label=lang.pick("Dismiss", "閉じる") on_click=dismiss />
            </p>
        </Show>
    }
}
