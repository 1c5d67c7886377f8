//! What the readers of layouts give back.

use std::collections::BTreeMap;
use std::ops::Range;

use rotamatch_core::tiles::Placement;

use crate::diagnostic::{Diagnostic, Place};

/// One board of a file.
#[derive(Default)]
pub(super) struct Claims {
    pub(super) placements: Vec<Placement>,
    /// What the file says of the pieces that is not so.
    pub(super) false_claims: Vec<String>,
    /// A rule that the file states otherwise than the puzzle.
    pub(super) other_rule: Option<String>,
    /// For each letter of a link, the label that it had to be read as. Empty if they are the usual ones.
    pub(super) renamed: BTreeMap<char, String>,
}

pub(super) fn fault_at(text: &str, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
    Place::in_text(text, span, (0, 0)).fault(message)
}
