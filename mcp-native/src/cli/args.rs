//! The commands that are not tools, and the flags that all share.

use std::path::PathBuf;

use chrono::Weekday;
use clap::{Args, Parser};
use handler_domain::command::SettingsEdit;
use handler_domain::query::quick_add::DaysOff;
use handler_domain::text::{lookup, normalize};
use handler_domain::time::{DateOrder, Holidays, Minutes};
use handler_domain::{Book, Lang, Result, SettingsInput};
use handler_formats::whole::Choices;

use crate::config::Config;
use crate::link::DEFAULT_PORT;
use crate::{export, mcp, remote, setup, system};

/// A task and schedule manager whose data is written for an AI to read.
#[derive(Parser)]
#[command(
    name = "handler",
    version,
    after_help = "Start with: handler setup claude-desktop (quit Claude Desktop first), then handler open"
)]
pub struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    subcommand: Subcommand,
}

#[derive(Args)]
#[command(next_help_heading = "On every command")]
pub struct Globals {
    /// The database [default: .handler/handler.sqlite in the home folder]
    #[arg(long, global = true, env = "HANDLER_DB", value_name = "FILE")]
    db: Option<String>,
    /// The name under which changes are recorded. For history, whose changes to show
    #[arg(long, global = true, env = "HANDLER_ACTOR", value_name = "NAME")]
    actor: Option<String>,
    /// en or ja [default: the stored setting, then the system's]
    #[arg(long, global = true, env = "HANDLER_LANG")]
    lang: Option<String>,
    /// jp or none [default: jp where the language is Japanese]
    #[arg(long, global = true, env = "HANDLER_HOLIDAYS", value_parser = Holidays::parse)]
    holidays: Option<Holidays>,
    /// A folder to sync through; it is remembered
    #[arg(long, global = true, env = "HANDLER_SYNC_DIR", value_name = "DIR")]
    sync_dir: Option<String>,
}

impl Globals {
    /// The bundle's settings have only a box to type it in. `auto` leaves it to the stored setting.
    pub fn lang(&self) -> Result<Option<Lang>, String> {
        const NAMES: [(&str, Option<Lang>); 3] = [
            ("auto|自動", None),
            ("english|英語", Some(Lang::En)),
            ("japanese|jp|日本語", Some(Lang::Ja)),
        ];
        let Some(word) = filled(self.lang.as_deref().map(normalize)) else {
            return Ok(None);
        };
        let lang = lookup(&NAMES, &word).or(Lang::from_tag(&word).map(Some));
        lang.ok_or_else(|| format!("invalid value '{word}' for '--lang': it takes en or ja"))
    }

    pub fn config(self, lang: Option<Lang>) -> Result<Config> {
        let db = match path(self.db)? {
            Some(db) => db,
            None => Config::default_db()?,
        };
        Ok(Config {
            db,
            actor: filled(self.actor),
            lang,
            holidays: self.holidays,
            sync_dir: path(self.sync_dir)?,
            system_lang: system::lang(),
        })
    }
}

/// What a client's settings form leaves empty is no value. Some then pass the bundle's placeholder as it is.
fn filled(value: Option<String>) -> Option<String> {
    value.filter(|value| !value.trim().is_empty() && !value.starts_with("${user_config."))
}

fn path(value: Option<String>) -> Result<Option<PathBuf>> {
    match filled(value) {
        Some(path) => system::absolute(path.as_ref()).map(Some),
        None => Ok(None),
    }
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Serve MCP to an assistant
    Mcp(mcp::Options),
    /// Open the page, paired with this database
    Open(Open),
    /// Add a task as the page's quick add does: "Call the bank fri 3pm #Home p1"
    Quick {
        /// One task per line. Quotes inside it keep words in the title
        #[arg(required = true)]
        text: Vec<String>,
        /// Show what would be stored, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Connect an MCP client
    Setup(setup::Options),
    /// Check the database, the clients, the link, the sync folder and the remote
    Doctor,
    /// Rebuild a damaged or lost database from itself, the backups and the sync folder. It deletes nothing
    Repair,
    /// Remove a task's texts, or the scratchpad's earlier versions, from history, backups and every device
    Erase {
        /// One task or several, as 12 or 12,14; or scratchpad
        #[arg(required = true)]
        id: Vec<String>,
        /// It can't be undone, so nothing is erased without this
        #[arg(long)]
        yes: bool,
    },
    /// Merge a Handler file, or take in another tool's
    Import(Import),
    /// Write a Handler file, another format, or a status to hand to someone
    Export(export::Options),
    /// Sync with a phone or another computer, encrypted, through storage of your own
    #[command(subcommand)]
    Remote(remote::commands::Command),
    /// One round with the sync folder and the remote
    Sync {
        /// Stop syncing with the remembered folder
        #[arg(long)]
        forget: bool,
    },
    /// Show or change the stored settings. Here --lang and --holidays are stored too
    Settings(Settings),
    /// Print what others changed since an actor last looked, or nothing
    Digest(Digest),
    /// Check one assistant turn, given as JSON on standard input
    #[command(
        after_help = "Input: {\"calls\": [{\"action\", \"result\"}], \"reply\", \"since\"}\nExit: 0 ACCEPT, 1 REJECT, 2 bad input, 3 UNJUDGED"
    )]
    Verify {
        /// Run where no tool was called. It reads a question and answers YES or NO
        #[arg(long, value_name = "COMMAND")]
        judge: Option<String>,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Default)]
