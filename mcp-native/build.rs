//! Puts the page inside the program where `./dev` has built one. A plain `cargo install` goes without.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=HANDLER_PAGE_DIR");
    let page = match env::var_os("HANDLER_PAGE_DIR") {
        Some(page) => {
            println!("cargo::rerun-if-changed={}", page.display());
            PathBuf::from(page)
        }
        None => {
            let empty = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("no-page");
            fs::create_dir_all(&empty)?;
            empty
        }
    };
    println!("cargo::rustc-env=HANDLER_EMBEDDED_PAGE={}", page.display());
    Ok(())
}
