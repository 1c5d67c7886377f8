//! A designed set, with names for its colours.

use std::io::{self, Write};

use rotamatch_core::Control;
use rotamatch_core::cubes::{Colour, Rotation};
use rotamatch_core::tower::{self, Outcome};
use serde::Serialize;

use super::open::read;
use super::svg;
use crate::cubes::{Case, FaceOrder};
use crate::draw::Sheet;
use crate::json::write_json_line;

/// Colours that are told apart on paper. Further ones are numbered.
const NAMES: [&str; 12] = [
    "red", "yellow", "green", "blue", "white", "orange", "purple", "black", "pink", "cyan",
    "brown", "lime",
];

/// A set with exactly one distinct stack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Designed {
    /// The file, with the command that gives it again.
    pub file: String,
    case: Case,
    rotations: Vec<Rotation>,
}

#[derive(Serialize)]
struct Json<'a> {
    cubes: Vec<[&'a str; 6]>,
    file: &'a str,
}

impl Designed {
    /// From 1 to 256 `cubes`. `None` if the search was stopped.
    ///
    /// # Panics
    /// If there are more.
    pub fn new(cubes: usize, seed: u64, control: &Control) -> Option<Self> {
        let name = |colour: Colour| {
            NAMES
                .get(colour as usize)
                .map_or_else(|| format!("c{}", colour + 1), |&name| name.to_owned())
        };
        let lines = tower::design(cubes, seed, control)?
            .into_iter()
            .map(|cube| cube.map(name).join(" ") + "\n");
        let file = format!(
            "# rotamatch generate tower --cubes {cubes} --seed {seed}\n# exactly one distinct solution; made by version {}\n\
             faces: {}\n{cubes}\n{}",
            env!("CARGO_PKG_VERSION"),
            FaceOrder::JUDGE,
            String::from_iter(lines)
        );
        let case = read(file.as_bytes(), None).ok()?;
        let Outcome::Solved(rotations) = tower::solve(&case.cubes, control) else { return None };
        Some(Self { file, case, rotations })
    }

    /// Writes one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let cubes =
            self.case.cubes.iter().map(|cube| cube.map(|colour| self.case.names.get(colour)));
        write_json_line(out, &Json { cubes: cubes.collect(), file: &self.file })
    }

    /// The nets to fold and the key. Without `side_mm` they are as large as fit one page.
    pub fn sheet(&self, side_mm: Option<f64>) -> Sheet {
        svg::sheet(&self.case, &self.rotations, side_mm)
    }
}
