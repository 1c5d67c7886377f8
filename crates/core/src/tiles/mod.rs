//! Edge-matching puzzles of triangles, squares or hexagons, on any board.
//!
//! ```
//! use rotamatch_core::Control;
//! use rotamatch_core::tiles::{self, Board, Outcome, Puzzle, Rules, Scope};
//!
//! let board = Board::rectangle(2, 2)?;
//! let puzzle = Puzzle::new(board, vec![vec![1, 1, 2, 2]; 4], Rules::default(), Vec::new())?;
//! assert!(matches!(tiles::solve(&puzzle, &Control::new()), Outcome::Solved(_)));
//!
//! let count = tiles::count(&puzzle, Scope::default(), &Control::new());
//! assert_eq!((count.pictures, count.distinct, count.complete), (16, 6, true));
//! # Ok::<(), tiles::PuzzleError>(())
//! ```

mod board;
mod collect;
mod design;
mod estimate;
mod fewest;
mod fits;
mod model;
mod obstacle;
mod orders;
mod partial;
mod parts;
mod plan;
mod puzzle;
mod remainder;
mod restarts;
mod roots;
mod scan;
mod scan_tables;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;
mod tree;

pub use board::{Board, Cell, Shape};
pub use collect::Count;
pub use design::{Brief, Design, DesignError, design};
pub use estimate::{Estimate, estimate, estimate_within};
pub use obstacle::{Obstacle, obstacles};
pub use partial::{Misfit, Partial, lay_most};
pub use puzzle::{Hint, Label, MOST_PIECES, Placement, Puzzle, PuzzleError, Rules};
pub use search::{Outcome, Scope, count, for_each_solution, solve};
