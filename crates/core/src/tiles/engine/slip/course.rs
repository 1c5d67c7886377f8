//! An order of all cells, and for each the seams that it closes and opens.

use crate::tiles::model::index::{CellId, Id, Per, Picture, Way};
use crate::tiles::model::merged::Model;

/// An open seam keeps the label that it wants in a numbered *slot*, which is free again once the
/// seam is closed.
#[derive(Clone, Copy)]
pub(crate) struct Seam {
    pub(crate) side: usize,
    pub(crate) slot: usize,
    pub(crate) other: CellId,
}

pub(crate) struct Stop {
    pub(crate) cell: CellId,
    /// Towards earlier cells, and towards later ones.
    pub(crate) closes: Vec<Seam>,
    pub(crate) opens: Vec<Seam>,
}

impl Stop {
    /// First the seams that it closes, then those that it opens.
    pub(crate) fn seams(&self) -> impl Iterator<Item = &Seam> {
        self.closes.iter().chain(&self.opens)
    }
}

pub(crate) struct Course {
    pub(crate) stops: Vec<Stop>,
    pub(crate) slots: usize,
}

impl Course {
    /// The hinted cells come first, then `order`, which has all the others.
    pub(crate) fn new(model: &Model, order: &[CellId]) -> Self {
        let hinted = model.puzzle.hints().iter().map(|hint| CellId::new(hint.cell));
        let mut waiting: Per<CellId, Vec<Seam>> = Per::filled(model.cells, Vec::new());
        let (mut is_filled, mut free, mut slots) = (Per::filled(model.cells, false), Vec::new(), 0);
        let stop = |cell: CellId| {
            is_filled[cell] = true;
            let (mut closes, mut opens) = (std::mem::take(&mut waiting[cell]), Vec::new());
            closes.sort_by_key(|seam| seam.side);
            for side in 0..model.sides {
                if let Some((other, facing)) =
                    model.neighbour(cell, side).filter(|&(other, _)| !is_filled[other])
                {
                    slots += usize::from(free.is_empty());
                    let slot = free.pop().unwrap_or(slots - 1);
                    opens.push(Seam { side, slot, other });
                    waiting[other].push(Seam { side: facing, slot, other: cell });
                }
            }
            free.extend(closes.iter().map(|seam| seam.slot));
            Stop { cell, closes, opens }
        };
        let stops = hinted.chain(order.iter().copied()).map(stop).collect();
        Self { stops, slots }
    }

    /// The board with a way for each stop.
    pub(crate) fn picture(&self, ways: impl IntoIterator<Item = Way>) -> Picture {
        let mut picture = Per::filled(self.stops.len(), Way::default());
        self.stops.iter().zip(ways).for_each(|(stop, way)| picture[stop.cell] = way);
        picture
    }
}
