//! The cost model: every number that decides how a search is arranged. All costs are in
//! [steps](crate::Control). None changes an answer; they change the time, the shards, and the puzzle
//! that a seed designs.

use crate::tiles::model::merged::Model;

#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// The share of a search's predicted steps that choosing how to run it may take; 0.01 to 0.05.
    pub(crate) choosing_share: f64,
    pub(crate) most_choosing: u64,
    /// The limit for a search that wants only a few solutions, and so may end at any moment.
    pub(crate) most_hurried_choosing: u64,
    /// Each shard makes the same choice, so each spends less on it, down to one part in this many.
    pub(crate) most_sharing_shards: usize,

    /// What a choice may gain, as a multiple of the search that is left. Sweeps in other directions
    /// differ severalfold; other orders gain some tenths, which only wide samples see.
    pub(crate) sweep_gain: f64,
    pub(crate) order_gain: f64,
    pub(crate) anchor_gain: f64,
    pub(crate) most_anchors: usize,
    /// The same for pinning a piece to a cell, where a block could be grown round it.
    pub(crate) pinning_gain: f64,
    /// From this many cells on, growing a block is tried.
    pub(crate) floating_cells: usize,
    /// From this many on, it is tried at once if counting predicts few solutions: restarts seldom
    /// meet those.
    pub(crate) only_floating_cells: usize,
    /// The same two for a block that a border or a hint fixes.
    pub(crate) compact_cells: usize,

    /// Nodes to a level in a scan's first sample, and in the widest of any.
    pub(crate) first_width: usize,
    pub(crate) most_width: usize,
    /// Each round's samples are this many times wider than the last.
    pub(crate) widening: usize,
    /// A sole survivor is still sampled up to this width, to size its tasks.
    pub(crate) settled_width: usize,
    /// The weight of a round's sample beside all earlier ones.
    pub(crate) new_sample_weight: f64,
    /// A method predicted to take this many times the best one's steps is dropped.
    pub(crate) hopeless: f64,
    /// A field larger than this loses two thirds in a round, and a smaller one half.
    pub(crate) crowd: usize,
    /// Boards of fewer cells are settled sooner than a thread starts.
    pub(crate) threaded_cells: usize,
    pub(crate) most_choosing_threads: usize,

    /// What compiling a scan costs for each way of each cell.
    pub(crate) compiling_per_way: u64,
    /// A scan this long repays compiling its cells in pairs.
    pub(crate) pairing: f64,
    /// Compiled scans take up to some megabytes each.
    pub(crate) most_kept_scans: usize,

    /// The size of a task, until there would be too many tasks, or too many cells on their paths.
    pub(crate) task: f64,
    pub(crate) most_tasks: f64,
    pub(crate) most_path_cells: f64,

    /// Restarts help to find up to this many solutions, which must then be remembered.
    pub(crate) most_by_restarts: u64,
    /// Restarts have the first steps to themselves, then one for every so many of the full search.
    pub(crate) opening: u64,
    pub(crate) steps_per_restart_step: i64,
}

pub(crate) const COSTS: Costs = Costs {
    choosing_share: 0.02,
    most_choosing: 400_000_000,
    most_hurried_choosing: 20_000_000,
    most_sharing_shards: 100,
    sweep_gain: 8.0,
    order_gain: 0.05,
    anchor_gain: 0.25,
    most_anchors: 6,
    pinning_gain: 2.0,
    floating_cells: 12,
    only_floating_cells: 36,
    compact_cells: 64,
    first_width: 64,
    most_width: 20_000,
    widening: 3,
    settled_width: 500,
    new_sample_weight: 0.75,
    hopeless: 4.0,
    crowd: 8,
    threaded_cells: 20,
    most_choosing_threads: 4,
    compiling_per_way: 60,
    pairing: 4e6,
    most_kept_scans: 8,
    task: 600_000.0,
    most_tasks: 50_000.0,
    most_path_cells: 5e6,
    most_by_restarts: 1000,
    opening: 2_000_000,
    steps_per_restart_step: 2,
};

/// One descent by the fewest choices: each move weighs every cell, and costs `overhead` besides.
fn dive(cells: usize, overhead: usize) -> u64 {
    (cells * (cells * cells.div_ceil(32) + overhead)) as u64
}

impl Costs {
    /// One descent by the fewest choices through so many open cells.
    pub(crate) fn descent(&self, cells: usize) -> u64 {
        dive(cells, 100)
    }

    /// The allowance of the shortest restart: eight descents.
    pub(crate) fn restart(&self, model: &Model) -> u64 {
        8 * self.descent(model.cells)
    }

    /// A first sample of one piece in every cell.
    pub(crate) fn first_look(&self, model: &Model) -> u64 {
        16 * model.cells as u64 * dive(model.cells, 400)
    }

    /// A sample holds up to 16 paths for each node of its width, so large boards get narrow ones.
    pub(crate) fn widest_sample(&self, model: &Model) -> usize {
        self.most_width.min(600_000 / model.cells / model.cells.div_ceil(32))
    }

    /// With `steps` to spend on `roots` roots: how wide a first sample can be, and of every how
    /// many roots one can be sampled.
    pub(crate) fn affordable_samples(
        &self,
        model: &Model,
        roots: usize,
        steps: u64,
    ) -> (usize, usize) {
        let dive = dive(model.cells, 400);
        let width = (steps / 8 / dive).clamp(1, 16);
        (width as usize, roots.div_ceil((steps / (dive * width)).max(1) as usize).max(1))
    }
}
