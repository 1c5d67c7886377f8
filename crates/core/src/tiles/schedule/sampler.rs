//! Estimating the work of a method by sampling its tree, within the budget for planning.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::context::Context;
use super::prefixes::Prefix;
use super::subproblems::{Engines, Method};
use crate::control::Control;
use crate::parallel::parallel_map;
use crate::random::Random;
use crate::tiles::engine::fewest::{self, Fewest};
use crate::tiles::engine::scan::remainder::Remainder;
use crate::tiles::engine::scan::search as scan;
use crate::tiles::engine::scan::tables::Staging;
use crate::tiles::engine::tree::{Engine, WorkEstimate};
use crate::tiles::engine::walk::route;
use crate::tiles::model::index::CellId;
use crate::tiles::model::merged::Model;
use crate::tiles::tuning::Tuning;

/// The most threads for planning.
const MOST_PLANNING_THREADS: usize = 4;

/// Planning starts threads from this many cells on. A smaller board is planned sooner.
const THREADED_CELLS: usize = 20;

/// The nodes at each depth of the widest sample.
const MOST_WIDTH: usize = 20_000;

/// Each shard makes the same plan, so each spends less on it, down to one part in this many.
const MOST_SHARING_SHARDS: usize = 100;

/// The steps that compiling a scan costs for each way of each cell.
const COMPILING: u64 = 60;

/// The width of the first sample of [`Method::Fewest`], whose nodes are dear.
pub(crate) const FEWEST_WIDTH: u64 = 16;

/// How much care goes into a plan.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Planning {
    /// For a search that may end at any solution.
    Hasty,
    /// For a search that runs to its end.
    Thorough,
}

/// What planning may take: this share of the search's steps, and at most this many.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(super) share: f64,
    pub(super) most_steps: u64,
    planning: Planning,
}

impl Budget {
    pub(crate) fn new(tuning: &Tuning, shards: usize, planning: Planning) -> Self {
        Self {
            share: tuning.planning_share / shards.min(MOST_SHARING_SHARDS) as f64,
            most_steps: match planning {
                Planning::Hasty => tuning.most_hasty_planning,
                Planning::Thorough => tuning.most_planning,
            },
            planning,
        }
    }
}

/// A sample holds up to 16 paths for each node of its width, so large boards get narrow ones.
pub(crate) fn widest_sample(model: &Model) -> usize {
    MOST_WIDTH.min(600_000 / model.cells / model.cells.div_ceil(32))
}

/// With `steps` to spend on a number of `prefixes`: how wide a first sample can be, and of every how many
/// prefixes one can be sampled.
pub(crate) fn affordable_samples(model: &Model, prefixes: usize, steps: u64) -> (usize, usize) {
    let descent = fewest::sampled_descent_steps(model.cells);
    let width = (steps / 8 / descent).clamp(1, FEWEST_WIDTH);
    (width as usize, prefixes.div_ceil((steps / (descent * width)).max(1) as usize).max(1))
}

pub(super) struct Sampler<'a, 'c> {
    pub(super) context: &'a Context<'a>,
    pub(super) control: &'c Control,
    pub(super) budget: Budget,
    /// Whether the board is large, and has a fixed rim or hints, or is in parts. Narrow samples miss the rare deep
    /// paths of such a search, and so make bad methods look cheap.
    pub(super) is_large_and_fixed: bool,
    spent: AtomicU64,
}

impl<'a, 'c> Sampler<'a, 'c> {
    pub(super) fn new(context: &'a Context<'a>, control: &'c Control, budget: Budget) -> Self {
        let model = context.model;
        // Saved counts rest on the thorough plans, so only the hasty ones treat smaller boards with a free rim so too.
        let is_free = budget.planning == Planning::Hasty && !model.puzzle.has_fixed_rim();
        let is_large_and_fixed = (model.cells >= model.tuning.compact_cells || is_free)
            && !(route::can_float(model) && model.puzzle.hints().is_empty());
        Self { context, control, budget, is_large_and_fixed, spent: AtomicU64::new(0) }
    }

    /// Whether more planning is worth it, given the steps that it may save.
    pub(super) fn can_afford(&self, saving: f64) -> bool {
        let spent = self.spent.load(Relaxed);
        spent < self.budget.most_steps && (spent as f64) < saving * self.budget.share
    }

    /// Does `work` for each job, with a seed that does not depend on the thread. `None` after a stop.
    pub(super) fn each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&mut Engines<'a>, &J, &mut Random) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let cells = self.context.model.cells;
        let most_threads = if cells < THREADED_CELLS { 1 } else { MOST_PLANNING_THREADS };
        let seed = self.spent.load(Relaxed);
        let job = |engines: &mut Engines<'a>, index: usize| {
            if self.control.is_stopped() {
                return None;
            }
            engines.rewind();
            work(engines, &jobs[index], &mut Random::new(seed + index as u64))
        };
        let threads = self.control.threads().min(most_threads);
        parallel_map(threads, jobs.len(), || Engines::new(self.context), job).into_iter().collect()
    }

    /// The work of `method` below `prefix`. `None` after a stop, or for a scan that does not compile.
    pub(super) fn estimate(
        &self,
        engines: &mut Engines<'a>,
        prefix: &Prefix,
        method: &Method,
        width: usize,
        random: &mut Random,
    ) -> Option<WorkEstimate> {
        let work = match method {
            Method::Fewest => {
                let work = Fewest::new(engines.position(), &prefix.moves).sample(
                    width,
                    random,
                    self.control,
                )?;
                // A sample that dies early has not seen the path to any solution.
                let Model { cells, tuning, .. } = *self.context.model;
                let is_doubted = self.is_large_and_fixed && tuning.least_estimate;
                let least =
                    if is_doubted { fewest::descent_steps(cells - prefix.moves.len()) } else { 0 };
                WorkEstimate { steps: work.steps.max(least as f64), ..work }
            }
            Method::Scan { order, .. } => {
                engines.position().seek(&prefix.moves);
                return self.estimate_scan(
                    &Remainder::of(engines.position())?,
                    &order.cells,
                    width,
                    random,
                );
            }
            _ => engines.build(prefix, method)?.sample(width, random, self.control)?,
        };
        self.spent.fetch_add(work.sampling_steps, Relaxed);
        Some(work)
    }

    /// The same for a scan, where several orders share what is left after the prefix.
    pub(super) fn estimate_scan(
        &self,
        rest: &Remainder,
        order: &[CellId],
        width: usize,
        random: &mut Random,
    ) -> Option<WorkEstimate> {
        let tables = scan::tables(self.context.level, rest, order, Staging::Single)?;
        let compiling = COMPILING * rest.ways.iter().map(Vec::len).sum::<usize>() as u64;
        self.charge(compiling)?;
        let work = tables.engine().sample(width, random, self.control)?;
        self.spent.fetch_add(work.sampling_steps, Relaxed);
        Some(WorkEstimate { sampling_steps: work.sampling_steps + compiling, ..work })
    }

    /// Records planning other than samples. `None` after a stop.
    pub(super) fn charge(&self, steps: u64) -> Option<()> {
        self.spent.fetch_add(steps, Relaxed);
        self.control.spend(steps).continue_value()
    }
}
