//! Boards that come from outside: our own JSON, or a link to the Eternity II viewer.

mod claims;
mod json;
pub(super) mod link;
mod recognise;

use std::io::Read;

use rotamatch_core::tiles::{Placement, Verification, verify};

use super::document::Document;
use crate::diagnostic::Diagnostic;
use crate::text::decode::decode;

/// The largest board takes a small part of this.
const MOST_BYTES: usize = 16 << 20;

/// Pieces on a board, right or wrong.
#[derive(Clone, Debug)]
pub struct Layout {
    placements: Vec<Placement>,
    verification: Verification,
    /// What its file says of the pieces that is not so.
    pub(super) untruths: Vec<String>,
}

impl Layout {
    /// Checks `placements` against the puzzle.
    pub fn new(document: &Document, placements: &[Placement]) -> Self {
        let cells = document.puzzle.pieces().len();
        let mut is_free = vec![true; cells];
        let is_shown = |placement: &&Placement| {
            placement.piece.max(placement.cell) < cells
                && std::mem::take(&mut is_free[placement.cell])
        };
        Self {
            placements: placements.iter().filter(is_shown).copied().collect(),
            verification: verify(&document.puzzle, placements),
            untruths: Vec::new(),
        }
    }

    /// Reads the JSON of an answer, or a viewer's link, and checks it against the puzzle.
    ///
    /// # Errors
    /// If it is neither, or is a link for another board.
    pub fn read(source: impl Read + Send, document: &Document) -> Result<Self, Diagnostic> {
        let text = decode(source, MOST_BYTES)?
            .ok_or_else(|| Diagnostic::new("a layout may have at most 16 MB"))?;
        // A Markdown fence or a comment becomes an empty line.
        let is_remark =
            |line: &str| ["```", "//", "# "].iter().any(|start| line.starts_with(start));
        let text = Vec::from_iter(text.lines().map(|line| if is_remark(line) { "" } else { line }))
            .join("\n");
        let (placements, untruths) = if text.trim_start().starts_with('{') {
            json::read(&text, document)
        } else {
            link::read(&text, document)
        }?;
        Ok(Self { untruths, ..Self::new(document, &placements) })
    }

    /// What can be drawn: at most one piece for each cell.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The score, and the rules that it breaks.
    pub fn verification(&self) -> &Verification {
        &self.verification
    }

    /// Whether nothing is wrong with it.
    pub fn is_solution(&self) -> bool {
        self.verification.flaws.is_empty() && self.untruths.is_empty()
    }
}
