//! The parts of a [report](super::report) as text and drawings, and puzzles as files and sheets.

pub(super) mod cnf;
pub(super) mod colours;
pub(super) mod count;
pub(super) mod estimate;
pub(crate) mod explain;
pub(super) mod file;
pub(super) mod reasons;
pub(super) mod repairs;
pub(crate) mod score;
pub(super) mod sheet;
pub(super) mod stats;
pub(crate) mod svg;
pub(crate) mod text_board;
