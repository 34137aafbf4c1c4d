//! Cuts text into numbers, words and signs, each with its place in the text.

use std::ops::Range;

use crate::strings::narrow_char;

const KANJI_DIGITS: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Digits,
    /// `二十四`.
    KanjiNumber,
    /// A run of letters, in a script that puts spaces between words.
    Word,
    /// Japanese has no spaces, so each character is a token and the grammar finds the words.
    Kanji,
    Hiragana,
    Katakana,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In lower case, and narrow.
    pub text: String,
    pub span: Range<usize>,
    pub follows_space: bool,
}

impl Kind {
    fn of(c: char) -> Self {
        match c {
            '0'..='9' => Self::Digits,
            _ if c == '十' || KANJI_DIGITS.contains(&c) => Self::KanjiNumber,
            'ぁ'..='ゖ' => Self::Hiragana,
            'ァ'..='ヺ' | 'ー' => Self::Katakana,
            '々' | '〆' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' => Self::Kanji,
            _ if c.is_alphabetic() => Self::Word,
            _ => Self::Sign,
        }
    }

    fn runs_on(self) -> bool {
        matches!(self, Self::Digits | Self::KanjiNumber | Self::Word)
    }

    pub fn is_japanese(self) -> bool {
        !matches!(self, Self::Digits | Self::Word | Self::Sign)
    }
}

impl Token {
    /// Whether it is one of `a|b|c`.
    pub fn is(&self, choices: &str) -> bool {
        choices.split('|').any(|choice| choice == self.text)
    }

    pub fn number(&self) -> Option<u32> {
        match self.kind {
            Kind::Digits => self.text.parse().ok(),
            Kind::KanjiNumber => kanji_number(&self.text),
            _ => None,
        }
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut chars = text.char_indices().peekable();
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| !c.is_whitespace())?;
        let follows_space = start > end;
        let kind = Kind::of(plain(first));
        let mut text = String::from(plain(first));
        end = start + first.len_utf8();
        while let Some((_, c)) =
            chars.next_if(|&(_, c)| kind.runs_on() && Kind::of(plain(c)) == kind)
        {
            text.push(plain(c));
            end += c.len_utf8();
        }
        Some(Token {
            kind,
            text,
            span: start..end,
            follows_space,
        })
    })
}

/// One spelling for the characters that people use interchangeably.
fn plain(c: char) -> char {
    match narrow_char(c) {
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '〜' => '~',
        '’' => '\'',
        '、' => ',',
        '。' => '.',
        other => other.to_ascii_lowercase(),
    }
}

/// `二十四`, or digit by digit as in `二〇二七`.
fn kanji_number(text: &str) -> Option<u32> {
    let digits = |text: &str| {
        text.chars().try_fold(0_u32, |number, c| {
            let digit = KANJI_DIGITS.iter().position(|&digit| digit == c)?;
            number.checked_mul(10)?.checked_add(digit as u32)
        })
    };
    let Some((tens, ones)) = text.split_once('十') else {
        return digits(text);
    };
    let tens = if tens.is_empty() { 1 } else { digits(tens)? };
    let ones = digits(ones)?;
    (tens < 10 && ones < 10).then(|| 10 * tens + ones)
}