pub struct Open {
    #[arg(long, help = format!("The page's data belongs to its port, so keep to one [default: the last one used, or {DEFAULT_PORT}]"))]
    pub port: Option<u16>,
    /// Pair a hosted copy of the page instead
    #[arg(long, value_name = "HOSTED_PAGE")]
    pub url: Option<String>,
    /// Only print the address
    #[arg(long)]
    pub no_browser: bool,
    /// Close the link to every page
    #[arg(long)]
    pub unpair: bool,
}

#[derive(Args)]
pub struct Digest {
    /// On its first call of the day, add the projects' goals and situations
    #[arg(long)]
    pub topic: Option<String>,
    /// Only this project's
    #[arg(long)]
    pub project: Option<String>,
    /// Print the data as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Import {
    /// .sqlite, .csv, .tsv, .xlsx, .zip, .json, .txt, .md or .ics
    pub file: PathBuf,
    /// Show what would come in, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// sqlite, csv, xlsx, notion, todoist, ticktick, trello, google-tasks, taskwarrior, json, todotxt, markdown, ical or days-off
    #[arg(long)]
    format: Option<String>,
    /// Such as shift_jis or windows-1252 [default: utf-8]
    #[arg(long)]
    encoding: Option<String>,
    /// A workbook's sheet, by its name or its number
    #[arg(long)]
    sheet: Option<String>,
    /// How to read 3/4/2027
    #[arg(long, value_parser = ["dmy", "mdy"])]
    date_order: Option<String>,
    /// Read a column as a field, such as "Deliverable=title"; it can be repeated
    #[arg(long, value_name = "HEADER=FIELD")]
    map: Vec<String>,
    /// The project for tasks to which the file gives none
    #[arg(long)]
    project: Option<String>,
}

impl Import {
    pub fn choices(&self) -> Result<Choices> {
        let date_order = self.date_order.as_deref().map(|order| match order {
            "dmy" => DateOrder::DayFirst,
            _ => DateOrder::MonthFirst,
        });
        let options = handler_formats::Options {
            format: self.format.clone(),
            encoding: self.encoding.clone(),
            date_order,
            map: self.mapped_columns()?,
            project: self.project.clone(),
        };
        let sheet = self.sheet.clone();
        Ok(Choices { options, sheet })
    }

    fn mapped_columns(&self) -> Result<Vec<(String, String)>> {
        let mut columns = Vec::new();
        for map in &self.map {
            // A lone header may hold commas.
            let pairs = match map.matches('=').count() {
                0 | 1 => vec![map.as_str()],
                _ => map.split(',').collect(),
            };
            for pair in pairs {
                let Some((header, field)) = pair.rsplit_once('=') else {
                    refuse!(
                        Invalid,
                        "--map: takes HEADER=FIELD, such as \"Deliverable=title\".",
                        "--map: \"作業=title\" のように 列名=項目 で指定してください。"
                    );
                };
                columns.push((header.trim().to_owned(), field.trim().to_owned()));
            }
        }
        Ok(columns)
    }
}

#[derive(Args)]
pub struct Settings {
    /// Your name in history
    #[arg(long)]
    name: Option<String>,
    /// mon, sun or any other day
    #[arg(long, value_name = "DAY")]
    week_start: Option<Weekday>,
    /// Edits of one field this close together read as one
    #[arg(long, value_name = "MINUTES")]
    fold_minutes: Option<u32>,
    /// "jan 4=Trip" adds a day off, and "jan 11-13=Trip" several; "jan 4=" removes it
    #[arg(long, value_name = "DATE=NAME")]
    day_off: Vec<String>,
    /// The hours of a working day, such as 4 or 6.5
    #[arg(long, value_name = "HOURS")]
    day_hours: Option<String>,
    /// For whatever has a time and no reminder of its own: "10m before", "on time" or off
    #[arg(long, value_name = "REMINDER", allow_hyphen_values = true)]
    remind: Option<String>,
    /// Print the settings as JSON
    #[arg(long)]
    pub json: bool,
}

impl Settings {
    pub fn input(&self, config: &Config, book: &Book) -> Result<SettingsEdit> {
        let mut days_off = Vec::new();
        for text in &self.day_off {
            days_off.extend(day_off(book, text)?.each_day());
        }
        let input = SettingsInput {
            name: self.name.clone(),
            lang: config.lang,
            holidays: config.holidays,
            week_start: self.week_start,
            fold_minutes: self.fold_minutes,
            days_off,
        };
        let day_hours = self
            .day_hours
            .as_deref()
            .map(Minutes::parse_hours)
            .transpose();
        Ok(SettingsEdit {
            input,
            day_hours: day_hours.map_err(|error| error.about("--day-hours"))?,
            remind: self.remind.clone(),
        })
    }
}

fn day_off(book: &Book, text: &str) -> Result<DaysOff> {
    if let Some((days, name)) = text.split_once('=') {
        return DaysOff::named(book, days, name).map_err(|error| error.about("--day-off"));
    }
    refuse!(
        Invalid,
        "--day-off: takes DATE=NAME, such as 2027-01-04=Trip.",
        "--day-off: 2027-01-04=旅行 のように 日付=名前 で指定してください。"
    )
}
