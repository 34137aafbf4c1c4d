//! How to connect an assistant.

use handler_domain::Lang;
use leptos::prelude::*;

use crate::controls::Section;
use crate::state::Pairing;

#[component]
pub fn SetupGuide(lang: Lang) -> impl IntoView {
    let get = lang.pick(
        "Get the handler program: a release archive, or ./dev build in a checkout.",
        "handler プログラムを用意します（リリース版、またはチェックアウトで ./dev build）。",
    );
    let add = lang.pick(
        "Quit Claude Desktop (closing its window is not enough), run this, and start it again.",
        "Claude Desktopを終了し（ウィンドウを閉じるだけでは終了しません）、次を実行してから起動し直します。",
    );
    let pair = lang.pick(
        "Pair this page, once. It then says “Linked” whenever Claude Desktop is running.",
        "このページを一度だけ接続します。以後、Claude Desktopの起動中は「接続済み」と表示されます。",
    );
    view! {
        <Section title=lang.pick("Connect Claude Desktop", "Claude Desktopと接続する")>
            <ol>
                <li>{get}</li>
                <li>{add} <pre>"handler setup claude-desktop"</pre></li>
                <li>{pair} <pre>{Pairing::command()}</pre></li>
            </ol>
        </Section>
    }
}
