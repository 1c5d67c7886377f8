//! Counts as text and as JSON.

use std::io::{self, Write};

use num_bigint::BigUint;

use crate::json::write_json_line;
use crate::tiles::ask::{Figures, Total};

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

impl Total {
    /// All its fields as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write_json_line(out, self)
    }
}
