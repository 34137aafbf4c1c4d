//! The checksum that every store keeps beside a change, and that caches keep after their bytes.

use std::sync::LazyLock;

use crc::{CRC_64_XZ, Crc, Table};

/// The 32 KB of tables are worked out on first use, so that the page need not load them.
static CRC: LazyLock<Box<Crc<u64, Table<16>>>> =
    LazyLock::new(|| Box::new(Crc::<u64, Table<16>>::new(&CRC_64_XZ)));
const POLYNOMIAL: u64 = CRC_64_XZ.poly.reverse_bits();

pub fn checksum(bytes: &[u8]) -> u64 {
    CRC.checksum(bytes)
}

/// The text that was stored with this checksum, where at most one bit of either has flipped.
pub fn mended(mut bytes: Vec<u8>, stored: u64) -> Option<String> {
    let difference = checksum(&bytes) ^ stored;
    if difference.count_ones() > 1 {
        let bit = flipped_bit(difference, bytes.len() as u64 * 8)?;
        bytes[(bit / 8) as usize] ^= 1 << (bit % 8);
    }
    String::from_utf8(bytes).ok()
}

/// What a flip does to a CRC depends only on its distance from the end, so each distance is tried.
fn flipped_bit(difference: u64, bits: u64) -> Option<u64> {
    let mut effect = POLYNOMIAL;
    for bit in (0..bits).rev() {
        if effect == difference {
            return Some(bit);
        }
        let carries = effect & 1 == 1;
        effect >>= 1;
        if carries {
            effect ^= POLYNOMIAL;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"{"to":"牛乳 2027-01-05"}"#;

    #[test]
    fn it_is_the_standard_crc_64_xz() {
        assert_eq!(checksum(b"123456789"), 0x995D_C9BB_DF19_39FA);
    }

    #[test]
    fn any_one_flipped_bit_is_put_back_and_two_are_not_guessed_at() {
        let stored = checksum(TEXT.as_bytes());
        for bit in 0..TEXT.len() * 8 {
            let mut bytes = TEXT.as_bytes().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(mended(bytes.clone(), stored).as_deref(), Some(TEXT));
            bytes[(bit / 8 + 1) % TEXT.len()] ^= 1;
            assert_eq!(mended(bytes, stored), None);
        }
        for bit in 0..64 {
            let flipped = stored ^ (1 << bit);
            assert_eq!(mended(TEXT.into(), flipped).as_deref(), Some(TEXT));
        }
    }
}
