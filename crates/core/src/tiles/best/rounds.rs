//! The search for one border. Each thread runs *rounds* of growing width, in each of which a beam fills
//! the board. Between them it gives a share of its steps to trials and to regions, and the first thread
//! also to proofs.
//!
//! Wide beams with the same order and the same scarce labels find the same boards. So the rounds take the
//! best orders in turn, and each chooses its labels afresh.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::assignment::Assignment;
use super::beam::odds::best_orders;
use super::beam::order::CellOrder;
use super::beam::scarce;
use super::beam::search::Beam;
use super::beam::widths::Widths;
use super::proof::Prover;
use super::record::{Attempt, Best, Record, Shown};
use super::{proof, regions, tournament};
use crate::control::Control;
use crate::parallel::run_workers;
use crate::random::Random;
use crate::tiles::model::index::Picture;
use crate::tiles::model::merged::Model;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::stats::Rated;

/// The bytes that are kept for the program, the puzzle and the search for a solution.
const OTHER_BYTES: usize = 40_000_000;

/// The beams plan with this share of the rest, as the allocator keeps some of what they free.
const BEAM_SHARE: f64 = 0.85;

/// A thread needs this many bytes, beside its tables.
const THREAD_BYTES: usize = 4_000_000;

/// The steps that it takes to choose scarce labels and to assign the pieces, for each cell.
pub(super) const DRAWING_STEPS: u64 = 10_000;

/// A tournament is not worth holding with fewer trials.
const FEWEST_TRIALS: f64 = 24.0;

/// The bytes for all beams.
fn beam_bytes(memory: usize) -> usize {
    (BEAM_SHARE * (memory.max(Attempt::LEAST_MEMORY) - OTHER_BYTES) as f64) as usize
}

pub(super) fn search(puzzle: &Puzzle, attempt: &Attempt, control: &Control, shown: Shown) -> Best {
    let model = &Model::with_rim_only(puzzle, control.tuning, false);
    let seeds = &mut Random::new(attempt.seed ^ attempt.earlier_steps.rotate_left(20));
    let assignment = Assignment::new(model, seeds);
    let floor = if assignment.all_bare_edges() == 0 {
        proof::fewest_mismatches_by_counting(puzzle)
    } else {
        0
    };
    let orders = &best_orders(&assignment);
    let record = &Record::new(&assignment, floor, control, shown);
    let bytes = beam_bytes(attempt.memory);
    let fixed_bytes = Beam::fixed_bytes(model);
    let threads = control.threads().min(bytes / (fixed_bytes + THREAD_BYTES)).max(1);
    let seeds: Vec<_> = (0..=threads).map(|_| seeds.below(u32::MAX as usize) as u64).collect();
    let worker = |thread: usize| Worker {
        record,
        caller: control,
        orders,
        threads,
        bytes: (bytes / threads).saturating_sub(fixed_bytes),
        finalists: orders.iter().take(model.tuning.finalists).collect(),
        turn: thread % threads,
        widths: Widths::new(model.cells, model.tuning),
        random: Random::new(seeds[thread] << 32 ^ attempt.seed),
        spent: 0.0,
        spent_on_trials: 0.0,
    };

    let mut first = worker(threads);
    first.report();
    let _ = match attempt.start(puzzle, assignment.all_bare_edges()) {
        Some((matched, placements)) => {
            record.offer(record.seams - matched, &model.picture(placements))
        }
        None => first.round(&assignment, 1).map_continue(drop),
    };
    let threads_begun = AtomicUsize::new(0);
    run_workers(threads, || {
        let thread = threads_begun.fetch_add(1, Relaxed);
        let _ = worker(thread).run(thread == 0);
    });
    record.best()
}

struct Worker<'a> {
    record: &'a Record<'a>,
    /// The handle that keeps the statistics.
    caller: &'a Control,
    orders: &'a [(CellOrder, String)],
    threads: usize,
    /// For the nodes of its beam.
    bytes: usize,
    /// The orders for its rounds, and whose turn it is.
    finalists: Vec<&'a (CellOrder, String)>,
    turn: usize,
    widths: Widths,
    random: Random,
    /// The steps of its rounds, and of its tournaments.
    spent: f64,
    spent_on_trials: f64,
}

impl<'a> Worker<'a> {
    /// This thread's part of the steps that are left, without those for a proof that is likely.
    fn steps_left(&self) -> Option<f64> {
        let model = self.record.model;
        let shares = self.threads as f64
            * if model.cells <= model.tuning.likely_proof_cells {
                1.0 + model.tuning.likely_proof_share
            } else {
                1.0
            };
        self.record.control.steps_left().map(|steps| steps as f64 / shares)
    }

    fn report(&self) {
        let beam = Rated {
            engine: Some("beam"),
            description: self.finalists[0].1.clone(),
            prefixes: 1,
            steps: None,
        };
        self.caller.record(|stats| stats.chosen = vec![beam]);
    }

