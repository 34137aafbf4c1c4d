//! Keeping people's text comparable, and in its place.

use crate::argument::Argument;
use crate::error::Result;
use crate::lang::Lang;
use crate::limits;

const HALF_WIDTH_KANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";

/// Evens out width only: full-width Latin narrows, and half-width kana widens.
pub fn narrow(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        let c = narrow_char(c);
        match out
            .chars()
            .next_back()
            .and_then(|previous| voiced(previous, c))
        {
            Some(joined) => {
                out.pop();
                out.push(joined);
            }
            None => out.push(c),
        }
    }
    out
}

pub(crate) fn narrow_char(c: char) -> char {
    match c {
        '\u{3000}' | '\u{a0}' | '\u{202f}' => ' ',
        '！'..='～' => offset(c, -0xFEE0),
        '\u{ff61}'..='\u{ff9f}' => HALF_WIDTH_KANA
            .chars()
            .nth(c as usize - 0xFF61)
            .unwrap_or(c),
        _ => c,
    }
}

/// The form in which names are compared: case and width don't matter.
pub fn normalize(text: &str) -> String {
    narrow(text.trim()).to_lowercase()
}

/// The form in which text is searched: katakana also equals hiragana.
pub fn normalize_for_search(text: &str) -> String {
    normalize(text)
        .chars()
        .map(|c| {
            if ('ァ'..='ヶ').contains(&c) {
                offset(c, -0x60)
            } else {
                c
            }
        })
        .collect()
}

fn offset(c: char, by: i32) -> char {
    char::from_u32((c as u32).wrapping_add_signed(by)).unwrap_or(c)
}

/// Joins a kana and a separate voicing mark.
fn voiced(kana: char, mark: char) -> Option<char> {
    const TAKES_BOTH: &str = "ハヒフヘホはひふへほ";
    const TAKES_DAKUTEN: &str = "カキクケコサシスセソタチツテトかきくけこさしすせそたちつてと";
    match mark {
        '゛' | '\u{3099}' if kana == 'ウ' => Some('ヴ'),
        '゛' | '\u{3099}' if TAKES_DAKUTEN.contains(kana) || TAKES_BOTH.contains(kana) => {
            Some(offset(kana, 1))
        }
        '゜' | '\u{309a}' if TAKES_BOTH.contains(kana) => Some(offset(kana, 2)),
        _ => None,
    }
}

fn breaks_line(c: char) -> bool {
    matches!(
        c,
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

/// It makes the text after it read in another order than it was written.
fn steers_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// It takes no room. Some join emoji or letters, so they stay where there is more to see.
fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
        )
}

/// Splits at everything that some reader takes for the end of a line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(breaks_line))
}

