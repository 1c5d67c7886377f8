//! A count in JSON, read back.

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::tiles::ask::shard::Shard;

/// A float holds a number of this many digits.
const FLOAT_DIGITS: usize = 300;

/// No search gets this far, and one that goes on from here cannot overflow.
const MOST_PICTURES: u64 = 1 << 62;

/// A hexagon has six turns, each with a mirror image, and no board has more.
const MOST_MOTIONS: u64 = 12;

/// The count of one shard.
#[derive(Deserialize)]
pub(in crate::tiles) struct Part {
    pub(in crate::tiles) pictures: u64,
    pub(in crate::tiles) distinct: u64,
    pub(in crate::tiles) families: Option<u64>,
    #[serde(skip)]
    pub(in crate::tiles) arrangements: Option<BigUint>,
    pub(in crate::tiles) complete: bool,
    #[serde(flatten)]
    pub(in crate::tiles) shard: Shard,
    #[serde(skip)]
    pub(super) file: String,
}

/// The digits of its arrangements, which may be more than any number of JSON holds.
#[derive(Deserialize)]
struct Digits<'a> {
    #[serde(borrow)]
    arrangements: &'a RawValue,
}

impl Part {
    pub(in crate::tiles) fn parse(line: &str) -> serde_json::Result<Self> {
        let digits =
            serde_json::from_str::<Digits>(line).map_or("", |digits| digits.arrangements.get());
        // A number of this length would overflow if it were read as a float.
        let shortened = if digits.len() > FLOAT_DIGITS { &line.replace(digits, "0") } else { line };
        Ok(Self { arrangements: digits.parse().ok(), ..serde_json::from_str(shortened)? })
    }

    /// Whether some count could have these figures. That is all that guards a file without a checksum.
    pub(in crate::tiles) fn is_possible(&self) -> bool {
        let Self { pictures, distinct, .. } = *self;
        let arrangements_agree = self.arrangements.as_ref().is_none_or(|arrangements| {
            *arrangements >= pictures.into() && (pictures > 0 || *arrangements == BigUint::ZERO)
        });
        pictures <= MOST_PICTURES
            && (distinct..=distinct.saturating_mul(MOST_MOTIONS)).contains(&pictures)
            && self.families.is_none_or(|families| families <= distinct)
            && arrangements_agree
    }
}
