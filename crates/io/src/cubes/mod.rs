//! Colored Cubes: the judge's format, and the ways to write an answer.

mod explain;
mod names;
pub(crate) mod read;
mod svg;
mod write;

use rotamatch_core::cubes::Cube;

pub use explain::write_explanation;
pub use names::Names;
pub use read::read;
pub use svg::panel;
pub use write::{write_answer, write_json, write_plan};

/// The faces in input order.
pub(crate) const FACE_NAMES: [&str; 6] = ["front", "right", "top", "bottom", "left", "back"];

/// One case of a file.
#[derive(Clone, Debug)]
pub struct Case {
    number: u64,
    cubes: Vec<Cube>,
    names: Names,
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
