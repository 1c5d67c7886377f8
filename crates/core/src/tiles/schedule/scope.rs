//! Which solutions a search is after.

/// Names the way in which a count is cut into tasks and shards, by the release that brought it. Parts
/// of one count add up only within one edition.
pub const PLAN_EDITION: &str = "0.3.0";

/// Which solutions a search is after. By default, all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub(super) shard: usize,
    pub(crate) shards: usize,
    pub(crate) limit: Option<u64>,
}

impl Default for Scope {
    fn default() -> Self {
        Self { shard: 0, shards: 1, limit: None }
    }
}

impl Scope {
    /// Shard `index`, from 1, of `count` fixed ones whose counts add up to the whole. They depend on
    /// the puzzle, on `count` and on the [`PLAN_EDITION`] alone. `None` if there is no such shard.
    pub fn shard(index: usize, count: usize) -> Option<Self> {
        (1..=count).contains(&index).then(|| Self { shard: index - 1, shards: count, limit: None })
    }

    /// Which shard this is, from 1, and of how many.
    pub fn shard_number(self) -> (usize, usize) {
        (self.shard + 1, self.shards)
    }

    /// Stops at this many distinct solutions.
    #[must_use]
    pub fn with_limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }
}
