//! The browser, as far as the page needs it beyond Leptos.

pub mod chunk;
pub mod courier;
pub mod dom;
mod draft;
pub mod imports;
pub mod keyboard;
mod preference;
mod spawn;
pub mod storage;
mod system;
pub mod values;
pub mod worker;

pub use draft::Draft;
pub use imports::sleep;
pub use preference::Preference;
pub use spawn::spawn;
pub use system::{conventions, device, env, now, random, system_lang};
