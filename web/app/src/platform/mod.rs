//! The browser, as far as the page needs it beyond Leptos.

pub mod dom;
pub mod imports;
pub mod keyboard;
mod preference;
pub mod storage;
mod system;
pub mod values;
pub mod worker;

pub use imports::sleep;
pub use preference::Preference;
pub use system::{env, now, random, system_lang};
pub use wasm_bindgen_futures::spawn_local as spawn;
