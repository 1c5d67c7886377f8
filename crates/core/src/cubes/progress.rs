//! What a running search of many cubes knows.

use crate::control::Control;

/// The bounds that a search has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The cost of the best plan so far.
    pub best_cost: Option<usize>,
    /// No plan costs less.
    pub lower_bound: usize,
}

impl Progress {
    /// The progress of the search that runs under `control`.
    pub fn of(control: &Control) -> Self {
        control.figures()
    }
}
