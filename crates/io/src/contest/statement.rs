//! All that the tools need to know of one problem.

use std::io::{self, Write};

use rotamatch_core::Random;

use super::strict;
use super::tokens::{Fault, Tokens};
use crate::diagnostic::Diagnostic;
use crate::draw::Ink;
use crate::judge::Cases;
use crate::text::Spelled;

/// Which cases to generate. By default, a mix of all kinds within the judge's limits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Recipe {
    /// Some of the problem's [kinds](crate::contest::Problem::kinds), or none for all.
    pub kinds: Vec<String>,
    /// For cubes, how many in each case.
    pub cubes: Option<usize>,
    /// For cubes, how many colours each case draws from.
    pub colours: Option<usize>,
}

/// A named kind of generated case.
pub(crate) struct Kind<Data> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// How often it comes up in one round of the mix.
    pub(crate) share: usize,
    /// Whether a case of this kind can have the recipe's size.
    pub(crate) suits: fn(&Recipe) -> bool,
    /// Makes the case that has this many of its kind before it.
    pub(crate) make: fn(usize, &Recipe, &mut Random) -> Data,
}

/// Cases of one kind that a program must have met before a pass means much.
pub(crate) struct Requirement {
    pub(crate) kind: &'static str,
    pub(crate) cubes: Option<usize>,
    pub(crate) cases: usize,
    /// What they are, in the plural.
    pub(crate) topic: &'static str,
}

impl Requirement {
    pub(crate) const fn new(
        kind: &'static str,
        cubes: Option<usize>,
        cases: usize,
        topic: &'static str,
    ) -> Self {
        Self { kind, cubes, cases, topic }
    }
}

/// A judge problem.
pub(crate) trait Statement: 'static {
    /// A case as it is parsed.
    type Case;
    /// A case as it is generated and shrunk.
    type Data: Clone + PartialEq + 'static;
    /// What the solver knows of a case.
    type Truth;

    const KINDS: &[Kind<Self::Data>];
    /// What a stress test tries before anything else, the cheapest to solve first.
    const REQUIREMENTS: &[Requirement];
    /// The name and the kinds of each large file of a suite.
    const LARGE_FILES: &[(&str, &[&str])];

    fn read(source: Spelled<'_>) -> Cases<'_, Self::Case>;
    fn data(case: &Self::Case) -> Self::Data;
    fn solve(case: &Self::Case) -> Self::Truth;

    /// What stands before and after this many cases.
    fn head_and_tail(cases: usize) -> [String; 2];
    fn write_case(out: &mut dyn Write, case: &Self::Data) -> io::Result<()>;
    fn write_answer(out: &mut Vec<u8>, case: &Self::Case, truth: &Self::Truth) -> io::Result<()>;
    fn write_explanation(out: &mut Vec<u8>, case: &Self::Case, ink: Ink) -> io::Result<()>;

    /// Reads a whole file by the letter of the statement, and counts its cases.
    fn validate(lines: &mut strict::Lines) -> Result<u64, Diagnostic>;
    /// Takes one case's answer from `output`.
    fn judge(case: &Self::Case, truth: &Self::Truth, output: &mut Tokens) -> Result<(), Fault>;
    /// Valid files of as many cases that are strictly simpler, the boldest first.
    fn simpler(cases: &[Self::Data]) -> impl Iterator<Item = Vec<Self::Data>>;
    fn smallest() -> Self::Data;

    /// The right output for valid cases, in lower case.
    fn right_lines(cases: &[Self::Data]) -> Vec<String>;
}

pub(super) fn as_file<S: Statement>(cases: &[S::Data]) -> Vec<u8> {
    let mut file = Vec::new();
    let _ = write_file::<S>(&mut file, cases.len(), cases.iter().cloned());
    file
}

pub(super) fn write_file<S: Statement>(
    out: &mut dyn Write,
    count: usize,
    cases: impl Iterator<Item = S::Data>,
) -> io::Result<()> {
    let [head, tail] = S::head_and_tail(count);
    out.write_all(head.as_bytes())?;
    for case in cases {
        S::write_case(out, &case)?;
    }
    out.write_all(tail.as_bytes())
}
