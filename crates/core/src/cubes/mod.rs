//! Colored Cubes: repaint the fewest faces so that all cubes are the same up to rotation.
//!
//! ```
//! use rotamatch_core::{Control, cubes};
//!
//! // Mirror images: front and back have changed places.
//! let pair = [[0, 1, 2, 3, 4, 5], [5, 1, 2, 3, 4, 0]];
//! assert_eq!(cubes::fewest_repaints(&pair), 2);
//!
//! let plan = cubes::solve(&pair, &Control::new());
//! assert!(plan.is_optimal());
//! let mut second = pair[1];
//! for repaint in plan.repaints_of(1, &pair[1]) {
//!     second[repaint.face as usize] = repaint.to;
//! }
//! assert_eq!(plan.rotations()[1].apply(&second), plan.target());
//! ```

mod batch;
mod colour_counts;
mod cube;
mod few;
mod generate;
mod many;
mod plan;
mod progress;
mod rotation;
mod rotation_table;
mod solve;
mod standings;
#[cfg(test)]
mod tests;

pub use cube::{Colour, Cube};
pub use generate::{Pattern, generate};
pub use plan::{Plan, Repaint};
pub use progress::Progress;
pub use rotation::{Face, Rotation};
pub use solve::{fewest_repaints, fewest_repaints_each, solve};
