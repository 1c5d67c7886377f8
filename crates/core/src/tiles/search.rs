//! Running a search: threads, shards, limits, and the public ways to ask.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::collect::{Collector, Count, Visitor};
use super::fits::Tables;
use super::model::{Model, Way};
use super::obstacle::obstacles_in;
use super::parts::{self, Part, Task, Tuning, Workshop};
use super::plan::Planner;
use super::puzzle::{Placement, Puzzle};
use super::restarts::Restarts;
use super::roots::Root;
use super::symmetry::{Symmetry, symmetries};
use super::tree::Sink;
use crate::Control;
use crate::parallel::run_workers;

/// Restarts help to find up to this many solutions, which must then be remembered.
const MOST_BY_RESTARTS: u64 = 1000;

/// Restarts have the first steps to themselves, and then one step for every two of the full search.
const OPENING_STEPS: u64 = 2_000_000;
const STEPS_PER_RESTART_STEP: i64 = 2;

/// Which solutions a search is after. By default, all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    shard: usize,
    shards: usize,
    limit: Option<u64>,
}

impl Default for Scope {
    fn default() -> Self {
        Self { shard: 0, shards: 1, limit: None }
    }
}

impl Scope {
    /// Part `index`, from 1, of `count` fixed parts whose counts add up to the whole. The parts
    /// depend on the puzzle, on `count` and on this crate's version alone. `None` if there is no
    /// such part.
    pub fn shard(index: usize, count: usize) -> Option<Self> {
        (1..=count).contains(&index).then(|| Self { shard: index - 1, shards: count, limit: None })
    }

    /// Which part this is, from 1, and of how many.
    pub fn part(self) -> (usize, usize) {
        (self.shard + 1, self.shards)
    }

    /// Stops at this many distinct solutions.
    #[must_use]
    pub fn with_limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }
}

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

/// Counts solutions, in memory that does not grow with their number.
pub fn count(puzzle: &Puzzle, scope: Scope, control: &Control) -> Count {
    run(puzzle, scope, control, Tuning::default(), None)
}

/// Shows `visit` each distinct solution, as a placement for each cell, until it breaks.
pub fn for_each_solution(
    puzzle: &Puzzle,
    scope: Scope,
    control: &Control,
    mut visit: impl FnMut(&[Placement]) -> ControlFlow<()> + Send,
) -> Count {
    run(puzzle, scope, control, Tuning::default(), Some(&mut visit))
}

pub(super) fn run(
    puzzle: &Puzzle,
    scope: Scope,
    control: &Control,
    tuning: Tuning,
    visitor: Option<Visitor>,
) -> Count {
    let model = Model::new(puzzle);
    if !obstacles_in(&model).is_empty() {
        return Count { complete: true, ..Count::default() };
    }
    let (tables, group) = (Tables::new(&model, tuning.level), symmetries(&model));
    let restarts = scope.shards == 1 && scope.limit.is_some_and(|limit| limit <= MOST_BY_RESTARTS);
    let collector = Collector::new((&model, &group), control, scope.limit, restarts, visitor);
    let search =
        Search { tables: &tables, group: &group, collector: &collector, control, tuning, restarts };
    collector.finish(search.run(scope).is_continue())
}

pub(super) struct Search<'a, 'v> {
    pub(super) tables: &'a Tables<'a>,
    pub(super) group: &'a [Symmetry],
    pub(super) collector: &'a Collector<'a, 'v>,
    pub(super) control: &'a Control,
    pub(super) tuning: Tuning,
    pub(super) restarts: bool,
}

