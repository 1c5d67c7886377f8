//! Choosing the search for a case.

use fearless_simd::Level;

use super::cube::Cube;
use super::plan::Plan;
use super::{batch, few, many};
use crate::control::Control;

/// Up to this many cases are solved sooner one by one than in a block.
const FEW: usize = 8;

/// The fewest repaints that make all `cubes` alike. See [`solve`] for the time that takes.
pub fn fewest_repaints(cubes: &[Cube]) -> usize {
    if cubes.len() <= few::MOST {
        few::align(Level::new(), cubes).repaints
    } else {
        solve(cubes, &Control::new()).repaints()
    }
}

/// What [`fewest_repaints`] gives for each of `cases`, in order. Cases of up to four cubes in colours
/// below 128 are solved dozens at a time, which is several times quicker.
pub fn fewest_repaints_each<'a>(cases: impl IntoIterator<Item = &'a [Cube]>) -> Vec<usize> {
    fewest_repaints_each_at(Level::new(), &cases.into_iter().collect::<Vec<_>>())
}

pub(super) fn fewest_repaints_each_at(level: Level, cases: &[&[Cube]]) -> Vec<usize> {
    let mut repaints = Vec::with_capacity(cases.len());
    while let rest @ [first, ..] = &cases[repaints.len()..] {
        let taken = rest.iter().take_while(|cubes| batch::takes(cubes)).count();
        if taken > FEW {
            batch::solve(level, &rest[..taken], &mut repaints);
        } else {
            repaints.push(fewest_repaints(first));
        }
    }
    repaints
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
