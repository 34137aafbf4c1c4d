//! Words elsewhere in a line that show which half of the day a bare hour is in.

use super::english_words::AFTER_A_DATE;
use crate::time::grammar::{self, ClockTime, Cursor, Half, Kind, Setting, Token, tokens};

const EARLY: &str =
    "wake|wake up|wakeup|get up|alarm|breakfast|sunrise|morning|起床|起き|起こ|目覚まし|朝|弁当";
const LATE: &str = "dinner|supper|drinks|evening|night|bedtime|bed|party|movie|concert|\
    夕食|夕飯|晩|夜|ディナー|飲み会|宴会|忘年会|新年会|懇親会|送別会|歓迎会|就寝|寝る";

/// What is bought or booked for dinner is not bought at dinner.
const ERRANDS: &str = "buy|book|order|shop|買|予約|準備";

/// `Dinner at 7` and `6時に起きる`, against the rule for a bare hour.
pub fn with_cue(clock: ClockTime, line: &str) -> ClockTime {
    let (cues, half) = match (clock.half, clock.hour) {
        (Half::Unsaid, 4..=6) => (EARLY, Half::Am),
        (Half::Unsaid, 7..=11) => (LATE, Half::Pm),
        _ => return clock,
    };
    let tokens: Vec<Token> = tokens(line).collect();
    let places = || (0..tokens.len()).map(|at| Cursor::new(&tokens[at..], Setting::Sentence));
    let has = |cues: &str| places().any(|mut cursor| cursor.eat(cues) && !describes_a_noun(cursor));
    let is_errand = places().any(|cursor| cursor.sees(ERRANDS));
    if has(cues) && !is_errand && !(has(EARLY) && has(LATE)) {
        ClockTime { half, ..clock }
    } else {
        clock
    }
}

/// Whether a noun follows, as in `party supplies` or `飲み会の会費`.
fn describes_a_noun(mut rest: Cursor) -> bool {
    let is_before_a_word = rest
        .peek()
        .is_some_and(|next| next.kind == Kind::Word && !next.is(AFTER_A_DATE));
    rest.sees("の") || is_before_a_word && grammar::phrase(&mut rest).is_none()
}
