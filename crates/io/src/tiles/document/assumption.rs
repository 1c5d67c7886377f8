//! What a reader had to guess because neither the file nor the caller said it.

use std::fmt;

use super::rules::{Matching, Outline, Rule, SideOrder};
use crate::lists;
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
pub(in crate::tiles) enum Assumption {
    /// A guess about where the file has its pieces.
    Layout(lists::Assumption),
    /// The file is a board as Eternity II Editor saves it.
    EditorBoard,
    /// This line has the number of hints, which follow it.
    HintCount(u64),
    /// This line starts a header that counts the pieces or the labels.
    Counts(u64),
    /// This line is `framed signed W H`.
    FramedSignedSize(u64),
    Board(Outline),
    Match(Matching),
    /// Labels are halves, like these two.
    Halves([String; 2]),
    /// The rim shows this label, or is free.
    Border(Option<String>),
    Sides(SideOrder),
    /// The pieces may be turned.
    Turning,
}

impl Assumption {
    pub(in crate::tiles) fn to_guess(&self) -> Guess {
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
            Self::Layout(layout) => layout.fmt(f),
            Self::EditorBoard => f.write_str("each line is a row of the board"),
            Self::HintCount(line) => write!(f, "line {line} counts the hints"),
            Self::Counts(line) => write!(f, "line {line} starts a header of counts"),
            Self::FramedSignedSize(line) => write!(f, "line {line} is `framed signed W H`"),
            Self::Board(outline) => write!(f, "board {outline}"),
            Self::Match(Matching::Same) => f.write_str("equal labels fit"),
            Self::Match(Matching::Sign) => f.write_str("`n` fits `-n`"),
            Self::Match(Matching::Case) => f.write_str("`A` fits `a`"),
            Self::Match(Matching::Halves) => f.write_str("labels are halves"),
            Self::Match(Matching::Answers) => f.write_str("questions fit their answers"),
            Self::Halves([first, second]) => {
                write!(f, "halves, so {} fits {}", quoted(first), quoted(second))
            }
            Self::Border(Some(label)) => write!(f, "{} on the rim", quoted(label)),
            Self::Border(None) => f.write_str("a free rim"),
            Self::Sides(order) => write!(f, "the sides are listed {order}"),
            Self::Turning => f.write_str("pieces may turn"),
        }
    }
}
