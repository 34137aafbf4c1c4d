//! A limit on the work that one file's repeats can ask for.

use handler_domain::Result;

const MOST_EFFORT: u32 = 5_000_000;

/// How many occurrences were worked out for one file.
#[derive(Default)]
pub(super) struct Effort(u32);

impl Effort {
    pub fn spend(&mut self, more: u32) -> Result<()> {
        self.0 += more;
        if self.0 > MOST_EFFORT {
            refuse!(
                TooLarge,
                "The file's repeats have more than 5,000,000 dates to check. Split it.",
                "繰り返しの日付が500万件を超えています。ファイルを分けてください。"
            );
        }
        Ok(())
    }
}
