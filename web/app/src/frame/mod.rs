//! What is around every view: navigation, quick add, the keyboard, and what floats above.

mod banners;
mod dialog;
mod floating;
mod keys;
mod navigation;
mod palette;
mod quick_add;
mod reminder_banner;
mod selection_bar;
mod shell;
mod shortcuts;

pub use shell::Shell;
