//! An order of cells, and for each the seams that it closes and opens.

use crate::tiles::model::index::{CellId, Per, Picture, Way};
use crate::tiles::model::merged::Model;

/// An open seam keeps the label that it wants in a numbered *slot*, which is free again once the
/// seam is closed.
#[derive(Clone, Copy)]
pub(crate) struct Seam {
    pub(crate) side: usize,
    pub(crate) slot: usize,
    pub(crate) other: CellId,
}

pub(crate) struct Visit {
    pub(crate) cell: CellId,
    /// Towards earlier cells, and towards later ones.
    pub(crate) closes: Vec<Seam>,
    pub(crate) opens: Vec<Seam>,
}

impl Visit {
    /// First the seams that it closes, then those that it opens.
    pub(crate) fn seams(&self) -> impl Iterator<Item = &Seam> {
        self.closes.iter().chain(&self.opens)
    }
}

pub(crate) struct CellOrder {
    pub(crate) visits: Vec<Visit>,
    pub(crate) slots: usize,
    /// The seams towards cells outside the order, which are open from the start.
    pub(crate) boundary: Vec<Seam>,
}

impl CellOrder {
    /// The whole board: the hinted cells come first, then `order`, which has all the others.
    pub(crate) fn new(model: &Model, order: &[CellId]) -> Self {
        Self::of_region(
            model,
            &model.hinted_cells().chain(order.iter().copied()).collect::<Vec<_>>(),
        )
    }

    /// Only these `cells`. The others are taken to be filled.
    pub(crate) fn of_region(model: &Model, cells: &[CellId]) -> Self {
        let mut waiting: Per<CellId, Vec<Seam>> = Per::filled(model.cells, Vec::new());
        let mut is_filled = Per::filled(model.cells, true);
        let mut free = Vec::new();
        let mut boundary = Vec::new();
        for &cell in cells {
            is_filled[cell] = false;
        }
        for (cell, side) in
            cells.iter().flat_map(|&cell| (0..model.sides).map(move |side| (cell, side)))
        {
            if let Some((other, _)) =
                model.neighbour(cell, side).filter(|&(other, _)| is_filled[other])
            {
                let seam = Seam { side, slot: boundary.len(), other };
                waiting[cell].push(seam);
                boundary.push(seam);
            }
        }
        let mut slots = boundary.len();
        let visit = |cell: CellId| {
            is_filled[cell] = true;
            let mut closes = std::mem::take(&mut waiting[cell]);
            let mut opens = Vec::new();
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
            Visit { cell, closes, opens }
        };
        let visits = cells.iter().copied().map(visit).collect();
        Self { visits, slots, boundary }
    }

    /// For each cell of a whole board, its place in the order.
    pub(super) fn depths(&self) -> Per<CellId, usize> {
        let mut depth_of = Per::filled(self.visits.len(), 0);
        for (depth, visit) in self.visits.iter().enumerate() {
            depth_of[visit.cell] = depth;
        }
        depth_of
    }

    /// Puts a way for each visit into `picture`.
    pub(crate) fn lay(&self, ways: &[Way], picture: &mut Picture) {
        for (visit, &way) in self.visits.iter().zip(ways) {
            picture[visit.cell] = way;
        }
    }
}
