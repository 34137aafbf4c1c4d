//! Printing for a person, and asking one.

use std::io::{self, IsTerminal, Write};

use handler_domain::{Error, Result};

/// A closed pipe, as after `| head`, is no failure.
pub fn print(text: &str) {
    if !text.is_empty() {
        writeln!(io::stdout(), "{text}").ok();
    }
}

pub fn unreadable(cause: io::Error) -> Error {
    error!(
        Invalid,
        "The input can't be read: {cause}", "入力を読めません: {cause}"
    )
}

/// A line of standard input, which is empty at its end.
pub fn ask(prompt: &str) -> Result<String> {
    if io::stdin().is_terminal() {
        eprint!("{prompt}: ");
    }
    let line = io::stdin().lines().next().transpose();
    Ok(line.map_err(unreadable)?.unwrap_or_default())
}

/// What is typed is not shown.
pub fn ask_in_secret(prompt: &str) -> Result<String> {
    if !io::stdin().is_terminal() {
        return ask(prompt);
    }
    rpassword::prompt_password(format!("{prompt}: ")).map_err(unreadable)
}

/// Whatever the terminal's own colours are.
pub fn black_on_white(text: &str) -> String {
    if !io::stdout().is_terminal() {
        return text.to_owned();
    }
    let paint = |line| format!("\x1b[38;5;16;48;5;231m{line}\x1b[0m");
    text.lines().map(paint).collect::<Vec<_>>().join("\n")
}
