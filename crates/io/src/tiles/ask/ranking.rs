//! Which of the changes that give a puzzle a solution are likeliest to be the true one.

use rotamatch_core::tiles::{Change, Repair};

use crate::text::{LetterCase, is_near};
use crate::tiles::document::Document;

/// How a piece could have come to be entered wrong, the commonest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Slip {
    /// A label is nearly the right one.
    Misspelled,
    /// A label is the other half of the right picture.
    OtherHalf,
    /// The piece is listed the other way round.
    Reversed,
    /// A label is some other one.
    OtherLabel,
}

/// A repair, and the slip that it would undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedRepair {
    /// The change.
    pub repair: Repair,
    /// The slip.
    pub slip: Slip,
}

fn slip(document: &Document, repair: &Repair) -> Slip {
    let puzzle = &document.puzzle;
    let (from, to) = match repair.change {
        Change::Edge { piece, side, to } => (puzzle.shown_pieces()[piece][side], to),
        Change::Frame { edge, to } => (puzzle.rules().frame[edge].unwrap_or(to), to),
        Change::Reversal { .. } => return Slip::Reversed,
    };
    if puzzle.mate(from) == to {
        return Slip::OtherHalf;
    }
    let typed = LetterCase::Ignored.key(document.name(from));
    let meant = LetterCase::Ignored.key(document.name(to));
    let is_similar =
        is_near(&typed, &meant) || typed.len() > 5 && strsim::osa_distance(&typed, &meant) <= 2;
    // All short labels are near each other, so only one that stands alone counts as misspelled.
    let printed = puzzle.rules().frame.iter().flatten();
    let uses = || {
        puzzle
            .shown_pieces()
            .iter()
            .flatten()
            .chain(printed)
            .filter(|&&label| label == from)
            .count()
    };
    if is_similar && uses() == 1 { Slip::Misspelled } else { Slip::OtherLabel }
}

/// The `repairs`, the likeliest first.
pub(super) fn ranked(document: &Document, repairs: Vec<Repair>) -> Vec<RankedRepair> {
    let with_slip = |repair: Repair| RankedRepair { slip: slip(document, &repair), repair };
    let can_be_made = |repair: &Repair| match repair.change {
        Change::Edge { to, .. } | Change::Frame { to, .. } => !document.is_nothing(to),
        Change::Reversal { .. } => true,
    };
    let mut ranked: Vec<RankedRepair> =
        repairs.into_iter().filter(can_be_made).map(with_slip).collect();
    ranked.sort_by_key(|ranked| (ranked.slip, !ranked.repair.evens_counts));
    ranked
}
