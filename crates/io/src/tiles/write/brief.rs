//! A report as one line, for a puzzle that is one of many.

use std::io::{self, Write};

use rotamatch_core::tiles::{Census, Placement};

use crate::report::Format;
use crate::tiles::ask::{Finding, Report};

/// For each cell its piece, a colon and its turn, with an `f` after that if it is flipped.
fn write_layout(out: &mut impl Write, placements: &[Placement]) -> io::Result<()> {
    for (cell, Placement { piece, turn, flipped, .. }) in placements.iter().enumerate() {
        let gap = if cell == 0 { "" } else { " " };
        write!(out, "{gap}{piece}:{turn}{}", if *flipped { "f" } else { "" })?;
    }
    Ok(())
}

fn write_census(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let Census { count, arrangements, families, .. } = census;
    write!(out, "pictures: {}, distinct: {}", count.pictures, count.distinct)?;
    write!(out, ", arrangements: {arrangements}")?;
    if let Some(families) = families {
        write!(out, ", families: {families}")?;
    }
    if count.complete { Ok(()) } else { write!(out, ", or more") }
}

impl Report<'_> {
    /// Writes what [`ask_briefly`](crate::tiles::ask_briefly) found as one line. In text, that is a
    /// solution, a list, a count or a difficulty.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_briefly(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        if format == Format::Json {
            return self.write_json_briefly(out);
        }
        match &self.finding {
            Finding::Solution { placements } => write_layout(out, placements)?,
            Finding::ListEnd { .. } => {
                for (number, placements) in self.listed.iter().enumerate() {
                    write!(out, "{}", if number == 0 { "" } else { " | " })?;
                    write_layout(out, placements)?;
                }
            }
            Finding::Count(census) => write_census(out, census)?,
            Finding::Difficulty(difficulty) => write!(out, "difficulty: {difficulty}")?,
            Finding::NoSolution => write!(out, "No solution")?,
            _ => write!(out, "Unknown")?,
        }
        writeln!(out)
    }
}
