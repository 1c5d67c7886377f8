//! What can be asked of a puzzle.

use rotamatch_core::tiles::{Attempt, Checkpoint, Families, Scope};

use crate::tiles::read::layout::Layout;

/// A question, for [`ask`](super::ask()). By default: is there a solution?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// What is wanted.
    pub mode: Mode,
    /// The one shard to search.
    pub shard: Option<Scope>,
    /// Whether the reason is wanted too: how to lay a solution, or the fullest board without one.
    pub explain: bool,
    /// Whether a count is to include the families.
    pub families: Families,
    /// For a count that is saved as it goes: where it starts.
    pub(in crate::tiles) checkpoint: Option<Checkpoint>,
    /// Whether to tell what the search did.
    pub stats: bool,
    /// Whether the caller will stop the search in time. If not, the look for the fullest board
    /// ends by itself.
    pub has_time_limit: bool,
}

/// What is wanted of a puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Mode {
    /// One solution.
    #[default]
    Solve,
    /// Each distinct solution, up to a limit.
    List(Option<u64>),
    /// The number of solutions, up to a limit.
    Count(Option<u64>),
    /// A prediction of that count.
    Estimate,
    /// The most matched edges.
    Best(Attempt),
    /// The changes to one piece that give a solution, if there is none.
    Repairs,
    /// How hard it is for a plain search.
    Rate,
    /// A verdict on each of these boards.
    Verify(Vec<Layout>),
}

impl Question {
    /// The distinct solutions at which the search stops.
    pub(in crate::tiles) fn limit(&self) -> Option<u64> {
        match self.mode {
            Mode::Solve => Some(1),
            Mode::List(limit) | Mode::Count(limit) => limit,
            _ => None,
        }
    }

    pub(in crate::tiles) fn scope(&self) -> Scope {
        let scope = self.shard.unwrap_or_default();
        self.limit().map_or(scope, |limit| scope.with_limit(limit))
    }

    /// Whether the search covers the whole puzzle.
    pub(in crate::tiles) fn is_whole(&self) -> bool {
        self.scope().shard_number().1 == 1
    }
}
