//! The numbers that steer the searches, and a switch for each of their heuristics.
//!
//! None of them changes a count or a verdict. They change the time, the shards, which solution comes
//! first, how good a board is found, and the puzzle that a seed designs. Work is in
//! [steps](crate::Control). Limits, facts of the data layout, what an operation costs in steps, and
//! numbers whose exact value makes no measurable difference are constants where they are used.
//!
//! `cargo xtask bench ablation` measures what each heuristic is worth.

mod best;
mod declare;
mod search;

pub(crate) use best::BestTuning;
pub(crate) use search::Tuning;