/// Text that can't forge a line or steer a terminal: breaks and control characters become spaces.
pub fn one_line(text: &str) -> String {
    let text = text.replace(steers_direction, "");
    let parts = text
        .split(|c: char| c.is_control() || breaks_line(c))
        .map(str::trim);
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Longer text with every line indented, for the same reason.
pub(crate) fn indent(text: &str, prefix: &str) -> String {
    let clean = |line: &str| {
        let plain = line.replace(steers_direction, "");
        plain.replace(|c: char| c.is_control() && c != '\t', " ")
    };
    lines(text.trim_end())
        .map(|line| format!("{prefix}{}", clean(line)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// One line of at most `chars` characters, with `…` where it was cut.
pub fn clip(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => one_line(&text[..end]) + "…",
        None => one_line(text),
    }
}

/// What every invitation to a remote has in its address, before its secrets.
pub const INVITATION_MARK: &str = "join=hdlr1.";

/// Whether it has an invitation or a remote's key.
pub fn holds_a_remotes_secret(text: &str) -> bool {
    text.contains(INVITATION_MARK) || holds_a_key(text)
}

/// A key is shown as eight groups of eight hexadecimal digits.
fn holds_a_key(text: &str) -> bool {
    let is_a_key = |run: &str| run.len() == 71 && run.split('-').all(|group| group.len() == 8);
    let mut runs = text.split(|c: char| !c.is_ascii_hexdigit() && c != '-');
    runs.any(is_a_key)
}

/// Once in the log, it would reach every backup, export and assistant.
fn check_no_secret(text: &str) -> Result<()> {
    if text.contains(INVITATION_MARK) {
        refuse!(
            NotAllowed,
            "Not saved: that is an invitation to a remote, and holds its key and password. To use it, give it to: handler remote join",
            "保存していません。リモートへの招待には、鍵とパスワードが入っています。使うには handler remote join に渡してください。";
            "Not saved: that is an invitation, and holds your storage's key and password. To use it, paste it in the Sync view.",
            "保存していません。招待には、保存先の鍵とパスワードが入っています。使うには「同期」の画面に貼り付けてください。"
        );
    }
    if holds_a_key(text) {
        refuse!(
            NotAllowed,
            "Not saved: that has the form of a remote's key. Keep it in a password manager: a copy among your tasks would be lost with them.",
            "保存していません。リモートの鍵と同じ形の文字列があります。タスクの中に控えても、タスクと一緒に失われます。パスワード管理ツールに保管してください。"
        );
    }
    Ok(())
}

/// Whether a text is short enough for a single-line field.
pub(crate) fn fits_a_line(text: &str) -> bool {
    text.trim().chars().nth(limits::LINE_CHARS).is_none()
}

/// The value of a single-line field, or `None` where it is empty.
pub(crate) fn checked_line(argument: impl Into<Argument>, text: &str) -> Result<Option<String>> {
    if !fits_a_line(text) {
        let limit = limits::LINE_CHARS;
        refuse!(
            TooLarge in argument,
            "longer than {limit} characters. Put the rest in the description.",
            "{limit}字を超えています。続きは説明に書いてください。";
            "That is longer than {limit} characters. Put the rest in the description.",
            "{limit}字を超えています。続きは説明に書いてください。"
        );
    }
    check_no_secret(text)?;
    let line = one_line(text);
    Ok((!line.chars().all(is_invisible)).then_some(line))
}

/// The value of a single-line field that can't be empty.
pub(crate) fn required_line(argument: impl Into<Argument>, text: &str) -> Result<String> {
    let argument = argument.into();
    checked_line(argument, text)?.ok_or_else(|| {
        let [en, ja] = [Lang::En, Lang::Ja].map(|lang| argument.label.text(lang));
        error!(
            Invalid in argument,
            "is empty. Give it some words.",
            "空です。内容を入力してください。";
            "The {en} can't be empty.",
            "{ja}は空にできません。"
        )
    })
}

/// The value of a long text field, or `None` where it is empty.
pub(crate) fn checked_text(argument: impl Into<Argument>, text: &str) -> Result<Option<String>> {
    if text.len() > limits::TEXT_BYTES {
        refuse!(
            TooLarge in argument,
            "larger than 1 MB. Shorten it.",
            "1 MBを超えています。短くしてください。";
            "That is larger than 1 MB. Shorten it.",
            "1 MBを超えています。短くしてください。"
        );
    }
    check_no_secret(text)?;
    // A text file that holds NUL is taken for a binary one, by Handler's own import too.
    Ok(non_empty(text.replace('\0', "").replace("\r\n", "\n")))
}

pub(crate) fn non_empty(text: String) -> Option<String> {
    if text.is_empty() { None } else { Some(text) }
}

/// The first few items, and how many more there are: `a / b +3 more`.
pub(crate) fn first_few<T>(
    items: &[T],
    most: usize,
    separator: &str,
    lang: Lang,
    show: impl Fn(&T) -> Result<String>,
) -> Result<String> {
    let shown = items
        .iter()
        .take(most)
        .map(show)
        .collect::<Result<Vec<_>>>()?;
    Ok(shown.join(separator) + &and_more(items.len() - shown.len(), lang))
}

/// ` +3 more`, or nothing.
pub(crate) fn and_more(count: usize, lang: Lang) -> String {
    if count == 0 {
        return String::new();
    }
    tr!(lang, " +{count} more", " 他{count}")
}

/// The items of a comma list.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '、', '，'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// A tag as one word, so that `@tag` reads unambiguously in a line.
pub fn tag_name(text: &str) -> String {
    let words = text
        .trim_start_matches(['@', '#', '+', '-'])
        .split(|c: char| c.is_whitespace() || ",、，".contains(c));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// Looks a word up in a table whose rows are `("synonym|synonym", meaning)`.
pub fn lookup<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table
        .iter()
        .find(|(words, _)| words.split('|').any(|known| known == word))
        .map(|&(_, meaning)| meaning)
}

/// The plural ending of an English noun.
pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The known name that a mistyped one most likely meant: a few slips away, or a part of it.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = normalize(&clip(word, 60));
    let length = word.chars().count();
    let distance = |name: &'a str| {
        let other = normalize(&clip(name, 60));
        let slips = strsim::osa_distance(&word, &other);
        let is_part = length.min(other.chars().count()) >= 3
            && (other.contains(&word) || word.contains(&other));
        (slips <= (length / 3).max(1) && slips < length || is_part).then_some((slips, name))
    };
    known
        .into_iter()
        .filter_map(distance)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}

/// Whether two names differ by no more than a slip of the hand. `Q1` and `Q2` are meant to differ.
pub(crate) fn is_a_slip(name: &str, other: &str) -> bool {
    let [name, other] = [name, other].map(|name| normalize_for_search(&clip(name, 60)));
    let only = |name: &str, keeps: fn(char) -> bool| name.replace(|c| !keeps(c), "");
    if only(&name, char::is_numeric) != only(&other, char::is_numeric) {
        return false;
    }
    let [name, other] = [&name, &other].map(|name| only(name, char::is_alphanumeric));
    let allowed = match name.chars().count().max(other.chars().count()) {
        0 => return false,
        1..=3 => 0,
        4..=9 => 1,
        _ => 2,
    };
    strsim::osa_distance(&name, &other) <= allowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_evens_out_case_width_and_kana() {
        assert_eq!(
            normalize_for_search("ＡＢＣ　ﾊﾟｽﾎﾟｰﾄ ｶﾞｽ"),
            "abc ぱすぽーと がす"
        );
        assert_eq!(normalize_for_search("パスホ\u{309a}ート"), "ぱすぽーと");
    }

    #[test]
    fn no_line_break_survives() {
        assert_eq!(one_line(" a\r\n#2 b\u{2028}c\u{1b}[2J"), "a #2 b c [2J");
        assert_eq!(indent("a\r#2 b\u{85}c", "  "), "  a\n  #2 b\n  c");
    }
}
