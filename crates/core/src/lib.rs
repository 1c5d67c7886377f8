//! Exact solvers for puzzles whose pieces turn.
//!
//! - [`cubes`]: repaint the fewest faces so that all cubes are alike.
//! - [`hexagon`]: lay seven numbered hexagons so that touching edges agree.
//! - [`tiles`]: solve, count and design edge-matching puzzles of triangles, squares or hexagons.
//! - [`tower`]: stack cubes so that no side shows a colour twice.
//!
//! A search that may take long runs under a [`Control`], which stops it and reports on it.

mod control;
pub mod cubes;
pub mod hexagon;
mod parallel;
mod random;
#[cfg(test)]
mod testing;
pub mod tiles;
pub mod tower;

pub use control::Control;
pub use random::Random;
