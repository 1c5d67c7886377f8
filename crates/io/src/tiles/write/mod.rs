//! Reports as text, JSON, summaries and drawings; and puzzles as files, formulas and sheets. Nothing here
//! searches or decides.
//!
//! [`text`], [`json`], [`summary`] and [`drawing`] each render a whole report, from the parts in the other
//! files.

mod brief;
pub(super) mod cnf;
pub(super) mod colours;
mod count;
mod drawing;
pub(super) mod estimate;
pub(crate) mod explain;
pub(super) mod file;
pub(super) mod json;
mod link;
pub(super) mod painter;
mod reasons;
mod repairs;
pub(crate) mod score;
pub(super) mod sheet;
mod stats;
pub(super) mod summary;
pub(crate) mod svg;
mod text;
pub(crate) mod text_board;
