//! The engines that lay every piece and let seams *slip*, which is to disagree.
//!
//! They follow Verhaard's and Blackwood's ideas for Eternity II: fill cells in a fixed order, use
//! some labels up early, and allow slips only late. Here all three are derived from the puzzle.
//!
//! | File | Job |
//! |---|---|
//! | [`deal`] | Which pieces may lie in which cells, so that the border holds as far as it can |
//! | [`course`] | The order of the cells, and what each one touches |
//! | [`odds`] | How often a piece fits by chance; from that, the best order and the depths for slips |
//! | [`scarce`] | Which labels to use up early |
//! | [`beam`] | Many starts at once, chosen to leave easy pieces |
//! | [`finish`] | A fast search through the last cells, which is exact on a small board |

pub(crate) mod beam;
pub(crate) mod course;
pub(crate) mod deal;
pub(crate) mod finish;
pub(crate) mod odds;
mod scarce;
