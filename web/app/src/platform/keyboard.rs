//! Keys, on any layout and beside Japanese input.

use web_sys::KeyboardEvent;

/// What Safari gives in place of `isComposing`.
const COMPOSING_KEY_CODE: u32 = 229;

/// The Enter that confirms Japanese input belongs to that input, as do the arrows and Escape.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == COMPOSING_KEY_CODE
}

pub fn is_enter(event: &KeyboardEvent) -> bool {
    event.key() == "Enter" && !is_composing(event)
}

/// `Ctrl+k`.
pub fn chord(event: &KeyboardEvent) -> String {
    let key = key_name(event);
    // Some layouts need Shift or AltGr to type a sign or a digit.
    let is_sign = key.len() == 1 && !key.starts_with(char::is_alphabetic);
    let is_alt_graph = is_sign && event.alt_key();
    let mut chord = String::new();
    if event.meta_key() || (event.ctrl_key() && !is_alt_graph) {
        chord += "Ctrl+";
    }
    if event.alt_key() && !is_sign {
        chord += "Alt+";
    }
    if event.shift_key() && !is_sign {
        chord += "Shift+";
    }
    chord + &key
}

/// Where the layout gives no Latin letter, the key's place decides.
fn key_name(event: &KeyboardEvent) -> String {
    match event.key().as_str() {
        "ArrowUp" => "↑".to_owned(),
        "ArrowDown" => "↓".to_owned(),
        "ArrowLeft" => "←".to_owned(),
        "ArrowRight" => "→".to_owned(),
        key if !key.is_ascii() => {
            let place = event.code();
            let name = place.trim_start_matches("Key").trim_start_matches("Digit");
            name.to_lowercase()
        }
        key if key.len() == 1 => key.to_lowercase(),
        key => key.to_owned(),
    }
}
