//! Boards by name.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0, usize as number};
use nom::combinator::all_consuming;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use rotamatch_core::tiles::{Board, MOST_PIECES, PuzzleError, Shape};

use crate::text::token;

/// A board by name: `6x4`, `hexagon:2` or `triangle:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// Squares, width by height.
    Rectangle(usize, usize),
    /// A hexagon with this many cells along a side.
    Hexagon(usize),
    /// A triangle with this many cells along a side.
    Triangle(usize),
}

impl Outline {
    /// The board of `shape`'s cells; a rectangle is of squares whatever the shape.
    pub(in crate::tiles) fn board(self, shape: Shape) -> Result<Board, PuzzleError> {
        match self {
            Self::Rectangle(width, height) => Board::rectangle(width, height),
            Self::Hexagon(side) => Board::hexagon(shape, side),
            Self::Triangle(side) => Board::triangle(shape, side),
        }
    }

    /// The name of `board`, if it has one.
    pub(in crate::tiles) fn of(board: &Board) -> Option<Self> {
        let last = board.cells().last()?;
        let outlines = match board.shape() {
            Shape::Square => vec![Self::Rectangle(last.col + 1, last.row + 1)],
            shape => Self::with_cells(shape, board.cells().len()),
        };
        outlines
            .into_iter()
            .find(|outline| outline.board(board.shape()).is_ok_and(|named| named == *board))
    }

    /// The cells of the board for pieces of `shape`.
    ///
    /// # Errors
    /// With the reason why there is no such board.
    pub fn cells(self, shape: Shape) -> Result<usize, String> {
        self.board_for(shape).map(|board| board.cells().len())
    }

    /// The places where two cells touch.
    ///
    /// # Errors
    /// As [`cells`](Self::cells).
    pub fn seams(self, shape: Shape) -> Result<usize, String> {
        self.board_for(shape).map(|board| seams(&board))
    }

    /// The named boards with this number of `cells`, the most compact first.
    pub(in crate::tiles) fn with_cells(shape: Shape, cells: usize) -> Vec<Self> {
        if shape == Shape::Square {
            let heights = (1..=cells.isqrt()).rev();
            let fits = |&height: &usize| cells.is_multiple_of(height) && cells <= MOST_PIECES;
            return heights
                .filter(fits)
                .map(|height| Self::Rectangle(cells / height, height))
                .collect();
        }
        // A triangle of hexagons has the fewest cells for its side: half its square.
        let outlines = [Self::Hexagon, Self::Triangle]
            .into_iter()
            .flat_map(|named| (1..=(2 * cells).isqrt()).map(named));
        outlines.filter(|outline| outline.cells(shape) == Ok(cells)).collect()
    }

    /// The board for pieces of `shape`, or why there is none.
    pub(in crate::tiles) fn board_for(self, shape: Shape) -> Result<Board, String> {
        let board = self.board(shape).map_err(|error| format!("board {self}: {error}"))?;
        if board.shape() != shape {
            let sides = shape.sides();
            return Err(format!(
                "board {self} is made of squares, but the pieces have {sides} sides"
            ));
        }
        Ok(board)
    }
}

impl FromStr for Outline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |name| preceded((tag_no_case(name), space0, char(':'), space0), number);
        let outline = alt((
            token::size.map(|[width, height]| Self::Rectangle(width, height)),
            side("hexagon").map(Self::Hexagon),
            side("triangle").map(Self::Triangle),
        ));
        let parsed: IResult<&str, Self> = all_consuming(outline).parse(text.trim());
        parsed.map(|(_, outline)| outline).or(Err("WxH, hexagon:N or triangle:N"))
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle(width, height) => write!(f, "{width}x{height}"),
            Self::Hexagon(side) => write!(f, "hexagon:{side}"),
            Self::Triangle(side) => write!(f, "triangle:{side}"),
        }
    }
}

pub(in crate::tiles) fn seams(board: &Board) -> usize {
    (board.cells().len() * board.shape().sides() - board.rim_length()) / 2
}

/// The `row` lines that draw `board`, without their key.
pub(in crate::tiles) fn drawn_rows(board: &Board) -> Vec<String> {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for cell in board.cells() {
        rows.resize(cell.row + 1, vec!["."]);
        rows[cell.row].resize(cell.col + 1, ".");
        rows[cell.row][cell.col] = match (board.shape(), cell.points_up) {
            (Shape::Triangle, true) => "^",
            (Shape::Triangle, false) => "v",
            _ => "x",
        };
    }
    rows.iter().map(|row| row.join(" ")).collect()
}
