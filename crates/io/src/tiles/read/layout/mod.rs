//! Boards that come from outside: our own JSON, or a link to the Eternity II viewer.

mod claims;
mod json;
mod link;
mod recognise;
mod renaming;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rotamatch_core::tiles::{Flaw, Placement, Verification, verify};

use self::claims::Claims;
use crate::diagnostic::Diagnostic;
use crate::text::{Spelled, read_text};
use crate::tiles::document::Document;

/// The largest board takes a small part of this.
const MOST_BYTES: usize = 16 << 20;

/// Pieces on a board, right or wrong.
#[derive(Clone, Debug)]
pub struct Layout {
    placements: Vec<Placement>,
    verification: Verification,
    /// What its file says of the pieces that is not so.
    pub(in crate::tiles) false_claims: Vec<String>,
    other_rule: Option<String>,
    /// The label for each letter of its link, if those are not the usual ones.
    pub(in crate::tiles) renamed: BTreeMap<char, String>,
}

impl Layout {
    /// Checks `placements` against the puzzle.
    pub fn new(document: &Document, placements: &[Placement]) -> Self {
        let mut is_free = vec![true; document.puzzle.board().cells().len()];
        let is_shown = |placement: &&Placement| {
            placement.piece < document.puzzle.pieces().len()
                && is_free.get_mut(placement.cell).is_some_and(std::mem::take)
        };
        Self {
            placements: placements.iter().filter(is_shown).copied().collect(),
            verification: verify(&document.puzzle, placements),
            false_claims: Vec::new(),
            other_rule: None,
            renamed: BTreeMap::new(),
        }
    }

    /// Reads every answer in JSON, or every link to the viewer, and checks each against the puzzle.
    /// There is at least one.
    ///
    /// # Errors
    /// If there is neither, or a link for another board.
    pub fn read<'a>(
        source: impl Into<Spelled<'a>>,
        document: &Document,
    ) -> Result<Vec<Self>, Diagnostic> {
        let text = read_text(source, MOST_BYTES)?;
        // A Markdown fence or a comment becomes an empty line.
        let is_remark =
            |line: &str| ["```", "//", "# "].iter().any(|start| line.starts_with(start));
        let text = text
            .lines()
            .map(|line| if is_remark(line) { "" } else { line })
            .collect::<Vec<_>>()
            .join("\n");
        let claims = if text.trim_start().starts_with('{') {
            json::read(&text, document)
        } else {
            link::read(&text, document)
        }?;
        let layout = |Claims { placements, false_claims, other_rule, renamed }| Self {
            other_rule,
            false_claims,
            renamed,
            ..Self::new(document, &placements)
        };
        Ok(claims.into_iter().map(layout).collect())
    }

    /// What can be drawn: at most one piece for each cell.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The score, and the rules that it breaks.
    pub(in crate::tiles) fn verification(&self) -> &Verification {
        &self.verification
    }

    /// What orders the boards of its puzzle, the better one last. `None` if it is none of them. A
    /// file without placements holds nothing, and comes first.
    pub(in crate::tiles) fn rank(&self) -> Option<(Reverse<usize>, usize)> {
        let Verification { flaws, matched, .. } = &self.verification;
        let off_border = flaws.iter().filter(|flaw| matches!(flaw, Flaw::Border { .. })).count();
        let is_board =
            flaws.iter().all(|flaw| matches!(flaw, Flaw::Seam { .. } | Flaw::Border { .. }));
        let rank = if self.placements.is_empty() {
            Some((Reverse(usize::MAX), 0))
        } else {
            is_board.then_some((Reverse(off_border), *matched))
        };
        rank.filter(|_| self.false_claims.is_empty() && self.other_rule.is_none())
    }

    /// Whether `other` is a better board of the same puzzle.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        self.rank() < other.rank()
    }

    /// The key of a rule that its file states otherwise than the puzzle.
    pub fn other_rule(&self) -> Option<&str> {
        self.other_rule.as_deref()
    }

    /// Whether it lays the puzzle's pieces by its rules, however badly they fit; or lays none.
    pub fn is_of_its_puzzle(&self) -> bool {
        self.rank().is_some()
    }

    /// Whether an edge of the rim does not show the border, or does not fit the frame.
    pub fn breaks_rim(&self) -> bool {
        self.verification.flaws.iter().any(|flaw| matches!(flaw, Flaw::Border { .. }))
    }

    /// Whether nothing is wrong with it.
    pub fn is_solution(&self) -> bool {
        self.verification.flaws.is_empty() && self.false_claims.is_empty()
    }
}
