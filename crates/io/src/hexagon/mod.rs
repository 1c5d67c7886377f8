//! Hexagon Perplexagon: the judge's format, and the ways to write an answer.

pub(crate) mod read;
pub(crate) mod show;
mod write;

use rotamatch_core::hexagon::Pieces;

pub use read::read;
pub use show::{panel, write_explanation};
pub use write::{write_answer, write_json, write_json_all};

/// One case of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    number: u64,
    pieces: Pieces,
}

impl Case {
    /// Its place in the file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its seven pieces.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }
}
