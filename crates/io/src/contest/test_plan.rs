//! The cases of a stress test: what matters most comes first.

use rotamatch_core::Random;

use super::generate::mix;
use super::problem::{Problem, with_statement};
use super::statement::{Lesson, Recipe, Statement};
use crate::diagnostic::Diagnostic;

/// One case, as it stands in an input file.
#[derive(Clone, Debug)]
pub struct Sample(Vec<u8>);

/// An endless stream of cases that starts with one or more for each typical mistake.
pub struct Syllabus {
    problem: Problem,
    lessons: &'static [Lesson],
    samples: Box<dyn Iterator<Item = Sample>>,
}

fn samples<S: Statement>(
    lessons: &[Lesson],
    recipe: Recipe,
    seed: u64,
) -> Result<Box<dyn Iterator<Item = Sample>>, Diagnostic> {
    let mut first = Vec::new();
    for (lesson, index) in lessons.iter().zip(1..) {
        let recipe =
            Recipe { kind: Some(lesson.kind.to_owned()), cubes: lesson.cubes, colours: None };
        first.extend(
            mix::<S>(recipe, Random::new(!seed.wrapping_add(index << 32)))?.take(lesson.cases),
        );
    }
    let sample = |case: S::Data| {
        let mut text = Vec::new();
        let _ = S::write_case(&mut text, &case);
        Sample(text)
    };
    Ok(Box::new(first.into_iter().chain(mix::<S>(recipe, Random::new(seed))?).map(sample)))
}

impl Syllabus {
    /// The cases that `seed` names; with a `kind`, only those of that kind.
    ///
    /// # Errors
    /// If the problem has no such kind.
    pub fn new(problem: Problem, kind: Option<&str>, seed: u64) -> Result<Self, Diagnostic> {
        let lessons = if kind.is_none() { with_statement!(problem, S => S::LESSONS) } else { &[] };
        let recipe = Recipe { kind: kind.map(str::to_owned), ..Recipe::default() };
        Ok(Self {
            problem,
            lessons,
            samples: with_statement!(problem, S => samples::<S>(lessons, recipe, seed))?,
        })
    }

    /// How many cases at the start are so small that even a slow program can take them at once.
    pub fn opening(&self) -> usize {
        self.lessons
            .iter()
            .take_while(|lesson| lesson.cubes < Some(4))
            .map(|lesson| lesson.cases)
            .sum()
    }

    /// What a program has not met after only the first `passed` cases.
    pub fn left_out(&self, mut passed: usize) -> Vec<String> {
        let missed = |&Lesson { cases, topic, .. }: &Lesson| {
            let met = passed.min(cases);
            passed -= met;
            (met < cases)
                .then(|| if met == 0 { topic.to_owned() } else { format!("some of {topic}") })
        };
        let mut topics: Vec<String> = self.lessons.iter().filter_map(missed).collect();
        topics.dedup();
        topics
    }

    /// The input file that holds `samples`.
    pub fn file(&self, samples: &[Sample]) -> Vec<u8> {
        let [head, tail] = with_statement!(self.problem, S => S::frame(samples.len()));
        let cases = samples.iter().flat_map(|sample| sample.0.iter().copied());
        head.bytes().chain(cases).chain(tail.bytes()).collect()
    }
}

impl Iterator for Syllabus {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.samples.next()
    }
}
