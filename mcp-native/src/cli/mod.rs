//! The command line.

mod args;
mod commands;
mod tools;

pub use commands::main;
