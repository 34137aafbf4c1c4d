use crate::error::Result;
use crate::id::Id;

/// The randomness of one write, from which its ids are drawn.
///
/// Two changes with one id count as one, so the second would be lost. A seed is
/// therefore never zero, can't be copied, and is used up by its write. The
/// write also refuses one whose bytes the log has seen.
#[derive(Debug)]
pub struct Seed {
    bytes: [u8; 16],
    drawn: u32,
}

impl Seed {
    pub fn new(bytes: [u8; 16]) -> Result<Self> {
        if bytes == [0; 16] {
            refuse!(
                Unavailable,
                "Nothing was written: a write needs random bytes as its seed, and was given zeros.",
                "書き込んでいません。書き込みには乱数が必要ですが、ゼロが渡されました。"
            );
        }
        Ok(Self { bytes, drawn: 0 })
    }

    pub(crate) fn next_id(&mut self) -> Id {
        let id = Id::draw(self.bytes, self.drawn);
        self.drawn += 1;
        id
    }
}
