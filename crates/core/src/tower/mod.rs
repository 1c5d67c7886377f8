//! Instant Insanity: stack cubes so that no colour shows twice on any of the four long sides.
//!
//! ```
//! use rotamatch_core::{Control, tower};
//!
//! let cubes = [[0, 0, 1, 2, 0, 3], [2, 3, 0, 1, 3, 1], [3, 0, 0, 2, 1, 2], [0, 2, 3, 2, 1, 3]];
//! assert!(matches!(tower::solve(&cubes, &Control::new()), tower::Outcome::Solved(_)));
//! assert_eq!(tower::count(&cubes, &Control::new()).distinct, 1_u8.into());
//! ```

mod count;
mod design;
mod graph;
mod list;
mod obstacle;
mod parts;
mod search;
mod smallest;
mod solve;
#[cfg(test)]
mod tests;

pub use count::{Count, count};
pub use design::design;
pub use graph::{MOST_CUBES, SIDES};
pub use list::for_each_stack;
pub use obstacle::{Obstacle, obstacles};
pub use smallest::{Smallest, smallest_obstacle};
pub use solve::{Outcome, solve};
