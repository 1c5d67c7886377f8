//! The searches that may meet a solution long before the full search does: restarts, and local search.

use std::ops::ControlFlow::{self, Continue};

use super::anneal::Annealer;
use super::collect::Collector;
use super::context::Context;
use super::restarts::Restarts;
use crate::tiles::engine::tree::REPORT_STEPS;
use crate::tiles::engine::walk::route::can_float;
use crate::tiles::model::merged::Model;
use crate::tiles::stats::Stats;

/// A long list gives luck a smaller share whenever luck takes this many steps without a solution.
const BARREN_STEPS: u64 = 10_000_000;

/// A board that can float, and has few solutions, gets no restarts from this many cells on.
const NO_RESTART_CELLS: usize = 36;

/// The steps that it takes to hand a solution over, for each cell.
const OFFERING: u64 = 50;

/// How many solutions a search is after.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Few,
    /// The full search will probably run to its end.
    Many,
}

/// One thread's lucky searches, which get equal shares of its steps.
pub(super) struct Luck<'a> {
    model: &'a Model<'a>,
    restarts: Restarts<'a>,
    annealer: Option<Annealer<'a>>,
    restart_steps: u64,
    annealing_steps: u64,
    wanted: Wanted,
    /// The steps that the full search has earned them.
    owed: i64,
    /// Their steps since they last met a solution.
    barren: u64,
}

/// Whether luck is worth a try. On a large board, a random order seldom meets one of a few solutions.
pub(super) fn has_a_chance(model: &Model) -> bool {
    let tuning = model.tuning;
    let is_large =
        model.cells >= tuning.compact_cells || model.cells >= NO_RESTART_CELLS && can_float(model);
    tuning.restarts
        && !(tuning.selective_restarts
            && is_large
            && model.chance_pictures() < tuning.few_solutions as f64)
}

impl<'a> Luck<'a> {
    pub(super) fn new(context: &'a Context<'a>, seed: u64, wanted: Wanted) -> Self {
        let model = context.model;
        let is_loose =
            model.tuning.annealing && model.chance_fillings() >= model.tuning.annealing_fillings;
        let annealer = is_loose.then(|| Annealer::new(model, seed)).flatten();
        Self {
            model,
            restarts: Restarts::new(context, seed),
            annealer,
            restart_steps: 0,
            annealing_steps: 0,
            wanted,
            owed: 0,
            barren: 0,
        }
    }

    /// Gives one of them a turn. Returns whether that searched the whole tree.
    fn turn(&mut self, collector: &Collector) -> ControlFlow<(), bool> {
        let restarted = self.restart_steps;
        let annealed = self.annealing_steps;
        let found = collector.distinct();
        // A restart cannot be broken off, and on a large board it is long, so the annealer goes first.
        let is_exhausted = match &mut self.annealer {
            Some(annealer)
                if annealed + REPORT_STEPS < restarted + self.restarts.next_allowance() =>
            {
                let mut steps = 0;
                while steps < REPORT_STEPS && !collector.is_satisfied() {
                    steps += annealer.step();
                    if let Some(picture) = annealer.solution() {
                        let _ = collector.offer_by_luck(&picture);
                        steps += OFFERING * self.model.cells as u64;
                    }
                }
                self.annealing_steps += steps;
                collector.control.post(|stats: &mut Stats| stats.annealing_steps += steps);
                collector.spend(steps)?;
                false
            }
            _ => {
                let restart = self.restarts.restart(collector);
                self.restart_steps += restart.steps.max(1);
                restart.is_exhaustive && collector.remembers_all()
            }
        };
        let steps = self.restart_steps + self.annealing_steps - restarted - annealed;
        self.owed -= steps as i64;
        self.barren = if collector.distinct() > found { 0 } else { self.barren + steps };
        if is_exhausted { Continue(true) } else { collector.spend(0).map_continue(|()| false) }
    }

    /// The turns before any planning. Returns whether one searched the whole tree.
    pub(super) fn open(&mut self, collector: &Collector) -> ControlFlow<(), bool> {
        collector.spend(0)?;
        while self.restart_steps < self.model.tuning.first_restart_steps
            && collector.remembers_all()
        {
            if self.turn(collector)? {
                return Continue(true);
            }
        }
        self.owed = 0;
        Continue(false)
    }

    /// Takes the share that `steps` of the full search earn. A long list gives less and less to luck
    /// that brings nothing.
    pub(super) fn share(&mut self, steps: u64, collector: &Collector) {
        let tuning = self.model.tuning;
        let fading = if self.wanted == Wanted::Many { self.barren / BARREN_STEPS } else { 0 };
        self.owed += steps as i64 / (tuning.steps_per_restart_step * (1 + fading as i64));
        while self.owed > 0 && collector.remembers_all() && self.turn(collector).is_continue() {}
    }
}
