//! Files that read in two plausible ways.
//!
//! `A1 A2 B1 B2` may be halves or four labels, and a first column of 1 to 9 names or labels. The
//! literal reading is what a file of plain words has always meant, so it stands unless it is
//! proven to have no solution. Either way the other reading is named.

use rotamatch_core::Control;
use rotamatch_core::tiles::{self, Outcome, Shape};

use super::reading::Reading;
use super::source::Source;
use super::stages;
use crate::tiles::assumption::Assumption;
use crate::tiles::rules::{Matching, Options, Outline};

/// Enough to settle any puzzle that fits on a table, in some hundredths of a second.
/// A fuzzer is after the reader, and gets further without a long search.
const STEPS: u64 = if cfg!(fuzzing) { 1000 } else { 20_000_000 };

pub(super) fn settle(reading: Reading, source: &Source, overrides: &Options) -> Reading {
    let Some((literal, rival)) = tie(&reading) else { return reading };
    let Some(Ok(mut other)) =
        literal.rule().map(|rule| stages::run(source, &overrides.clone().with(rule)))
    else {
        return reading;
    };
    if tiles::solve(&other.document.puzzle, &Control::new().with_step_limit(STEPS))
        == Outcome::NoSolution
    {
        return reading;
    }
    other.origin.assumed.push(literal);
    let is_rim_noted =
        other.origin.assumed.iter().any(|known| matches!(known, Assumption::Border(_)));
    let rim = reading.origin.assumed.iter().find(|known| matches!(known, Assumption::Border(_)));
    other.origin.assumed.extend(rim.filter(|_| !is_rim_noted).cloned());
    other.origin.rivals.push(rival);
    other
}

/// What the literal reading assumes, and what this one does in its place.
fn tie(reading: &Reading) -> Option<(Assumption, Assumption)> {
    let (assumed, puzzle) = (&reading.origin.assumed, &reading.document.puzzle);
    let find = |wanted: fn(&&Assumption) -> bool| assumed.iter().find(wanted).cloned();
    // Only a file of plain words has a literal reading.
    let is_plain = |known: &Assumption| {
        !matches!(known, Assumption::Form(_) | Assumption::Packed | Assumption::Header(..))
    };
    assumed.iter().all(is_plain).then_some(())?;
    if puzzle.board().shape() == Shape::Triangle
        && assumed.contains(&Assumption::NameColumn { is_last: false })
    {
        let side = puzzle.pieces().len().isqrt();
        let triangles = find(|known| matches!(known, Assumption::Board(_)))?;
        return Some((Assumption::Board(Outline::Rectangle(side, side)), triangles));
    }
    let halves = find(|known| matches!(known, Assumption::Halves(_)))?;
    (reading.has_doubtful_halves && reading.document.piece_names.is_empty())
        .then_some((Assumption::Match(Matching::Same), halves))
}
