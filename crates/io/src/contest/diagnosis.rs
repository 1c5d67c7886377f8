//! Naming a program's mistake from outside.
//!
//! The program is run on probes, and every wrong solver that would answer any of them otherwise is
//! struck off. A mistake is named only if all that are left make that one.

use super::catalogue::{Catalogue, Diagnosis, Prober};
use super::mistake::{Mistake, STALE_STATE};
use super::problem::{Problem, with_statement};
use super::statement::{Statement, as_file};

/// A wrong solver may be slow, so a longer failing file is not given to it.
const MOST_CASES: usize = 64;

impl Problem {
    /// The catalogue of mistakes.
    pub fn mistakes(self) -> Vec<&'static Mistake> {
        let mut mistakes = with_statement!(self, S => S::wrong_solvers().iter().map(|solver| solver.mistake).collect::<Vec<_>>());
        mistakes.dedup();
        mistakes
    }

    /// Examines a program that gives a wrong answer for `failing`. `run` gives the program's output for
    /// an input, or `None` if it does not end well. It is called about a dozen times at most.
    pub fn diagnose(
        self,
        failing: &[u8],
        mut run: impl FnMut(&[u8]) -> Option<Vec<u8>>,
    ) -> Diagnosis {
        let mut diagnosis = Diagnosis::default();
        let program = &mut Prober(&mut run);
        diagnosis.mistake = with_statement!(self, S => {
            // Past the judge's limits, a program may fail without any mistake.
            let cases = S::read(failing.into()).into_vec().unwrap_or_default();
            let cases: Vec<_> = cases.iter().map(S::data).collect();
            let is_fair = cases.len() <= MOST_CASES && self.validate(&as_file::<S>(&cases)[..]).is_ok();
            mistake::<S>(if is_fair { &cases } else { &[] }, program, &mut diagnosis)
        });
        diagnosis
    }
}

fn mistake<S: Catalogue>(
    failing: &[S::Data],
    program: &mut Prober,
    findings: &mut Diagnosis,
) -> Option<&'static Mistake> {
    let lines = program.lines::<S>(failing)?;
    if has_stale_state::<S>(failing, &lines, program) == Some(true) {
        return Some(&STALE_STATE);
    }
    let mut suspects = S::suspects(failing, program, findings);
    suspects.retain(|solver| solver.mistake != &STALE_STATE && solver.agrees(failing, &lines));
    let mut has_failed = lines != S::right_lines(failing);
    for (number, probe) in S::probes().into_iter().enumerate() {
        if suspects.is_empty() {
            break;
        }
        let lines = match program.lines::<S>(&probe) {
            Some(lines) => lines,
            // A mistake can make a program too slow for the later probes, which have larger cases.
            None if number > 0 => break,
            None => return None,
        };
        has_failed |= lines != S::right_lines(&probe);
        suspects.retain(|solver| solver.agrees(&probe, &lines));
    }
    let mistake = suspects.first()?.mistake;
    (has_failed && suspects.iter().all(|solver| solver.mistake == mistake)).then_some(mistake)
}

/// State can go stale in too many ways to list, but they all show alike: a case that is right on its
/// own goes wrong, every time, by what the cases before it hold.
fn has_stale_state<S: Statement>(
    cases: &[S::Data],
    lines: &[String],
    program: &mut Prober,
) -> Option<bool> {
    let right = S::right_lines(cases);
    let at =
        lines.iter().zip(&right).position(|(line, right)| line != right).filter(|&at| at > 0)?;
    let case = &cases[at..=at];
    if program.lines::<S>(case)? != S::right_lines(case) || program.lines::<S>(cases)? != lines {
        return Some(false);
    }
    for other in [case[0].clone(), S::smallest()] {
        let mut changed = cases.to_vec();
        changed[..at].fill(other);
        if program.lines::<S>(&changed)?.get(at)? != &lines[at] {
            return Some(true);
        }
    }
    Some(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::Recipe;
    use crate::contest::cubes::Cubes;
    use crate::contest::hexagon::Hexagon;
    use crate::contest::test_plan::planned;

    fn each_is_told_from_the_others<S: Catalogue>(problem: Problem) {
        let pool: Vec<_> =
            planned::<S>(S::REQUIREMENTS, Recipe::default(), 5).unwrap().take(256).collect();
        for (number, solver) in S::wrong_solvers().iter().enumerate() {
            let run = |input: &[u8]| {
                let cases: Vec<_> =
                    S::read(input.into()).into_vec().ok()?.iter().map(S::data).collect();
                let lines = (solver.solve)(&cases)
                    .into_iter()
                    .map(|mut answers| answers.pop_first().unwrap() + "\n");
                Some(String::from_iter(lines).into_bytes())
            };
            let failing = as_file::<S>(solver.failures::<S>(&pool, 1)[0]);
            assert_eq!(problem.diagnose(&failing, run).mistake, Some(solver.mistake), "{number}");
        }
    }

    #[test]
    fn the_probes_tell_every_wrong_solver_from_those_of_other_mistakes() {
        each_is_told_from_the_others::<Cubes>(Problem::Cubes);
        each_is_told_from_the_others::<Hexagon>(Problem::Hexagon);
    }
}
