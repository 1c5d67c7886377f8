//! The searches that may meet a solution long before the full search does: restarts, and local search.

use std::ops::ControlFlow::{self, Continue};

use super::anneal::Annealer;
use super::collect::Collector;
use super::context::Context;
use super::restarts::Restarts;
use crate::tiles::engine::tree::REPORT_STEPS;
use crate::tiles::engine::walk::route::can_float;
use crate::tiles::model::merged::Model;

/// The steps that it takes to hand a solution over, for each cell.
const OFFERING: u64 = 50;

/// One thread's lucky searches, which get equal shares of its steps.
pub(super) struct Luck<'a> {
    model: &'a Model<'a>,
    restarts: Restarts<'a>,
    annealer: Option<Annealer<'a>>,
    /// The steps of the restarts, and of the annealer.
    spent: [u64; 2],
    /// Whether many solutions are wanted, so that the full search will probably run to its end.
    is_for_many: bool,
    /// The steps that the full search has earned them, and their steps since they last met a solution.
    owed: i64,
    barren: u64,
}

/// Whether luck is worth a try. On a large board, a random order seldom meets one of a few solutions.
pub(super) fn has_a_chance(model: &Model) -> bool {
    let tuning = model.tuning;
    let is_large = model.cells >= tuning.compact_cells
        || model.cells >= tuning.no_restart_cells && can_float(model);
    tuning.restarts
        && !(tuning.selective_restarts
            && is_large
            && model.chance_pictures() < tuning.few_solutions as f64)
}

impl<'a> Luck<'a> {
    pub(super) fn new(context: &'a Context<'a>, seed: u64, is_for_many: bool) -> Self {
        let model = context.model;
        let is_loose =
            model.tuning.annealing && model.chance_fillings() >= model.tuning.annealing_fillings;
        let annealer = is_loose.then(|| Annealer::new(model, seed)).flatten();
        Self {
            model,
            restarts: Restarts::new(context, seed),
            annealer,
            spent: [0; 2],
            is_for_many,
            owed: 0,
            barren: 0,
        }
    }

    /// Gives one of them a turn. Returns whether that searched the whole tree.
    fn turn(&mut self, collector: &Collector) -> ControlFlow<(), bool> {
        let [restarted, annealed] = self.spent;
        let found = collector.distinct();
        // A restart cannot be broken off, and on a large board it is long, so the annealer goes first.
        let is_exhausted = match &mut self.annealer {
            Some(annealer)
                if annealed + REPORT_STEPS < restarted + self.restarts.next_allowance() =>
            {
                let mut steps = 0;
                while steps < REPORT_STEPS && !collector.is_satisfied() {
                    steps += annealer.step();
                    if annealer.is_solved() {
                        let _ = collector.offer_by_luck(&annealer.picture);
                        steps += OFFERING * self.model.cells as u64;
                    }
                }
                self.spent[1] += steps;
                collector.control.record(|stats| stats.annealing_steps += steps);
                collector.spend(steps)?;
                false
            }
            _ => {
                let (steps, is_exhausted) = self.restarts.attempt(collector);
                self.spent[0] += steps.max(1);
                is_exhausted && collector.remembers_all()
            }
        };
        let steps = self.spent[0] + self.spent[1] - restarted - annealed;
        self.owed -= steps as i64;
        self.barren = if collector.distinct() > found { 0 } else { self.barren + steps };
        if is_exhausted { Continue(true) } else { collector.spend(0).map_continue(|()| false) }
    }

    /// The turns before any planning. Returns whether one searched the whole tree.
    pub(super) fn open(&mut self, collector: &Collector) -> ControlFlow<(), bool> {
        collector.spend(0)?;
        while self.spent[0] < self.model.tuning.first_restart_steps && collector.remembers_all() {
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
        let fading = if self.is_for_many { self.barren / tuning.barren_steps } else { 0 };
        self.owed += steps as i64 / (tuning.steps_per_restart_step * (1 + fading as i64));
        while self.owed > 0 && collector.remembers_all() && self.turn(collector).is_continue() {}
    }
}
