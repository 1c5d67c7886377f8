//! A case as it is read.

use rotamatch_core::cubes::Cube;
use smallvec::SmallVec;

use super::names::Names;

/// One case of a file.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) number: u64,
    pub(crate) cubes: SmallVec<[Cube; 4]>,
    pub(crate) names: Names,
}

impl Case {
    /// Its place in the file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// At least one cube. Colours are numbered from 0 as they first appear in the case.
    pub fn cubes(&self) -> &[Cube] {
        &self.cubes
    }

    /// The names of the colours.
    pub fn names(&self) -> &Names {
        &self.names
    }
}
