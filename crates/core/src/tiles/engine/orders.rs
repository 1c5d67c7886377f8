//! The variable orders that are candidates for the scan: which cell is filled when.

use std::fmt;

use crate::tiles::model::index::{CellId, Id, Per};
use crate::tiles::model::merged::Model;
use crate::tiles::puzzle::grid::{Shape, towards};

/// The steps that listing an order takes, for each cell.
pub(crate) const CELL_STEPS: u64 = 30;

/// A cell as (line, place on the line).
type Coordinates = (usize, usize);

/// The cells to fill, in order.
#[derive(Clone)]
pub(crate) struct Order {
    pub(crate) cells: Vec<CellId>,
    pub(crate) pattern: Pattern,
    /// The side of the first line and the direction along it, as hours on a clock.
    pub(crate) hours: Option<[usize; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pattern {
    Lines,
    /// This many of the first lines are filled across, and not along.
    FirstAcross(usize),
    LastAcross(usize),
    Corners,
    Diagonals,
    /// See [`compact`](super::compact).
    Compact,
}

impl Pattern {
    /// What sorts cells into this pattern, on a board with the given number of `lines`.
    fn key(self, (line, place): Coordinates, lines: usize) -> [usize; 3] {
        match self {
            Self::FirstAcross(count) if line < count => [0, place, line],
            Self::LastAcross(count) if line >= lines - count => [2, place, line],
            Self::Corners => [line.max(place), usize::from(line >= place), line.min(place)],
            Self::Diagonals => [line + place, line, 0],
            _ => [1, line, place],
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SIDES: [&str; 8] = [
            "top",
            "upper right",
            "right",
            "lower right",
            "bottom",
            "lower left",
            "left",
            "upper left",
        ];
        let side = |hour: usize| SIDES[(2 * (hour / 3) + usize::from(!hour.is_multiple_of(3))) % 8];
        match self.pattern {
            Pattern::Lines => write!(f, "lines"),
            Pattern::FirstAcross(count) => write!(f, "lines, the first {count} across,"),
            Pattern::LastAcross(count) => write!(f, "lines, the last {count} across,"),
            Pattern::Corners => write!(f, "a growing corner"),
            Pattern::Diagonals => write!(f, "diagonals"),
            Pattern::Compact => write!(f, "a compact block"),
        }?;
        self.hours.map_or(Ok(()), |[from, along]| {
            write!(f, " from the {} to the {}", side(from), side(along))
        })
    }
}

/// Different orders of the `open` cells: plain lines in each direction, then the mixed ones.
pub(crate) fn candidates(model: &Model, open: &[CellId]) -> Vec<Order> {
    let directions = directions(model);
    let mut orders = Vec::<Order>::new();
    let lines_of = |at: &Per<CellId, Coordinates>| at.iter().map(|at| at.0 + 1).max().unwrap_or(0);
    let plain = directions.iter().map(|direction| (direction, Pattern::Lines));
    let mixed = directions.iter().filter(|_| model.tuning.mixed_orders).flat_map(|direction| {
        let counts = 2..lines_of(&direction.1).min(12).saturating_sub(1);
        let across =
            counts.flat_map(|count| [Pattern::FirstAcross(count), Pattern::LastAcross(count)]);
        across
            .chain([Pattern::Corners, Pattern::Diagonals])
            .map(move |pattern| (direction, pattern))
    });
    for ((hours, at), pattern) in plain.chain(mixed) {
        let mut cells = open.to_vec();
        let lines = lines_of(at);
        cells.sort_by_key(|&cell| pattern.key(at[cell], lines));
        if orders.iter().all(|other| other.cells != cells) {
            orders.push(Order { cells, pattern, hours: Some(*hours) });
        }
    }
    orders
}

/// Each direction in which the board's grid has lines, with the cells' coordinates for it.
fn directions(model: &Model) -> Vec<([usize; 2], Per<CellId, Coordinates>)> {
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
    let direction = |hour: usize, along: usize| {
        ([hour, along], ranks(hour + 6, 0.4).into_iter().zip(ranks(along, 0.1)).collect())
    };
    (first..12)
        .step_by(stride)
        .flat_map(|hour| [direction(hour, hour + 3), direction(hour, hour + 9)])
        .collect()
}
