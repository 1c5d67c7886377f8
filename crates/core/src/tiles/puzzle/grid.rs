//! The three grids, and where a cell is in one.

/// The most pieces, and so the most cells, of a puzzle.
pub const MOST_PIECES: usize = 1024;

/// The shape of pieces and cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Side 0 is the horizontal one: the top, or the base of a cell that points up.
    Triangle,
    /// Side 0 is the top.
    Square,
    /// Lies with a side, side 0, at the top.
    Hexagon,
}

impl Shape {
    /// The rows and columns to the cell across each side. A triangle that points up has the opposite ones.
    pub(super) fn steps(self) -> &'static [[isize; 2]] {
        match self {
            Self::Triangle => &[[-1, 0], [0, 1], [0, -1]],
            Self::Square => &[[-1, 0], [0, 1], [1, 0], [0, -1]],
            Self::Hexagon => &[[-2, 0], [-1, 1], [1, 1], [2, 0], [1, -1], [-1, -1]],
        }
    }

    /// 3, 4 or 6. Sides are numbered clockwise.
    pub fn sides(self) -> usize {
        match self {
            Self::Triangle => 3,
            Self::Square => 4,
            Self::Hexagon => 6,
        }
    }

    /// The distance between columns and between rows, in side lengths.
    pub(crate) fn pitch(self) -> [f64; 2] {
        match self {
            Self::Triangle => [0.5, COS_30],
            Self::Square => [1.0, 1.0],
            Self::Hexagon => [1.5, COS_30],
        }
    }
}

pub(super) const COS_30: f64 = 0.866_025_403_784_438_6;

/// The unit vector to an hour on a clock face, with y growing downwards.
pub(crate) fn towards(hour: usize) -> [f64; 2] {
    const SINES: [f64; 12] =
        [0.0, 0.5, COS_30, 1.0, COS_30, 0.5, 0.0, -0.5, -COS_30, -1.0, -COS_30, -0.5];
    [SINES[hour % 12], SINES[(hour + 9) % 12]]
}

/// Where a cell is in a drawing made of characters.
///
/// Triangles in a row point up and down in turn. Hexagons in a column are two rows apart, and the
/// next column is shifted by one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub col: usize,
    /// For a triangle, whether it points up; false for other shapes.
    pub points_up: bool,
}
