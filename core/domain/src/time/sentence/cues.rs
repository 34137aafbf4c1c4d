//! Words elsewhere in a line that show which half of the day a bare hour is in.

use crate::time::grammar::{ClockTime, Cursor, Half, Setting, Token, tokens};

const EARLY: &str =
    "wake|wakeup|get up|alarm|breakfast|sunrise|morning|起床|起き|起こ|目覚まし|朝|弁当";
const LATE: &str = "dinner|supper|drinks|evening|night|bedtime|bed|party|movie|concert|\
    夕食|夕飯|晩|夜|ディナー|飲み会|宴会|忘年会|新年会|懇親会|送別会|歓迎会|就寝|寝る";

/// `Dinner at 7` and `6時に起きる`, against the rule for a bare hour.
pub fn with_cue(clock: ClockTime, line: &str) -> ClockTime {
    let (cues, half) = match (clock.half, clock.hour) {
        (Half::Unsaid, 4..=6) => (EARLY, Half::Am),
        (Half::Unsaid, 7..=11) => (LATE, Half::Pm),
        _ => return clock,
    };
    let tokens: Vec<Token> = tokens(line).collect();
    let has = |cues: &str| {
        (0..tokens.len()).any(|at| Cursor::new(&tokens[at..], Setting::Sentence).sees(cues))
    };
    // `Buy dinner rolls at 9` is an errand, and its dinner says nothing of when.
    let is_errand = has("buy|book|order|shop|買|予約|準備");
    if has(cues) && !is_errand && !(has(EARLY) && has(LATE)) {
        ClockTime { half, ..clock }
    } else {
        clock
    }
}
