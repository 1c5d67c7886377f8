//! The known mistakes of a problem, and the means to look for them in a program.

use super::cubes::Table;
use super::mistake::{Mistake, WrongSolver};
use super::statement::{Statement, as_file};

/// What probes tell about a program.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The one known mistake that accounts for every answer.
    pub mistake: Option<&'static Mistake>,
    /// For cubes, how the program's rotations differ from the true ones.
    pub table: Option<Table>,
    /// Two names that the program takes for one.
    pub clash: Option<[String; 2]>,
}

/// Runs the program, and gives its output if it ends well.
pub(crate) struct Prober<'a>(pub(super) &'a mut dyn FnMut(&[u8]) -> Option<Vec<u8>>);

impl Prober<'_> {
    /// The program's lines, in lower case and with single blanks.
    pub(super) fn lines<S: Statement>(&mut self, cases: &[S::Data]) -> Option<Vec<String>> {
        let output = String::from_utf8_lossy(&self.0(&as_file::<S>(cases))?).to_lowercase();
        let lines =
            output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        Some(lines.filter(|line| !line.is_empty()).collect())
    }
}

/// A judge problem with its mistakes.
pub(crate) trait Catalogue: Statement {
    /// The catalogue, with the solvers of each mistake together.
    fn wrong_solvers() -> Vec<WrongSolver<Self::Data>>;
    /// The wrong solvers to compare with a program, which may be made to its measure.
    fn suspects(
        _failing: &[Self::Data],
        _: &mut Prober,
        _: &mut Diagnosis,
    ) -> Vec<WrongSolver<Self::Data>> {
        Self::wrong_solvers()
    }
    /// Files that tell the wrong solvers apart, and are quick even for a slow program.
    fn probes() -> Vec<Vec<Self::Data>>;
}
