//! The three ways to prove a board the best: counting labels, the search for a solution, and on a small
//! board trying everything.

use std::ops::ControlFlow::{self, Continue};

use super::record::Record;
use crate::tiles::engine::beam::assignment::Assignment;
use crate::tiles::engine::beam::exact::Exact;
use crate::tiles::engine::beam::order::CellOrder;
use crate::tiles::model::index::Way;
use crate::tiles::model::obstacle::{Obstacle, obstacles};
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::solve::{Outcome, solve};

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

/// What trying everything gets for each step of the rounds.
fn exact_share(record: &Record) -> f64 {
    let (cells, tuning) = (record.model.cells, record.model.tuning);
    if cells <= tuning.likely_proof_cells {
        tuning.likely_proof_share
    } else if cells <= tuning.possible_proof_cells
        || record.mismatches() <= tuning.possible_proof_mismatches
    {
        tuning.possible_proof_share
    } else {
        0.0
    }
}

/// Gives both searches their share of the steps that the rounds have `earned`. Breaks if the search is over.
pub(super) fn attempt(
    record: &Record,
    assignment: &Assignment,
    order: &CellOrder,
    earned: f64,
) -> ControlFlow<()> {
    let (model, tuning) = (record.model, record.model.tuning);
    let allowed = |share: f64| {
        let steps = (share * earned) as u64;
        record
            .control
            .part()
            .with_threads(1)
            .with_step_limit(steps.max(tuning.fewest_proving_steps))
    };
    if record.may_have_solution() {
        match solve(model.puzzle, &allowed(tuning.solving_share)) {
            Outcome::Solved(placements) => record.offer(0, &model.picture(&placements))?,
            Outcome::NoSolution => record.prove(1)?,
            Outcome::Unknown => {}
        }
    }
    let (mut fewest, mut picture) = record.board();
    if model.puzzle.pieces().len() <= Exact::capacity(assignment)
        && exact_share(record) > 0.0
        && fewest > 0
    {
        let (assignment, control, limit) =
            (assignment.complete(), allowed(exact_share(record)), fewest);
        let finds = |ways: &[Way], mismatches| {
            order.lay(ways, &mut picture);
            fewest = mismatches;
            record.offer(mismatches, &picture)
        };
        if Exact::new(&assignment, order, &control).search(limit, finds) == Continue(()) {
            record.prove(fewest)?;
        }
    }
    record.control.spend(0)
}
