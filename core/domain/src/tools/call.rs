//! Turns a tool call into a read or a command, and ends its reply with the change notice.

use serde_json::{Map, Value};

use super::args::{Args, decoded};
use super::{Effect, Shape, Tool};
use crate::read::{HistoryQuery, ListQuery, Marks, Shelf};
use crate::text::{fold, lines};
use crate::time::DateReader;
use crate::{
    Author, Book, Command, MilestoneInput, Outcome, ProjectInput, Result, TaskInput, limits,
};

const MOST_ROWS: u32 = 1_000_000_000;
const MOST_DAYS: u32 = 36_500;

/// Who is calling, and what Handler remembers of them. A host keeps it only if the commit is stored.
#[derive(Clone, Debug)]
pub struct Caller {
    pub author: Author,
    pub marks: Marks,
    /// Its writes that are neither an undo nor undone, oldest first.
    pub receipts: Vec<String>,
}

#[derive(Debug)]
pub struct Call(Request);

#[derive(Debug)]
enum Request {
    Tool(&'static Tool, Args),
    /// `help` and `chat`, whose answers need no data.
    Fixed(String),
}

impl Call {
    pub fn new(tool: &str, args: Map<String, Value>) -> Result<Self> {
        let tool = Tool::named(tool)?;
        Ok(Self(Request::Tool(tool, Args::read(tool, args)?)))
    }

    /// A call of the single tool. Its arguments may be in `args`, or beside `action`.
    pub fn from_action(mut given: Map<String, Value>) -> Result<Self> {
        let Some(Value::String(action)) = given.remove("action") else {
            refuse!(
                "action: is missing. The action help lists them.",
                "action: 指定がありません。一覧は help で確認できます。"
            );
        };
        match given.remove("args").map(|args| decoded(args, Shape::Each)) {
            Some(Value::Object(args)) => given.extend(args),
            None | Some(Value::Null) => {}
            Some(_) => refuse!(
                "args: takes an object, such as {{\"id\": 12}}.",
                "args: {{\"id\": 12}} のようなオブジェクトを指定してください。"
            ),
        }
        let text = match (action.as_str(), given.values().find_map(Value::as_str)) {
            ("chat", _) => String::new(),
            ("help", Some(action)) if !matches!(action, "" | "help" | "chat") => {
                Tool::named(action)?.manual()
            }
            ("help", _) => Tool::ALL
                .iter()
                .map(Tool::signature)
                .collect::<Vec<_>>()
                .join("\n"),
            _ => return Self::new(&action, given),
        };
        Ok(Self(Request::Fixed(text)))
    }

    pub fn writes(&self) -> bool {
        match &self.0 {
            Request::Tool(tool, args) if tool.name == "scratchpad" => {
                args.raw("content").or(args.filled("append")).is_some()
            }
            Request::Tool(tool, _) => tool.effect != Effect::Reads,
            Request::Fixed(_) => false,
        }
    }

    /// The whole answer, where it doesn't depend on the data.
    pub fn fixed_reply(&self) -> Option<&str> {
        match &self.0 {
            Request::Fixed(text) => Some(text),
            Request::Tool(..) => None,
        }
    }

