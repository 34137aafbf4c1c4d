//! The `handler` program: MCP, the command line, the link to the page, and sync through a folder or a remote.

#[macro_use]
extern crate handler_domain;

// Each module uses only those declared before it.
mod appearance;
mod files;
mod platform;
mod system;
mod terminal;

mod config;
mod copy;
mod desktop;

mod backup;
mod callers;
mod clients;
mod joined;
mod loopback;
mod own_changes;

mod health;

mod host;

mod reminders;
mod rounds;

mod folder;
mod import;
mod link;
mod quick;
mod remote;
mod setup;
mod sweep;
mod verify;

mod background;
mod erase;
mod export;
mod recovery;

mod mcp;

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
