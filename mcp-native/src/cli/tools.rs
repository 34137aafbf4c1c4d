//! Every tool as a command, from its one definition. Arguments are flags, and some also go bare.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use handler_domain::tools::{Call, Param, Shape, Tool};
use handler_domain::{Author, Result};
use serde_json::{Map, Value};

/// History's `actor` is the flag that every command has.
const ACTOR: &str = "actor";

const JSON: &str = "json";

fn flags(tool: &Tool) -> impl Iterator<Item = &'static Param> {
    tool.params().filter(|param| param.name != ACTOR)
}

fn bare(tool: &Tool) -> impl Iterator<Item = &'static Param> {
    tool.params().filter(|param| param.is_bare())
}

fn bare_id(param: &Param) -> String {
    param.name.to_uppercase()
}

pub fn subcommands() -> impl Iterator<Item = Command> {
    Tool::ALL.iter().map(subcommand)
}

fn subcommand(tool: &Tool) -> Command {
    // A lone bare argument takes all the words, so that a title needs no quotes.
    let most_words = match bare(tool).count() {
        1 => usize::MAX,
        _ => 1,
    };
    let positional = |param: &Param| {
        Arg::new(bare_id(param))
            .help(param.help)
            .num_args(1..=most_words)
            .conflicts_with(param.name)
    };
    let mut command = Command::new(tool.command)
        .about(tool.help)
        .display_order(0)
        .args(bare(tool).map(positional))
        .args(flags(tool).map(flag));
    if tool.can_read() {
        let json = Arg::new(JSON).long(JSON).action(ArgAction::SetTrue);
        command = command.arg(json.help("Print the data as JSON"));
    }
    // `handler show` is older than the tool of that name.
    if Tool::ALL.iter().all(|other| other.command != tool.name) {
        command = command.alias(tool.name);
    }
    command
}

fn flag(param: &Param) -> Arg {
    let mut arg = Arg::new(param.name)
        .long(param.name.replace('_', "-"))
        .help(param.help)
        .hide(param.is_bare());
    if param.name.contains('_') {
        arg = arg.alias(param.name);
    }
    if param.shape == Shape::Flag {
        arg.num_args(0..=1)
            .default_missing_value("true")
            .value_name("BOOL")
    } else {
        // A date shifts with -2d, and a tag leaves with -x.
        arg.allow_hyphen_values(true)
    }
}

/// The call that a command line means; `None` where the command is not a tool.
///
/// Where `--actor` says whose changes to show, it is taken from the author.
pub fn call(matches: &ArgMatches, author: &mut Author) -> Result<Option<Call>> {
    let Some((command, matches)) = matches.subcommand() else {
        return Ok(None);
    };
    let Some(tool) = Tool::ALL.iter().find(|tool| tool.command == command) else {
        return Ok(None);
    };
    let mut args = Map::new();
    let mut take = |param: &Param, id: &str| {
        if let Some(words) = matches.get_many::<String>(id) {
            let words: Vec<&str> = words.map(String::as_str).collect();
            args.insert(param.name.to_owned(), Value::from(words.join(" ")));
        }
    };
    for param in flags(tool) {
        take(param, param.name);
    }
    for param in bare(tool) {
        take(param, &bare_id(param));
    }

    let filters_by_actor = tool.params().any(|param| param.name == ACTOR);
    let asks_for_own_news = args.get("since").is_some_and(|since| since == "last_look");
    let is_typed = matches.value_source(ACTOR) == Some(ValueSource::CommandLine);
    if filters_by_actor && is_typed && !asks_for_own_news {
        args.insert(ACTOR.to_owned(), author.actor.take().into());
    }
    let call = Call::typed(tool.name, args)?;
    if tool.can_read() && matches.get_flag(JSON) {
        return call.in_json().map(Some);
    }
    Ok(Some(call))
}
