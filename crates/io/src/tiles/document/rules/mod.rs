//! The rules that a file's `key: value` lines and the flags of the same names can set.

pub(in crate::tiles) mod directions;
mod matching;
mod outline;
mod side_order;

use std::fmt;

use rotamatch_core::tiles::Rules;

pub use self::matching::Matching;
pub use self::outline::Outline;
pub(in crate::tiles) use self::outline::{drawn_rows, seams};
pub use self::side_order::SideOrder;
use crate::lists::switch;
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
    /// Whether the whole rim shows one label, whichever it is.
    pub uniform_border: Option<bool>,
    /// Whether there may be more pieces than cells.
    pub spare: Option<bool>,
    /// Whether pieces keep their orientation.
    pub no_turn: Option<bool>,
    /// Whether pieces may be turned over.
    pub flip: Option<bool>,
    /// The order in which squares list their sides.
    pub sides: Option<SideOrder>,
    /// Callers give this in a [`Spelling`](crate::Spelling), as for the judge formats.
    pub(in crate::tiles) case_sensitive: Option<bool>,
}

/// The keys of the rules that [`Options`] holds.
pub(in crate::tiles) const OPTION_KEYS: [&str; 9] = [
    "board",
    "match",
    "border",
    "uniform-border",
    "spare",
    "no-turn",
    "flip",
    "sides",
    "case-sensitive",
];

impl Options {
    /// Sets the rule for one of [`OPTION_KEYS`]. The error says what `value` should have been.
    pub(in crate::tiles) fn set(&mut self, key: &str, value: &str) -> Result<(), &'static str> {
        match key {
            "board" => self.board = Some(value.parse()?),
            "match" => self.matching = Some(value.parse()?),
            "border" => self.border = Some(value.to_owned()),
            "uniform-border" => self.uniform_border = Some(switch(value)?),
            "spare" => self.spare = Some(switch(value)?),
            "no-turn" => self.no_turn = Some(switch(value)?),
            "flip" => self.flip = Some(switch(value)?),
            "sides" => self.sides = Some(value.parse()?),
            "case-sensitive" => self.case_sensitive = Some(switch(value)?),
            _ => return Err("a rule"),
        }
        Ok(())
    }

    /// Whether the rule with this key is set.
    pub(in crate::tiles) fn has(&self, key: &str) -> bool {
        match key {
            "board" => self.board.is_some(),
            "match" => self.matching.is_some(),
            "border" => self.border.is_some(),
            "uniform-border" => self.uniform_border.is_some(),
            "spare" => self.spare.is_some(),
            "no-turn" => self.no_turn.is_some(),
            "flip" => self.flip.is_some(),
            "sides" => self.sides.is_some(),
            "case-sensitive" => self.case_sensitive.is_some(),
            _ => false,
        }
    }

    /// These options, with `others` for the rules that they leave open.
    pub(in crate::tiles) fn or(self, others: Self) -> Self {
        Self {
            board: self.board.or(others.board),
            matching: self.matching.or(others.matching),
            border: self.border.or(others.border),
            uniform_border: self.uniform_border.or(others.uniform_border),
            spare: self.spare.or(others.spare),
            no_turn: self.no_turn.or(others.no_turn),
            flip: self.flip.or(others.flip),
            sides: self.sides.or(others.sides),
            case_sensitive: self.case_sensitive.or(others.case_sensitive),
        }
    }

    /// The rules that are switches; those on labels need the labels' numbers.
    pub(in crate::tiles) fn switches(&self) -> Rules {
        let mut rules = Rules::default();
        rules.turn = self.no_turn != Some(true);
        rules.flip = self.flip == Some(true);
        rules.uniform_border = self.uniform_border == Some(true);
        rules.spare = self.spare == Some(true);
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
    /// `no-turn: yes`.
    NoTurn,
    /// `pair`, for two numbers. It has no flag.
    Pair(u64, u64),
}

impl Rule {
    /// Its key.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Board(_) => "board",
            Self::Match(_) => "match",
            Self::Border(_) => "border",
            Self::Sides(_) => "sides",
            Self::NoTurn => "no-turn",
            Self::Pair(..) => "pair",
        }
    }

    /// Its value, without quotes.
    pub fn value(&self) -> String {
        match self {
            Self::Board(outline) => outline.to_string(),
            Self::Match(matching) => matching.to_string(),
            Self::Border(label) => label.clone().unwrap_or("none".to_owned()),
            Self::Sides(order) => order.to_string(),
            Self::NoTurn => "yes".to_owned(),
            Self::Pair(a, b) => format!("{a} {b}"),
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
