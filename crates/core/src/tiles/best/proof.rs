//! The three ways to prove a board the best: counting labels, the search for a solution, and on a small
//! board trying everything.

use std::ops::ControlFlow::{self, Continue};

use super::beam::assignment::Assignment;
use super::beam::exact::Exact;
use super::beam::order::CellOrder;
use super::record::Record;
use crate::control::Control;
use crate::tiles::model::index::Way;
use crate::tiles::model::merged::Model;
use crate::tiles::model::obstacle::{Obstacle, obstacles};
use crate::tiles::progress::Progress;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::solve::{Outcome, solve};

/// Solving is hopeless if it is expected to take this multiple of the steps of the rounds.
const HOPELESS_SOLVING: f64 = 1e4;

/// The exact search may also end if the best board has at most this many mismatches.
const POSSIBLE_PROOF_MISMATCHES: usize = 4;

/// The exact search may end on a board of up to this many cells.
const POSSIBLE_PROOF_CELLS: usize = 49;

/// The steps of the exact search where it may end, for each step of the rounds.
const POSSIBLE_PROOF_SHARE: f64 = 0.25;

/// A mismatch excuses two edges that lack a partner.
pub(super) fn fewest_mismatches_by_counting(puzzle: &Puzzle) -> usize {
    let mismatches = |obstacle: Obstacle| match obstacle {
        Obstacle::Unmatched { labels, spare } => {
            let excess =
                labels.iter().map(|[own, mate]| if own == mate { 1 } else { own.1 - mate.1 });
            (excess.sum::<usize>() - spare).div_ceil(2)
        }
        _ => 1,
    };
    obstacles(puzzle).into_iter().map(mismatches).max().unwrap_or(0)
}

/// About how many partial boards fit by chance at the widest level of a search in this `order`, for each
/// full one that does.
fn chance_layouts(model: &Model, order: &CellOrder) -> f64 {
    let agreement = model.agreement();
    let pieces = model.puzzle.pieces().len() as f64;
    let mut layouts = 1.0_f64;
    let mut most = layouts;
    for (laid, visit) in order.visits.iter().enumerate() {
        let ways: u32 = model.allowed(visit.cell).iter().map(|ways| ways.count_ones()).sum();
        layouts *= f64::from(ways) * (1.0 - laid as f64 / pieces);
        for _ in &visit.closes {
            layouts *= agreement;
        }
        most = most.max(layouts);
    }
    most / layouts.max(1.0)
}

/// What trying everything gets for each step of the rounds.
fn exact_share(record: &Record) -> f64 {
    let cells = record.model.cells;
    let tuning = record.tuning;
    if cells <= tuning.likely_proof_cells {
        tuning.likely_proof_share
    } else if cells <= POSSIBLE_PROOF_CELLS || record.mismatches() <= POSSIBLE_PROOF_MISMATCHES {
        POSSIBLE_PROOF_SHARE
    } else {
        0.0
    }
}

/// Gives both searches their share of the steps that one thread's rounds have earned. Each starts afresh
/// every time, so it is tried only when its steps have doubled. Each breaks if the whole search is over.
pub(super) struct Prover<'a> {
    record: &'a Record<'a>,
    threads: usize,
    solving_due: f64,
    trying_due: f64,
    /// The steps to the first solution: a guess, until a search for one has made its plan.
    steps_to_solve: f64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(record: &'a Record<'a>, order: &CellOrder, threads: usize) -> Self {
        let steps_to_solve = chance_layouts(record.model, order);
        Self { record, threads, solving_due: 0.0, trying_due: 0.0, steps_to_solve }
    }

    fn allowed(&self, steps: f64) -> Control {
        let steps = (steps as u64).max(self.record.tuning.fewest_proving_steps);
        self.record.control.part().with_threads(1).with_step_limit(steps)
    }

    /// What the search for a solution gets for each step that is `earned`.
    fn solving_share(&self, earned: f64) -> f64 {
        let tuning = self.record.tuning;
        // Where pieces fit this often, annealing finds a solution long before the full search would.
        let model = self.record.model;
        let is_loose = model.chance_fillings() >= model.tuning.annealing_fillings;
        let is_hopeless = self.steps_to_solve > HOPELESS_SOLVING * earned && !is_loose;
        if is_hopeless { tuning.hopeless_share } else { tuning.solving_share * self.threads as f64 }
    }

    pub(super) fn solve(&mut self, earned: f64) -> ControlFlow<()> {
        let record = self.record;
        // A better estimate may raise the share, and then there is a second try at once.
        while let steps = (self.solving_share(earned) * earned).max(1.0)
            && steps >= self.solving_due
            && record.may_have_solution()
        {
            self.solving_due = 2.0 * steps;
            let control = self.allowed(steps);
            match solve(record.model.puzzle, &control) {
                Outcome::Solved(placements) => {
                    record.offer(0, &record.model.picture(&placements))?
                }
                Outcome::NoSolution => record.prove(1)?,
                Outcome::Unknown => {}
            }
            let progress = Progress::of(&control);
            if let Some(expected) = progress.expected_steps {
                self.steps_to_solve = expected / progress.expected_solutions.max(1.0);
            }
        }
        record.control.spend(0)
    }

    pub(super) fn try_everything(
        &mut self,
        assignment: &Assignment,
        order: &CellOrder,
        earned: f64,
    ) -> ControlFlow<()> {
        let record = self.record;
        let fits = record.model.puzzle.pieces().len() <= Exact::capacity(assignment);
        let share = exact_share(record);
        let (mut fewest, mut picture) = record.board();
        if earned < self.trying_due || !fits || share == 0.0 || fewest == 0 {
            return Continue(());
        }
        self.trying_due = 2.0 * earned;
        let limit = fewest;
        let finds = |ways: &[Way], mismatches| {
            order.lay(ways, &mut picture);
            fewest = mismatches;
            record.offer(mismatches, &picture)
        };
        let control = self.allowed(share * earned);
        if Exact::new(&assignment.complete(), order, &control).search(limit, finds) == Continue(())
        {
            record.prove(fewest)?;
        }
        record.control.spend(0)
    }
}
