//! The cases of a stress test: what matters most comes first.

use rotamatch_core::Random;

use super::generate::mix;
use super::problem::{Problem, with_statement};
use super::statement::{Recipe, Requirement, Statement};
use crate::diagnostic::Diagnostic;

/// One case, as it stands in an input file.
#[derive(Clone, Debug)]
pub struct Sample(Vec<u8>);

/// An endless stream of cases that starts with one or more for each typical mistake.
pub struct TestPlan {
    problem: Problem,
    requirements: &'static [Requirement],
    samples: Box<dyn Iterator<Item = Sample>>,
}

/// The cases of the `requirements`, then those of the `recipe` without end.
pub(super) fn planned<S: Statement>(
    requirements: &[Requirement],
    recipe: Recipe,
    seed: u64,
) -> Result<impl Iterator<Item = S::Data> + use<S>, Diagnostic> {
    let mut first = Vec::new();
    for (requirement, index) in requirements.iter().zip(1..) {
        let recipe = Recipe {
            kinds: vec![requirement.kind.to_owned()],
            cubes: requirement.cubes,
            colours: None,
        };
        first.extend(
            mix::<S>(recipe, Random::new(!seed.wrapping_add(index << 32)))?.take(requirement.cases),
        );
    }
    Ok(first.into_iter().chain(mix::<S>(recipe, Random::new(seed))?))
}

fn sample<S: Statement>(case: S::Data) -> Sample {
    let mut text = Vec::new();
    let _ = S::write_case(&mut text, &case);
    Sample(text)
}

impl TestPlan {
    /// The cases that `seed` names; with `kinds`, only those of these kinds.
    ///
    /// # Errors
    /// If the problem has no such kind.
    pub fn new(problem: Problem, kinds: &[String], seed: u64) -> Result<Self, Diagnostic> {
        let requirements =
            if kinds.is_empty() { with_statement!(problem, S => S::REQUIREMENTS) } else { &[] };
        let recipe = Recipe { kinds: kinds.to_vec(), ..Recipe::default() };
        Ok(Self {
            problem,
            requirements,
            samples: with_statement!(problem, S => Box::new(planned::<S>(requirements, recipe, seed)?.map(sample::<S>))),
        })
    }

    /// How many cases at the start are so small that even a slow program can take them at once.
    pub fn opening(&self) -> usize {
        self.requirements
            .iter()
            .take_while(|requirement| requirement.cubes < Some(4))
            .map(|requirement| requirement.cases)
            .sum()
    }

    /// What a program has not met after only the first `passed` cases.
    pub fn left_out(&self, mut passed: usize) -> Vec<String> {
        let missed = |&Requirement { cases, topic, .. }: &Requirement| {
            let met = passed.min(cases);
            passed -= met;
            (met < cases)
                .then(|| if met == 0 { topic.to_owned() } else { format!("some of {topic}") })
        };
        let mut topics: Vec<String> = self.requirements.iter().filter_map(missed).collect();
        topics.dedup();
        topics
    }

    /// The input file that holds `samples`.
    pub fn file(&self, samples: &[Sample]) -> Vec<u8> {
        let [head, tail] = with_statement!(self.problem, S => S::head_and_tail(samples.len()));
        let cases = samples.iter().flat_map(|sample| sample.0.iter().copied());
        head.bytes().chain(cases).chain(tail.bytes()).collect()
    }
}

impl Iterator for TestPlan {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.samples.next()
    }
}
