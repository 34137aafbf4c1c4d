//! All that a list of tasks needs.

use handler_domain::Id;
use handler_domain::command::placing::Held;
use handler_layout::lines::Line;
use leptos::prelude::*;

use super::cursor::Cursor;
use super::dialogs::{Dialog, Dialogs};
use super::dragging::Dragging;
use super::news::News;
use super::replica::Replica;
use super::route::{Parameter, Route};
use super::router::Router;
use super::sample;
use super::saved_filters::SavedFilters;
use super::selection::Selection;
use super::tasks::Tasks;
use super::viewport::Viewport;
use crate::platform::courier::Remote;
use crate::platform::dom;
use crate::platform::spawn;

#[derive(Clone, Copy)]
pub struct Workspace {
    pub tasks: Tasks,
    pub router: Router,
    pub selection: Selection,
    pub cursor: Cursor,
    pub dialogs: Dialogs,
    pub viewport: Viewport,
    pub dragging: Dragging,
    pub news: News,
    pub saved_filters: SavedFilters,
    /// The present list, as far as it is in the manual order.
    pub(super) orderable: RwSignal<Vec<Line>>,
    open: Memo<Option<Held>>,
    current: Memo<Option<Held>>,
}

impl Workspace {
    pub fn start(replica: Replica) -> Self {
        let news = News::start(replica.position());
        let tasks = Tasks::start(replica);
        let router = Router::start();
        let cursor = Cursor::default();
        let open = open_task(tasks, router);
        let has_detail = move || router.get(Parameter::Task).is_some();
        Self {
            tasks,
            router,
            selection: Selection::default(),
            cursor,
            dialogs: Dialogs::default(),
            viewport: Viewport::start(),
            dragging: Dragging::default(),
            news,
            saved_filters: SavedFilters::start(),
            orderable: RwSignal::default(),
            open,
            current: Memo::new(move |_| {
                if has_detail() {
                    open.get()
                } else {
                    cursor.at()
                }
            }),
        }
    }

    /// The one whose detail is open.
    pub fn open(self) -> Option<Held> {
        self.open.get()
    }

    /// The one task that is marked, and that keys act on unless some are selected: the open one, or else the cursor's.
    pub fn current(self) -> Option<Held> {
        self.current.get()
    }

    pub fn is_current(self, held: Held) -> bool {
        self.current() == Some(held.without_plan())
    }

    /// Any site can send a person to an invitation's address, so none is taken unasked.
    pub fn offer_invitation(self, text: String) {
        spawn(async move {
            match Remote::find(&text).await {
                Ok(remote) => self.dialogs.open(Dialog::Invitation(remote)),
                Err(error) => self.tasks.complain(&error),
            }
        });
    }

    /// Neither the cursor nor a selection outlasts its list, and opening a task makes it the only one.
    pub fn follow_address(self) {
        Effect::new(move |before: Option<(Route, Option<Held>)>| {
            let (route, open) = (self.router.here(), self.open());
            let (was, was_open) = before.unwrap_or((route.clone(), None));
            if route != was {
                self.dialogs.close();
            }
            if !route.is_same_list(&was) || route.get(Parameter::At) != was.get(Parameter::At) {
                self.tasks.stillness.release();
            }
            if !route.is_same_list(&was) {
                self.selection.clear();
                self.cursor.clear();
            }
            if let Some(held) = open.filter(|_| open != was_open) {
                self.selection.clear();
                self.cursor.point_at(held);
            }
            (route, open)
        });
    }

    /// The address names a project, so it goes along when that is renamed or merged, by anyone, and when that is undone.
    pub fn follow_renamings(self) {
        Effect::new(move |known: Option<Option<(String, Id)>>| {
            let name = self.router.project()?;
            let known = known.flatten().filter(|(same, _)| *same == name);
            let (now, id) = self.tasks.read(|book| {
                let named = book.project_named(&name).ok().map(|project| project.id);
                let id = known.map(|(_, id)| id).or(named);
                Ok(id.and_then(|id| Some((book.project_with(id)?.name.clone(), id))))
            })??;
            if now != name {
                untrack(|| {
                    self.saved_filters.follow_renaming(&name, &now);
                    self.router
                        .replace(&self.router.here().with(Parameter::Project, &now));
                });
            }
            Some((now, id))
        });
    }

    /// The address of the present view with a task's detail beside it.
    pub fn route_to(self, held: Held) -> Option<Route> {
        let reference = self
            .tasks
            .read(|book| book.reference(&*book.existing(held.task)?))?;
        Some(self.router.here().opening(&reference, held.occurrence))
    }

    pub fn close_detail(self) {
        if self.router.get(Parameter::Task).is_some() {
            self.router.set(Parameter::Task, "");
        }
    }

    /// Closes the detail, and shows where the cursor is.
    pub fn return_to_list(self) {
        self.close_detail();
        match self.cursor.at() {
            Some(_) => self.cursor.show(),
            None => dom::focus("main"),
        }
    }

    pub fn show_sample(self) {
        match sample::build(self.tasks.lang()) {
            Ok(sample) => self.tasks.set_sample(Some(sample)),
            Err(error) => self.tasks.complain(&error),
        }
    }

    /// The same number is another task there.
    pub fn leave_sample(self) {
        if self.tasks.shows_sample() {
            self.close_detail();
            self.tasks.set_sample(None);
        }
    }
}

/// Once found, it stays this task even if its number comes to need a suffix.
fn open_task(tasks: Tasks, router: Router) -> Memo<Option<Held>> {
    let found = Memo::new(move |earlier: Option<&Option<(String, Id)>>| {
        let reference = router.get(Parameter::Task)?;
        let task = tasks.try_read(|book| match earlier {
            Some(Some((same, id))) if *same == reference => book.existing(*id),
            _ => book.resolve(&reference),
        });
        Some((reference, task.ok()??.id))
    });
    Memo::new(move |_| {
        let (_, task) = found.get()?;
        Some(Held {
            occurrence: router.date(Parameter::Occurrence),
            ..task.into()
        })
    })
}
