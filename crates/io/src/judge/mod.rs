//! What the two judge formats share: a stream of cases, and what may stand above and below them.

mod cases;
pub(crate) mod edit;
pub(crate) mod head;
pub(crate) mod sniff;
mod tail;

pub use cases::Cases;
pub(crate) use cases::Grammar;
