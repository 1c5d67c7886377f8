//! Test cases that keep the judge's promises: seven different pieces, and at most one solution.

use super::layout::{Layout, dead_end};
use super::piece::{Piece, Pieces, twins};
use super::solve::{solve, solve_all};
use crate::random::Random;

/// What a generated case is meant to catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Exactly one solution.
    Unique,
    /// No solution.
    Unsolvable,
    /// No solution, though some layout fails only where the ring closes.
    OpenRing,
    /// No solution, though there would be one with a piece turned over.
    NeedsFlip,
    /// Exactly one solution, round this piece (taken modulo 7).
    Centre(usize),
    /// Exactly this solution.
    Solution(Layout),
}

/// A case of the given kind, proven by the solver.
pub fn generate(kind: Kind, random: &mut Random) -> Pieces {
    loop {
        if let Some(pieces) = attempt(kind, random).filter(|pieces| twins(pieces).is_none()) {
            return pieces;
        }
    }
}

fn attempt(kind: Kind, random: &mut Random) -> Option<Pieces> {
    let unsolvable = |pieces: &Pieces| solve(pieces).is_none();
    match kind {
        Kind::Unique => Some(planted(random)).filter(|pieces| solve_all(pieces).len() == 1),
        Kind::Unsolvable => Some(random_pieces(random)).filter(unsolvable),
        Kind::OpenRing => attempt(Kind::Unsolvable, random).filter(|pieces| {
            (0..7).filter_map(|centre| dead_end(pieces, centre)).any(|end| end.laid.len() == 7)
        }),
        Kind::NeedsFlip => {
            let mut pieces = planted(random);
            pieces[random.below(7)].0.reverse();
            Some(pieces).filter(unsolvable)
        }
        Kind::Solution(layout) => {
            let planted = attempt(Kind::Unique, random)?;
            let found = solve(&planted)?.order();
            let mut pieces = planted;
            for (to, from) in layout.order().into_iter().zip(found) {
                pieces[usize::from(to)] = planted[usize::from(from)];
            }
            Some(pieces)
        }
        Kind::Centre(centre) => {
            let mut pieces = attempt(Kind::Unique, random)?;
            let found = solve(&pieces)?.order()[0];
            pieces.swap(found.into(), centre % 7);
            Some(pieces)
        }
    }
}

fn random_piece(random: &mut Random) -> Piece {
    let mut edges = [1, 2, 3, 4, 5, 6];
    random.shuffle(&mut edges);
    Piece(edges)
}

pub(super) fn random_pieces(random: &mut Random) -> Pieces {
    [(); 7].map(|()| random_piece(random))
}

/// Pieces with at least one solution; about half have more.
pub(super) fn planted(random: &mut Random) -> Pieces {
    loop {
        let mut pieces = random_pieces(random);
        let spokes = pieces[0].0;
        let seams = [(); 6].map(|()| random.between(1, 6) as u8);
        let inner =
            [0, 1, 2, 3, 4, 5].map(|place| [seams[place], spokes[place], seams[(place + 5) % 6]]);
        if inner.iter().any(|[a, b, c]| a == b || b == c || a == c) {
            continue;
        }
        for (piece, inner) in pieces[1..].iter_mut().zip(inner) {
            piece.0.sort_by_key(|value| inner.iter().position(|other| other == value));
            piece.0.rotate_left(random.below(6));
        }
        random.shuffle(&mut pieces);
        return pieces;
    }
}
