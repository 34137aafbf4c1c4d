//! Standard input, with an answer to each line that isn't JSON. rmcp drops those, and the client would wait.

use std::io::Write;

use handler_domain::Lang;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};

const PARSE_ERROR: i32 = -32_700;
/// rmcp refuses a longer line itself.
const LONGEST_LINE: u64 = 16 * 1024 * 1024;
const PIPE_BYTES: usize = 64 * 1024;

/// Skipping a text doesn't decode it, so this can be read where half an emoji spoils the rest.
#[derive(Default, Deserialize)]
struct Envelope {
    id: Option<Value>,
    method: Option<String>,
}

pub fn checked_input(lang: Lang) -> DuplexStream {
    let (checked, pipe) = tokio::io::duplex(PIPE_BYTES);
    tokio::spawn(pass_on(pipe, lang));
    checked
}

async fn pass_on(mut pipe: DuplexStream, lang: Lang) -> std::io::Result<()> {
    let mut input = BufReader::new(tokio::io::stdin());
    let mut begins_line = true;
    loop {
        let mut part = Vec::new();
        if (&mut input)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut part)
            .await?
            == 0
        {
            return Ok(());
        }
        let ends_line = part.ends_with(b"\n");
        match fault_in(&part).filter(|_| begins_line && ends_line) {
            Some(cause) => answer(&part, &cause, lang)?,
            None => pipe.write_all(&part).await?,
        }
        begins_line = ends_line;
    }
}

fn fault_in(line: &[u8]) -> Option<serde_json::Error> {
    let json = line
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(line)
        .trim_ascii();
    serde_json::from_slice::<Value>(json)
        .err()
        .filter(|_| !json.is_empty())
}

fn answer(line: &[u8], cause: &serde_json::Error, lang: Lang) -> std::io::Result<()> {
    let envelope: Envelope = serde_json::from_slice(line).unwrap_or_default();
    let is_notification = envelope.method.is_some() && envelope.id.is_none();
    if is_notification {
        return Ok(());
    }
    let message = tr!(
        lang,
        "Nothing was done: the message is not valid JSON, or a text in it is cut inside a character such as an emoji ({cause}). Send it again, whole.",
        "何も実行していません。メッセージがJSONとして不正か、絵文字などの途中で文字列が切れています（{cause}）。全体を送り直してください。"
    );
    let error = json!({"jsonrpc": "2.0", "id": envelope.id, "error": {"code": PARSE_ERROR, "message": message}});
    writeln!(std::io::stdout().lock(), "{error}")
}
