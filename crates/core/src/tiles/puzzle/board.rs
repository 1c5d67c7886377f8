//! The board as data: its cells, which edges touch, and its symmetries.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::error::PuzzleError;
use super::grid::{COS_30, Cell, MOST_PIECES, Shape, towards};
use super::rules::Pose;
use super::spiral::{Site, Spiral, Start};

/// The most rows times columns. Text, drawings and links take room for the gaps too.
const MOST_PLACES: usize = 100_000;

/// Between 1 and [`MOST_PIECES`] cells of one shape. They are numbered row by row.
#[derive(Clone)]
pub struct Board {
    shape: Shape,
    cells: Arc<[Cell]>,
    neighbours: Arc<[[Option<u16>; 6]]>,
    derived: Arc<Derived>,
}

/// What follows from the cells, and is worked out once for all the puzzles on a board and its clones.
#[derive(Default)]
struct Derived {
    motions: OnceLock<Vec<Motion>>,
    spirals: [OnceLock<Spiral>; 2],
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.cells == other.cells
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("shape", &self.shape).field("cells", &self.cells).finish()
    }
}

/// A rotation or a reflection that maps a board onto itself.
pub(crate) struct Motion {
    /// Where each cell goes.
    pub(crate) cells: Vec<u16>,
    /// The cell that comes to each cell.
    pub(crate) sources: Vec<u16>,
    /// Where each side goes, which is the same in every cell.
    pub(crate) sides: [usize; 6],
    /// What becomes of each pose, by its number among all the turns and then all the flipped ones.
    pub(crate) poses: [u8; 12],
    pub(crate) mirrors: bool,
}

