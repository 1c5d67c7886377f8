//! A count in JSON, read back.

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::tiles::shard::Shard;

/// A float holds a number of so many digits.
const FLOAT_DIGITS: usize = 300;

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
        // Read as a float, so many digits would overflow.
        let shortened = if digits.len() > FLOAT_DIGITS { &line.replace(digits, "0") } else { line };
        Ok(Self { arrangements: digits.parse().ok(), ..serde_json::from_str(shortened)? })
    }
}
