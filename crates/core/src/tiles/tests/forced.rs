//! Plans that force an engine, whatever a sample would say.

use std::cell::Cell;
use std::sync::Arc;

use fearless_simd::Level;

use crate::testing::levels;
use crate::tiles::engine::scan::tables::Staging;
use crate::tiles::engine::walk::route::can_float;
use crate::tiles::engine::{compact, orders};
use crate::tiles::schedule::collect::Visitor;
use crate::tiles::schedule::context::Context;
use crate::tiles::schedule::prefixes;
use crate::tiles::schedule::run::{Setup, run};
use crate::tiles::schedule::sampler::Budget;
use crate::tiles::schedule::subproblems::{Engines, Method, Subproblem};
use crate::tiles::tuning::Tuning;
use crate::tiles::{Count, Puzzle, Scope};
use crate::{Control, Random};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Force {
    /// Whatever the product chooses.
    Nothing,
    Fewest,
    Scan {
        staging: Staging,
    },
    PinnedWalk,
    FloatingWalk,
}

pub(super) fn tuned(control: &Control, tuning: Tuning) -> Control {
    control.clone().with_setting(tuning)
}

/// An engine, a kind of vector code, and the size of tasks.
pub(super) struct Forced {
    pub(super) force: Force,
    /// Picks among the pivots and the orders.
    pub(super) choice: usize,
    pub(super) level: Level,
    pub(super) task: f64,
    /// Whether the forced engine could take any part of a search, and so did.
    pub(super) has_run: Cell<bool>,
}

impl Forced {
    pub(super) fn new(force: Force, task: f64) -> Self {
        Self { force, choice: 0, level: Level::new(), task, has_run: Cell::new(false) }
    }

    pub(super) fn usual() -> Self {
        Self::new(Force::Nothing, Tuning::DEFAULT.task_steps)
    }

    pub(super) fn drawn(seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let force = random.pick(&[
            Force::Nothing,
            Force::Fewest,
            Force::Scan { staging: Staging::Single },
            Force::Scan { staging: Staging::Paired },
            Force::PinnedWalk,
            Force::FloatingWalk,
        ]);
        Self {
            choice: random.below(1000),
            level: random.pick(&levels()),
            ..Self::new(force, random.pick(&[20.0, 500.0, 1e9]))
        }
    }

    pub(super) fn run(
        &self,
        puzzle: &Puzzle,
        scope: Scope,
        control: &Control,
        visitor: Option<Visitor>,
    ) -> Count {
        // Every other choice has the planner treat a small board as a large one.
        let mut tuning = Tuning { task_steps: self.task, ..Tuning::of(control).clone() };
        if self.choice % 2 == 1 {
            tuning.compact_cells = 1;
        }
        if self.force != Force::Nothing {
            tuning.first_restart_steps = 0;
        }
        let control = &tuned(control, tuning);
        let usual = Setup { level: self.level, ..Setup::usual() };
        if self.force == Force::Nothing {
            return run(puzzle, scope, control, usual, visitor);
        }
        fn typed<
            F: for<'a> Fn(&'a Context<'a>, &Control, Budget) -> Option<Vec<Subproblem<'a>>>,
        >(
            choose: F,
        ) -> F {
            choose
        }
        let choose = typed(|context, _, _| Some(self.subproblems(context)));
        run(puzzle, scope, control, Setup { choose: &choose, ..usual }, visitor)
    }

    fn subproblems<'a>(&self, context: &'a Context<'a>) -> Vec<Subproblem<'a>> {
        let mut engines = Engines::new(context);
        let mut sets =
            prefixes::alternatives(engines.position(), &context.group, &Control::new()).unwrap();
        let mut subproblems = Vec::new();
        let mut pinned = sets.swap_remove(self.choice % sets.len());
        if self.force == Force::FloatingWalk && can_float(context.model) {
            let (prefix, starts) = prefixes::floating(context.model, &context.group);
            let subproblem = |start| Subproblem {
                prefix: prefix.clone(),
                method: Method::Floating(Arc::new(start)),
                work: Default::default(),
            };
            subproblems.extend(starts.into_iter().map(subproblem));
            pinned.clear();
            self.has_run.set(true);
        }
        for prefix in pinned {
            engines.position().seek(&prefix.moves);
            let mut open = engines.position().open_cells().to_vec();
            open.sort_unstable();
            let mut orders = orders::candidates(context.model, &open);
            let order = match self.choice % 3 {
                0 => {
                    let seeds = compact::seeds(context.model, &prefix.moves);
                    compact::order(context.model, &prefix.moves, seeds[self.choice % seeds.len()])
                }
                _ => orders.swap_remove(self.choice % orders.len()),
            };
            let method = match self.force {
                Force::Scan { staging } => Some(Method::Scan { order, staging, tables: None })
                    .filter(|scan| engines.compile(&prefix, scan).is_some()),
                Force::PinnedWalk => Some(Method::Walk(order)),
                Force::FloatingWalk => None,
                _ => Some(Method::Fewest),
            };
            self.has_run.update(|has_run| has_run || method.is_some());
            subproblems.push(Subproblem {
                prefix,
                method: method.unwrap_or(Method::Fewest),
                work: Default::default(),
            });
        }
        for index in 0..subproblems.len() {
            subproblems[index].work = engines
                .with_engine(&subproblems, index, |engine| {
                    engine.sample(4, &mut Random::new(1), &Control::new())
                })
                .unwrap();
        }
        subproblems
    }
}
