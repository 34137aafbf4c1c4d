//! A word's simple forms: `invoices` finds `invoice`, `decision` finds `decided`, and 決めた finds 決める.

use crate::strings::{narrow, normalize_for_search};

/// An ending, and what may stand in its place in the plain word.
const ENDINGS: [(&str, &[&str]); 11] = [
    ("s", &[""]),
    ("es", &[""]),
    ("ies", &["y"]),
    ("ed", &["", "e"]),
    ("ied", &["y"]),
    ("ing", &["", "e"]),
    ("ion", &["", "e"]),
    ("ation", &["", "e"]),
    ("sion", &["d", "de"]),
    ("ment", &[""]),
    ("al", &["e"]),
];
/// `thing` is no form of `the`.
const SHORTEST_STEM: usize = 3;

/// One word of a search. All of it is normalized.
pub struct Word {
    pub typed: String,
    /// What each of its forms begins with.
    pub root: String,
    stems: Vec<String>,
}

impl Word {
    pub(super) fn new(word: &str) -> Self {
        let typed = normalize_for_search(word);
        let stems = stems(&typed);
        let root = if typed.is_ascii() {
            let mut prefixes = (0..=typed.len()).rev().map(|end| &typed[..end]);
            let is_shared = |prefix: &&str| stems.iter().all(|stem| stem.starts_with(prefix));
            // A last e, d or y changes before an ending.
            let shared = prefixes.find(is_shared).unwrap_or_default();
            let cut = shared
                .strip_suffix("de")
                .or(shared.strip_suffix(['e', 'd', 'y']));
            cut.filter(|cut| cut.len() > 1).unwrap_or(shared).to_owned()
        } else {
            normalize_for_search(without_kana_ending(&narrow(word)))
        };
        Self { typed, root, stems }
    }

    /// Whether a normalized text has it as it was typed, or in another form.
    pub fn is_in(&self, text: &str) -> bool {
        text.contains(&self.typed) || self.has_another_form_in(text)
    }

    /// Whether a normalized text has it as it was typed, and not as part of a longer word.
    pub(super) fn stands_in(&self, text: &str) -> bool {
        text.match_indices(&self.typed).any(|(at, word)| {
            let (before, after) = (&text[..at], &text[at + word.len()..]);
            !before.ends_with(is_letter) && !after.starts_with(is_letter)
        })
    }

    fn has_another_form_in(&self, text: &str) -> bool {
        text.match_indices(&self.root).any(|(at, root)| {
            let (before, rest) = text.split_at(at);
            if !self.typed.is_ascii() {
                // One kanji is a word only where its ending follows.
                let is_a_verb =
                    !before.ends_with(is_kanji) && rest[root.len()..].starts_with(is_hiragana);
                return root.chars().nth(1).is_some() || is_a_verb;
            }
            let word = rest
                .split(|c: char| !is_letter(c))
                .next()
                .unwrap_or_default();
            !before.ends_with(is_letter) && stems(word).iter().any(|stem| self.stems.contains(stem))
        })
    }
}

/// The word, and each plain word that it may be a form of.
fn stems(word: &str) -> Vec<String> {
    let mut stems = vec![word.to_owned()];
    let singular = word
        .strip_suffix('s')
        .filter(|_| word.ends_with("ions") || word.ends_with("ments"));
    for (ending, replacements) in ENDINGS {
        let base = singular.unwrap_or(word).strip_suffix(ending);
        let shortest = SHORTEST_STEM - usize::from(replacements == ["y"]);
        let Some(base) = base.filter(|base| base.is_ascii() && base.len() >= shortest) else {
            continue;
        };
        stems.extend(replacements.iter().map(|end| format!("{base}{end}")));
        // `planned` and `shipping`.
        if let [.., one, other] = base.as_bytes()
            && one == other
            && matches!(ending, "ed" | "ing")
            && base.len() > SHORTEST_STEM
        {
            stems.push(base[..base.len() - 1].to_owned());
        }
    }
    stems.extend(singular.map(str::to_owned));
    stems
}

/// Without the hiragana that inflect it or follow it, or a last long mark.
fn without_kana_ending(word: &str) -> &str {
    let stem = word.trim_end_matches(is_hiragana);
    match stem.strip_suffix('ー') {
        Some(short) if short.chars().count() >= SHORTEST_STEM => short,
        _ if stem.ends_with(is_kanji) || stem.chars().count() > 1 => stem,
        _ => word,
    }
}

/// The nouns of a Japanese phrase that was typed without spaces. Any other word is its own.
pub(super) fn parts(word: &str) -> Vec<String> {
    let word = narrow(word);
    let nouns = word
        .split(is_hiragana)
        .filter(|part| part.chars().count() > 1);
    let nouns: Vec<String> = nouns.map(str::to_owned).collect();
    if nouns.is_empty() { vec![word] } else { nouns }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

fn is_hiragana(c: char) -> bool {
    ('ぁ'..='ゖ').contains(&c)
}

fn is_kanji(c: char) -> bool {
    ('一'..='鿿').contains(&c)
}
