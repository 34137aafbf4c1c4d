//! One call of a tool, from its arguments to its reply.

use serde_json::{Map, Value};

use super::args::{Args, Blanks, Signature, decoded};
use super::caller::Caller;
use super::catalog::showing::{self, SHOW};
use super::param::Shape;
use super::single::Extra;
use super::tool::{Read, Run, Tool, Write};
use crate::argument::{ACTION, ARGS};
use crate::command::{self, Outcome};
use crate::error::Result;
use crate::query::Book;
use crate::query::showing::Showing;
use crate::seed::Seed;
use crate::texts;

#[derive(Debug)]
pub struct Call(Asked);

#[derive(Debug)]
enum Asked {
    Tool(&'static Tool, Args),
    /// An answer that needs no data.
    Fixed(String),
}

impl Call {
    pub fn new(tool: &str, args: Map<String, Value>) -> Result<Self> {
        Self::read(tool, args, Blanks::in_call)
    }

    /// A call that a person typed, in which an empty value is never filler.
    #[doc(hidden)]
    pub fn typed(tool: &str, args: Map<String, Value>) -> Result<Self> {
        Self::read(tool, args, |_, _| Blanks::Meant)
    }

    fn read(
        tool: &str,
        args: Map<String, Value>,
        blanks: fn(&Signature, &Map<String, Value>) -> Blanks,
    ) -> Result<Self> {
        let tool = Tool::named(tool)?;
        let signature = Signature {
            tool: tool.name,
            params: tool.params().collect(),
        };
        let blanks = blanks(&signature, &args);
        Ok(Self(Asked::Tool(
            tool,
            Args::read(&signature, args, blanks)?,
        )))
    }

    /// A call of the single tool. Its arguments may be in `args`, or beside `action`.
    pub fn from_action(mut given: Map<String, Value>) -> Result<Self> {
        let Some(Value::String(action)) = given.remove(ACTION.name) else {
            refuse!(
                Invalid in ACTION,
                "is missing. The action help lists them.",
                "指定がありません。一覧は help で確認できます。"
            );
        };
        match given
            .remove(ARGS.name)
            .map(|args| decoded(args, Shape::Each))
        {
            Some(Value::Object(args)) => given.extend(args),
            None | Some(Value::Null) => {}
            Some(_) => refuse!(
                Invalid in ARGS,
                "takes an object, such as {{\"id\": 12}}.",
                "{{\"id\": 12}} のようなオブジェクトを指定してください。"
            ),
        }
        match Extra::named(&action) {
            Some(extra) => {
                let topic = given.values().find_map(Value::as_str);
                Ok(Self(Asked::Fixed(extra.answer(topic)?)))
            }
            None => Self::new(&action, given),
        }
    }

    /// A read then answers with JSON alone, and leaves the change notice for a later reply.
    #[doc(hidden)]
    pub fn in_json(mut self) -> Result<Self> {
        if self.writes() {
            refuse!(
                Invalid,
                "--json is for reading, so nothing was written.",
                "--json は読み取り専用のため、書き込んでいません。"
            );
        }
        if let Asked::Tool(_, args) = &mut self.0 {
            args.as_json = true;
        }
        Ok(self)
    }

    #[doc(hidden)]
    pub fn is_in_json(&self) -> bool {
        matches!(&self.0, Asked::Tool(_, args) if args.as_json)
    }

    fn args_of_show(&self) -> Option<&Args> {
        match &self.0 {
            Asked::Tool(tool, args) if tool.name == SHOW.name => Some(args),
            _ => None,
        }
    }

    /// Only a host can do that.
    #[doc(hidden)]
    pub fn opens_the_page(&self) -> bool {
        self.args_of_show()
            .is_some_and(|args| showing::view(args) == Ok(None))
    }

    /// What a host is to draw, where this is a call of `show`.
    #[doc(hidden)]
    pub fn showing(&self, book: &Book) -> Result<Option<Showing>> {
        let args = self.args_of_show();
        args.map(|args| showing::showing(book, args)).transpose()
    }

    pub fn writes(&self) -> bool {
        let Asked::Tool(tool, args) = &self.0 else {
            return false;
        };
        match tool.run {
            Run::Read(_) => false,
            Run::Write(_) => true,
            Run::Either { writes, .. } => writes(args),
        }
    }

    /// The whole answer, where it doesn't depend on the data.
    pub fn fixed_reply(&self) -> Option<&str> {
        match &self.0 {
            Asked::Fixed(text) => Some(text),
            Asked::Tool(..) => None,
        }
    }

    /// The reply ends with the change notice, if there is one.
    pub fn run(&self, book: Book, caller: &mut Caller) -> Result<Outcome> {
        let (tool, args) = match &self.0 {
            Asked::Tool(tool, args) => (tool, args),
            Asked::Fixed(text) => return Ok(of_reply(text.clone())),
        };
        match tool.run {
            Run::Read(read) => run_read(read, &book, args, caller, None),
            Run::Write(write) => run_write(write, book, args, caller, None),
            Run::Either {
                writes,
                read,
                write,
                afterword,
                ..
            } => {
                let afterword = afterword(&book, args)?;
                if writes(args) {
                    run_write(write, book, args, caller, afterword)
                } else {
                    run_read(read, &book, args, caller, afterword)
                }
            }
        }
    }
}

fn of_reply(reply: String) -> Outcome {
    Outcome {
        reply,
        ..Outcome::default()
    }
}

fn run_read(
    read: Read,
    book: &Book,
    args: &Args,
    caller: &mut Caller,
    afterword: Option<String>,
) -> Result<Outcome> {
    let reply = read(book, args, caller)?;
    if args.as_json {
        return Ok(of_reply(reply));
    }
    Ok(of_reply(reply + &ending(book, caller, afterword)?))
}

fn run_write(
    write: Write,
    book: Book,
    args: &Args,
    caller: &mut Caller,
    afterword: Option<String>,
) -> Result<Outcome> {
    let operation = write(&book, args, caller)?;
    let ending = ending(&book, caller, afterword)?;
    let seed = Seed::new(book.env.seed)?;
    let written = command::run(book, seed, &caller.author, &operation)?;
    caller.note_write(&operation, written.reply.receipt());
    let mut outcome = Outcome::from(written);
    outcome.reply += &ending;
    Ok(outcome)
}

/// The lines that follow a tool's own reply.
fn ending(book: &Book, caller: &mut Caller, afterword: Option<String>) -> Result<String> {
    let mut ending = String::new();
    if let Some(afterword) = afterword {
        ending += &format!("\n{afterword}");
    }
    if let Some(notice) = caller
        .marks
        .take_notice(book, &book.actor(&caller.author))?
    {
        ending += &format!("\n{}", texts::notice::notice(&notice, book.lang));
    }
    Ok(ending)
}
