//! Is there a solution?

use std::ops::ControlFlow::Continue;

use super::count::for_each_solution;
use super::puzzle::checked::Puzzle;
use super::puzzle::rules::Placement;
use super::schedule::scope::Scope;
use crate::control::Control;

/// The answer to "is there a solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A placement for each cell, in order.
    Solved(Vec<Placement>),
    /// It is proven that there is none.
    NoSolution,
    /// The search was stopped.
    Unknown,
}

/// One solution. Which one may depend on timing, if threads share a search of over a few
/// milliseconds. The problem is NP-complete: the time can be exponential in the number of pieces.
pub fn solve(puzzle: &Puzzle, control: &Control) -> Outcome {
    let mut found = None;
    let count = for_each_solution(puzzle, Scope::default().with_limit(1), control, |solution| {
        found = Some(solution.to_vec());
        Continue(())
    });
    match found {
        Some(solution) => Outcome::Solved(solution),
        None if count.complete => Outcome::NoSolution,
        None => Outcome::Unknown,
    }
}
