//! The ways to ask for solutions.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::layout::Layout;
use super::piece::Pieces;
use super::{batch, ring};

/// Up to this many cases are solved sooner one by one than in a block.
const FEW: usize = 8;

/// The solution whose list of pieces is lexicographically least, if there is any. It takes about a
/// microsecond; for many cases, [`solve_each`] is far quicker.
pub fn solve(pieces: &Pieces) -> Option<Layout> {
    ring::search(pieces, ControlFlow::Break).break_value()
}

/// What [`solve`] gives for each of `cases`, in order, found for hundreds of them at once.
pub fn solve_each<'a>(cases: impl IntoIterator<Item = &'a Pieces>) -> Vec<Option<Layout>> {
    solve_each_at(Level::new(), &cases.into_iter().collect::<Vec<_>>())
}

pub(super) fn solve_each_at(level: Level, cases: &[&Pieces]) -> Vec<Option<Layout>> {
    let mut layouts = vec![None; cases.len()];
    for (cases, layouts) in cases.chunks(batch::BLOCK).zip(layouts.chunks_mut(batch::BLOCK)) {
        if cases.len() > FEW {
            batch::solve(level, cases, layouts);
        } else {
            for (layout, pieces) in layouts.iter_mut().zip(cases) {
                *layout = solve(pieces);
            }
        }
    }
    layouts
}

/// Every solution, in lexicographic order. There are at most 5,040.
pub fn solve_all(pieces: &Pieces) -> Vec<Layout> {
    let mut layouts = Vec::new();
    let _ = ring::search(pieces, |layout| {
        layouts.push(layout);
        ControlFlow::<()>::Continue(())
    });
    layouts
}