    /// A beam with its own choice of scarce labels. A stop is heeded at its first cell.
    fn beam<'b>(
        &mut self,
        assignment: &'b Assignment,
        order: &'b CellOrder,
        width: usize,
    ) -> Beam<'b> {
        let _ = self.record.control.spend(DRAWING_STEPS * order.visits.len() as u64);
        let urgency = scarce::urgency(assignment, order, &mut self.random);
        Beam::new(assignment, order, &urgency, width, self.bytes, &mut self.random)
    }

    fn run(&mut self, proves: bool) -> ControlFlow<()> {
        let record = self.record;
        let tuning = self.record.model.tuning;
        let mut prover = Prover::new(record, &self.orders[0].0, self.threads);
        let mut has_died = false;
        loop {
            let strict = Assignment::new(record.model, &mut self.random);
            let relaxed = strict.relaxed().filter(|_| !has_died);
            let assignment = relaxed.as_ref().unwrap_or(&strict);
            let width = self.widths.start_round(self.steps_left());
            // Proofs go before the round that earns them, as that may be the last.
            if proves {
                let coming = self.widths.expected_steps(width, self.steps_left());
                let foreseen = self.steps_left().filter(|_| self.widths.are_last());
                prover.solve(self.spent + foreseen.unwrap_or(coming))?;
                let earned = self.spent + coming.min(8.0 * self.spent);
                prover.try_everything(&strict, &self.orders[0].0, earned)?;
            }
            self.choose_orders(assignment)?;
            let before = self.spent;
            let found = self.round(assignment, width)?;
            has_died = found.is_none();
            let board = found
                .filter(|board| board.0 == record.mismatches())
                .unwrap_or_else(|| record.board());
            regions::finish(
                record,
                &strict,
                board,
                (tuning.finishing_share * (self.spent - before)) as u64,
                &mut self.random,
            )?;
        }
    }

    /// Holds a tournament if that is due.
    fn choose_orders(&mut self, assignment: &Assignment) -> ControlFlow<()> {
        let tuning = self.record.model.tuning;
        let cells = self.record.model.cells as f64;
        let foreseen = self.steps_left().filter(|_| self.widths.are_last()).unwrap_or(0.0);
        let owed = tuning.trial_share * (self.spent + self.spent_on_trials + foreseen)
            - self.spent_on_trials;
        let steps = owed.min(tuning.most_round_steps);
        let trial_steps = (tuning.trial_width * self.widths.unit_steps()
            + DRAWING_STEPS as f64 * cells)
            .max(steps / tuning.most_trials);
        // A small tournament would as soon pick worse orders than the winners of a larger one.
        let is_due = steps >= FEWEST_TRIALS * trial_steps
            && steps >= (2.0 * self.spent_on_trials).min(tuning.most_round_steps);
        if tuning.trials && is_due && self.spent > 0.0 {
            let width = tuning.trial_width.max(0.8 * trial_steps / self.widths.unit_steps());
            let trials = (steps / trial_steps) as usize;
            self.finalists =
                tournament::finalists(self.orders, tuning.finalists, trials, |order| {
                    self.trial(assignment, &order.0, width as usize)
                })?;
            self.spent_on_trials += steps;
            self.report();
        }
        self.record.control.spend(0)
    }

    fn trial(
        &mut self,
        assignment: &Assignment,
        order: &CellOrder,
        width: usize,
    ) -> ControlFlow<(), usize> {
        let mut beam = self.beam(assignment, order, width);
        for depth in 0..order.visits.len() {
            if !beam.is_dead() {
                self.record
                    .control
                    .spend(beam.advance(self.widths.at(depth, beam.widest() as f64)))?;
            }
        }
        let Some((mismatches, picture)) = beam.best() else { return Continue(self.record.seams) };
        self.record.offer(mismatches, &picture).map_continue(|()| mismatches)
    }

    /// Takes a beam to a full board, unless it dies. A stop in the last quarter only narrows it, so that the
    /// work so far is not lost.
    fn round(
        &mut self,
        assignment: &Assignment,
        width: usize,
    ) -> ControlFlow<(), Option<(usize, Picture)>> {
        let record = self.record;
        let (order, _) = self.finalists[self.turn % self.finalists.len()];
        self.turn += 1;
        let mut beam = self.beam(assignment, order, width);
        for depth in 0..order.visits.len() {
            let steps_left = self.steps_left();
            let steps =
                self.widths.step(depth, beam.widest(), steps_left, |width| beam.advance(width));
            self.spent += steps as f64;
            if record.control.spend(steps).is_break()
                && record.has_board()
                && depth < order.visits.len() * 3 / 4
            {
                return Break(());
            }
            if beam.is_dead() {
                break;
            }
        }
        let found = beam.best();
        found.iter().try_for_each(|(mismatches, picture)| record.offer(*mismatches, picture))?;
        record.control.spend(0).map_continue(|()| found)
    }
}
