//! Running a plan: threads, shards, limits and restarts.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::choose::choose;
use super::collect::{Collector, Count, Visitor};
use super::context::Context;
use super::prefixes::Prefix;
use super::restarts::Restarts;
use super::sampler::Budget;
use super::scope::Scope;
use super::subproblems::{self, Engines, Subproblem, Task};
use crate::control::Control;
use crate::parallel::run_workers;
use crate::tiles::engine::fits;
use crate::tiles::engine::tree::Sink;
use crate::tiles::engine::walk::route::can_float;
use crate::tiles::model::index::Picture;
use crate::tiles::model::merged::Model;
use crate::tiles::model::obstacle::obstacles_in;
use crate::tiles::puzzle::checked::Puzzle;

type Choose<'c> =
    &'c dyn for<'a> Fn(&'a Context<'a>, &Control, Budget) -> Option<Vec<Subproblem<'a>>>;

/// The vector code, and what makes the plan.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'c> {
    pub(crate) level: Level,
    pub(crate) choose: Choose<'c>,
}

impl Setup<'_> {
    pub(crate) fn usual() -> Self {
        Self { level: Level::new(), choose: &choose }
    }
}

pub(crate) fn run(
    puzzle: &Puzzle,
    scope: Scope,
    control: &Control,
    setup: Setup,
    visitor: Option<Visitor>,
) -> Count {
    let (model, tuning) = (Model::new(puzzle, control.tuning), control.tuning);
    let Some(context) = &prepare(&model, setup.level, control) else {
        return Count { complete: true, ..Count::default() };
    };
    let few = tuning.most_by_restarts;
    let wants_few = scope.shards == 1 && scope.limit.is_some_and(|limit| limit <= few);
    // On a large board, a random order seldom meets one of a few solutions.
    let are_in_vain = tuning.selective_restarts
        && (model.cells >= tuning.compact_cells
            || model.cells >= tuning.no_restart_cells && can_float(&model))
        && model.chance_pictures() < few as f64;
    let (restarts, budget) = (
        tuning.restarts && wants_few && !are_in_vain,
        Budget::new(tuning, scope.shards, wants_few),
    );
    let collector = &Collector::new(context, control, scope.limit, restarts, visitor);
    collector.finish(
        Search { context, collector, control, restarts }
            .run(scope, setup.choose, budget)
            .is_continue(),
    )
}

/// What a search of `model` starts from, or `None` if counting shows that there is no solution.
pub(crate) fn prepare<'a>(
    model: &'a Model,
    level: Level,
    control: &Control,
) -> Option<Context<'a>> {
    if model.tuning.counting && !obstacles_in(model).is_empty() {
        control.record(|stats| stats.refuted_by_counting = true);
        return None;
    }
    let context = Context::new(model, level);
    control.record(|stats| {
        (stats.symmetries, stats.board_symmetries) =
            (context.group.len(), context.board_symmetries().count())
    });
    Some(context)
}

/// Makes a plan with `choose`, and records what that took.
pub(crate) fn plan<'a>(
    context: &'a Context<'a>,
    control: &Control,
    choose: Choose,
    budget: Budget,
) -> Option<Vec<Subproblem<'a>>> {
    let (before, plan) = (control.progress().steps, choose(context, control, budget));
    let steps = control.progress().steps - before;
    control.record(|stats| stats.planning_steps += steps);
    plan
}

pub(crate) struct Search<'a, 'v> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) collector: &'a Collector<'a, 'v>,
    pub(crate) control: &'a Control,
    /// Whether short random searches run beside the full one.
    pub(crate) restarts: bool,
}

impl Search<'_, '_> {
    /// Breaks if the search ended early.
    fn run(&self, scope: Scope, choose: Choose, budget: Budget) -> ControlFlow<()> {
        let tuning = self.context.model.tuning;
        if self.restarts && self.begin_with_restarts()? {
            return Continue(());
        }
        let subproblems =
            plan(self.context, self.control, choose, budget).map_or(Break(()), Continue)?;
        let tasks = subproblems::tasks(self.context, &subproblems);
        let tasks: Vec<Task> = tasks.into_iter().skip(scope.shard).step_by(scope.shards).collect();

        let share = |value: &dyn Fn(&Subproblem) -> f64| {
            subproblems.iter().map(value).sum::<f64>() / scope.shards as f64
        };
        let (steps, so_far) =
            (share(&|subproblem| subproblem.work.steps), self.control.progress().steps as f64);
        self.control.report(|progress| {
            let for_restarts =
                if self.restarts { steps / tuning.steps_per_restart_step as f64 } else { 0.0 };
            progress.expected_steps = Some(so_far + steps + for_restarts);
            progress.expected_solutions =
                share(&|subproblem| subproblem.prefix.distinct_among(subproblem.work.pictures));
        });
        self.work_through(
            &subproblems,
            &tasks,
            if steps < 2.0 * tuning.task_steps { 1 } else { self.control.threads() },
        )
    }

