//! The command palette, and the sheet of shortcuts.

use handler_domain::text::{clip, normalize_for_search};
use handler_domain::{Book, Lang, Result};
use handler_layout::choices::{Choice, whereabouts};
use leptos::prelude::*;

use crate::controls::Chooser;
use crate::frame::keys::GO_KEY;
use crate::frame::shortcuts::{ON_TASKS, OTHERS, Shortcut};
use crate::state::{Route, View, Workspace};

const MOST_TASKS: usize = 8;
const TITLE_CHARS: usize = 40;

#[derive(Clone, PartialEq)]
enum Deed {
    Run(&'static str),
    Go(Route),
}

/// A line of the palette.
#[derive(Clone, PartialEq)]
struct Offer {
    choice: Choice,
    deed: Deed,
}

impl Offer {
    fn new(label: String, note: String, deed: Deed) -> Self {
        let choice = Choice {
            label,
            note,
            ..Choice::default()
        };
        Self { choice, deed }
    }

    fn going(view: View, lang: Lang) -> Self {
        let keys = format!("{GO_KEY} {}", view.entry().key);
        Self::new(view.title(lang).to_owned(), keys, Deed::Go(Route::to(view)))
    }

    fn running(shortcut: &Shortcut, lang: Lang) -> Self {
        let key = shortcut.keys[0];
        Self::new(
            shortcut.label.text(lang).to_owned(),
            key.to_owned(),
            Deed::Run(key),
        )
    }
}

/// Whom a command would act on.
fn marked_name(book: &Book, workspace: Workspace) -> Result<Option<String>> {
    Ok(match workspace.marked()[..] {
        [] => None,
        [held] => Some(clip(&book.existing(held.task)?.title, TITLE_CHARS)),
        ref all => Some(tr!(book.lang, "{} selected", "{}件を選択中", all.len())),
    })
}

/// Places come before commands, so that Enter on a few letters goes somewhere rather than changes something.
/// But whoever has made a selection means to do something with it.
fn matching(book: &Book, workspace: Workspace, query: &str) -> Result<Vec<Offer>> {
    let lang = book.lang;
    let wanted = normalize_for_search(query.trim());
    let fits = |offer: &Offer| normalize_for_search(&offer.choice.label).contains(&wanted);
    let mut offers: Vec<Offer> = View::all().map(|view| Offer::going(view, lang)).collect();
    let mut commands: Vec<Offer> = OTHERS
        .iter()
        .map(|own| Offer::running(own, lang))
        .filter(fits)
        .collect();
    if let Some(name) = marked_name(book, workspace)? {
        let on_tasks = ON_TASKS
            .iter()
            .map(|own| Offer::running(own, lang))
            .filter(fits);
        let named = on_tasks.map(|mut offer| {
            offer.choice.label += &format!(" · {name}");
            offer
        });
        commands.splice(..0, named);
    }
    if wanted.is_empty() {
        return Ok([offers, commands].concat());
    }
    for project in book.projects() {
        let mut offer = Offer::new(
            project.name.clone(),
            String::new(),
            Deed::Go(Route::to_project(&project.name)),
        );
        offer.choice.colour = Some(project.colour);
        offers.push(offer);
    }
    for saved in workspace.saved_filters.all() {
        offers.push(Offer::new(saved.name, String::new(), Deed::Go(saved.route)));
    }
    offers.retain(fits);
    let (mut namesakes, mut others) = (Vec::new(), Vec::new());
    for task in book.search(query)?.iter().take(MOST_TASKS) {
        let route = workspace
            .router
            .here()
            .opening(&book.reference(task)?, None);
        let offer = Offer::new(
            task.title.clone(),
            whereabouts(book, task)?,
            Deed::Go(route),
        );
        let is_meant = normalize_for_search(&task.title).starts_with(&wanted);
        if is_meant {
            namesakes.push(offer)
        } else {
            others.push(offer)
        }
    }
    if workspace.selection.count() > 0 {
        return Ok([commands, offers, namesakes, others].concat());
    }
    Ok([offers, namesakes, commands, others].concat())
}

#[component]
pub fn Palette(workspace: Workspace) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let typed = RwSignal::new(String::new());
    // A query that can't be searched for finds nothing.
    let offers = workspace
        .tasks
        .watch(move |book| Ok(matching(book, workspace, &typed.read()).unwrap_or_default()));
    let choices =
        Signal::derive(move || offers.get().into_iter().map(|offer| offer.choice).collect());
    let marked = workspace.marked();
    let on_pick = move |place: usize| {
        let Some(offer) = offers.get().into_iter().nth(place) else {
            return;
        };
        workspace.dialogs.close();
        match offer.deed {
            Deed::Go(route) => workspace.router.go(&route),
            // Someone else's change may have taken the task away meanwhile.
            Deed::Run(key) if workspace.marked() == marked => {
                if let Some(shortcut) = Shortcut::for_key(key) {
                    (shortcut.run)(workspace);
                }
            }
            Deed::Run(_) => {}
        }
    };
    view! {
        <Chooser
            name=tr!(lang, "Command palette", "コマンドパレット")
            placeholder=Some(lang.pick("A command, a project or a task", "コマンド、プロジェクト、タスク"))
            needs_typing=true
            typed
            choices
            otherwise=tr!(lang, "No command, project or task matches.", "該当するコマンド、プロジェクト、タスクはありません。")
            on_pick
        />
    }
}

#[component]
pub fn ShortcutSheet(lang: Lang) -> impl IntoView {
    let line = |label: String, keys: String| {
        view! {
            <div class="shortcut">
                <span>{label}</span>
                <span class="note">{keys}</span>
            </div>
        }
    };
    let commands = ON_TASKS
        .iter()
        .chain(OTHERS)
        .map(|own| Offer::running(own, lang));
    let offers = commands.chain(View::all().map(|view| Offer::going(view, lang)));
    view! {
        <div class="shortcuts" tabindex="0">
            {offers.map(|Offer { choice, .. }| line(choice.label, choice.note)).collect_view()}
        </div>
    }
}
