//! What the user gives: a board, pieces, rules and hints; and checking a layout against them.

pub(super) mod board;
pub(super) mod checked;
pub(super) mod error;
pub(super) mod grid;
mod mates;
pub(super) mod rules;
pub(super) mod spiral;
pub(super) mod verify;
