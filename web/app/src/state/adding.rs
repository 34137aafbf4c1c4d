//! Adding tasks as they were typed.

use handler_domain::command::{Given, Operation, TaskEdit};
use handler_domain::query::quick_add::QuickAdd;

use super::route::Parameter;
use super::sync::Syncing;
use super::workspace::Workspace;
use crate::platform::spawn;

/// Adds a task per line, and says whether they were stored. The view's project and day are the defaults.
///
/// `plain` has the phrases that are to stay in the title.
pub async fn add_lines(
    workspace: Workspace,
    syncing: Syncing,
    lines: &str,
    plain: &[String],
) -> bool {
    let Workspace { tasks, router, .. } = workspace;
    let day = router.date(Parameter::Day);
    let with_defaults = |typed: TaskEdit| TaskEdit {
        project: typed.project.or_else(|| router.project()),
        due: typed.due.or(day.map(|day| Given::Value(day.into()))),
        ..typed
    };
    let edits = tasks.read(|book| {
        let filled = lines.lines().filter(|line| !line.trim().is_empty());
        let typed = filled.map(|line| QuickAdd::read(book, line, plain).into());
        Ok(typed.map(with_defaults).collect())
    });
    let Some(edits) = edits else { return false };
    let Some(written) = tasks.run(Operation::Add(edits)).await else {
        return false;
    };
    if let Some(&first) = written.added.first() {
        workspace.selection.reveal(first);
    }
    // Now there is something worth keeping.
    if tasks.replica().position() == 1 {
        spawn(syncing.ask_to_keep_storage());
    }
    true
}
