//! Every tool as a command, from its one definition. Arguments are flags; the first also goes bare.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use handler_domain::tools::{Call, Param, Shape, Tool};
use handler_domain::{Author, Result};
use serde_json::{Map, Value};

/// History's `actor` is the flag that every command has.
const ACTOR: &str = "actor";

fn flags(tool: &Tool) -> impl Iterator<Item = &'static Param> {
    tool.params().filter(|param| param.name != ACTOR)
}

/// The arguments that can also be given without their flag.
fn bare(tool: &Tool) -> impl Iterator<Item = &'static Param> {
    tool.params()
        .filter(|param| param.required || matches!(param.name, "id" | "receipt"))
}

fn bare_id(param: &Param) -> String {
    param.name.to_uppercase()
}

pub fn subcommands() -> impl Iterator<Item = Command> {
    Tool::ALL.iter().map(|tool| {
        let takes_words = bare(tool).count() == 1;
        let positional = |param: &Param| {
            Arg::new(bare_id(param))
                .help(param.help)
                .num_args(1..=if takes_words { usize::MAX } else { 1 })
                .conflicts_with(param.name)
        };
        let flag = |param: &Param| {
            let arg = Arg::new(param.name)
                .long(param.name.replace('_', "-"))
                .help(param.help)
                .hide(bare(tool).any(|bare| bare.name == param.name));
            let arg = if param.name.contains('_') {
                arg.alias(param.name)
            } else {
                arg
            };
            // A date shifts with -2d, and a tag leaves with -x.
            if param.shape == Shape::Flag {
                arg.num_args(0..=1)
                    .default_missing_value("true")
                    .value_name("BOOL")
            } else {
                arg.allow_hyphen_values(true)
            }
        };
        let command = Command::new(tool.command)
            .about(tool.help)
            .display_order(0)
            .args(bare(tool).map(positional))
            .args(flags(tool).map(flag));
        if tool.name == tool.command {
            command
        } else {
            command.alias(tool.name)
        }
    })
}

/// The call that a command line means, and who makes it; `None` where the command is not a tool.
pub fn call(matches: &ArgMatches, mut author: Author) -> Result<Option<(Call, Author)>> {
    let Some((tool, matches)) = matches.subcommand().and_then(|(name, matches)| {
        Some((Tool::ALL.iter().find(|tool| tool.command == name)?, matches))
    }) else {
        return Ok(None);
    };
    let words = |id: &str| {
        matches
            .get_many::<String>(id)
            .map(|words| Value::from(words.cloned().collect::<Vec<_>>().join(" ")))
    };
    let flagged = flags(tool).filter_map(|param| Some((param.name.to_owned(), words(param.name)?)));
    let mut args: Map<String, Value> = flagged
        .chain(
            bare(tool).filter_map(|param| Some((param.name.to_owned(), words(&bare_id(param))?))),
        )
        .collect();
    let filters = tool.params().any(|param| param.name == ACTOR)
        && args.get("since").is_none_or(|since| since != "last_look");
    if filters && matches.value_source(ACTOR) == Some(ValueSource::CommandLine) {
        args.insert(ACTOR.to_owned(), author.actor.take().into());
    }
    Ok(Some((Call::new(tool.name, args)?, author)))
}
