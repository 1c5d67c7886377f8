//! From a request for a new puzzle to the designer's brief, and back to a [`Document`].

use rotamatch_core::tiles::{Brief, Puzzle, Shape};

use super::document::Document;
use super::halves::Halves;
use super::labels::Labels;
use super::rules::{Matching, Options, Outline};
use super::write::file::is_writable;
use crate::diagnostic::Diagnostic;
use crate::words::quoted;

/// A request for a new puzzle, with the names that its labels will have.
#[derive(Clone, Debug)]
pub struct Commission {
    brief: Brief,
    names: Vec<String>,
    outline: Outline,
    matching: Matching,
}

impl Commission {
    /// Pieces of `shape` for `outline`, with `count` labels: from 1, or from A under
    /// [`Matching::Case`]. The board and the side order in `options` are not used.
    ///
    /// # Errors
    /// If there is no such board, or the border could not be read back from a file.
    pub fn new(
        outline: Outline,
        shape: Shape,
        count: usize,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let board = outline.board_for(shape).map_err(Diagnostic::new)?;
        let matching = options.matching.unwrap_or(Matching::Same);
        let halves = (matching == Matching::Halves).then(|| Halves::suffixes("a", "b"));
        let mut labels = Labels::new(matching, halves);
        let name = |index: usize| match matching {
            Matching::Case => crate::words::letters(index).to_uppercase(),
            Matching::Halves => format!("{}a", index + 1),
            _ => (index + 1).to_string(),
        };
        let inner = (0..count).map(|index| labels.number(&name(index), false)).collect();
        let mut rules = options.handling_rules();
        if let Some(border) = &options.border {
            if !is_writable(border) {
                return Err(Diagnostic::new(format!(
                    "{} cannot be a label in a puzzle file",
                    quoted(border)
                )));
            }
            rules.border = labels.border(border);
        }
        rules.pairs = labels.pairs_by_rule(&[]);
        Ok(Self { brief: Brief::new(board, rules, inner), names: labels.names, outline, matching })
    }

    /// What to ask of the designer.
    pub fn brief(&self) -> Brief {
        self.brief.clone()
    }

    /// Names the `puzzle` that was designed to this brief.
    pub fn deliver(self, puzzle: Puzzle) -> Document {
        Document {
            names: self.names,
            outline: Some(self.outline),
            matching: Some(self.matching),
            ..Document::numbered(puzzle, 0)
        }
    }
}
