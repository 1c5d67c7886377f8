//! A solution or its absence, as text.

use std::io::{self, Write};

use rotamatch_core::tiles::Placement;

use super::reasons::write_reasons;
use super::text_board;
use crate::draw::Ink;
use crate::tiles::document::Document;

/// What a search for solutions has to say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Answer<'a> {
    /// A solution.
    Solved(&'a [Placement]),
    /// There is none.
    NoSolution,
    /// There is none in the shard that was searched.
    NoneInShard,
    /// The search was stopped before it found one.
    Unknown,
}

/// The solved board, or why there is none.
///
/// # Errors
/// If `out` fails.
pub fn write_answer(
    out: &mut impl Write,
    document: &Document,
    answer: Answer,
    ink: Ink,
) -> io::Result<()> {
    match answer {
        Answer::Solved(placements) => {
            out.write_all(text_board::draw(document, placements, ink).as_bytes())
        }
        Answer::NoSolution => {
            writeln!(out, "No solution").and_then(|()| write_reasons(out, document))
        }
        Answer::NoneInShard => writeln!(out, "Nothing in this shard"),
        Answer::Unknown => {
            writeln!(out, "Unknown: stopped before the search found a solution or ruled one out")
        }
    }
}
