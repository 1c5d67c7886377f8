//! What the reports of all four puzzles share.
//!
//! Each puzzle's module has a `Question`, a function `ask`, and a `Report`. A report has a `finding`, which
//! is what is known, and `stopped_before`, which says what a stop has left undone.

use crate::draw::Ink;

/// How a report is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people.
    Text(Ink),
    /// An object to a line.
    Json,
    /// Each board of tiles as a link to the Eternity II viewer, and anything else as text.
    Link,
}

impl Format {
    /// The ink of whatever is written as text.
    pub(crate) fn ink(self) -> Ink {
        match self {
            Self::Text(ink) => ink,
            Self::Json | Self::Link => Ink::Plain,
        }
    }
}

/// A report in short sentences.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The answer in a few words.
    pub headline: String,
    /// Whether there is a solution; `None` until the question is answered.
    pub is_solvable: Option<bool>,
    /// Reasons and details.
    pub notes: Vec<String>,
}

/// A running search, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct ProgressLine {
    /// What it is doing, and what it has found.
    pub text: String,
    /// The share of its work that is done, if that is known.
    pub fraction: Option<f64>,
}

impl From<String> for ProgressLine {
    fn from(text: String) -> Self {
        Self { text, fraction: None }
    }
}
