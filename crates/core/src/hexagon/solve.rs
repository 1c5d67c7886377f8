//! The ways to ask for solutions.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::layout::Layout;
use super::piece::Pieces;
use super::ring;

/// The solution whose list of pieces is lexicographically least, if there is any.
#[inline]
pub fn solve(pieces: &Pieces) -> Option<Layout> {
    ring::search(Level::new(), pieces, ControlFlow::Break).break_value()
}

/// Every solution, in lexicographic order. There are at most 5,040.
pub fn solve_all(pieces: &Pieces) -> Vec<Layout> {
    solve_all_at(Level::new(), pieces)
}

pub(super) fn solve_all_at(level: Level, pieces: &Pieces) -> Vec<Layout> {
    let mut layouts = Vec::new();
    let _ = ring::search(level, pieces, |layout| {
        layouts.push(layout);
        ControlFlow::<()>::Continue(())
    });
    layouts
}
