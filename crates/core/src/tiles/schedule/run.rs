//! Running a plan: threads, shards, limits and restarts.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::choose::choose;
use super::collect::{Collector, Count, Journal, VARIANT_TASKS, Visitor};
use super::context::Context;
use super::luck::{self, Luck, Wanted};
use super::prefixes::Prefix;
use super::sampler::{Budget, Planning};
use super::scope::Scope;
use super::subproblems::{self, Engines, Subproblem, Task};
use crate::control::Control;
use crate::parallel::run_workers;
use crate::tiles::engine::fits;
use crate::tiles::engine::tree::Sink;
use crate::tiles::model::index::Picture;
use crate::tiles::model::merged::Model;
use crate::tiles::model::obstacle::obstacles_in;
use crate::tiles::progress::Progress;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::stats::Stats;
use crate::tiles::tuning::Tuning;

type Choose<'c> =
    &'c dyn for<'a> Fn(&'a Context<'a>, &Control, Budget) -> Option<Vec<Subproblem<'a>>>;

/// The vector code, what makes the plan, and who else keeps count.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'c> {
    pub(crate) level: Level,
    pub(crate) choose: Choose<'c>,
    pub(crate) journal: Option<&'c dyn Journal>,
}

impl Setup<'_> {
    pub(crate) fn usual() -> Self {
        Self { level: Level::new(), choose: &choose, journal: None }
    }
}

pub(crate) fn run(
    puzzle: &Puzzle,
    scope: Scope,
    control: &Control,
    setup: Setup,
    mut visitor: Option<Visitor>,
) -> Count {
    let mut total = Count { complete: true, ..Count::default() };
    for (number, variant) in (0..).zip(puzzle.feasible_variants()) {
        let scope = Scope { limit: scope.limit.map(|limit| limit - total.distinct), ..scope };
        let visitor = visitor.as_mut().map(|visitor| &mut **visitor as Visitor);
        let Count { pictures, distinct, complete } =
            run_variant(&variant, number * VARIANT_TASKS, scope, control, setup, visitor);
        total = Count {
            pictures: total.pictures + pictures,
            distinct: total.distinct + distinct,
            complete,
        };
        if !complete {
            break;
        }
    }
    total
}

fn run_variant(
    puzzle: &Puzzle,
    first_task: u64,
    scope: Scope,
    control: &Control,
    setup: Setup,
    visitor: Option<Visitor>,
) -> Count {
    let model = Model::new(puzzle, Tuning::of(control));
    let tuning = model.tuning;
    let Some(context) = &prepare(&model, setup.level, control) else {
        return Count { complete: true, ..Count::default() };
    };
    // A shard must be the same part every time, and a mere count gains nothing from an early solution.
    let is_eager = scope.shards == 1 && (scope.limit.is_some() || visitor.is_some());
    let collector =
        &Collector::new(context, control, scope.limit, visitor).with_journal(setup.journal);
    if is_eager {
        collector.expect_repeats();
    }
    let is_few = scope.limit.is_some_and(|limit| limit <= tuning.few_solutions);
    let wanted = if is_few { Wanted::Few } else { Wanted::Many };
    let luck = (is_eager && luck::has_a_chance(&model)).then_some(wanted);
    let search = Search { context, collector, control, luck, first_task };
    let complete = search.run(scope, setup.choose).is_continue();
    Count { complete, ..collector.count() }
}

/// What a search of `model` starts from, or `None` if counting shows that there is no solution.
pub(crate) fn prepare<'a>(
    model: &'a Model,
    level: Level,
    control: &Control,
) -> Option<Context<'a>> {
    if model.tuning.counting && !obstacles_in(model).is_empty() {
        control.post(|stats: &mut Stats| stats.refuted_by_counting = true);
        return None;
    }
    let context = Context::new(model, level);
    control.post(|stats: &mut Stats| {
        stats.symmetries = context.group.len();
        stats.board_symmetries = context.board_symmetries().count();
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
    let before = control.steps();
    let plan = choose(context, control, budget);
    let steps = control.steps() - before;
    control.post(|stats: &mut Stats| stats.planning_steps += steps);
    plan
}

pub(crate) struct Search<'a, 'v> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) collector: &'a Collector<'a, 'v>,
    pub(crate) control: &'a Control,
    /// What the lucky searches are for, if they run beside the full one.
    pub(crate) luck: Option<Wanted>,
    /// The number that a journal knows its first task by.
    pub(crate) first_task: u64,
}

impl Search<'_, '_> {
    /// Breaks if the search ended early.
    ///
    /// A search that is eager for solutions, and so remembers them, may end at any moment, so it starts on a hasty plan. If
    /// that takes too long it starts again on the plan of a count, and so is never much slower than one.
    fn run(&self, scope: Scope, choose: Choose) -> ControlFlow<()> {
        if let Some(wanted) = self.luck
            && Luck::new(self.context, 0, wanted).open(self.collector)?
        {
            return Continue(());
        }
        if self.collector.remembers_all() {
            let outcome = self.follow_plan(scope, choose, Planning::Hasty);
            if !self.collector.resume() || outcome.is_continue() {
                return outcome;
            }
            self.collector.spend(0)?;
        }
        self.follow_plan(scope, choose, Planning::Thorough)
    }

