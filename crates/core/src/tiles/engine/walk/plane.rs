//! The grid round an anchor, far enough out for the board to lie anywhere under it.

use crate::tiles::model::index::{CellId, Per};
use crate::tiles::model::merged::Model;
use crate::tiles::puzzle::grid::Shape;

/// A board whose outline spans more rows times columns than this is mostly gaps.
const MOST_SPAN: usize = 1 << 14;

/// Room for a neighbour's neighbour.
const MARGIN: usize = 4;

/// A place in the plane, numbered row by row.
pub(super) type Spot = usize;

pub(super) struct Plane {
    shape: Shape,
    width: usize,
    pub(super) spots: usize,
    /// The anchor's spot.
    pub(super) origin: Spot,
    /// Whether the anchor's cell points up.
    points_up: bool,
    /// The board, laid so that `cells[shifts[cell] + spot]` is what lies under `spot` when the
    /// anchor lies in `cell`.
    cells: Vec<Option<CellId>>,
    shifts: Per<CellId, usize>,
}

/// The first row and column of the board, and how many it spans.
fn outline(model: &Model) -> [[usize; 2]; 2] {
    let places = || model.board.cells().iter().map(|cell| [cell.row, cell.col]);
    let least = [0, 1].map(|axis| places().map(|place| place[axis]).min().unwrap_or(0));
    [
        least,
        [0, 1].map(|axis| places().map(|place| place[axis] - least[axis] + 1).max().unwrap_or(1)),
    ]
}

impl Plane {
    pub(super) fn suits(model: &Model) -> bool {
        let [_, [rows, cols]] = outline(model);
        rows.saturating_mul(cols) <= MOST_SPAN
    }

    pub(super) fn new(model: &Model, points_up: bool) -> Self {
        let [[top, left], [rows, cols]] = outline(model);
        let width = 2 * (cols + MARGIN);
        let spots = 2 * (rows + MARGIN) * width;
        let origin = (rows + MARGIN) * width + width / 2;
        let shifts =
            model.board.cells().iter().map(|cell| (cell.row - top) * width + cell.col - left);
        let shifts: Per<CellId, usize> = shifts.collect();
        let mut cells = vec![None; spots + rows * width];
        for (cell, shift) in shifts.entries() {
            cells[origin + shift] = Some(cell);
        }
        Self { shape: model.board.shape(), width, spots, origin, points_up, cells, shifts }
    }

    /// The cell under `spot`, if the anchor lies in `anchor`.
    #[inline]
    pub(super) fn under(&self, spot: Spot, anchor: CellId) -> Option<CellId> {
        self.cells[self.shifts[anchor] + spot]
    }

    /// The rows and columns from the anchor to `spot`.
    fn offset(&self, spot: Spot) -> [isize; 2] {
        let place = |spot: Spot| [spot / self.width, spot % self.width].map(|at| at as isize);
        [0, 1].map(|axis| place(spot)[axis] - place(self.origin)[axis])
    }

    fn is_up(&self, spot: Spot) -> bool {
        let [down, across] = self.offset(spot);
        self.shape == Shape::Triangle && self.points_up == ((down + across) % 2 == 0)
    }

    /// The spots across each side, in the order of the sides.
    pub(super) fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + Clone + use<> {
        let offsets: &[[isize; 2]] = match self.shape {
            Shape::Square => &[[-1, 0], [0, 1], [1, 0], [0, -1]],
            Shape::Hexagon => &[[-2, 0], [-1, 1], [1, 1], [2, 0], [1, -1], [-1, -1]],
            Shape::Triangle if self.is_up(spot) => &[[1, 0], [0, -1], [0, 1]],
            Shape::Triangle => &[[-1, 0], [0, 1], [0, -1]],
        };
        let width = self.width as isize;
        offsets.iter().map(move |[down, across]| spot.wrapping_add_signed(down * width + across))
    }

    /// The middle of `spot`, in side lengths from about the anchor.
    pub(super) fn centre(&self, spot: Spot) -> [f64; 2] {
        let [down, across] = self.offset(spot);
        let [column, row] = self.shape.pitch();
        [
            across as f64 * column,
            (down as f64 + if self.is_up(spot) { 1.0 / 3.0 } else { 0.0 }) * row,
        ]
    }
}
