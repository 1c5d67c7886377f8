//! How many solutions are there, and which?

use std::ops::ControlFlow;

use super::puzzle::checked::Puzzle;
use super::puzzle::rules::Placement;
use super::schedule::collect::Count;
use super::schedule::run::{Setup, run};
use super::schedule::scope::Scope;
use super::small::{self, Kept};
use crate::control::Control;

/// Counts solutions, in memory that does not grow with their number. The time can be
/// exponential in the number of pieces; [`estimate`](super::estimate()) predicts it.
pub fn count(puzzle: &Puzzle, scope: Scope, control: &Control) -> Count {
    match small::search(puzzle, scope, Kept::Numbers, control) {
        Some(found) => found.count,
        None => run(puzzle, scope, control, Setup::usual(), None),
    }
}

/// Shows `visit` each distinct solution, as a placement for each cell, until it breaks.
/// With several threads the order may vary.
pub fn for_each_solution(
    puzzle: &Puzzle,
    scope: Scope,
    control: &Control,
    mut visit: impl FnMut(&[Placement]) -> ControlFlow<()> + Send,
) -> Count {
    let Some(found) = small::search(puzzle, scope, Kept::Solutions, control) else {
        return run(puzzle, scope, control, Setup::usual(), Some(&mut visit));
    };
    let mut shown = Count::default();
    for (placements, pictures) in &found.solutions {
        shown.pictures += pictures;
        shown.distinct += 1;
        if visit(placements).is_break() {
            return shown;
        }
    }
    found.count
}
