//! The engines, each behind the trait in [`tree`], and the state that they share.

pub(super) mod anneal;
pub(super) mod beam;
pub(super) mod compact;
pub(super) mod fewest;
pub(super) mod fits;
mod lookup;
pub(super) mod orders;
pub(super) mod position;
pub(super) mod scan;
pub(super) mod tree;
pub(super) mod walk;
