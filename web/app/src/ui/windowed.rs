//! Long lists, of which only the lines on screen are drawn.

use std::sync::Arc;

use handler_domain::Id;
use leptos::html::Div;
use leptos::prelude::*;

use crate::app::app;
use crate::platform;

const SPARE_LINES: usize = 6;
const PHONE_WIDTH: f64 = 720.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// With how many tasks follow it.
    Heading(String, usize),
    /// With its depth among subtasks.
    Task(Id, usize),
}

impl Line {
    pub fn task(&self) -> Option<Id> {
        if let Self::Task(id, _) = self {
            Some(*id)
        } else {
            None
        }
    }
}

thread_local! {
    static WANTED: ArcRwSignal<Option<Id>> = ArcRwSignal::new(None);
}

/// Scrolls to a task in whichever list holds it.
pub fn reveal(id: Id) {
    WANTED.with(|wanted| wanted.set(Some(id)));
}

pub fn is_phone() -> bool {
    window()
        .inner_width()
        .ok()
        .and_then(|width| width.as_f64())
        .is_some_and(|width| width <= PHONE_WIDTH)
}

/// Makes these tasks the ones that the keyboard walks through.
pub fn walk(lists: Vec<Memo<Vec<Line>>>) {
    Effect::new(move || {
        let listed: Vec<Id> = lists
            .iter()
            .flat_map(|lines| {
                lines.with(|lines| lines.iter().filter_map(Line::task).collect::<Vec<_>>())
            })
            .collect();
        app()
            .cursor
            .set(app().cursor.get().filter(|id| listed.contains(id)));
        app().listed.replace(listed);
    });
}

/// `heights` are those of every line, in pixels: on a desktop, and on a phone.
pub fn list(
    lines: Memo<Vec<Line>>,
    heights: (u32, u32),
    draw: Arc<dyn Fn(Line) -> AnyView + Send + Sync>,
) -> AnyView {
    let node = NodeRef::<Div>::new();
    let height = move || f64::from(if is_phone() { heights.1 } else { heights.0 });
    let window = Memo::new(move |_| {
        app().scrolled.track();
        let (count, height) = (lines.with(Vec::len), height());
        let screen = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64())
            .unwrap_or_default();
        let above = node
            .get()
            .map_or(0.0, |list| -list.get_bounding_client_rect().top());
        let last = (((above + screen) / height) as usize + SPARE_LINES).min(count);
        let first = ((above / height) as usize)
            .saturating_sub(SPARE_LINES)
            .min(last);
        let style = format!(
            "--line:{height}px;height:{}px;padding-top:{}px",
            count * height as usize,
            first * height as usize
        );
        // The lines come through here too: Leptos can miss a change of a memo that is read both directly and through another.
        (style, lines.with(|lines| lines[first..last].to_vec()))
    });
    Effect::new(move |has_run: Option<()>| {
        let wanted = WANTED.with(Get::get).filter(|_| has_run.is_some());
        let place = wanted.and_then(|id| {
            lines.with_untracked(|lines| lines.iter().position(|line| line.task() == Some(id)))
        });
        if let Some(((place, list), main)) =
            place.zip(node.get_untracked()).zip(platform::find("main"))
        {
            let (top, area) = (
                list.get_bounding_client_rect().top() + place as f64 * height(),
                main.get_bounding_client_rect(),
            );
            main.scroll_by_with_x_and_y(
                0.0,
                (top + 2.0 * height() - area.bottom()).max(0.0)
                    + (top - 2.0 * height() - area.top()).min(0.0),
            );
            app().scrolled.update(|count| *count += 1);
        }
    });
    let (style, on_screen) = (
        move || window.with(|window| window.0.clone()),
        move || window.with(|window| window.1.clone()),
    );
    view! { <div class="list" node_ref=node style=style><For each=on_screen key=Line::clone children=move |line| draw(line) /></div> }.into_any()
}
