//! The `handler` program: MCP, the command line, the link to the page, and folder sync.

#[macro_use]
extern crate handler_domain;

mod backup;
mod cli;
mod clients;
mod config;
mod doctor;
mod files;
mod folder;
mod host;
mod link;
mod loopback;
mod mcp;
mod setup;
mod transfer;
mod verify;

fn main() -> std::process::ExitCode {
    cli::main()
}
