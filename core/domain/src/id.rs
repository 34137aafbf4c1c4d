use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use uuid::{Builder, Uuid};

/// Crockford's base 32: no letters that look like digits.
const RECEIPT_DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const RECEIPT_LENGTH: usize = 6;
const BITS_AFTER_RECEIPT: usize = 128 - 5 * RECEIPT_LENGTH;

/// The identity of a change or an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(Uuid);

impl Id {
    pub(crate) const SETTINGS: Self = Self::from_bits(1);
    pub(crate) const SCRATCHPAD: Self = Self::from_bits(2);
    pub(crate) const LOWEST: Self = Self::from_bits(0);
    pub(crate) const HIGHEST: Self = Self::from_bits(u128::MAX);

    pub const fn from_bits(bits: u128) -> Self {
        Self(Uuid::from_u128(bits))
    }

    pub const fn bits(self) -> u128 {
        self.0.as_u128()
    }

    pub fn parse(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(Self)
    }

    /// The `index`th random id that a seed yields.
    pub(crate) fn draw(seed: [u8; 16], index: u32) -> Self {
        let hash = hmac_sha256::Hash::hash(&[&seed[..], &index.to_be_bytes()].concat());
        Self(Builder::from_random_bytes(std::array::from_fn(|i| hash[i])).into_uuid())
    }

    /// The short name of a change: its first 30 bits.
    pub fn receipt(self) -> String {
        let digit = |place: usize| RECEIPT_DIGITS[(self.bits() >> (123 - 5 * place)) as usize % 32];
        (0..RECEIPT_LENGTH)
            .map(|place| char::from(digit(place)))
            .collect()
    }

    /// Every id that has this receipt.
    pub(crate) fn with_receipt(receipt: &str) -> Option<RangeInclusive<Self>> {
        if receipt.len() != RECEIPT_LENGTH {
            return None;
        }
        let mut prefix = 0;
        for digit in receipt.bytes() {
            let value = RECEIPT_DIGITS.iter().position(|&known| known == digit)?;
            prefix = prefix * 32 + value as u128;
        }
        let lowest = prefix << BITS_AFTER_RECEIPT;
        let highest = lowest | ((1 << BITS_AFTER_RECEIPT) - 1);
        Some(Self::from_bits(lowest)..=Self::from_bits(highest))
    }

    /// The letters whose start tells apart two tasks with one number.
    pub(crate) fn letters(self) -> String {
        std::iter::successors(Some(self.bits()), |bits| Some(bits / 26))
            .take(28)
            .map(|bits| char::from(b'a' + (bits % 26) as u8))
            .collect()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
