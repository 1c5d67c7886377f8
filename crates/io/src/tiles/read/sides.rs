//! The order in which squares list their sides, where only their border can show it.

use std::collections::BTreeSet;

use rotamatch_core::tiles::{self, Board, Label, Obstacle, Puzzle, Rules};

use super::marks;
use crate::lists::arranged;
use crate::tiles::document::rules::SideOrder;

/// What the border says of the order.
pub(super) enum Verdict {
    /// Nothing speaks against clockwise.
    AsListed,
    Only(SideOrder),
    /// The order cannot be clockwise, but no other one is proven.
    Unclear,
}

/// What counting says of the rim's pieces under one order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RimFit {
    /// Some piece fits no cell.
    Misplaced,
    /// Each piece has a cell, but the labels along the rim do not pair off.
    Open,
    Closed,
}

fn rim_fit(order: SideOrder, board: &Board, pieces: &[Vec<Label>], rules: &Rules) -> RimFit {
    let places = order.places(4).unwrap_or_default();
    let pieces = pieces.iter().map(|piece| arranged(piece, &places)).collect();
    let Ok(puzzle) = Puzzle::new(board.clone(), pieces, rules.clone(), Vec::new()) else {
        return RimFit::Misplaced;
    };
    let mut fit = RimFit::Closed;
    for obstacle in tiles::obstacles(&puzzle) {
        match obstacle {
            Obstacle::Homeless { .. } | Obstacle::RimPieces { .. } => return RimFit::Misplaced,
            Obstacle::UnclosedBorder { .. } => fit = RimFit::Open,
            _ => {}
        }
    }
    fit
}

/// Another order counts only if that could hardly be chance, or a typo. With few labels on a small
/// board, some order nearly always closes the rim.
pub(super) fn by_border(board: &Board, pieces: &[Vec<Label>], rules: &Rules) -> Verdict {
    let marks = marks::of_pieces(pieces, rules.border);
    if rules.border.is_none() || rules.spare || !marks::make_rim(board, &marks) {
        return Verdict::AsListed;
    }
    let [listed, others @ ..] = SideOrder::USUAL;
    if rim_fit(listed, board, pieces, rules) == RimFit::Closed {
        return Verdict::AsListed;
    }
    let mut placing = Vec::new();
    let mut closing = Vec::new();
    for order in others {
        let fit = rim_fit(order, board, pieces, rules);
        if fit != RimFit::Misplaced {
            placing.push(order);
        }
        if fit == RimFit::Closed {
            closing.push(order);
        }
    }
    // Listed clockwise, these corners would have the border on opposite sides.
    let straight_corners = marks.iter().filter(|marks| [0b0101, 0b1010].contains(*marks)).count();
    let inner_labels = pieces.iter().flatten().collect::<BTreeSet<_>>().len() - 1;
    let is_large = pieces.len() >= 9;
    let is_proof = match straight_corners {
        0 => inner_labels >= 4 && is_large,
        1 => inner_labels >= 3,
        _ => inner_labels >= 3 || is_large,
    };
    match (&closing[..], &placing[..]) {
        ([order], _) if is_proof => Verdict::Only(*order),
        ([], [order]) if is_proof && straight_corners > 1 => Verdict::Only(*order),
        (_, [_, ..]) if straight_corners > 1 => Verdict::Unclear,
        _ => Verdict::AsListed,
    }
}
