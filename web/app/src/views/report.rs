//! The status report, as the AI gets it.

use handler_domain::Book;
use leptos::prelude::*;

use crate::controls::{FromBook, Heading, Hint, PeriodFilter, Periods, ProjectFilter, Prose};
use crate::state::{Router, Tasks, View};

const PERIODS: Periods = Periods([7, 14, 30]);

#[component]
pub fn Report(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let query = move |book: &Book| {
        book.for_an_assistant()?
            .report(router.project().as_deref(), PERIODS.chosen_days(router))
    };
    let about = lang.pick(
        "This is what an assistant reads first, word for word.",
        "アシスタントが最初に読む内容を、そのまま表示しています。",
    );
    view! {
        <Heading title=View::Report.title(lang)>
            <ProjectFilter tasks router />
            <PeriodFilter lang router periods=PERIODS />
        </Heading>
        <Hint text=about />
        <FromBook tasks query let:text>
            <Prose tasks router text />
        </FromBook>
    }
}
