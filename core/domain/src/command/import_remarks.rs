//! An import's remarks as lines of its reply. One that repeats is given once, with a count.

use std::collections::HashMap;

use crate::field::Remark;
use crate::lang::Lang;
use crate::strings::clip;

/// Up to so many remarks that differ only in what they quote are each worth reading.
const MOST_OF_A_KIND: usize = 5;
const RANGES_NAMED: usize = 20;

/// `remarks` are in the order of their lines.
pub(super) fn notes(remarks: &[Remark], lang: Lang) -> Vec<String> {
    let mut notes = Vec::new();
    for alike in grouped(remarks.iter().collect(), |remark| kind_of(&remark.reason)) {
        let wordings = grouped(alike.clone(), |remark| remark.reason.clone());
        if wordings.len() > MOST_OF_A_KIND {
            notes.push(note(&alike, false, lang));
        } else {
            notes.extend(wordings.iter().map(|same| note(same, true, lang)));
        }
    }
    notes
}

/// Groups come in the order of their first members.
fn grouped(remarks: Vec<&Remark>, key: fn(&Remark) -> String) -> Vec<Vec<&Remark>> {
    let mut groups: Vec<Vec<&Remark>> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for remark in remarks {
        let place = *places.entry(key(remark)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(remark);
    }
    groups
}

/// A reason without what it quotes, and without its numbers.
fn kind_of(reason: &str) -> String {
    let before = reason.split(['"', '「']).next().unwrap_or_default();
    let after = reason.rsplit(['"', '」']).next().unwrap_or_default();
    let words = before.chars().chain(after.chars());
    words.filter(|c| !c.is_ascii_digit()).collect()
}

/// The first of a group, which is not empty, and where the others are.
fn note(group: &[&Remark], are_the_same: bool, lang: Lang) -> String {
    let Remark {
        line,
        skipped,
        reason,
    } = group[0];
    let kind = if *skipped {
        lang.pick("skipped: ", "除外: ")
    } else {
        ""
    };
    let reason = clip(reason, 300);
    let first = tr!(
        lang,
        "line {line}: {kind}{reason}",
        "{line}行目: {kind}{reason}"
    );
    let count = group.len();
    if count == 1 {
        return first;
    }
    let times = match are_the_same {
        true => tr!(lang, "{count} times", "計{count}件"),
        false => tr!(lang, "{count} like this", "同様のものが計{count}件"),
    };
    let mut lines: Vec<u64> = group.iter().map(|remark| remark.line).collect();
    lines.dedup();
    if lines.len() == 1 {
        return tr!(lang, "{first} ({times})", "{first}（{times}）");
    }
    let runs: Vec<&[u64]> = lines.chunk_by(|line, next| line + 1 == *next).collect();
    let range = |run: &&[u64]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let named: Vec<String> = runs.iter().take(RANGES_NAMED).map(range).collect();
    let named = named.join(lang.pick(", ", "、"));
    let more = if runs.len() > RANGES_NAMED {
        lang.pick(", …", "ほか")
    } else {
        ""
    };
    tr!(
        lang,
        "{first} ({times}: lines {named}{more})",
        "{first}（{times}: {named}行目{more}）"
    )
}
