//! Finishing a board exactly: the pieces round a mismatch are lifted, and laid again in the best way.
//!
//! Regions grow for as long as their searches end within a part of the steps, and shrink when they do not.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use super::beam::assignment::Assignment;
use super::beam::exact::Exact;
use super::beam::order::CellOrder;
use super::record::Record;
use crate::random::Random;
use crate::tiles::model::index::{CellId, Id, Per, Picture, Way};
use crate::tiles::model::merged::Model;

const FIRST_CELLS: usize = 6;

/// One region may take one in this many of the steps.
const PARTS: u64 = 16;

/// The steps that it takes to pick a region, for each cell of the board.
const PICKING_STEPS: u64 = 100;

fn neighbours<'a>(model: &'a Model, cell: CellId) -> impl Iterator<Item = CellId> + use<'a> {
    (0..model.sides).filter_map(move |side| Some(model.neighbour(cell, side)?.0))
}

/// The cells across the mismatches of `cell`.
fn disagreeing<'a>(
    model: &'a Model,
    picture: &'a Picture,
    cell: CellId,
) -> impl Iterator<Item = CellId> + use<'a> {
    (0..model.sides).filter_map(move |side| {
        let (other, facing) = model.neighbour(cell, side)?;
        (model.wanted(picture[cell], side) != model.edges(picture[other])[facing]).then_some(other)
    })
}

/// Up to `size` cells without a hint, nearest to `centre`, in an order that closes seams early.
fn region(model: &Model, centre: CellId, size: usize, random: &mut Random) -> Vec<CellId> {
    let mut is_seen = Per::filled(model.cells, false);
    let mut ring = vec![centre];
    let mut cells = Vec::new();
    is_seen[centre] = true;
    while cells.len() < size && !ring.is_empty() {
        random.shuffle(&mut ring);
        cells.extend(ring.iter().filter(|&&cell| !model.is_hinted(cell)));
        let around = ring.iter().flat_map(|&cell| neighbours(model, cell));
        ring = around.filter(|&cell| !std::mem::replace(&mut is_seen[cell], true)).collect();
    }
    cells.truncate(size);
    for at in 0..cells.len() {
        let open = |cell: CellId| {
            neighbours(model, cell).filter(|other| cells[at..].contains(other)).count()
        };
        let next =
            (at..cells.len()).min_by_key(|&next| (open(cells[next]), Reverse(next))).unwrap_or(at);
        cells.swap(at, next);
    }
    cells
}

/// Improves a board, given with its number of mismatches, for about `steps`. Breaks if the search is over.
pub(super) fn finish(
    record: &Record,
    assignment: &Assignment,
    board: (usize, Picture),
    steps: u64,
    random: &mut Random,
) -> ControlFlow<()> {
    let model = record.model;
    let (mut mismatches, mut picture) = board;
    let control = record.control.part().with_step_limit(steps);
    let mut size = FIRST_CELLS;
    while record.tuning.finishing
        && mismatches > 0
        && control.spend(PICKING_STEPS * model.cells as u64) == Continue(())
    {
        let faulty = CellId::all(model.cells)
            .filter(|&cell| disagreeing(model, &picture, cell).next().is_some());
        let centre = random.pick(&faulty.into_iter().collect::<Vec<_>>());
        let cells = region(model, centre, size.min(Exact::capacity(assignment)), random);
        let is_counted = |cell: CellId, other: &CellId| cell < *other || !cells.contains(other);
        let inside: usize = cells
            .iter()
            .map(|&cell| {
                disagreeing(model, &picture, cell).filter(|other| is_counted(cell, other)).count()
            })
            .sum();

        let order = CellOrder::of_region(model, &cells);
        let lifted = assignment.of_region(&cells, &picture);
        let part = control.part().with_step_limit(steps / PARTS);
        let outside = mismatches - inside;
        let exact = Exact::new(&lifted, &order, &part).within(&order, &picture);
        let finds = |ways: &[Way], fewer: usize| {
            if outside + fewer < mismatches {
                order.lay(ways, &mut picture);
                mismatches = outside + fewer;
                record.offer(mismatches, &picture)?;
            }
            Continue(())
        };
        size = if exact.search(inside, finds) == Continue(()) {
            cells.len() + 1
        } else {
            size.max(3) - 1
        };
    }
    record.control.spend(0)
}
