//! An order of cells that grows one compact block, on any board.
//!
//! A wrong piece shows only when a ring of cells closes round one of its corners. Until then its own
//! true neighbours fit beside it, so a line along a long rim multiplies its mistakes at every cell.
//! This order always works on the ring that is nearest to closing:
//!
//! ```text
//! 0 1 4 9
//! 2 3 5 .
//! 6 7 8 .
//! ```

use std::cmp::Reverse;

use super::orders::{Order, Pattern};
use crate::tiles::model::index::{CellId, Id, Move, Per};
use crate::tiles::model::merged::Model;

/// The cells round the corner at one end of `side`, or `None` if that is on the rim.
fn ring(model: &Model, first: CellId, mut side: usize) -> Option<Vec<CellId>> {
    let mut ring = vec![first];
    loop {
        let (cell, facing) = model.neighbour(*ring.last()?, side)?;
        if cell == first {
            return Some(ring);
        }
        ring.push(cell);
        side = (facing + 1) % model.sides;
    }
}

/// The steps that finding an order takes, for each cell.
pub(crate) const CELL_STEPS: u64 = 3000;

/// The cells to grow a block from, the likeliest first. Few pieces can lie in a hinted cell, or in a
/// corner of a fixed rim. Where nothing else helps, a block needs room.
pub(crate) fn seeds(model: &Model, prefix: &[Move]) -> Vec<CellId> {
    if let Some(first) = prefix.first() {
        return vec![first.cell];
    }
    let room = |&cell: &CellId| (0..model.sides).filter_map(|side| ring(model, cell, side)).count();
    let roomiest =
        CellId::all(model.cells).rev().max_by_key(room).filter(|_| !model.puzzle.has_fixed_rim());
    let mut hinted: Vec<_> = model.hinted_cells().collect();
    hinted.sort_by_key(|cell| Reverse(room(cell)));
    hinted.truncate(model.tuning.most_seeds);
    let usual = roomiest.unwrap_or(CellId::new(0));
    hinted.insert(if model.puzzle.has_fixed_rim() { 0 } else { hinted.len() }, usual);
    hinted
}

/// The cells that the `prefix` leaves, from `seed` on.
pub(crate) fn order(model: &Model, prefix: &[Move], seed: CellId) -> Order {
    let mut is_open = Per::filled(model.cells, true);
    for mv in prefix {
        is_open[mv.cell] = false;
    }
    let open: Vec<_> = CellId::all(model.cells).filter(|&cell| is_open[cell]).collect();
    let neighbours =
        |cell| (0..model.sides).filter_map(move |side| Some(model.neighbour(cell, side)?.0));
    let rings: Per<CellId, Vec<Vec<CellId>>> = CellId::all(model.cells)
        .map(|cell| (0..model.sides).filter_map(|side| ring(model, cell, side)).collect())
        .collect();
    let mut is_hinted = Per::filled(model.cells, false);
    for cell in model.hinted_cells() {
        is_hinted[cell] = true;
    }
    let distance = |cell: CellId| {
        let [x, y] = model.board.centre(cell.get());
        let [first_x, first_y] = model.board.centre(seed.get());
        (100.0 * ((x - first_x) * (x - first_x) + (y - first_y) * (y - first_y))).round() as u64
    };

    // The open cells that touch a filled one.
    let mut edge: Vec<_> = open
        .iter()
        .copied()
        .filter(|&cell| neighbours(cell).any(|other| !is_open[other]))
        .collect();
    let mut order = Vec::new();
    loop {
        let rank = |&cell: &CellId| {
            let missing =
                rings[cell].iter().map(|ring| ring.iter().filter(|&&other| is_open[other]).count());
            let loose_sides =
                model.sides - neighbours(cell).filter(|&other| !is_open[other]).count();
            (
                !is_hinted[cell],
                missing.min().unwrap_or(usize::MAX),
                loose_sides,
                distance(cell),
                cell,
            )
        };
        let apart = || [seed].into_iter().chain(open.iter().copied()).find(|&cell| is_open[cell]);
        let Some(next) = edge.iter().copied().min_by_key(rank).or_else(apart) else {
            return Order { cells: order, pattern: Pattern::Compact, hours: None };
        };
        is_open[next] = false;
        order.push(next);
        edge.retain(|&cell| cell != next);
        let new: Vec<_> =
            neighbours(next).filter(|&cell| is_open[cell] && !edge.contains(&cell)).collect();
        edge.extend(new);
    }
}
