//! The rules that a file's `key: value` lines and the flags of the same names can set.

mod matching;
mod outline;
mod side_order;

use std::fmt;

use rotamatch_core::tiles::Rules;

pub use self::matching::Matching;
pub use self::outline::Outline;
pub use self::side_order::SideOrder;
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
    pub(super) fn with(mut self, rule: Rule) -> Self {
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
