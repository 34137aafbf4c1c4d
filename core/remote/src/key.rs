use handler_domain::Result;

use handler_domain::text::narrow;
use serde::{Deserialize, Serialize};

/// It has no `Debug` and no `Display`, so that it is never printed by accident.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Key(pub(crate) [u8; 32]);

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|cause| {
        error!(
            Unavailable,
            "The system gives no random numbers: {cause}", "乱数を取得できません: {cause}"
        )
    })?;
    Ok(bytes)
}

impl Key {
    pub(crate) fn generate() -> Result<Self> {
        random().map(Self)
    }

    /// For the person to keep: eight groups of eight hexadecimal digits.
    pub fn reveal(&self) -> String {
        let groups: Vec<String> = self.0.chunks(4).map(hex::encode).collect();
        groups.join("-")
    }

    /// However it was spaced, and in any case or width.
    pub fn parse(text: &str) -> Result<Self> {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '‐' | '–' | 'ー');
        let digits = narrow(text).replace(is_filler, "");
        let mut bytes = [0; 32];
        if hex::decode_to_slice(&digits, &mut bytes).is_err() {
            let count = digits.chars().count();
            refuse!(
                Invalid,
                "The key can't be read. It should be 64 characters from 0 to 9 and a to f; this has {count} characters.",
                "鍵として読めません。鍵は 0〜9 と a〜f の64文字です（入力は{count}文字）。"
            );
        }
        Ok(Self(bytes))
    }
}
