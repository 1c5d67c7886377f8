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

mod census;
mod few;
mod generate;
mod leads;
mod many;
mod plan;
mod rotation;
mod rotation_table;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub use generate::{Pattern, generate};
pub use plan::{Plan, Repaint};
pub use rotation::{Face, Rotation};

use crate::Control;

/// Any number names a colour.
pub type Colour = u32;

/// The colours of a cube, in the order of [`Face`].
pub type Cube = [Colour; 6];

/// The fewest repaints that make all `cubes` alike. See [`solve`] for the time that takes.
pub fn fewest_repaints(cubes: &[Cube]) -> usize {
    if cubes.len() <= few::MOST {
        few::align(Level::new(), cubes).repaints
    } else {
        solve(cubes, &Control::new()).repaints()
    }
}

/// A cheapest plan, the same for the same cubes on any number of threads; or, if `control` stops
/// the search, the best plan so far.
///
/// Up to four cubes take under a microsecond. Beyond that the time is linear in the number of
/// cubes and, at worst, the sixth power of the number of colours.
///
/// # Panics
/// If there are 2^32 faces or more.
pub fn solve(cubes: &[Cube], control: &Control) -> Plan {
    solve_at(Level::new(), cubes, control)
}

fn solve_at(level: Level, cubes: &[Cube], control: &Control) -> Plan {
    if cubes.len() <= few::MOST {
        let best = few::align(level, cubes);
        Plan::towards(best.target(cubes), cubes, best.repaints)
    } else {
        let (target, lower_bound) = many::best_target(level, cubes, control);
        Plan::towards(target, cubes, lower_bound)
    }
}
