//! Long lists, of which only the lines on screen are drawn.

use handler_layout::lines::{Line, place_of};
use leptos::html::Div;
use leptos::prelude::*;

use crate::state::{Pixels, Workspace};

const SPARE_LINES: usize = 6;
/// A task that is scrolled to has about this many lines beyond it.
const MARGIN_LINES: f64 = 2.0;

#[derive(PartialEq)]
struct OnScreen {
    style: String,
    /// They come through here too: Leptos can miss a change of a memo that is read both directly and through another.
    lines: Vec<Line>,
}

#[component]
pub fn Windowed(
    workspace: Workspace,
    lines: Memo<Vec<Line>>,
    /// That of every line.
    line_height: Pixels,
    #[prop(into)] draw: Callback<Line, AnyView>,
) -> impl IntoView {
    let Workspace {
        viewport, cursor, ..
    } = workspace;
    let node = NodeRef::<Div>::new();
    let on_screen = Memo::new(move |_| {
        let above = node.get().map_or(0.0, |list| -viewport.top_of(&list));
        let height = viewport.length(line_height) as usize;
        OnScreen::new(&lines.read(), height, above, viewport.height())
    });
    Effect::new(move |earlier_run: Option<()>| {
        // What was wanted before this list was drawn is old news.
        let wanted = cursor.wanted().filter(|_| earlier_run.is_some());
        if let Some(held) = wanted
            && let Some(place) = place_of(&lines.read_untracked(), held)
            && let Some(list) = node.get_untracked()
        {
            let height = untrack(|| viewport.length(line_height)) as f64;
            let top = list.get_bounding_client_rect().top() + place as f64 * height;
            let margin = MARGIN_LINES * height;
            viewport.scroll_to(&list, top - margin, top + margin);
        }
    });
    view! {
        <div class="list" node_ref=node style=move || on_screen.read().style.clone()>
            <For each=move || on_screen.read().lines.clone() key=Line::clone let:line>
                {draw.run(line)}
            </For>
        </div>
    }
}

impl OnScreen {
    /// `above` is how much of the list has scrolled past the top of the screen.
    fn new(lines: &[Line], height: usize, above: f64, screen: f64) -> Self {
        let last = ((above + screen) as usize / height + SPARE_LINES).min(lines.len());
        let first = (above as usize / height).saturating_sub(SPARE_LINES);
        let first = first.min(last);
        let whole = lines.len() * height;
        let skipped = first * height;
        Self {
            style: format!("--line:{height}px;height:{whole}px;padding-top:{skipped}px"),
            lines: lines[first..last].to_vec(),
        }
    }
}