    fn follow_plan(&self, scope: Scope, choose: Choose, planning: Planning) -> ControlFlow<()> {
        let tuning = self.context.model.tuning;
        let budget = Budget::new(tuning, scope.shards, planning);
        let Some(subproblems) = plan(self.context, self.control, choose, budget) else {
            return Break(());
        };
        let share = |value: &dyn Fn(&Subproblem) -> f64| {
            subproblems.iter().map(value).sum::<f64>() / scope.shards as f64
        };
        let steps = share(&|subproblem| subproblem.work.steps);
        // More planning would not have paid for a search of the length that was foreseen.
        let foreseen = Some(steps)
            .filter(|steps| steps * tuning.planning_share <= tuning.most_hasty_planning as f64);
        let allowed = (planning == Planning::Hasty)
            .then(|| tuning.hasty_steps.max(tuning.overrun * foreseen.unwrap_or(0.0)));
        let before = self.control.steps();
        let tasks = subproblems::tasks(self.context, &subproblems, allowed, self.control);
        self.control
            .post(|stats: &mut Stats| stats.planning_steps += self.control.steps() - before);
        let Some(tasks) = tasks else { return Break(()) };
        let tasks: Vec<Task> = tasks.into_iter().skip(scope.shard).step_by(scope.shards).collect();
        let numbers = self.first_task..self.first_task + tasks.len() as u64;
        if self.earlier_runs().is_some_and(|journal| !journal.agrees_with(numbers)) {
            return Break(());
        }

        let so_far = self.control.steps() as f64;
        let done = (0..tasks.len()).filter(|&task| self.is_done(task)).count();
        self.control.post(|progress: &mut Progress| {
            progress.earlier_steps = steps * done as f64 / tasks.len().max(1) as f64;
            let for_luck = self.luck.map_or(0.0, |_| steps / tuning.steps_per_restart_step as f64);
            progress.expected_steps = Some(so_far + steps + for_luck);
            progress.expected_solutions =
                share(&|subproblem| subproblem.prefix.distinct_among(subproblem.work.pictures));
        });
        let threads = if steps < 2.0 * tuning.task_steps { 1 } else { self.control.threads() };
        self.work_through(&subproblems, &tasks, threads, allowed)
    }

    fn earlier_runs(&self) -> Option<&dyn Journal> {
        // A search with a limit may start again on another plan, whose tasks are others.
        self.collector.journal.filter(|_| self.collector.limit.is_none())
    }

    fn is_done(&self, task: usize) -> bool {
        self.earlier_runs().is_some_and(|journal| journal.is_done(self.first_task + task as u64))
    }

    /// The search is abandoned after the steps that are `allowed`.
    pub(crate) fn work_through(
        &self,
        subproblems: &[Subproblem],
        tasks: &[Task],
        threads: usize,
        allowed: Option<f64>,
    ) -> ControlFlow<()> {
        let tasks = (0..tasks.len())
            .filter(|&at| !self.is_done(at))
            .map(|at| (self.first_task + at as u64, &tasks[at]));
        let tasks: Vec<_> = tasks.into_iter().collect();
        let next = AtomicUsize::new(0);
        let finished = AtomicUsize::new(0);
        let threads_begun = AtomicUsize::new(1);
        let left = allowed.map(|steps| AtomicI64::new(steps as i64));
        run_workers(threads.min(tasks.len()).min(fits::most_threads(self.context.model)), || {
            let mut engines = Engines::new(self.context);
            let mut nodes = vec![0; self.context.model.cells + 1];
            let seed =
                2 * threads_begun.fetch_add(1, Relaxed) as u64 - u64::from(allowed.is_some());
            let mut luck = self.luck.map(|wanted| Luck::new(self.context, seed, wanted));
            while let Some(&(task, Task { subproblem, path })) =
                tasks.get(next.fetch_add(1, Relaxed))
                && self.collector.spend(0).is_continue()
            {
                let mut sink = PrefixSink {
                    collector: self.collector,
                    task,
                    prefix: &subproblems[*subproblem].prefix,
                    luck: &mut luck,
                    left: left.as_ref(),
                    pictures: 0,
                    distinct: 0,
                };
                let outcome = engines.with_engine(subproblems, *subproblem, |engine| {
                    engine.search(path, &mut nodes, &mut sink)
                });
                sink.flush();
                if outcome.is_continue() {
                    finished.fetch_add(1, Relaxed);
                    self.collector.journal.inspect(|journal| journal.finish(task));
                }
            }
            self.control.post(|stats: &mut Stats| stats.add_nodes(&nodes));
        });
        if finished.into_inner() == tasks.len() { Continue(()) } else { Break(()) }
    }
}

/// Turns the pictures under one prefix into the solutions that they stand for.
struct PrefixSink<'a, 'r, 'c, 'v> {
    collector: &'a Collector<'c, 'v>,
    task: u64,
    prefix: &'a Prefix<'a>,
    luck: &'a mut Option<Luck<'r>>,
    /// The steps until the search is abandoned.
    left: Option<&'a AtomicI64>,
    /// The pictures that the collector has not heard of yet.
    pictures: u64,
    /// The distinct solutions among them.
    distinct: u64,
}

impl PrefixSink<'_, '_, '_, '_> {
    fn flush(&mut self) {
        let pictures = std::mem::take(&mut self.pictures);
        let distinct = std::mem::take(&mut self.distinct);
        if distinct > 0 {
            self.collector.add(
                Some(self.task),
                pictures * self.prefix.weight,
                distinct * self.prefix.copies(),
            );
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
                .try_for_each(|copy| self.collector.offer(self.task, copy));
        }
        self.pictures += pictures;
        self.distinct += 1;
        Continue(())
    }

    fn tally(&mut self, pictures: u64) {
        self.pictures += pictures;
        self.distinct += pictures;
    }

    fn spend(&mut self, steps: u64) -> ControlFlow<()> {
        self.flush();
        if let Some(luck) = self.luck {
            luck.share(steps, self.collector);
        }
        if self.left.is_some_and(|left| left.fetch_sub(steps as i64, Relaxed) < 0) {
            self.collector.abandon();
        }
        self.collector.spend(steps)
    }
}
