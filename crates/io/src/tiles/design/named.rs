//! What the designer is told, with the names that its labels stand for.

use rotamatch_core::tiles::{Label, Specification};

pub(super) struct Named {
    pub(super) specification: Specification,
    pub(super) names: Vec<String>,
    /// The pairs that a file must state.
    pub(super) pairs: Vec<(Label, Label)>,
    pub(super) is_case_sensitive: bool,
}