impl Search<'_, '_> {
    /// Breaks if the search ended early.
    fn run(&self, scope: Scope) -> ControlFlow<()> {
        if self.restarts && self.tuning.forced_order.is_none() {
            let (mut restarts, mut spent) = (Restarts::new(self.tables, 0), 0);
            while spent < OPENING_STEPS {
                let (steps, exhausted) = restarts.attempt(self.collector);
                if exhausted {
                    return Continue(());
                }
                self.collector.spend(0)?;
                spent += steps;
            }
        }
        // A search for a few solutions may end at any moment, and a long plan would be wasted.
        let planner = Planner::new(self.tables, self.tuning, self.control, scope.shards);
        let planner = if self.restarts { planner.within(10 * OPENING_STEPS) } else { planner };
        let parts = planner.plan(self.group).map_or(Break(()), Continue)?;
        let mut tasks =
            parts::tasks(&mut Workshop::new(self.tables, self.tuning), &parts, self.tuning);
        let mut index = 0..;
        tasks.retain(|_| index.next().is_some_and(|index| index % scope.shards == scope.shard));

        let share = |value: &dyn Fn(&Part) -> f64| {
            parts.iter().map(value).sum::<f64>() / scope.shards as f64
        };
        let steps = share(&|part| part.forecast.steps);
        let so_far = self.control.progress().steps as f64;
        self.control.report(|progress| {
            let for_restarts =
                if self.restarts { steps / STEPS_PER_RESTART_STEP as f64 } else { 0.0 };
            progress.expected_steps = Some(so_far + steps + for_restarts);
            progress.expected_solutions =
                share(&|part| part.root.distinct_among(part.forecast.pictures));
        });
        let threads = if steps < 2.0 * self.tuning.task_steps { 1 } else { self.control.threads() };
        self.work_through(&parts, &tasks, threads)
    }

    pub(super) fn work_through(
        &self,
        parts: &[Part],
        tasks: &[Task],
        threads: usize,
    ) -> ControlFlow<()> {
        let (next, finished, seats) =
            (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(1));
        run_workers(threads.min(tasks.len()).min(self.tables.most_threads()), || {
            let mut workshop = Workshop::new(self.tables, self.tuning);
            let seed = seats.fetch_add(1, Relaxed) as u64;
            let mut helper = self.restarts.then(|| (Restarts::new(self.tables, seed), 0));
            while let Some(Task { part, path }) = tasks.get(next.fetch_add(1, Relaxed))
                && self.collector.spend(0).is_continue()
            {
                let mut sink = RootSink {
                    collector: self.collector,
                    root: &parts[*part].root,
                    helper: &mut helper,
                    pending: (0, 0),
                };
                let outcome = workshop.engine(parts, *part).search(path, &mut sink);
                sink.flush();
                finished.fetch_add(outcome.is_continue().into(), Relaxed);
            }
        });
        if finished.into_inner() == tasks.len() { Continue(()) } else { Break(()) }
    }
}

/// Turns the pictures under one root into the solutions that they stand for.
struct RootSink<'a, 'r, 'c, 'v> {
    collector: &'a Collector<'c, 'v>,
    root: &'a Root<'a>,
    /// Restarts, and the steps that they are owed.
    helper: &'a mut Option<(Restarts<'r>, i64)>,
    /// Pictures and distinct solutions that the collector has not heard of yet.
    pending: (u64, u64),
}

impl RootSink<'_, '_, '_, '_> {
    fn flush(&mut self) {
        let (pictures, distinct) = std::mem::take(&mut self.pending);
        if distinct > 0 {
            self.collector.add(pictures * self.root.weight, distinct * self.root.copies());
        }
    }
}

impl Sink for RootSink<'_, '_, '_, '_> {
    fn wants_pictures(&self) -> bool {
        self.collector.wants_pictures() || !self.root.turns_left.is_empty()
    }

    fn picture(&mut self, picture: &[Way]) -> ControlFlow<()> {
        let Some(pictures) = self.root.turned_copies(picture) else { return Continue(()) };
        if self.collector.wants_pictures() {
            return self
                .root
                .spread(picture)
                .iter()
                .try_for_each(|copy| self.collector.offer(copy));
        }
        self.pending = (self.pending.0 + pictures, self.pending.1 + 1);
        Continue(())
    }

    fn tally(&mut self, pictures: u64) {
        self.pending = (self.pending.0 + pictures, self.pending.1 + pictures);
    }

    fn spend(&mut self, steps: u64) -> ControlFlow<()> {
        self.flush();
        if let Some((restarts, owed)) = self.helper {
            *owed += steps as i64 / STEPS_PER_RESTART_STEP;
            while *owed > 0 && self.collector.spend(0).is_continue() {
                *owed -= restarts.attempt(self.collector).0.max(1) as i64;
            }
        }
        self.collector.spend(steps)
    }
}
