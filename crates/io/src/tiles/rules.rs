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
use crate::words::printable;

/// Rules that override a file's own. `None` leaves a rule to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// Callers give this in a [`Spelling`](crate::Spelling), as for the judge formats.
    pub(super) case_sensitive: Option<bool>,
}

impl Options {
    /// These options with `rule` set.
    #[must_use]
    pub fn with(mut self, rule: Rule) -> Self {
        match rule {
            Rule::Board(outline) => self.board = Some(outline),
            Rule::Match(matching) => self.matching = Some(matching),
            Rule::Border(label) => self.border = Some(label.unwrap_or("none".to_owned())),
            Rule::Sides(order) => self.sides = Some(order),
        }
        self
    }

    /// These options, with `others` for the rules that they leave open.
    pub(super) fn or(self, others: Self) -> Self {
        Self {
            board: self.board.or(others.board),
            matching: self.matching.or(others.matching),
            border: self.border.or(others.border),
            no_turn: self.no_turn.or(others.no_turn),
            flip: self.flip.or(others.flip),
            sides: self.sides.or(others.sides),
            case_sensitive: self.case_sensitive.or(others.case_sensitive),
        }
    }

    /// The rules on turning and flipping; those on labels need the labels' numbers.
    pub(super) fn handling_rules(&self) -> Rules {
        let mut rules = Rules::default();
        (rules.turn, rules.flip) = (self.no_turn != Some(true), self.flip == Some(true));
        rules
    }
}

/// One of the rules that a reader may have to guess. It prints as its line in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// `board`.
    Board(Outline),
    /// `match`.
    Match(Matching),
    /// `border`; `None` for a free rim.
    Border(Option<String>),
    /// `sides`.
    Sides(SideOrder),
}

impl Rule {
    /// Its key.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Board(_) => "board",
            Self::Match(_) => "match",
            Self::Border(_) => "border",
            Self::Sides(_) => "sides",
        }
    }

    /// Its value, without quotes.
    pub fn value(&self) -> String {
        match self {
            Self::Board(outline) => outline.to_string(),
            Self::Match(matching) => matching.to_string(),
            Self::Border(label) => label.clone().unwrap_or("none".to_owned()),
            Self::Sides(order) => order.to_string(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Border(Some(label)) => write!(f, "border: {}", printable(&token::spelled(label))),
            _ => write!(f, "{}: {}", self.key(), self.value()),
        }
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

    /// The name of `board`, if it has one.
    pub(super) fn of(board: &Board) -> Option<Self> {
        let last = board.cells().last()?;
        let sides = (1..=44).flat_map(|side| [Self::Hexagon(side), Self::Triangle(side)]);
        let mut outlines = [Self::Rectangle(last.col + 1, last.row + 1)]
            .into_iter()
            .chain(sides.filter(|_| board.shape() != Shape::Square));
        outlines.find(|outline| outline.board(board.shape()).is_ok_and(|named| named == *board))
    }

    /// The board for pieces of `shape`, or why there is none.
    pub(super) fn board_for(self, shape: Shape) -> Result<Board, String> {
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
    /// A stem with one of two marks: `RH` and `RT`, `cat head` and `cat tail`.
    Halves,
}

impl Matching {
    const NAMES: [(&str, Self); 4] = [
        ("same", Self::Same),
        ("sign", Self::Sign),
        ("case", Self::Case),
        ("halves", Self::Halves),
    ];
}

impl FromStr for Matching {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, matching)| matching).ok_or("same, sign, case or halves")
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
    /// Top, right, bottom, left.
    pub const CLOCKWISE: Self = Self([0, 1, 2, 3]);

    /// One usual order for each way to pair the four sides as opposites. Any other order gives one
    /// of these puzzles, turned or in a mirror.
    pub(super) const USUAL: [Self; 3] = [Self::CLOCKWISE, Self([0, 3, 1, 2]), Self([0, 2, 3, 1])];

    const NAMES: [[&str; 6]; 4] = [
        ["top", "up", "north", "t", "u", "n"],
        ["right", "right", "east", "r", "r", "e"],
        ["bottom", "down", "south", "b", "d", "s"],
        ["left", "left", "west", "l", "l", "w"],
    ];

    pub(super) fn is_side(word: &str) -> bool {
        Self::NAMES.as_flattened().iter().any(|name| name.eq_ignore_ascii_case(word))
    }

    /// The order that four `words` give. Initials must all be of one family, as in `N S W E`.
    pub(super) fn named(words: &[impl AsRef<str>]) -> Option<Self> {
        let order = |columns: &[usize]| {
            let place = |names: &[&str; 6]| {
                let is_name =
                    |word: &str| columns.iter().any(|&at| names[at].eq_ignore_ascii_case(word));
                words.iter().position(|word| is_name(word.as_ref()))
            };
            let [top, right, bottom, left] = Self::NAMES.each_ref().map(place);
            Some(Self([top?, right?, bottom?, left?]))
        };
        [&[0, 1, 2][..], &[3], &[4], &[5]].into_iter().find_map(order).filter(|_| words.len() == 4)
    }

    /// Four `listed` things, clockwise from the top.
    pub(super) fn clockwise<T: Copy>(self, listed: &[T]) -> Vec<T> {
        self.0.iter().map(|&at| listed[at]).collect()
    }
}

impl FromStr for SideOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words: Vec<_> = token::values(text).collect();
        let initials = || Vec::from_iter(text.trim().chars().map(String::from));
        (Self::named(&words).or_else(|| Self::named(&initials())))
            .ok_or("top, right, bottom and left, each once")
    }
}

impl fmt::Display for SideOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = [""; 4];
        (0..4).for_each(|side| names[self.0[side]] = Self::NAMES[side][0]);
        f.write_str(&names.join(","))
    }
}
