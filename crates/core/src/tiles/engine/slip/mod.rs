//! The engines that lay every piece and let seams *slip*, which is to disagree.
//!
//! They follow Verhaard's and Blackwood's ideas for Eternity II: fill cells in a fixed order, use
//! some labels up early, and allow slips only late. Here all three are derived from the puzzle.
//!
//! | File | Job |
//! |---|---|
//! | [`deal`] | Which pieces may lie in which cells, so that the border holds as far as it can |
//! | [`course`] | The order of the cells, and what each one touches |
//! | [`odds`] | How often a piece fits by chance, and from that the best order |
//! | [`scarce`] | Which labels to use up early |
//! | [`beam`] | Many boards at once, a cell at a time |
//! | [`ledger`] | A beam's node, and what a piece costs it |
//! | [`offers`] | The children that a node can have |
//! | [`sieve`] | Keeping the cheapest children |
//! | [`ancestry`] | The pieces that the nodes have laid |
//! | [`pace`] | How wide a beam is |
//! | [`exact`] | Trying every board, which proves a small one the best |

mod ancestry;
pub(crate) mod beam;
pub(crate) mod course;
pub(crate) mod deal;
pub(crate) mod exact;
mod ledger;
pub(crate) mod odds;
mod offers;
pub(crate) mod pace;
mod scarce;
mod sieve;
