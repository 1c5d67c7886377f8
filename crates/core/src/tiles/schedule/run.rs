//! Running a schedule: threads, shards, limits and restarts.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::choose::{Budget, choose};
use super::collect::{Collector, Count, Visitor};
use super::cost::{COSTS, Costs};
use super::ground::Ground;
use super::parts::{self, Part, Task, Workshop};
use super::restarts::Restarts;
use super::roots::Root;
use super::scope::Scope;
use crate::control::Control;
use crate::parallel::run_workers;
use crate::tiles::engine::fits;
use crate::tiles::engine::tree::Sink;
use crate::tiles::engine::walk::route::can_float;
use crate::tiles::model::index::Picture;
use crate::tiles::model::merged::Model;
use crate::tiles::model::obstacle::obstacles_in;
use crate::tiles::puzzle::checked::Puzzle;

type Choose<'c> = &'c dyn for<'a> Fn(&'a Ground<'a>, &Control, Budget) -> Option<Vec<Part<'a>>>;

/// The vector code, the cost model, and what makes the schedule.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'c> {
    pub(crate) level: Level,
    pub(crate) costs: Costs,
    pub(crate) choose: Choose<'c>,
}

impl Setup<'_> {
    pub(crate) fn usual() -> Self {
        Self { level: Level::new(), costs: COSTS, choose: &choose }
    }
}

pub(crate) fn run(
    puzzle: &Puzzle,
    scope: Scope,
    control: &Control,
    setup: Setup,
    visitor: Option<Visitor>,
) -> Count {
    let model = Model::new(puzzle);
    if !obstacles_in(&model).is_empty() {
        return Count { complete: true, ..Count::default() };
    }
    let ground = &Ground::new(&model, setup.level, setup.costs);
    let (costs, few) = (&setup.costs, setup.costs.most_by_restarts);
    let is_hurried = scope.shards == 1 && scope.limit.is_some_and(|limit| limit <= few);
    let is_for_growing = (model.cells >= costs.compact_cells
        || model.cells >= costs.only_floating_cells && can_float(&model))
        && model.chance_pictures() < few as f64;
    let (restarts, budget) =
        (is_hurried && !is_for_growing, Budget::new(costs, scope.shards, is_hurried));
    let collector = &Collector::new(ground, control, scope.limit, restarts, visitor);
    collector.finish(
        Search { ground, collector, control, restarts }
            .run(scope, setup.choose, budget)
            .is_continue(),
    )
}

pub(crate) struct Search<'a, 'v> {
    pub(crate) ground: &'a Ground<'a>,
    pub(crate) collector: &'a Collector<'a, 'v>,
    pub(crate) control: &'a Control,
    /// Whether short random searches run beside the full one.
    pub(crate) restarts: bool,
}

impl Search<'_, '_> {
    /// Breaks if the search ended early.
    fn run(&self, scope: Scope, choose: Choose, budget: Budget) -> ControlFlow<()> {
        let costs = &self.ground.costs;
        if self.restarts && self.open_with_restarts()? {
            return Continue(());
        }
        let parts = choose(self.ground, self.control, budget).map_or(Break(()), Continue)?;
        let tasks = parts::tasks(self.ground, &parts);
        let tasks: Vec<Task> = tasks.into_iter().skip(scope.shard).step_by(scope.shards).collect();

        let share = |value: &dyn Fn(&Part) -> f64| {
            parts.iter().map(value).sum::<f64>() / scope.shards as f64
        };
        let (steps, so_far) =
            (share(&|part| part.forecast.steps), self.control.progress().steps as f64);
        self.control.report(|progress| {
            let for_restarts =
                if self.restarts { steps / costs.steps_per_restart_step as f64 } else { 0.0 };
            progress.expected_steps = Some(so_far + steps + for_restarts);
            progress.expected_solutions =
                share(&|part| part.root.distinct_among(part.forecast.pictures));
        });
        self.work_through(
            &parts,
            &tasks,
            if steps < 2.0 * costs.task { 1 } else { self.control.threads() },
        )
    }

    /// Returns whether one attempt searched the whole tree.
    fn open_with_restarts(&self) -> ControlFlow<(), bool> {
        let (mut restarts, mut spent) = (Restarts::new(self.ground, 0), 0);
        while spent < self.ground.costs.opening {
            let (steps, exhausted) = restarts.attempt(self.collector);
            if exhausted {
                return Continue(true);
            }
            self.collector.spend(0)?;
            spent += steps;
        }
        Continue(false)
    }

    pub(crate) fn work_through(
        &self,
        parts: &[Part],
        tasks: &[Task],
        threads: usize,
    ) -> ControlFlow<()> {
        let (next, finished, seats) =
            (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(1));
        run_workers(threads.min(tasks.len()).min(fits::most_threads(self.ground.model)), || {
            let mut workshop = Workshop::new(self.ground);
            let seed = seats.fetch_add(1, Relaxed) as u64;
            let pace = self.ground.costs.steps_per_restart_step;
            let mut helper = self.restarts.then(|| Helper {
                restarts: Restarts::new(self.ground, seed),
                owed: 0,
                pace,
            });
            while let Some(Task { part, path }) = tasks.get(next.fetch_add(1, Relaxed))
                && self.collector.spend(0).is_continue()
            {
                let mut sink = RootSink {
                    collector: self.collector,
                    root: &parts[*part].root,
                    helper: &mut helper,
                    pending: (0, 0),
                };
                let outcome =
                    workshop.with_engine(parts, *part, |engine| engine.search(path, &mut sink));
                sink.flush();
                finished.fetch_add(outcome.is_continue().into(), Relaxed);
            }
        });
        if finished.into_inner() == tasks.len() { Continue(()) } else { Break(()) }
    }
}

/// Restarts that are owed one step for every `pace` of the full search.
struct Helper<'a> {
    restarts: Restarts<'a>,
    owed: i64,
    pace: i64,
}

/// Turns the pictures under one root into the solutions that they stand for.
struct RootSink<'a, 'r, 'c, 'v> {
    collector: &'a Collector<'c, 'v>,
    root: &'a Root<'a>,
    helper: &'a mut Option<Helper<'r>>,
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

    fn picture(&mut self, picture: &Picture) -> ControlFlow<()> {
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
        if let Some(Helper { restarts, owed, pace }) = self.helper {
            *owed += steps as i64 / *pace;
            while *owed > 0 && self.collector.spend(0).is_continue() {
                *owed -= restarts.attempt(self.collector).0.max(1) as i64;
            }
        }
        self.collector.spend(steps)
    }
}
