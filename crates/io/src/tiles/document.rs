//! A puzzle with the names that its file gave it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use rotamatch_core::tiles::{Label, Puzzle};

use super::assumption::Assumption;
use super::rules::{Matching, Options, Outline, Rule};
use crate::diagnostic::Diagnostic;
use crate::words::printable;

/// A puzzle with the names that its file gave it.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) puzzle: Puzzle,
    pub(super) names: Vec<String>,
    /// One for each piece, or none.
    pub(super) piece_names: Vec<String>,
    /// The board's name, unless it was drawn.
    pub(super) outline: Option<Outline>,
    /// The rule for labels, unless named pairs alone tell the letter cases apart.
    pub(super) matching: Option<Matching>,
    pub(super) named_pairs: Vec<(Label, Label)>,
    pub(super) origin: Arc<Origin>,
}

/// How a document was read; empty if it was not.
#[derive(Debug, Default)]
pub(super) struct Origin {
    /// The file and the caller's rules, kept to read it in other ways.
    pub(super) text: String,
    pub(super) overrides: Options,
    /// The line of each piece.
    pub(super) lines: Vec<u64>,
    pub(super) assumed: Vec<Assumption>,
    /// `assumed`, in words.
    pub(super) phrases: Vec<String>,
    pub(super) rivals: Vec<Assumption>,
    /// Rules that nothing stated and that could be otherwise.
    pub(super) open_rules: Vec<Rule>,
    /// They hold no system error, which is what makes a diagnostic unsafe to unwind.
    pub(super) slips: AssertUnwindSafe<Vec<Diagnostic>>,
}

impl Document {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A label as it was first spelled.
    ///
    /// # Panics
    /// If the puzzle has no such label.
    pub fn name(&self, label: Label) -> &str {
        &self.names[label as usize]
    }

    /// What the file calls a piece, if it names its pieces.
    pub fn piece_name(&self, piece: usize) -> Option<&str> {
        self.piece_names.get(piece).map(String::as_str)
    }

    /// The board by name, unless it is drawn.
    pub fn outline(&self) -> Option<Outline> {
        self.outline
    }

    /// What had to be guessed because neither the file nor the options said it.
    pub fn assumed(&self) -> &[Assumption] {
        &self.origin.assumed
    }

    /// [`assumed`](Self::assumed), in words.
    pub fn assumptions(&self) -> &[String] {
        &self.origin.phrases
    }

    /// What the file's structure also suggests, but was not assumed.
    pub fn rivals(&self) -> &[Assumption] {
        &self.origin.rivals
    }

    /// What looks like a slip in the file, whether or not the puzzle has a solution.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.origin.slips
    }

    /// A puzzle whose labels are the numbers that name them, up to `most`.
    pub(crate) fn numbered(puzzle: Puzzle, most: Label) -> Self {
        Self {
            puzzle,
            names: (0..=most).map(|label| label.to_string()).collect(),
            piece_names: Vec::new(),
            outline: None,
            matching: Some(Matching::Same),
            named_pairs: Vec::new(),
            origin: Arc::default(),
        }
    }

    /// A piece in a sentence: "piece 3", or "Card 3" if that is its name.
    pub(super) fn called(&self, piece: usize) -> String {
        match self.piece_name(piece).map(printable) {
            Some(name) if name.contains(' ') => name.into_owned(),
            Some(name) => format!("piece {name}"),
            None => format!("piece {piece}"),
        }
    }

    /// "piece 3 (line 5)".
    pub(super) fn located(&self, piece: usize) -> String {
        let line = self.origin.lines.get(piece).map(|line| format!(" (line {line})"));
        self.called(piece) + &line.unwrap_or_default()
    }
}
