//! `handler verify`: the core decides; this reads the turn and runs the judge.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use handler_domain::read::{Turn, Verdict};
use handler_domain::{Result, Source};

use crate::host::Host;
use crate::platform::Platform;

const LONGEST_TURN: u64 = 16 * 1024 * 1024;

pub fn run(host: &mut Host, judge: Option<&str>) -> Result<Verdict> {
    let turn = read_turn()?;
    let author = host.config.author(Source::CommandLine);
    let verdict = host.with_book(|book| book.verify(&book.actor(&author), &turn))?;
    if let Verdict::Unjudged(question) = &verdict
        && let Some(judge) = judge
    {
        let answer = ask(judge, question).unwrap_or_default();
        let judged = host.with_book(|book| Ok(book.judged(&answer)))?;
        return Ok(judged.unwrap_or(verdict));
    }
    Ok(verdict)
}

fn read_turn() -> Result<Turn> {
    let mut json = String::new();
    let mut input = std::io::stdin().take(LONGEST_TURN + 1);
    if let Err(cause) = input.read_to_string(&mut json) {
        refuse!(
            Invalid,
            "The turn can't be read: {cause}",
            "入力を読めません: {cause}"
        );
    }
    if json.len() as u64 > LONGEST_TURN {
        refuse!(
            TooLarge,
            "The turn is larger than 16 MB.",
            "入力が16 MBを超えています。"
        );
    }
    Turn::parse(&json)
}

/// The question goes to the judge's standard input, never into its command. A judge that fails has no answer.
fn ask(judge: &str, question: &str) -> Option<String> {
    let (shell, args) = Platform::HERE.shell(judge);
    let mut command = Command::new(shell);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut command, args.join(" "));
    #[cfg(not(windows))]
    command.args(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .ok()?;
    let mut input = child.stdin.take()?;
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(question.as_bytes()));
        child.wait_with_output()
    });
    output
        .ok()
        .filter(|output| output.status.success())
        .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
}
