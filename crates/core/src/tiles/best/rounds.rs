//! The search for one border. Each thread runs *rounds* of growing width, in each of which a beam fills
//! the board. Between them it gives a share of its steps to regions, and the first thread
//! also to proofs.
//!
//! Wide beams with the same order and the same scarce labels find the same boards. So the rounds take the
//! best orders in turn, and each chooses its labels afresh.

use std::ops::ControlFlow::{self, Break};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::assignment::Assignment;
use super::beam::odds::{ChosenOrder, best_orders};
use super::beam::order::CellOrder;
use super::beam::scarce;
use super::beam::search::Beam;
use super::beam::widths::Widths;
use super::proof::Prover;
use super::record::{Attempt, Best, Record, Shown};
use super::{proof, regions};
use crate::control::Control;
use crate::parallel::run_workers;
use crate::random::Random;
use crate::tiles::model::index::Picture;
use crate::tiles::model::merged::Model;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::stats::Rated;
use crate::tiles::stats::Stats;
use crate::tiles::tuning::{BestTuning, Tuning};

/// The bytes that are kept for the program, the puzzle and the search for a solution.
const OTHER_BYTES: usize = 40_000_000;

/// The beams plan with this share of the rest, as the allocator keeps some of what they free.
const BEAM_SHARE: f64 = 0.85;

/// A thread needs this many bytes, beside its tables.
const THREAD_BYTES: usize = 4_000_000;

/// The steps that it takes to choose scarce labels and to assign the pieces, for each cell.
pub(super) const DRAWING_STEPS: u64 = 10_000;

/// The bytes for all beams.
fn beam_bytes(memory: usize) -> usize {
    (BEAM_SHARE * (memory.max(Attempt::LEAST_MEMORY) - OTHER_BYTES) as f64) as usize
}

pub(super) fn search(puzzle: &Puzzle, attempt: &Attempt, control: &Control, shown: Shown) -> Best {
    let model = &Model::with_any_label_inside(puzzle, Tuning::of(control));
    let seeds = &mut Random::new(attempt.seed ^ attempt.earlier_steps.rotate_left(20));
    let tuning = BestTuning::of(control);
    let assignment = Assignment::new(model, tuning, seeds);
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
        orders,
        threads,
        bytes: (bytes / threads).saturating_sub(fixed_bytes),
        turn: thread % threads,
        widths: Widths::new(model.cells, tuning),
        random: Random::new(seeds[thread] << 32 ^ attempt.seed),
        spent: 0.0,
    };

    let mut first = worker(threads);
    let description = orders[0].description.clone();
    let chosen = Rated { engine: Some("beam"), description, prefixes: 1, steps: None };
    control.post(|stats: &mut Stats| stats.chosen = vec![chosen]);
    let _ = match attempt.start(puzzle, assignment.all_bare_edges()) {
        Some((matched, placements)) => {
            record.offer(record.seams - matched, &model.picture(placements))
        }
        None => first.round(&assignment, 1).map_continue(drop),
    };
    let threads_begun = AtomicUsize::new(0);
    run_workers(threads, || {
        let thread = threads_begun.fetch_add(1, Relaxed);
        let _ = worker(thread).run(thread);
    });
    record.best()
}

struct Worker<'a> {
    record: &'a Record<'a>,
    /// The orders for its rounds.
    orders: &'a [ChosenOrder],
    /// The number of the order whose turn it is.
    turn: usize,
    threads: usize,
    /// The memory for the nodes of its beam.
    bytes: usize,
    widths: Widths,
    random: Random,
    /// The steps of its rounds.
    spent: f64,
}

impl<'a> Worker<'a> {
    /// This thread's part of the steps that are left, without those for a proof that is likely.
    fn steps_left(&self) -> Option<f64> {
        let tuning = self.record.tuning;
        let is_proof_likely = self.record.model.cells <= tuning.likely_proof_cells;
        let for_proof = if is_proof_likely { tuning.likely_proof_share } else { 0.0 };
        let shares = self.threads as f64 * (1.0 + for_proof);
        self.record.control.steps_left().map(|steps| steps as f64 / shares)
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

    fn run(&mut self, thread: usize) -> ControlFlow<()> {
        let record = self.record;
        let tuning = self.record.tuning;
        let mut prover = Prover::new(record, &self.orders[0].cells, self.threads);
        let mut has_died = false;
        loop {
            let strict = Assignment::new(record.model, tuning, &mut self.random);
            let relaxed = strict.relaxed().filter(|_| !has_died);
            let assignment = relaxed.as_ref().unwrap_or(&strict);
            let width = self.widths.start_round(self.steps_left());
            // Proofs go before the round that earns them, as that may be the last.
            if thread == 0 {
                let coming = self.widths.expected_steps(width, self.steps_left());
                let foreseen = self.steps_left().filter(|_| self.widths.are_last());
                prover.solve(self.spent + foreseen.unwrap_or(coming))?;
                let earned = self.spent + coming.min(8.0 * self.spent);
                prover.try_everything(&strict, &self.orders[0].cells, earned)?;
            }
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

    /// Takes a beam to a full board, unless it dies. A stop in the last quarter only narrows it, so that the
    /// work so far is not lost.
    fn round(
        &mut self,
        assignment: &Assignment,
        width: usize,
    ) -> ControlFlow<(), Option<(usize, Picture)>> {
        let record = self.record;
        let order = &self.orders[self.turn % self.orders.len()].cells;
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
        if let Some((mismatches, picture)) = &found {
            record.offer(*mismatches, picture)?;
        }
        record.control.spend(0).map_continue(|()| found)
    }
}
