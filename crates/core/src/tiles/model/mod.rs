//! What the searches see: merged pieces, symmetries, and refutation by counting.

pub(super) mod index;
pub(super) mod merged;
pub(super) mod obstacle;
pub(super) mod relabelling;
pub(super) mod symmetry;
