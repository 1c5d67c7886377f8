//! A case as it is read.

use rotamatch_core::hexagon::Pieces;

/// One case of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) number: u64,
    pub(super) pieces: Pieces,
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
