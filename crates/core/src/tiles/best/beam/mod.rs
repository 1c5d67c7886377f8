//! The searches that lay every piece, and let some seams be mismatches.
//!
//! They follow Verhaard's and Blackwood's ideas for Eternity II: fill cells in a fixed order, use
//! some labels up early, and allow mismatches only late. Here all three are derived from the puzzle.
//!
//! | File | Job |
//! |---|---|
//! | [`assignment`] | Which pieces may lie in which cells, so that the rim holds as far as it can |
//! | [`order`] | The order of the cells, and what each one touches |
//! | [`odds`] | How often a piece fits by chance, and from that the best orders |
//! | [`scarce`] | Which labels to use up early |
//! | [`search`] | The beam: many boards at once, a cell at a time |
//! | [`costs`] | A beam's node, and what a piece costs it |
//! | [`hints`] | What a piece costs for making a hint hard to meet |
//! | [`vertices`] | What it costs for leaving two labels side by side that few pieces can meet |
//! | [`candidates`] | The children that a node can have |
//! | [`sieve`] | Keeping the cheapest children |
//! | [`ancestry`] | The pieces that the nodes have laid |
//! | [`widths`] | How wide a beam is |
//! | [`exact`] | Trying every way to fill a region, or a small board |

mod ancestry;
pub(crate) mod assignment;
mod candidates;
mod costs;
pub(crate) mod exact;
mod hints;
pub(crate) mod odds;
pub(crate) mod order;
pub(crate) mod scarce;
pub(crate) mod search;
mod sieve;
#[cfg(test)]
mod tests;
mod vertices;
pub(crate) mod widths;
