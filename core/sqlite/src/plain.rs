//! Tables for people to query. Handler writes them and never reads them.

use handler_domain::{Entity, Id, Lang, Result};
use rusqlite::{Connection, params};

use crate::cache::execute;

pub(crate) const TABLES: &str = "
    CREATE TABLE projects (id TEXT NOT NULL UNIQUE, name TEXT, goal TEXT, archived INTEGER);
    CREATE TABLE milestones (id TEXT NOT NULL UNIQUE, number INTEGER, name TEXT, project_id TEXT, status TEXT, due TEXT);
    CREATE TABLE tasks (
        id TEXT NOT NULL UNIQUE, number INTEGER, title TEXT, project_id TEXT, status TEXT, due TEXT,
        priority INTEGER, start TEXT, repeat TEXT, tags TEXT, parent_id TEXT, after_ids TEXT, milestone_id TEXT,
        waiting_on TEXT, done_when TEXT, description TEXT, created TEXT, done_at TEXT
    );";

/// Deleted tasks and milestones have no row.
pub(crate) fn store(connection: &Connection, after: &Entity) -> Result<()> {
    let id = after.id().to_string();
    let Some(task) = after.task() else {
        return match after.project() {
            Some((name, goal, archived)) => execute(
                connection,
                "REPLACE INTO projects VALUES (?, ?, ?, ?)",
                params![id, name, goal, archived],
            ),
            None => Ok(()),
        };
    };
    let text = |id: Option<Id>| id.map(|id| id.to_string());
    let (project, status, due) = (
        text(task.project),
        task.status.label(Lang::En),
        task.due.map(String::from),
    );
    let (parent, after) = task.stored_links();
    match (task.is_milestone(), task.deleted) {
        (true, true) => execute(connection, "DELETE FROM milestones WHERE id = ?", [id]),
        (false, true) => execute(connection, "DELETE FROM tasks WHERE id = ?", [id]),
        (true, false) => execute(
            connection,
            "REPLACE INTO milestones VALUES (?, ?, ?, ?, ?, ?)",
            params![id, task.number, task.title, project, status, due],
        ),
        // Keeping the row where it is spares the write two pages.
        (false, false) => execute(
            connection,
            "INSERT INTO tasks VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16,
                 datetime(?17 / 1000, 'unixepoch'), datetime(?18 / 1000, 'unixepoch'))
             ON CONFLICT (id) DO UPDATE SET
                 (title, project_id, status, due, priority, start, repeat, tags, parent_id, after_ids, milestone_id,
                  waiting_on, done_when, description, done_at)
                 = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, excluded.done_at)",
            params![
                id,
                task.number,
                task.title,
                project,
                status,
                due,
                task.priority.level(),
                task.start.map(String::from),
                task.repeat().map(|rule| rule.text(Lang::En)),
                task.tags.join(","),
                text(parent),
                after.iter().map(Id::to_string).collect::<Vec<_>>().join(","),
                text(task.milestone),
                task.waiting_on,
                task.done_when,
                task.description(),
                task.created,
                task.done_at(),
            ],
        ),
    }
}
