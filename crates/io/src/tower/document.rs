//! A set of cubes, with what its file said and what was assumed of it.

use rotamatch_core::cubes::Cube;

use crate::cubes::{Case, FaceOrder};
use crate::diagnostic::Diagnostic;
use crate::lists::{self, Ignored};
use crate::text::Span;

/// A set of cubes as it was read.
#[derive(Debug)]
pub struct Document {
    pub(super) case: Case,
    /// There is a name for each cube, or none.
    pub(super) cube_names: Vec<String>,
    pub(super) faces: FaceOrder,
    pub(super) assumed: Vec<lists::Assumption>,
    pub(super) ignored: Vec<Ignored>,
    pub(super) warnings: Vec<Diagnostic>,
    /// A comment for each thing that was not read, and could change the set.
    pub(super) left_over: Vec<String>,
    /// The file's titles and comments.
    pub(super) remarks: Vec<String>,
    /// Where the file has its count, if it has one, and then each colour as it is listed.
    pub(super) spans: Vec<Span>,
}

impl Document {
    /// The cubes and the names of their colours.
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// The cubes, with their faces in the order of Colored Cubes.
    pub fn cubes(&self) -> &[Cube] {
        self.case.cubes()
    }

    /// What was guessed about the layout of the file, as phrases that can follow "assuming".
    pub fn assumptions(&self) -> Vec<String> {
        self.assumed.iter().map(ToString::to_string).collect()
    }

    /// What the file has beside the set, and was not read.
    pub fn ignored(&self) -> &[Ignored] {
        &self.ignored
    }

    /// What looks like a slip in the file.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What the file calls a cube, unless that is just its number from 1.
    pub(super) fn cube_name(&self, cube: usize) -> Option<&str> {
        let name = self.cube_names.get(cube)?;
        let number = name.to_lowercase().trim_start_matches("cube").trim().parse();
        (number != Ok(cube + 1)).then_some(name)
    }
}
