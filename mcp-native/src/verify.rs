//! `handler verify`: the core decides; this reads the turn and runs the judge.

use std::io::{Read, Write};
use std::process::{Command, ExitCode, Stdio};

use handler_domain::read::{Turn, Verdict};
use handler_domain::{Author, Result, Source};

use crate::host::Host;

const LONGEST_TURN: u64 = 16 * 1024 * 1024;

pub fn run(host: &mut Host, judge: Option<&str>) -> Result<(String, ExitCode)> {
    let mut json = String::new();
    let read = std::io::stdin()
        .take(LONGEST_TURN + 1)
        .read_to_string(&mut json);
    if read.map_err(|cause| {
        error!(
            "The turn can't be read: {cause}",
            "入力を読めません: {cause}"
        )
    })? as u64
        > LONGEST_TURN
    {
        refuse!(
            "The turn is larger than 16 MB.",
            "入力が16 MBを超えています。"
        );
    }
    let (turn, author) = (
        Turn::parse(&json)?,
        Author {
            actor: host.config.actor.clone(),
            source: Source::CommandLine,
        },
    );
    let mut verdict = host.with_book(|book| book.verify(&book.actor(&author), &turn))?;
    if let (Verdict::Unjudged(question), Some(judge)) = (&verdict, judge) {
        let answer = ask(judge, question).unwrap_or_default();
        verdict = host
            .with_book(|book| Ok(book.judged(&answer)))?
            .unwrap_or(verdict);
    }
    Ok(match verdict {
        Verdict::Accept => ("ACCEPT".to_owned(), ExitCode::SUCCESS),
        Verdict::Reject(why) => (format!("REJECT: {why}"), ExitCode::from(1)),
        Verdict::Unjudged(_) => ("UNJUDGED".to_owned(), ExitCode::from(3)),
    })
}

/// The question goes to the judge's standard input, never into its command. A judge that fails has no answer.
fn ask(judge: &str, question: &str) -> Option<String> {
    let (shell, flag) = if cfg!(windows) {
        ("cmd", "/C")
    } else {
        ("sh", "-c")
    };
    let mut child = Command::new(shell)
        .args([flag, judge])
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
