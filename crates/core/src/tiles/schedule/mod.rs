//! Planning a search and running it: prefixes, a method for each, tasks, restarts and results.

mod anneal;
pub(super) mod candidates;
pub(super) mod choose;
pub(super) mod collect;
pub(super) mod context;
mod luck;
pub(super) mod prefixes;
mod restarts;
pub(super) mod run;
pub(super) mod sampler;
pub(super) mod scope;
pub(super) mod subproblems;
