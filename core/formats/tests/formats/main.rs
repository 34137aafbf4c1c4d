#![allow(clippy::unwrap_used)]

mod calendars;
mod every_field;
mod files;
mod list;
mod other_apps;
mod reading;
mod round_trip;
mod schedule;
mod tables;

use handler_domain::{Author, Book, Command, Env, MemoryStore, Portable, Result, Source};
use handler_formats::{Context, Options};

fn env() -> Env {
    Env::new(1_798_189_200_000, |_| 0, [1; 16])
}

fn context() -> Context {
    Context::from(&Book::open(&MemoryStore::default(), &env()).unwrap())
}

fn read(file: &str, bytes: &[u8], options: &Options) -> Result<Portable> {
    handler_formats::read(file, bytes, options, &context(), &mut |_| ()).map(|reading| reading.data)
}

/// The reply, and what the store then holds.
fn import(data: Portable) -> Result<(String, Portable)> {
    let (mut store, env) = (MemoryStore::default(), env());
    let author = Author::person(Source::Import {
        file: "test".into(),
    });
    let outcome = Book::open(&store, &env)?.run(
        &author,
        &Command::Import {
            data,
            dry_run: false,
        },
    )?;
    store.apply(outcome.commit);
    Ok((outcome.reply, Book::open(&store, &env)?.export()?))
}