impl Board {
    /// Squares, `width` by `height`.
    ///
    /// # Errors
    /// If that makes no cells or too many.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, PuzzleError> {
        Self::carved(Shape::Square, [height, width], |_, _| Some(false))
    }

    /// A hexagon with `side` cells along each side.
    ///
    /// # Errors
    /// For squares, or if that makes no cells or too many.
    pub fn hexagon(shape: Shape, side: usize) -> Result<Self, PuzzleError> {
        let side = side.min(MOST_PIECES);
        match shape {
            Shape::Square => Err(PuzzleError::OutlineOfSquares),
            Shape::Triangle => Self::carved(shape, [2 * side, 4 * side], |row, col| {
                let indent = if row < side { side - 1 - row } else { row - side };
                (indent..4 * side - 1 - indent)
                    .contains(&col)
                    .then_some((row + col + side) % 2 == 1)
            }),
            Shape::Hexagon => {
                Self::carved(shape, [4 * side, (2 * side).saturating_sub(1)], |row, col| {
                    let indent = col.abs_diff(side - 1);
                    ((indent..=4 * (side - 1) - indent).contains(&row) && (row + indent) % 2 == 0)
                        .then_some(false)
                })
            }
        }
    }

    /// A triangle with `side` cells along each side.
    ///
    /// # Errors
    /// For squares, or if that makes no cells or too many.
    pub fn triangle(shape: Shape, side: usize) -> Result<Self, PuzzleError> {
        let side = side.min(MOST_PIECES);
        match shape {
            Shape::Square => Err(PuzzleError::OutlineOfSquares),
            Shape::Triangle => Self::carved(shape, [side, 2 * side], |row, col| {
                (col.abs_diff(side - 1) <= row).then_some((row + col + side) % 2 == 1)
            }),
            Shape::Hexagon => Self::carved(shape, [2 * side, side], |row, col| {
                ((col..=2 * (side - 1) - col).contains(&row) && (row + col) % 2 == 0)
                    .then_some(false)
            }),
        }
    }

    /// The cells of a grid for which `cell` says whether they point up.
    fn carved(
        shape: Shape,
        [rows, cols]: [usize; 2],
        cell: impl Fn(usize, usize) -> Option<bool>,
    ) -> Result<Self, PuzzleError> {
        let grid = (0..if cols == 0 { 0 } else { rows })
            .flat_map(|row| (0..cols).map(move |col| (row, col)));
        let cells =
            grid.filter_map(|(row, col)| Some(Cell { row, col, points_up: cell(row, col)? }));
        Self::from_cells(shape, cells.take(MOST_PIECES + 1).collect())
    }

    /// Any outline, with holes or in several parts.
    ///
    /// # Errors
    /// If there are no cells or too many, they lie too far apart, or one is repeated or off the
    /// grid that the first sets.
    pub fn from_cells(shape: Shape, mut cells: Vec<Cell>) -> Result<Self, PuzzleError> {
        if !(1..=MOST_PIECES).contains(&cells.len()) {
            return Err(PuzzleError::BoardSize);
        }
        let span =
            |of: fn(&Cell) -> usize| cells.iter().map(of).max().unwrap_or(0).saturating_add(1);
        if span(|cell| cell.row).saturating_mul(span(|cell| cell.col)) > MOST_PLACES {
            return Err(PuzzleError::BoardSpan);
        }
        cells.sort_unstable();
        let phase = |cell: &Cell| (cell.row ^ cell.col ^ usize::from(cell.points_up)) & 1;
        for (index, cell) in cells.iter().enumerate() {
            let repeated = index > 0 && cells[index - 1] == *cell;
            let out_of_step = shape != Shape::Square && phase(cell) != phase(&cells[0]);
            if repeated || out_of_step || cell.points_up && shape != Shape::Triangle {
                return Err(PuzzleError::OffGrid(*cell));
            }
        }
        let mut board = Self {
            shape,
            cells: cells.into(),
            neighbours: Arc::default(),
            derived: Arc::default(),
        };
        let across = |cell: usize, side: usize| {
            let Cell { row, col, points_up } = board.cells[cell];
            let sign = if points_up { -1 } else { 1 };
            let [down, right] = shape.steps().get(side)?.map(|step| sign * step);
            let other =
                board.cell_at(row.checked_add_signed(down)?, col.checked_add_signed(right)?)?;
            Some(other as u16)
        };
        let neighbours =
            (0..board.cells.len()).map(|cell| std::array::from_fn(|side| across(cell, side)));
        board.neighbours = neighbours.collect();
        Ok(board)
    }

    /// The shape of its cells.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of the cell at this row and column.
    pub fn cell_at(&self, row: usize, col: usize) -> Option<usize> {
        self.cells.binary_search_by_key(&(row, col), |cell| (cell.row, cell.col)).ok()
    }

    /// The cell and the side that touch this side, or `None` on the rim.
    ///
    /// # Panics
    /// If there is no such cell; so do the other methods that take one.
    pub fn neighbour(&self, cell: usize, side: usize) -> Option<(usize, usize)> {
        let other = (*self.neighbours[cell].get(side)?)?;
        Some((other.into(), self.facing(side)))
    }

    /// The side of a neighbour that touches `side`.
    pub(crate) fn facing(&self, side: usize) -> usize {
        match self.shape {
            Shape::Triangle => side,
            shape => (side + shape.sides() / 2) % shape.sides(),
        }
    }

    /// The sides of `cell` that lie on the rim.
    pub fn rim_sides(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.shape.sides()).filter(move |&side| self.neighbour(cell, side).is_none())
    }

    /// How many sides lie on the rim.
    pub fn rim_length(&self) -> usize {
        (0..self.cells.len()).map(|cell| self.rim_sides(cell).count()).sum()
    }

    /// The cell and side of each edge of the rim, clockwise from the topmost corner, or the leftmost of
    /// those. Holes and further parts follow in the same way, always with the board on the right hand.
    pub fn rim(&self) -> Vec<(usize, usize)> {
        let sides = self.shape.sides();
        let start = |&(cell, side): &(usize, usize)| {
            let [x, y] = self.centre(cell);
            let [dx, dy] = self.normal(cell, side);
            [y + self.apothem() * dy - dx / 2.0, x + self.apothem() * dx + dy / 2.0]
                .map(|at| (100.0 * at).round() as i64)
        };
        let cells = 0..self.cells.len();
        let mut edges: Vec<_> =
            cells.flat_map(|cell| self.rim_sides(cell).map(move |side| (cell, side))).collect();
        edges.sort_by_key(start);
        let mut rim = Vec::new();
        let mut is_passed = vec![[false; 6]; self.cells.len()];
        for (mut cell, mut side) in edges {
            while !std::mem::replace(&mut is_passed[cell][side], true) {
                rim.push((cell, side));
                side = (side + 1) % sides;
                while let Some((other, facing)) = self.neighbour(cell, side) {
                    cell = other;
                    side = (facing + 1) % sides;
                }
            }
        }
        rim
    }

    /// The centre of `cell` as x and y, in side lengths, with y growing downwards.
    pub fn centre(&self, cell: usize) -> [f64; 2] {
        let Cell { row, col, points_up } = self.cells[cell];
        let [across, down] = self.shape.pitch();
        let sag = if self.shape != Shape::Triangle {
            0.0
        } else if points_up {
            down / 6.0
        } else {
            -down / 6.0
        };
        [col as f64 * across, row as f64 * down + sag]
    }

    /// The unit vector from the centre of `cell` to the middle of `side`.
    pub(crate) fn normal(&self, cell: usize, side: usize) -> [f64; 2] {
        towards(self.hour(cell, side))
    }

    /// The distance from a cell's centre to its sides, in side lengths.
    fn apothem(&self) -> f64 {
        match self.shape {
            Shape::Triangle => COS_30 / 3.0,
            Shape::Square => 0.5,
            Shape::Hexagon => COS_30,
        }
    }

    fn hour(&self, cell: usize, side: usize) -> usize {
        (side * 12 / self.shape.sides() + if self.cells[cell].points_up { 6 } else { 0 }) % 12
    }

    fn cell_centred_at(&self, [x, y]: [f64; 2]) -> Option<u16> {
        let [across, down] = self.shape.pitch();
        let cell = self.cell_at((y / down).round() as usize, (x / across).round() as usize)?;
        let [cx, cy] = self.centre(cell);
        ((cx - x).abs() + (cy - y).abs() < 1e-4).then_some(cell as u16)
    }

    fn middle(&self) -> [f64; 2] {
        let count = self.cells.len();
        [0, 1]
            .map(|axis| (0..count).map(|cell| self.centre(cell)[axis]).sum::<f64>() / count as f64)
    }

    pub(crate) fn spiral(&self, start: Start) -> &Spiral {
        self.derived.spirals[start as usize].get_or_init(|| {
            let middle = self.middle();
            let site = |cell: usize| {
                let [x, y] = self.centre(cell);
                let [dx, dy] = [x - middle[0], y - middle[1]];
                Site {
                    neighbours: (0..self.shape.sides())
                        .filter_map(|side| self.neighbour(cell, side))
                        .collect(),
                    rim_sides: self.rim_sides(cell).count(),
                    distance: (1000.0 * (dx * dx + dy * dy)).round() as i64,
                }
            };
            let sites: Vec<Site> = (0..self.cells.len()).map(site).collect();
            Spiral::new(&sites, start)
        })
    }

    /// Its symmetries, the identity first.
    pub(crate) fn motions(&self) -> &[Motion] {
        self.derived.motions.get_or_init(|| {
            let middle = self.middle();
            let all = [false, true]
                .into_iter()
                .flat_map(|mirrors| (0..12).map(move |hours| (mirrors, hours)));
            all.filter_map(|(mirrors, hours)| self.motion(middle, mirrors, hours)).collect()
        })
    }

    /// Mirrors left to right if asked, then turns clockwise about `middle`.
    fn motion(&self, middle: [f64; 2], mirrors: bool, hours: usize) -> Option<Motion> {
        let [cos, sin] = towards(hours + 3);
        let mut motion = Motion {
            cells: Vec::new(),
            sources: vec![0; self.cells.len()],
            sides: [0, 1, 2, 3, 4, 5],
            poses: [0; 12],
            mirrors,
        };
        for cell in 0..self.cells.len() {
            let [x, y] = self.centre(cell);
            let x = if mirrors { middle[0] - x } else { x - middle[0] };
            let y = y - middle[1];
            let image = self
                .cell_centred_at([middle[0] + x * cos - y * sin, middle[1] + x * sin + y * cos])?;
            for side in 0..self.shape.sides() {
                let hour = self.hour(cell, side);
                let turned = (if mirrors { 12 - hour } else { hour } + hours) % 12;
                motion.sides[side] = (0..self.shape.sides())
                    .find(|&other| self.hour(image.into(), other) == turned)?;
            }
            motion.cells.push(image);
            motion.sources[usize::from(image)] = cell as u16;
        }
        let sides = self.shape.sides();
        let own_side = |pose: usize, side: usize| {
            Pose { turn: pose % sides, flipped: pose >= sides }.own_side(sides, side)
        };
        for pose in 0..2 * sides {
            let is_image = |&image: &usize| {
                (0..sides).all(|side| own_side(image, motion.sides[side]) == own_side(pose, side))
            };
            motion.poses[pose] = (0..2 * sides).find(is_image)? as u8;
        }
        Some(motion)
    }
}