    pub fn run(&self, book: Book, caller: &mut Caller) -> Result<Outcome> {
        let Request::Tool(tool, args) = &self.0 else {
            return Ok(Outcome {
                reply: self.fixed_reply().unwrap_or_default().to_owned(),
                ..Outcome::default()
            });
        };
        let actor = book.actor(&caller.author);
        let rules = (tool.name == "scratchpad" && args.flag("format")? == Some(true))
            .then(|| book.checklist_rules());
        let (mut outcome, notice) = if self.writes() {
            let (command, notice) = (
                command(tool.name, args, &book, caller)?,
                book.notice(&actor, &mut caller.marks)?,
            );
            let outcome = book.run(&caller.author, &command)?;
            match &command {
                Command::Undo { receipt } => caller.receipts.retain(|own| !receipt.contains(own)),
                _ => caller.receipts.extend(outcome.receipt()),
            }
            (outcome, notice)
        } else {
            let reply = read(tool.name, args, &book, &actor, &mut caller.marks)?;
            (
                Outcome {
                    reply,
                    ..Outcome::default()
                },
                book.notice(&actor, &mut caller.marks)?,
            )
        };
        outcome.reply.extend(
            rules
                .into_iter()
                .chain(notice)
                .map(|line| format!("\n{line}")),
        );
        Ok(outcome)
    }
}

fn read(tool: &str, args: &Args, book: &Book, actor: &str, marks: &mut Marks) -> Result<String> {
    let project = args.filled("project");
    let limit = args.number("limit", 50, 1..=MOST_ROWS)? as usize;
    let offset = args.number("offset", 0, 0..=MOST_ROWS)? as usize;
    match tool {
        "status_report" => book.report(project.as_deref(), args.number("days", 7, 1..=MOST_DAYS)?),
        "get_trends" => book.trends_text(
            &book.trends(project.as_deref(), args.number("days", 30, 1..=MOST_DAYS)?)?,
        ),
        "search_tasks" => book.search_text(&args.needed("query")?, limit),
        "get_task_by_id" => {
            let task = book
                .resolve(&args.needed("id")?)
                .map_err(|error| error.about("id"))?;
            Ok(page(&book.detail(&task)?, offset, book))
        }
        "get_tasks" => book.list(&ListQuery {
            project,
            shelf: args
                .filled("status")
                .as_deref()
                .map(Shelf::parse)
                .transpose()?,
            due: args.filled("due"),
            done: args.filled("done"),
            tag: args.filled("tag"),
            milestone: args.filled("milestone"),
            format: args.flag("format")?.unwrap_or(false),
            limit,
            offset,
        }),
        "get_history" => {
            let mut query = HistoryQuery {
                id: args.filled("id"),
                project,
                actor: args.filled("actor"),
                limit,
                offset,
                ..HistoryQuery::default()
            };
            let is_filtered =
                query.id.is_some() || query.project.is_some() || query.actor.is_some();
            match args.filled("since") {
                Some(since) if fold(&since).replace([' ', '-'], "_") == "last_look" => {
                    // A look at one part of the news leaves the rest unseen.
                    let mut unkept = marks.clone();
                    let positions = book.last_look(
                        if is_filtered { &mut unkept } else { marks },
                        offset == 0 || is_filtered,
                    )?;
                    query.news_for = Some((actor.to_owned(), positions));
                }
                Some(since) => {
                    let period = DateReader {
                        looks_back: true,
                        ..book.dates()
                    }
                    .period(&since);
                    query.since = Some(period.map_err(|error| error.about("since"))?.first);
                }
                None => {}
            }
            Ok(book.history(&query)?.text())
        }
        _ => Ok(page(&book.scratchpad_text()?, offset, book)),
    }
}

/// As much of a long text as one reply holds.
fn page(text: &str, offset: usize, book: &Book) -> String {
    const PAGE_CHARS: usize = limits::REPLY_CHARS - 2_000;
    // A page that starts within a line is indented like the text that it continues.
    let lead = if offset > 0 { "  …" } else { "" };
    let mut rest = text.chars().skip(offset);
    let shown: String = rest.by_ref().take(PAGE_CHARS).collect();
    match (rest.count(), offset + PAGE_CHARS) {
        (0, _) => format!("{lead}{shown}"),
        (missing, next) => tr!(
            book.lang,
            "{lead}{shown}\n…{missing} more chars: offset={next}",
            "{lead}{shown}\n…他{missing}字: offset={next}"
        ),
    }
}

fn command(tool: &str, args: &Args, book: &Book, caller: &Caller) -> Result<Command> {
    Ok(match tool {
        "add_task" => Command::Add(new_tasks(args)?),
        "update_task" => Command::Update(updates(args)?),
        "complete_task" => Command::Complete(args.ids()?),
        "undo_complete_task" => Command::Reopen(args.ids()?),
        "delete_task" => Command::Delete(args.ids()?),
        "set_priority" => Command::SetPriority {
            tasks: args.ids()?,
            priority: args.needed("priority")?,
        },
        "set_project" => Command::SetProject(ProjectInput {
            name: args.needed("name")?,
            rename: args.filled("rename"),
            goal: args.raw("goal"),
            archived: args.flag("archived")?,
        }),
        "set_milestone" => Command::SetMilestone(MilestoneInput {
            name: args.needed("name")?,
            project: args.raw("project"),
            rename: args.filled("rename"),
            due: args.raw("due"),
            status: args.filled("status"),
        }),
        // Empty content beside an append is an unused argument, not a wish to erase everything.
        "scratchpad" => match args.filled("append") {
            Some(append) => Command::Scratchpad {
                content: args.filled("content"),
                append: Some(append),
                opened: None,
            },
            None => Command::Scratchpad {
                content: args.raw("content"),
                append: None,
                opened: None,
            },
        },
        _ => Command::Undo {
            receipt: args
                .filled("receipt")
                .map_or_else(|| latest_write(book, caller), Ok)?,
        },
    })
}

fn latest_write(book: &Book, caller: &Caller) -> Result<String> {
    for receipt in caller.receipts.iter().rev() {
        if !book.is_undone(receipt)? {
            return Ok(receipt.clone());
        }
    }
    let recent = book.recent_receipts()?;
    refuse!(
        "receipt: this process has no write to undo, so name one. {recent}",
        "receipt: このプロセスに取り消せる変更はありません。指定してください。{recent}"
    )
}

fn new_tasks(args: &Args) -> Result<Vec<TaskInput>> {
    if !args.each.is_empty() {
        return Ok(args
            .each
            .iter()
            .map(|item| task_input(&args.with(item)))
            .collect());
    }
    let text = args.needed("title")?;
    let listed: Vec<String> = serde_json::from_str(&text).unwrap_or_else(|_| vec![text]);
    let titles: Vec<&str> = listed
        .iter()
        .flat_map(|text| lines(text))
        .filter(|title| !title.trim().is_empty())
        .collect();
    crate::command::check_count(titles.len())?;
    let shared = TaskInput {
        title: None,
        ..task_input(args)
    };
    Ok(titles
        .into_iter()
        .map(|title| TaskInput {
            title: Some(title.to_owned()),
            ..shared.clone()
        })
        .collect())
}

fn updates(args: &Args) -> Result<Vec<(String, TaskInput)>> {
    let mut updates = Vec::new();
    let mut add = |ids: Vec<String>, input: TaskInput| {
        crate::command::check_count(updates.len() + ids.len())?;
        updates.extend(ids.into_iter().map(|id| (id, input.clone())));
        Ok::<_, crate::Error>(())
    };
    let shared_ids = args
        .filled("id")
        .map(|_| args.ids())
        .transpose()?
        .unwrap_or_default();
    let mut named = std::collections::HashSet::new();
    for (place, item) in args.each.iter().enumerate() {
        let ids = match shared_ids.get(place) {
            Some(id) if item.filled("id").is_none() && shared_ids.len() == args.each.len() => {
                vec![id.clone()]
            }
            _ => item
                .ids()
                .map_err(|error| error.about(format!("each ${}", place + 1)))?,
        };
        named.extend(ids.iter().map(|id| fold(id).replace('#', "")));
        add(ids, task_input(&args.with(item)))?;
    }
    let rest: Vec<String> = shared_ids
        .into_iter()
        .filter(|id| !named.contains(&fold(id).replace('#', "")))
        .collect();
    if !rest.is_empty() || args.each.is_empty() {
        args.needed("id")?;
        add(rest, task_input(args))?;
    }
    Ok(updates)
}

fn task_input(args: &Args) -> TaskInput {
    TaskInput {
        title: args.raw("title"),
        description: args.raw("description"),
        append: args.raw("append"),
        project: args.raw("project"),
        status: args.raw("status"),
        priority: args.raw("priority"),
        start: args.raw("start"),
        due: args.raw("due"),
        repeat: args.raw("repeat"),
        tags: args.raw("tags"),
        parent: args.raw("parent"),
        after: args.raw("after"),
        milestone: args.raw("milestone"),
        waiting_on: args.raw("waiting_on"),
        done_when: args.raw("done_when"),
        quote: args.raw("quote"),
        opened: None,
    }
}
