//! Orders of cells worth trying for the scan. Sampling decides between them.

use crate::tiles::model::index::{CellId, Id, Per};
use crate::tiles::model::merged::Model;
use crate::tiles::puzzle::grid::{Shape, towards};

/// A cell as (line, place on the line), when lines run in one direction and stack in another.
type Spot = (usize, usize);

/// Orders of the `open` cells, and how many at the front are plain sweeps, line by line.
pub(crate) fn candidates(model: &Model, open: &[CellId]) -> (Vec<Vec<CellId>>, usize) {
    let frames = frames(model);
    let mut orders: Vec<Vec<CellId>> = Vec::new();
    let mut add = |spots: &Per<CellId, Spot>, key: &dyn Fn(Spot) -> (usize, usize, usize)| {
        let mut order = open.to_vec();
        order.sort_by_key(|&cell| key(spots[cell]));
        if !orders.contains(&order) {
            orders.push(order);
        }
        orders.len()
    };
    let sweeps =
        frames.iter().map(|spots| add(spots, &|(line, place)| (0, line, place))).max().unwrap_or(0);
    for spots in &frames {
        let lines = spots.iter().map(|spot| spot.0 + 1).max().unwrap_or(0);
        for split in 2..lines.min(12).saturating_sub(1) {
            // Crosswise through the lines before the split, or through those after it.
            add(spots, &|(line, place)| {
                if line < split { (0, place, line) } else { (1, line, place) }
            });
            add(spots, &|(line, place)| {
                if line < lines - split { (0, line, place) } else { (1, place, line) }
            });
        }
        // Growing blocks, and diagonals.
        add(spots, &|(line, place)| (line.max(place), usize::from(line >= place), line.min(place)));
        add(spots, &|(line, place)| (line + place, line, 0));
    }
    (orders, sweeps)
}

/// The board's cells as spots, for each direction of its grid and each way along the lines.
fn frames(model: &Model) -> Vec<Per<CellId, Spot>> {
    let board = model.board;
    let (first, stride) = match board.shape() {
        Shape::Square => (0, 3),
        Shape::Triangle => (0, 2),
        Shape::Hexagon => (1, 2),
    };
    let ranks = |hour: usize, gap: f64| -> Vec<usize> {
        let [dx, dy] = towards(hour);
        let along: Vec<f64> = CellId::all(model.cells)
            .map(|cell| board.centre(cell.get()))
            .map(|[x, y]| x * dx + y * dy)
            .collect();
        let mut sorted = along.clone();
        sorted.sort_by(f64::total_cmp);
        sorted.dedup_by(|later, first| *later - *first < gap);
        along.iter().map(|&value| sorted.partition_point(|&start| start <= value) - 1).collect()
    };
    let frame = |hour: usize, turn: usize| {
        ranks(hour + 6, 0.4).into_iter().zip(ranks(hour + turn, 0.1)).collect()
    };
    (first..12).step_by(stride).flat_map(|hour| [frame(hour, 3), frame(hour, 9)]).collect()
}
