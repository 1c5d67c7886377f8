//! Choosing the search for a case.

use fearless_simd::Level;

use super::cube::Cube;
use super::plan::Plan;
use super::{few, many};
use crate::control::Control;

/// The fewest repaints that make all `cubes` alike. See [`solve`] for the time that takes.
pub fn fewest_repaints(cubes: &[Cube]) -> usize {
    if cubes.len() <= few::MOST {
        few::repaints(Level::new(), cubes)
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

pub(super) fn solve_at(level: Level, cubes: &[Cube], control: &Control) -> Plan {
    if cubes.len() <= few::MOST {
        let best = few::align(level, cubes);
        Plan::towards(best.target(cubes), cubes, best.repaints)
    } else {
        let (target, lower_bound) = many::best_target(level, cubes, control);
        Plan::towards(target, cubes, lower_bound)
    }
}
