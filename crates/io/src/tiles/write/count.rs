//! Counts as text and as JSON.

use std::io::{self, Write};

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

impl Figures {
    /// The arrangements, unless they are just the pictures.
    pub(in crate::tiles) fn more_arrangements(&self) -> Option<&BigUint> {
        self.arrangements.as_ref().filter(|&arrangements| *arrangements != self.pictures.into())
    }

    /// A line for each, marked if there may be more.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mark = if self.complete { "" } else { " or more (incomplete)" };
        writeln!(out, "pictures: {}{mark}\ndistinct: {}{mark}", self.pictures, self.distinct)?;
        self.more_arrangements()
            .iter()
            .try_for_each(|count| writeln!(out, "arrangements: {count}{mark}"))?;
        self.families.iter().try_for_each(|count| writeln!(out, "families: {count}{mark}"))
    }
}
