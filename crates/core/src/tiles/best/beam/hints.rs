//! Looking ahead to the hints.
//!
//! A cell beside a hint must agree on one seam more than others do, and few pieces can. Which ones is
//! settled when its other neighbours are laid, as much as a row earlier. So a piece that opens a seam to
//! such a cell pays then, by how many of the pieces in its node's stock could still fill it.

use super::assignment::Assignment;
use super::costs::{Candidate, Cost, Costs, Field, NAT};
use super::order::Visit;
use crate::tiles::model::index::{LabelId, Per};

/// This is added to the number of pieces that are left for a hint's neighbour.
const HINT_SMOOTHING: f32 = 0.2;

/// This many pieces for one cell are plenty. Where that is usual, looking ahead would only add noise.
const PLENTY: usize = 12;

/// The seams that one cell opens towards the neighbours of hints.
#[derive(Default)]
pub(super) struct LookAhead {
    /// For each its side, and by the label there, the pieces that would suit both it and the hints.
    seams: Vec<(usize, Per<LabelId, Vec<Field>>)>,
    /// By the number of those that are left.
    costs: [Cost; PLENTY + 1],
}

impl LookAhead {
    pub(super) fn new(assignment: &Assignment, costs: &Costs, visit: &Visit) -> Self {
        let model = assignment.model;
        let tuning = assignment.tuning;
        let mut seams = Vec::new();
        for seam in
            visit.opens.iter().filter(|_| tuning.hint_look_ahead && !model.is_hinted(visit.cell))
        {
            let hints = (0..model.sides).filter_map(|side| {
                let (cell, facing) =
                    model.neighbour(seam.other, side).filter(|&(cell, _)| model.is_hinted(cell))?;
                Some((
                    side,
                    assignment
                        .candidates(cell)
                        .map(|(_, way)| model.wanted(way, facing))
                        .collect::<Vec<_>>(),
                ))
            });
            let hints: Vec<_> = hints.into_iter().collect();
            if hints.is_empty() {
                continue;
            }
            let mut fields = Per::filled(model.labels.len(), Vec::new());
            for (pile, way) in assignment.candidates(seam.other) {
                let own = &mut fields[model.wanted(way, model.board.facing(seam.side))];
                if hints.iter().all(|(side, wanted)| wanted.contains(&model.edges(way)[*side])) {
                    own.push(costs.field(pile));
                }
            }
            let lists = fields.iter().filter(|fields| !fields.is_empty());
            if lists.clone().map(Vec::len).sum::<usize>() <= PLENTY * lists.count() {
                seams.push((seam.side, fields));
            }
        }
        let cost = |left: usize| {
            (-tuning.hint_power * (left as f32 + HINT_SMOOTHING).ln() * NAT as f32) as Cost
        };
        Self { seams, costs: std::array::from_fn(cost) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seams.is_empty()
    }

    /// What `candidate` pays for the node with this `row`.
    pub(super) fn cost(&self, assignment: &Assignment, row: &[u16], candidate: &Candidate) -> Cost {
        let cost = |(side, fields): &(usize, Per<LabelId, Vec<Field>>)| {
            let fields = &fields[assignment.model.edges(candidate.way)[*side]];
            self.costs[fields
                .iter()
                .filter(|&&field| field != candidate.field && field.is_in_stock(row, 0))
                .take(PLENTY)
                .count()]
        };
        self.seams.iter().map(cost).sum()
    }
}
