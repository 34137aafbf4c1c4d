//! What assistants have changed since the last visit.

use handler_layout::changes::{self, Group};
use leptos::prelude::*;

use crate::controls::{Button, ChangeGroup};
use crate::state::Workspace;

const MOST_CHANGES: usize = 3;

#[component]
pub fn News(workspace: Workspace) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        news,
        ..
    } = workspace;
    let lang = tasks.lang();
    let most = RwSignal::new(MOST_CHANGES);
    // With how long the log was, which is known only once its end has been read.
    let found = tasks.watch_list(move |book| {
        let since = if tasks.shows_sample() {
            0
        } else {
            news.since()
        };
        let (groups, has_more) = changes::by_assistants(book, since, most.get())?;
        Ok((groups, has_more, book.position()))
    });
    let groups = Memo::new(move |_| found.read().0.clone());
    let has_more = Memo::new(move |_| found.read().1);
    let position =
        move || Some(found.read().2).filter(|&position| position > 0 && !tasks.shows_sample());
    Effect::new(move || match position() {
        Some(position) if groups.read().is_empty() => news.dismiss(position),
        Some(position) if !document().hidden() => news.note_shown(position),
        _ => {}
    });
    Effect::watch(
        move || groups.track(),
        move |(), _, _| tasks.stillness.note_movement(),
        false,
    );
    let is_dismissed = RwSignal::new(false);
    let dismiss = move || match position() {
        Some(position) => news.dismiss(position),
        None => is_dismissed.set(true),
    };
    let group = move |group: Group| view! { <ChangeGroup tasks router group is_brief=true /> };
    let title = lang.pick("Assistants changed", "アシスタントの変更");
    view! {
        <Show when=move || !groups.read().is_empty() && !is_dismissed.get()>
            <section class="news" aria-label=title>
                <div class="heading">
                    <h2 class="grow">{title}</h2>
                    <Show when=move || has_more.get()>
                        <Button label=lang.pick("More", "続き") class="quiet" on_click=move || *most.write() *= 4 />
                    </Show>
                    <Button label=lang.pick("Got it", "確認した") class="quiet" on_click=dismiss />
                </div>
                {move || groups.get().into_iter().map(group).collect_view()}
            </section>
        </Show>
    }
}
