//! Work that a button starts, and whose failure must stay beside it to be read or copied.

use handler_domain::{Error, Result};
use leptos::prelude::*;

use super::buttons::CopyButton;
use crate::platform::spawn;
use crate::state::Tasks;

#[derive(Clone, Default)]
enum Progress {
    #[default]
    Idle,
    Working,
    Failed(Error),
}

#[derive(Clone, Copy)]
pub struct Attempt {
    tasks: Tasks,
    progress: RwSignal<Progress>,
}

impl Attempt {
    pub fn new(tasks: Tasks) -> Self {
        let progress = RwSignal::default();
        Self { tasks, progress }
    }

    /// It does nothing while the last one is still at work.
    pub fn start(self, work: impl Future<Output = Result<()>> + 'static) {
        if matches!(*self.progress.read_untracked(), Progress::Working) {
            return;
        }
        self.progress.set(Progress::Working);
        spawn(async move {
            let failure = work.await.err();
            (self.progress).try_set(failure.map_or(Progress::Idle, Progress::Failed));
        });
    }

    /// Whether the person has closed what it belongs to.
    pub fn is_abandoned(self) -> bool {
        self.progress.is_disposed()
    }

    /// An error's further lines are a rule to paste.
    pub fn progress(self) -> AnyView {
        let Self { tasks, progress } = self;
        let draw = move || match progress.get() {
            Progress::Idle => ().into_any(),
            Progress::Working => {
                let text = tasks.lang().pick("Working…", "処理しています…");
                view! { <p class="hint" role="status">{text}</p> }.into_any()
            }
            Progress::Failed(error) => {
                let text = tasks.explain(&error);
                let (cause, rule) = text.split_once('\n').unwrap_or((&text, ""));
                let rule = (!rule.is_empty()).then(|| {
                    let label = tasks.lang().pick("Copy the rule", "規則をコピー");
                    view! { <pre>{rule.to_owned()}</pre> <CopyButton tasks label text=rule.to_owned() /> }
                });
                view! { <div role="alert"><p class="late lines">{cause.to_owned()}</p>{rule}</div> }
                    .into_any()
            }
        };
        draw.into_any()
    }
}
