//! Work that goes on after its event.

use std::future::poll_fn;

use leptos::prelude::untrack;

/// Runs a future that reads signals without following them.
///
/// Saying so keeps the debug page's warnings for the reads that should have been followed.
pub fn spawn(work: impl Future<Output = ()> + 'static) {
    let mut work = Box::pin(work);
    let untracked = poll_fn(move |context| untrack(|| work.as_mut().poll(context)));
    wasm_bindgen_futures::spawn_local(untracked);
}
