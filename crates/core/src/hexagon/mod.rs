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

mod batch;
mod generate;
mod layout;
mod piece;
mod ring;
mod solve;
#[cfg(test)]
mod tests;

pub use generate::{Kind, generate};
pub use layout::{Clash, DeadEnd, Layout, Placement, dead_end};
pub use piece::{Piece, Pieces, twins};
pub use solve::{solve, solve_all, solve_each};
