//! What a search did, for those who study it or report a stall.

use crate::control::Control;

/// A record of one search. [`Stats::of`] gives it, also after a stop.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Whether counting labels showed that there is no solution, so that nothing was searched.
    pub refuted_by_counting: bool,
    /// The symmetries that were found, the identity included.
    pub symmetries: usize,
    /// Those of them that only move the board. Distinct solutions are counted up to these.
    pub board_symmetries: usize,
    /// The splits into prefixes that were compared, the chosen one first.
    pub splits: Vec<Rated>,
    /// The methods that were compared for its costliest prefix, the chosen one first.
    pub candidates: Vec<Rated>,
    /// The methods that were chosen, each over all of its prefixes.
    pub chosen: Vec<Rated>,
    /// The steps of the search for a small puzzle, which needs no plan.
    pub small_steps: u64,
    /// The steps that planning took.
    pub planning_steps: u64,
    /// The steps of the full search.
    pub search_steps: u64,
    /// The restarts that were begun.
    pub restarts: u64,
    /// The steps that they took.
    pub restart_steps: u64,
    /// The steps of local search.
    pub annealing_steps: u64,
    /// For each number of pieces laid, from 0, the nodes that the search and the restarts made.
    pub nodes: Vec<u64>,
}

/// A split or a method, with its work estimate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated {
    /// For a method, `fewest`, `scan`, `walk` or `beam`.
    pub engine: Option<&'static str>,
    /// The split, or the method's variable order, in words.
    pub description: String,
    /// The prefixes that it covers.
    pub prefixes: usize,
    /// The steps that it was estimated to take, if it was sampled.
    pub steps: Option<f64>,
}

impl Stats {
    /// What the search under `control` has done so far.
    pub fn of(control: &Control) -> Self {
        let stats: Self = control.figures();
        let others =
            stats.small_steps + stats.planning_steps + stats.restart_steps + stats.annealing_steps;
        Self { search_steps: control.steps().saturating_sub(others), ..stats }
    }

    pub(crate) fn add_nodes(&mut self, nodes: &[u64]) {
        self.nodes.resize(self.nodes.len().max(nodes.len()), 0);
        for (sum, more) in self.nodes.iter_mut().zip(nodes) {
            *sum += more;
        }
    }
}
