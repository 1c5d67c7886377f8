//! The rules that a file's `key: value` lines and the flags of the same names can set.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, one_of, space0, usize as number};
use nom::combinator::all_consuming;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};
use rotamatch_core::tiles::{Board, PuzzleError, Rules, Shape};

use crate::text::token;

/// Rules that override a file's own. `None` leaves a rule to the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The board.
    pub board: Option<Outline>,
    /// Which labels fit.
    pub matching: Option<Matching>,
    /// The label on the rim; `none` frees the rim, unless a piece has that label.
    pub border: Option<String>,
    /// Whether pieces keep their orientation.
    pub no_turn: Option<bool>,
    /// Whether pieces may be turned over.
    pub flip: Option<bool>,
    /// The order in which squares list their sides.
    pub sides: Option<SideOrder>,
}

impl Options {
    /// The rules on turning and flipping; those on labels need the labels' numbers.
    pub(super) fn handling_rules(&self) -> Rules {
        let mut rules = Rules::default();
        (rules.turn, rules.flip) = (self.no_turn != Some(true), self.flip == Some(true));
        rules
    }
}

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
    pub(super) fn board(self, shape: Shape) -> Result<Board, PuzzleError> {
        match self {
            Self::Rectangle(width, height) => Board::rectangle(width, height),
            Self::Hexagon(side) => Board::hexagon(shape, side),
            Self::Triangle(side) => Board::triangle(shape, side),
        }
    }
}

impl FromStr for Outline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |name| preceded((tag_no_case(name), space0, char(':'), space0), number);
        let size = separated_pair(number, (space0, one_of("xX×"), space0), number);
        let outline = alt((
            size.map(|(width, height)| Self::Rectangle(width, height)),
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

/// Which labels fit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Matching {
    /// Equal labels, in any letter case.
    Same,
    /// `3` and `-3`.
    Sign,
    /// `A` and `a`.
    Case,
}

impl Matching {
    const NAMES: [(&str, Self); 3] =
        [("same", Self::Same), ("sign", Self::Sign), ("case", Self::Case)];
}

impl FromStr for Matching {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, matching)| matching).ok_or("same, sign or case")
    }
}

impl fmt::Display for Matching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

/// The order in which a square lists its sides, such as `top,bottom,left,right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideOrder([usize; 4]);

impl SideOrder {
    /// Four `listed` things, clockwise from the top.
    pub(super) fn clockwise<T: Copy>(self, listed: &[T]) -> Vec<T> {
        self.0.iter().map(|&at| listed[at]).collect()
    }
}

impl FromStr for SideOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const NAMES: [[&str; 3]; 4] = [
            ["top", "up", "north"],
            ["right", "right", "east"],
            ["bottom", "down", "south"],
            ["left", "left", "west"],
        ];
        let words: Vec<String> = token::values(text).map(|word| word.to_lowercase()).collect();
        match NAMES.map(|names| words.iter().position(|word| names.contains(&word.as_str()))) {
            [Some(top), Some(right), Some(bottom), Some(left)] if words.len() == 4 => {
                Ok(Self([top, right, bottom, left]))
            }
            _ => Err("top, right, bottom and left, each once"),
        }
    }
}
