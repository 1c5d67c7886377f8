//! What a reader had to guess because neither the file nor the caller said it.

use std::fmt;

use super::rules::{Matching, Outline, Rule, SideOrder};
use crate::words::quoted;

/// Something that a reader assumed, or could have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// A phrase that can follow "assuming".
    pub phrase: String,
    /// The rule that says it outright, if there is one.
    pub rule: Option<Rule>,
}

/// One guess. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Assumption {
    /// The file is in this form.
    Form(Form),
    /// This line is a title.
    Title(u64),
    /// This line is a comment, though it could be a piece.
    Comment(u64),
    /// This line names the sides.
    SideNames(u64),
    /// This line starts a header of numbers.
    Header(u64, Header),
    /// Each character is a label.
    Packed,
    /// A column names the pieces.
    NameColumn {
        /// Whether that is the last column and not the first.
        is_last: bool,
    },
    /// The board.
    Board(Outline),
    /// Which labels fit.
    Match(Matching),
    /// Labels are halves, like these two.
    Halves([String; 2]),
    /// The label on the rim, or a free rim.
    Border(Option<String>),
    /// The order of the sides.
    Sides(SideOrder),
}

/// A form of file other than a piece to a line in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Lists in brackets, from a program or from JSON.
    Program,
    /// Cells with blanks in them.
    Cells,
    /// A table ruled with bars.
    Grid,
    /// A board as Eternity II Editor saves it.
    Editor,
}

/// What a header of numbers gives, other than just the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    /// The number of hints, which follow it.
    Hints,
    /// How many pieces or labels there are.
    Counts,
    /// `framed signed W H`.
    FramedSignedSize,
}

impl Assumption {
    pub(super) fn to_guess(&self) -> Guess {
        let rule = match self {
            Self::Board(outline) => Some(Rule::Board(*outline)),
            Self::Match(matching) => Some(Rule::Match(*matching)),
            Self::Halves(_) => Some(Rule::Match(Matching::Halves)),
            Self::Border(label) => Some(Rule::Border(label.clone())),
            Self::Sides(order) => Some(Rule::Sides(*order)),
            _ => None,
        };
        Guess { phrase: self.to_string(), rule }
    }
}

/// A phrase that can follow "assuming".
impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Form(Form::Program) => f.write_str("the lists in brackets hold the pieces"),
            Self::Form(Form::Cells) => f.write_str("a label may have blanks in it"),
            Self::Form(Form::Grid) => f.write_str("each row of the table is a piece"),
            Self::Form(Form::Editor) => f.write_str("each line is a row of the board"),
            Self::Title(line) => write!(f, "line {line} is a title"),
            Self::Comment(line) => write!(f, "line {line} is a comment"),
            Self::SideNames(line) => write!(f, "line {line} names the sides"),
            Self::Header(line, Header::Hints) => write!(f, "line {line} counts the hints"),
            Self::Header(line, Header::Counts) => {
                write!(f, "line {line} starts a header of counts")
            }
            Self::Header(line, Header::FramedSignedSize) => {
                write!(f, "line {line} is `framed signed W H`")
            }
            Self::Packed => f.write_str("each character is a label"),
            Self::NameColumn { is_last } => {
                write!(f, "the {} column names the pieces", if *is_last { "last" } else { "first" })
            }
            Self::Board(outline) => write!(f, "board {outline}"),
            Self::Match(Matching::Same) => f.write_str("equal labels fit"),
            Self::Match(Matching::Sign) => f.write_str("`n` fits `-n`"),
            Self::Match(Matching::Case) => f.write_str("`A` fits `a`"),
            Self::Match(Matching::Halves) => f.write_str("labels are halves"),
            Self::Halves([first, second]) => {
                write!(f, "halves, so {} fits {}", quoted(first), quoted(second))
            }
            Self::Border(Some(label)) => write!(f, "{} on the rim", quoted(label)),
            Self::Border(None) => f.write_str("a free rim"),
            Self::Sides(order) => write!(f, "the sides are listed {order}"),
        }
    }
}
