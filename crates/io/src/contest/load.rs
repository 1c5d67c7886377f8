//! Inputs that show how a program's time grows.

use rotamatch_core::Random;

use super::cubes::{self, Cubes};
use super::generate::mix;
use super::hexagon::Hexagon;
use super::problem::Problem;
use super::statement::{Recipe, as_file};

/// The size of an input whose cases are the slowest for the usual method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    /// The cases in the file.
    pub cases: usize,
    /// For cubes, how many in each case.
    pub cubes: usize,
    /// For cubes, whether each case has names that no earlier one had. Nothing else changes with this.
    pub has_new_names: bool,
}

impl Problem {
    /// A valid input of that size.
    pub fn input_with(self, load: Load) -> Vec<u8> {
        match self {
            Self::Cubes => {
                let family = |case: usize| if load.has_new_names { case } else { 0 };
                let cases: Vec<_> = (0..load.cases)
                    .map(|case| cubes::all_different(load.cubes, family(case)))
                    .collect();
                as_file::<Cubes>(&cases)
            }
            Self::Hexagon => {
                let recipe = Recipe { kinds: vec!["none".to_owned()], ..Recipe::default() };
                let cases: Vec<_> = mix::<Hexagon>(recipe, Random::new(1))
                    .into_iter()
                    .flatten()
                    .take(load.cases)
                    .collect();
                as_file::<Hexagon>(&cases)
            }
        }
    }
}