    /// Returns whether one attempt searched the whole tree.
    fn begin_with_restarts(&self) -> ControlFlow<(), bool> {
        let (mut restarts, mut spent, mut is_exhausted) =
            (Restarts::new(self.context, 0), 0, false);
        while spent < self.context.model.tuning.first_restart_steps && !is_exhausted {
            self.collector.spend(0)?;
            let steps;
            (steps, is_exhausted) = restarts.attempt(self.collector);
            spent += steps;
        }
        if is_exhausted { Continue(true) } else { self.collector.spend(0).map_continue(|()| false) }
    }

    pub(crate) fn work_through(
        &self,
        subproblems: &[Subproblem],
        tasks: &[Task],
        threads: usize,
    ) -> ControlFlow<()> {
        let (next, finished, threads_begun) =
            (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(1));
        run_workers(threads.min(tasks.len()).min(fits::most_threads(self.context.model)), || {
            let (mut engines, mut nodes) =
                (Engines::new(self.context), vec![0; self.context.model.cells + 1]);
            let seed = threads_begun.fetch_add(1, Relaxed) as u64;
            let steps_per_step = self.context.model.tuning.steps_per_restart_step;
            let mut share = self.restarts.then(|| RestartShare {
                restarts: Restarts::new(self.context, seed),
                owed: 0,
                steps_per_step,
            });
            while let Some(Task { subproblem, path }) = tasks.get(next.fetch_add(1, Relaxed))
                && self.collector.spend(0).is_continue()
            {
                let mut sink = PrefixSink {
                    collector: self.collector,
                    prefix: &subproblems[*subproblem].prefix,
                    share: &mut share,
                    pending: (0, 0),
                };
                let outcome = engines.with_engine(subproblems, *subproblem, |engine| {
                    engine.search(path, &mut nodes, &mut sink)
                });
                sink.flush();
                finished.fetch_add(outcome.is_continue().into(), Relaxed);
            }
            self.control.record(|stats| stats.add_nodes(&nodes));
        });
        if finished.into_inner() == tasks.len() { Continue(()) } else { Break(()) }
    }
}

/// Restarts that are owed one step for every `steps_per_step` of the full search.
struct RestartShare<'a> {
    restarts: Restarts<'a>,
    owed: i64,
    steps_per_step: i64,
}

/// Turns the pictures under one prefix into the solutions that they stand for.
struct PrefixSink<'a, 'r, 'c, 'v> {
    collector: &'a Collector<'c, 'v>,
    prefix: &'a Prefix<'a>,
    share: &'a mut Option<RestartShare<'r>>,
    /// Pictures and distinct solutions that the collector has not heard of yet.
    pending: (u64, u64),
}

impl PrefixSink<'_, '_, '_, '_> {
    fn flush(&mut self) {
        let (pictures, distinct) = std::mem::take(&mut self.pending);
        if distinct > 0 {
            self.collector.add(pictures * self.prefix.weight, distinct * self.prefix.copies());
        }
    }
}

impl Sink for PrefixSink<'_, '_, '_, '_> {
    fn wants_pictures(&self) -> bool {
        self.collector.wants_pictures() || !self.prefix.unbroken.is_empty()
    }

    fn picture(&mut self, picture: &Picture) -> ControlFlow<()> {
        let Some(pictures) = self.prefix.symmetric_copies(picture) else { return Continue(()) };
        if self.collector.wants_pictures() {
            return self
                .prefix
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
        if let Some(RestartShare { restarts, owed, steps_per_step }) = self.share {
            *owed += steps as i64 / *steps_per_step;
            while *owed > 0 && self.collector.spend(0).is_continue() {
                *owed -= restarts.attempt(self.collector).0.max(1) as i64;
            }
        }
        self.collector.spend(steps)
    }
}
