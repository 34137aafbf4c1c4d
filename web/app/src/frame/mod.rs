//! What is around every view: navigation, quick add, the keyboard, and the dialogs.

mod banners;
mod dialogs;
mod keys;
mod navigation;
mod quick_add;
mod reminder_banner;
mod selection_bar;
mod shell;
mod shortcuts;
mod toasts;

pub use shell::Shell;
