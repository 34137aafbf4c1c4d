//! The resource that a host loads. It has no data in it, so a host may keep it.

use maud::{DOCTYPE, PreEscaped, html};

const STYLE: &str = include_str!("../../assets/chat.css");
const SCRIPT: &str = include_str!("../../assets/chat.js");

pub fn shell() -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" data-version=(env!("CARGO_PKG_VERSION")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Handler" }
                style { (PreEscaped(crate::STYLE)) (PreEscaped(STYLE)) }
            }
            body {
                header {}
                main tabindex="-1" { p.empty { "…" } }
                footer {
                    // A host's sandbox may forbid forms.
                    #adding hidden { textarea rows="1" enterkeyhint="done" {} button {} }
                    #said role="status" {}
                    p #notice role="alert" {}
                }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    document.into_string()
}
