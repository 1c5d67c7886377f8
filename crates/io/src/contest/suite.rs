//! A test set with a reason for each file.

use rotamatch_core::Random;

use super::catalogue::Catalogue;
use super::generate::mix;
use super::mistake::WrongSolver;
use super::problem::{Problem, with_statement};
use super::statement::{Recipe, as_file};
use super::test_plan::planned;
use crate::diagnostic::Diagnostic;

/// The cases among which those for each mistake are looked for.
const POOL: usize = 512;

/// Real programs make a mistake in forms of their own, which one case might miss.
const FIRST_FAILURES: usize = 4;

/// Only this many cases of a file are given to the wrong solvers, which are slow.
const MOST_TRIED: usize = 100;

/// One input file of a suite.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteFile {
    /// What it is for: `smallest`, `largest`, `slowest`, `mixed`, or the id of a mistake.
    pub name: &'static str,
    /// The file.
    pub input: Vec<u8>,
    /// The number of its cases.
    pub cases: usize,
    /// The mistakes that fail it, in every form that the catalogue has.
    pub catches: Vec<&'static str>,
}

impl Problem {
    /// The suite that `seed` names. `cases` is the size of its large files.
    ///
    /// # Errors
    /// If the problem lacks a kind of case that its suite names.
    pub fn suite(self, seed: u64, cases: usize) -> Result<Vec<SuiteFile>, Diagnostic> {
        with_statement!(self, S => suite::<S>(seed, cases))
    }
}

fn suite<S: Catalogue>(seed: u64, cases: usize) -> Result<Vec<SuiteFile>, Diagnostic> {
    let solvers = S::wrong_solvers();
    let mut files = vec![("smallest", vec![S::smallest()])];
    for (&(name, kinds), index) in S::LARGE_FILES.iter().zip(1..) {
        let recipe = Recipe {
            kinds: kinds.iter().map(|&kind| kind.to_owned()).collect(),
            ..Recipe::default()
        };
        files
            .push((name, mix::<S>(recipe, Random::new(seed ^ index << 48))?.take(cases).collect()));
    }
    let pool: Vec<_> = planned::<S>(S::REQUIREMENTS, Recipe::default(), seed)?.take(POOL).collect();
    let mistakes = || solvers.chunk_by(|a, b| a.mistake == b.mistake);
    for forms in mistakes() {
        let mut aimed = Vec::new();
        for solver in forms {
            if !solver.fails::<S>(&aimed) {
                let most = if aimed.is_empty() { FIRST_FAILURES } else { 1 };
                aimed.extend(solver.failures::<S>(&pool, most).concat());
            }
        }
        files.push((forms[0].mistake.id, aimed));
    }
    // Several mistakes may fail on the same first cases, and judges warn of files that are equal.
    for at in 1..files.len() {
        for further in pool.iter().skip(at) {
            if files[..at].iter().all(|earlier| earlier.1 != files[at].1) {
                break;
            }
            files[at].1.push(further.clone());
        }
    }
    let described = |(name, cases): (_, Vec<S::Data>)| {
        let tried = &cases[..cases.len().min(MOST_TRIED)];
        let are_caught =
            |forms: &&[WrongSolver<S::Data>]| forms.iter().all(|solver| solver.fails::<S>(tried));
        let catches = mistakes().filter(are_caught).map(|forms| forms[0].mistake.id).collect();
        SuiteFile { name, input: as_file::<S>(&cases), cases: cases.len(), catches }
    };
    Ok(files.into_iter().map(described).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::cubes::Cubes;
    use crate::contest::hexagon::Hexagon;

    #[test]
    fn each_mistake_fails_its_own_file_and_every_file_is_valid() {
        for (problem, seed) in [Problem::Cubes, Problem::Hexagon]
            .into_iter()
            .flat_map(|problem| [(problem, 1), (problem, 77)])
        {
            let suite = problem.suite(seed, 3).unwrap();
            for mistake in problem.mistakes() {
                let own = suite.iter().find(|file| file.name == mistake.id).unwrap();
                assert!(own.catches.contains(&mistake.id) && own.cases <= 32, "{}", own.name);
            }
            let inputs: std::collections::HashSet<_> =
                suite.iter().map(|file| &file.input).collect();
            assert_eq!(inputs.len(), suite.len());
            for file in suite.iter() {
                assert_eq!(problem.validate(&file.input[..]).unwrap(), file.cases as u64)
            }
        }
    }

    fn all_fail_the_default_files<S: Catalogue>() {
        let cases: Vec<_> =
            mix::<S>(Recipe::default(), Random::new(1)).unwrap().take(1000).collect();
        for solver in S::wrong_solvers() {
            assert!(cases.chunks(100).any(|file| solver.fails::<S>(file)), "{}", solver.mistake.id);
        }
    }

    #[test]
    fn every_wrong_solver_fails_the_default_files() {
        all_fail_the_default_files::<Cubes>();
        all_fail_the_default_files::<Hexagon>();
    }
}
