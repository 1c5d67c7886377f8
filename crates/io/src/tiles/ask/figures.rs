//! The counts of one search or of several shards.

use num_bigint::BigUint;
use rotamatch_core::tiles::Census;
use serde::{Serialize, Serializer};

use crate::json;

/// The counts of one search, or of several shards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// Solved boards that look different.
    pub pictures: u128,
    /// Those up to the motions of the board.
    pub distinct: u128,
    /// With equal pieces and poses told apart. Shards of an earlier release lack them.
    #[serde(serialize_with = "all_digits", skip_serializing_if = "Option::is_none")]
    pub arrangements: Option<BigUint>,
    /// Those up to the symmetries of the set too, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub families: Option<u128>,
    /// Whether there can be no more.
    pub complete: bool,
}

fn all_digits<S: Serializer>(number: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    number.as_ref().map(json::digits).serialize(serializer)
}

impl From<&Census> for Figures {
    fn from(Census { count, arrangements, families, .. }: &Census) -> Self {
        Self {
            pictures: count.pictures.into(),
            distinct: count.distinct.into(),
            arrangements: Some(arrangements.clone()),
            families: families.map(u128::from),
            complete: count.complete,
        }
    }
}
