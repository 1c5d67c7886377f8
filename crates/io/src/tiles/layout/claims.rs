//! What the readers of layouts give back.

use std::ops::Range;

use rotamatch_core::tiles::Placement;

use crate::diagnostic::{Diagnostic, Place};

/// The placements in a file, and what it says of them that is not so.
pub(super) type Claims = (Vec<Placement>, Vec<String>);

pub(super) fn fault_at(text: &str, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
    Place::in_text(text, span, (0, 0)).fault(message)
}
