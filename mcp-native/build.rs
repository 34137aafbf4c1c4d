//! Puts the page inside the program where `./dev` has built one. A plain `cargo install` goes without.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=HANDLER_PAGE_DIR");
    let empty = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("no-page");
    fs::create_dir_all(&empty)?;
    let page = env::var_os("HANDLER_PAGE_DIR")
        .map(PathBuf::from)
        .inspect(|page| println!("cargo::rerun-if-changed={}", page.display()));
    println!(
        "cargo::rustc-env=HANDLER_EMBEDDED_PAGE={}",
        page.unwrap_or(empty).display()
    );
    Ok(())
}
