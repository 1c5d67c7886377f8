//! What a running search knows.

use crate::control::Control;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The predicted steps of the whole search.
    pub expected_steps: Option<f64>,
    /// The steps that an earlier run has taken, if this one resumes it.
    pub earlier_steps: f64,
    /// The distinct solutions that this run has found.
    pub solutions: u64,
    /// The distinct solutions that an earlier run has found.
    pub earlier_solutions: u64,
    /// The predicted number of distinct solutions.
    pub expected_solutions: f64,
    /// The seams that agree on the best full board so far.
    pub matched: Option<usize>,
    /// All the seams of that board.
    pub seams: usize,
    /// The pieces on the fullest board so far.
    pub laid: Option<usize>,
}

impl Progress {
    /// The progress of the search that runs under `control`.
    pub fn of(control: &Control) -> Self {
        control.figures()
    }
}
