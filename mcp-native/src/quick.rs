//! Adds tasks from lines as the page's quick-add box reads them.

use handler_domain::command::{Operation, TaskEdit};
use handler_domain::query::quick_add::{Occasion, QuickAdd};
use handler_domain::{Result, Source, texts};

use crate::host::Host;

pub fn run(host: &mut Host, lines: &str, is_dry_run: bool) -> Result<String> {
    let typed = host.with_book(|book| QuickAdd::read_lines(&book, lines, Occasion::default()))?;
    if is_dry_run {
        return host.with_book(|book| Ok(texts::quick_add::previews(&book, &typed)));
    }
    let lang = host.lang();
    let doubts: Vec<String> = (typed.iter())
        .filter_map(|task| texts::quick_add::doubt(task, lang))
        .collect();
    let edits = typed.into_iter().map(TaskEdit::from).collect();
    let author = host.config.author(Source::CommandLine);
    let reply = host.run(&author, &Operation::Add(edits))?;
    Ok([reply]
        .into_iter()
        .chain(doubts)
        .collect::<Vec<_>>()
        .join("\n"))
}
