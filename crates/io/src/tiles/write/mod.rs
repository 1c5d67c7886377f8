//! Answers as text, JSON and drawings, and puzzles as files.

pub(super) mod answer;
pub(super) mod colours;
pub(super) mod count;
pub(super) mod estimate;
pub(crate) mod explain;
pub(super) mod file;
pub(super) mod json;
pub(super) mod reasons;
pub(super) mod score;
pub(super) mod sheet;
pub(crate) mod svg;
pub(crate) mod text_board;
