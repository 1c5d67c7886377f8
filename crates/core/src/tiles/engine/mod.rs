//! The engines, each behind the trait in [`tree`], and the state that they share.

pub(super) mod compact;
pub(super) mod fewest;
pub(super) mod fits;
pub(super) mod lookup;
pub(super) mod orders;
pub(super) mod position;
pub(super) mod scan;
pub(super) mod tree;
pub(super) mod walk;
