//! Hexagon Perplexagon: one piece in the centre with its 1 on top, and six around it so that all
//! twelve shared edges agree.
//!
//! ```
//! use rotamatch_core::hexagon::{self, Piece};
//!
//! let pieces = [
//!     [3, 5, 6, 1, 2, 4], [5, 1, 2, 3, 6, 4], [2, 3, 5, 4, 1, 6], [3, 1, 5, 6, 2, 4],
//!     [5, 4, 1, 3, 6, 2], [4, 2, 3, 1, 5, 6], [3, 6, 1, 2, 4, 5],
//! ]
//! .map(|edges| Piece::new(edges).unwrap());
//! let layout = hexagon::solve(&pieces).unwrap();
//! assert_eq!(layout.order(), [3, 0, 5, 6, 1, 4, 2]);
//! assert_eq!(layout.placements(&pieces)[0].edges, [1, 5, 6, 2, 4, 3]);
//! ```

mod generate;
mod layout;
mod ring;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use fearless_simd::Level;

pub use generate::{Kind, generate};
pub use layout::{Clash, DeadEnd, Layout, Placement, dead_end};

/// A hexagon whose edges carry 1 to 6, each once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece([u8; 6]);

/// The seven pieces of a case.
pub type Pieces = [Piece; 7];

impl Piece {
    /// The piece with these values clockwise from the top, if they are a permutation of 1 to 6.
    #[inline]
    pub fn new(edges: [u8; 6]) -> Option<Self> {
        static BITS: [u8; 256] = {
            let mut bits = [0; 256];
            (bits[1], bits[2], bits[3], bits[4], bits[5], bits[6]) = (1, 2, 4, 8, 16, 32);
            bits
        };
        let seen = edges.iter().fold(0, |seen, &value| seen | BITS[usize::from(value)]);
        (seen == 0b11_1111).then_some(Self(edges))
    }

    /// The values, clockwise from the top.
    pub fn edges(self) -> [u8; 6] {
        self.0
    }
}

/// The first two pieces that are the same up to turning. The judge promises that none are.
pub fn twins(pieces: &Pieces) -> Option<[usize; 2]> {
    let are_twins = |&[a, b]: &[usize; 2]| {
        (0..6).any(|turn| (0..6).all(|side| pieces[a].0[side] == pieces[b].0[(side + turn) % 6]))
    };
    (1..7).flat_map(|later| (0..later).map(move |earlier| [earlier, later])).find(are_twins)
}

/// The solution whose list of pieces is lexicographically least, if there is any.
#[inline]
pub fn solve(pieces: &Pieces) -> Option<Layout> {
    ring::search(Level::new(), pieces, ControlFlow::Break).break_value()
}

/// Every solution, in lexicographic order. There are at most 5,040.
pub fn solve_all(pieces: &Pieces) -> Vec<Layout> {
    solve_all_at(Level::new(), pieces)
}

fn solve_all_at(level: Level, pieces: &Pieces) -> Vec<Layout> {
    let mut layouts = Vec::new();
    let _ = ring::search(level, pieces, |layout| {
        layouts.push(layout);
        ControlFlow::<()>::Continue(())
    });
    layouts
}
