//! Tools for the two judge problems: test data, strict validation, checking, shrinking and diagnosis.
//!
//! ```
//! use rotamatch_io::contest::{Generator, Grade, Problem, Recipe};
//!
//! let mut input = Vec::new();
//! Generator::new(Problem::Hexagon, &Recipe::default(), 7).unwrap().write(&mut input, 20).unwrap();
//! assert_eq!(Problem::Hexagon.validate(&input[..]).unwrap(), 20);
//!
//! let answers = Problem::Hexagon.answers(&input).unwrap();
//! assert_eq!(Problem::Hexagon.check(&input[..], &answers[..], None).grade, Grade::Accepted);
//! ```

mod catalogue;
mod check;
mod cubes;
mod diagnosis;
mod exact;
mod generate;
mod hexagon;
mod load;
mod mistake;
mod problem;
mod shrink;
mod statement;
mod strict;
mod suite;
mod test_plan;
mod tokens;
mod verdict;

pub use catalogue::Diagnosis;
pub use check::Strictness;
pub use cubes::Table;
pub use generate::Generator;
pub use load::Load;
pub use mistake::Mistake;
pub use problem::Problem;
pub use statement::Recipe;
pub use suite::SuiteFile;
pub use test_plan::{Sample, TestPlan};
pub use verdict::{Grade, Verdict};
