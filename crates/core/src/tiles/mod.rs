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

#[cfg(feature = "ablation")]
#[doc(hidden)]
pub mod ablation;
mod best;
mod census;
mod cnf;
mod count;
mod design;
mod difficulty;
mod engine;
mod estimate;
mod fullest;
mod model;
mod progress;
mod puzzle;
mod repair;
mod schedule;
mod small;
mod solve;
mod stats;
#[cfg(test)]
mod tests;
mod tuning;

pub use best::{Attempt, Best, best};
pub use census::{Census, CensusError, Checkpoint, Families, census, resume};
pub use cnf::{Formula, Variable};
pub use count::{count, for_each_solution};
pub use design::{Design, DesignError, Specification, Target, design};
pub use difficulty::{Difficulty, rate};
pub use estimate::{Estimate, estimate};
pub use fullest::{Misfit, Partial, fullest};
pub use model::obstacle::{Obstacle, obstacles};
pub use progress::Progress;
pub use puzzle::board::Board;
pub use puzzle::checked::Puzzle;
pub use puzzle::error::PuzzleError;
pub use puzzle::grid::{Cell, MOST_PIECES, Shape};
pub use puzzle::rules::{Hint, Label, Placement, Pose, Rules};
pub use puzzle::verify::{Flaw, Verification, verify};
pub use repair::{Change, Repair, Repairs, repairs};
pub use schedule::collect::Count;
pub use schedule::scope::{PLAN_EDITION, Scope};
pub use solve::{Outcome, solve};
pub use stats::{Rated, Stats};
