//! Running a search: choosing an engine, cutting tasks, restarts, and gathering results.

pub(super) mod choose;
pub(super) mod collect;
pub(super) mod cost;
pub(super) mod ground;
pub(super) mod parts;
mod restarts;
pub(super) mod roots;
pub(super) mod run;
pub(super) mod scope;
