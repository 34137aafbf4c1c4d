//! How one way of syncing stands.

use handler_domain::Lang;
use handler_domain::time::Instant;
use leptos::prelude::*;

use crate::controls::Hint;
use crate::state::Tasks;
use crate::state::sync::Way;

/// How many changes a copy lacks that held this many.
pub fn waiting_since(tasks: Tasks, position: u64) -> u64 {
    tasks.replica().position().saturating_sub(position)
}

/// The view draws it anew after each change.
pub fn moment(tasks: Tasks, at: Instant) -> String {
    untrack(|| tasks.read(|book| Ok(book.moment(at)))).unwrap_or_default()
}

/// When it last worked, what waits for it, and what is wrong.
#[component]
pub fn WayState(tasks: Tasks, way: Way, #[prop(optional)] is_a_download: bool) -> impl IntoView {
    let lang = tasks.lang();
    let mut text = match way.last.map(|last| moment(tasks, last.at)) {
        Some(at) if is_a_download => tr!(
            lang,
            "Last offered for download {at}.",
            "最後にダウンロードを始めたのは{at}です。"
        ),
        Some(at) => tr!(lang, "Last worked {at}.", "最後に同期できたのは{at}です。"),
        None if way.is_on => tr!(lang, "It has not synced yet.", "まだ同期できていません。"),
        None => tr!(
            lang,
            "This browser has no record of using it.",
            "このブラウザで使った記録はありません。"
        ),
    };
    let waiting = waiting_since(tasks, way.last.map_or(0, |last| last.position));
    if waiting > 0 && way.last.is_some() {
        text += &tr!(
            lang,
            " Changes since: {waiting}.",
            "その後の変更は{waiting}件です。"
        );
    }
    let fault = way.fault.map(|fault| tasks.explain(&fault));
    view! {
        <Hint text />
        {fault.map(|fault| view! { <p class="late">{fault}</p> })}
    }
}

pub fn title(name: &str, way: &Way, lang: Lang) -> String {
    let state = if way.works() {
        lang.pick("on", "オン")
    } else if way.is_on {
        lang.pick("on, but not working now", "オン（現在つながっていません）")
    } else {
        lang.pick("off", "オフ")
    };
    format!("{name}: {state}")
}
