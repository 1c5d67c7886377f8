//! What marks an answer as that of one shard of one search.

use std::hash::Hasher;

use rotamatch_core::tiles::{Hint, PLAN_EDITION, Puzzle, Rules, Scope};
use serde::{Deserialize, Serialize};

/// The earlier editions of the plan. The shards of any one edition still add up.
const EARLIER_EDITIONS: [&str; 1] = ["0.2.0"];

/// One shard of a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::tiles) struct Shard {
    pub(in crate::tiles) shard: u64,
    pub(in crate::tiles) shards: u64,
    /// Equal for shards that add up. Missing if the puzzle was never read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::tiles) fingerprint: Option<String>,
}

impl Shard {
    /// The shard that `scope` names. `puzzle` is `None` if a stop came before it was read.
    pub(in crate::tiles) fn new(puzzle: Option<&Puzzle>, scope: Scope) -> Self {
        let (shard, shards) = scope.shard_number();
        Self {
            shard: shard as u64,
            shards: shards as u64,
            fingerprint: puzzle.map(|puzzle| fingerprint(puzzle, PLAN_EDITION)),
        }
    }
}

/// The fingerprints that shards of `puzzle` can have, this edition's first.
pub(in crate::tiles) fn fingerprints(puzzle: &Puzzle) -> Vec<String> {
    [PLAN_EDITION]
        .into_iter()
        .chain(EARLIER_EDITIONS)
        .map(|edition| fingerprint(puzzle, edition))
        .collect()
}

/// A hash of all that decides how a search is cut: the puzzle, its rules, and the edition of the plan.
fn fingerprint(puzzle: &Puzzle, edition: &str) -> String {
    let rules = puzzle.rules();
    let cells: Vec<_> =
        puzzle.board().cells().iter().map(|cell| (cell.row, cell.col, cell.points_up)).collect();
    let hint =
        |hint: &Hint| (hint.piece, hint.cell, hint.pose.map(|pose| (pose.turn, pose.flipped)));
    let hints: Vec<_> = puzzle.hints().iter().map(hint).collect();
    let rules = (&rules.pairs, rules.border, rules.turn, rules.flip);
    let all = (edition, cells, puzzle.shown_pieces(), rules, hints);
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&serde_json::to_vec(&all).unwrap_or_default());
    let Rules { frame, uniform_border, .. } = puzzle.rules();
    if *uniform_border || !frame.is_empty() {
        hasher.write(&serde_json::to_vec(&(frame, uniform_border)).unwrap_or_default());
    }
    format!("{:016x}", hasher.finish())
}
