//! What a beam follows: an order of the cells, and the labels to use up early.
//!
//! No model tells the good strategies from the rest, which differ by a seam or so. Narrow beams do, but
//! only on average. So many strategies meet in a tournament, and after each stage the worse half leaves,
//! which is Karnin, Koren and Somekh's sequential halving.

use std::ops::ControlFlow::{self, Continue};

use crate::random::Random;
use crate::tiles::engine::beam::assignment::Assignment;
use crate::tiles::engine::beam::order::CellOrder;
use crate::tiles::engine::beam::scarce;
use crate::tiles::model::index::{LabelId, Per};

/// The steps that it takes to choose scarce labels and to assign the pieces, for each cell.
pub(super) const DRAWING_STEPS: u64 = 10_000;

#[derive(Clone)]
pub(super) struct Strategy<'a> {
    pub(super) order: &'a CellOrder,
    pub(super) description: &'a str,
    pub(super) urgency: Per<LabelId, f32>,
}

impl<'a> Strategy<'a> {
    pub(super) fn draw(
        assignment: &Assignment,
        (order, description): &'a (CellOrder, String),
        random: &mut Random,
    ) -> Self {
        Self { order, description, urgency: scarce::urgency(assignment, order, random) }
    }
}

/// The winner of about so many `trials`, each of which gives the mismatches of one narrow beam. There
/// must be an entrant.
pub(super) fn tournament<'a>(
    entrants: Vec<Strategy<'a>>,
    trials: usize,
    mut trial: impl FnMut(&Strategy) -> ControlFlow<(), usize>,
) -> ControlFlow<(), Strategy<'a>> {
    let stages = entrants.len().next_power_of_two().ilog2().max(1) as usize;
    let mut scored = Vec::from_iter(entrants.into_iter().map(|strategy| (0, strategy)));
    while scored.len() > 1 {
        let each = (trials / stages / scored.len()).max(1);
        for (mismatches, strategy) in &mut scored {
            for _ in 0..each {
                *mismatches += trial(strategy)?;
            }
        }
        scored.sort_by_key(|entrant| entrant.0);
        scored.truncate(scored.len().div_ceil(2));
    }
    Continue(scored.swap_remove(0).1)
}
