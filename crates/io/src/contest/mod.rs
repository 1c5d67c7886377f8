//! Tools for the two judge problems: test data, strict validation, checking and shrinking.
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

pub(crate) mod check;
mod generate;
mod shrink;
pub(crate) mod strict;

use std::io::{self, Read, Write};

use rotamatch_core::Random;

pub use check::{Grade, Verdict};
pub use generate::{Generator, Recipe};

use crate::{Cases, Diagnostic, Ink};

/// A judge problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// Colored Cubes.
    Cubes,
    /// Hexagon Perplexagon.
    Hexagon,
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

/// All that the tools need to know of one problem.
pub(crate) trait Statement: 'static {
    /// A case as it is parsed.
    type Case;
    /// A case as it is generated and shrunk.
    type Data: Clone + PartialEq + 'static;
    /// What the solver knows of a case.
    type Truth;

    const KINDS: &[Kind<Self::Data>];

    fn read<'a>(source: impl Read + Send + 'a) -> Cases<'a, Self::Case>;
    fn data(case: &Self::Case) -> Self::Data;
    fn solve(case: &Self::Case) -> Self::Truth;

    /// What stands before and after this many cases.
    fn frame(cases: usize) -> [String; 2];
    fn write_case(out: &mut dyn Write, case: &Self::Data) -> io::Result<()>;
    fn write_answer(out: &mut Vec<u8>, case: &Self::Case) -> io::Result<()>;
    fn write_explanation(out: &mut Vec<u8>, case: &Self::Case, ink: Ink) -> io::Result<()>;

    /// Reads a whole file by the letter of the statement, and counts its cases.
    fn validate(lines: &mut strict::Lines) -> Result<u64, Diagnostic>;
    /// Takes one case's answer from `output`.
    fn judge(
        case: &Self::Case,
        truth: &Self::Truth,
        output: &mut check::Tokens,
    ) -> Result<(), check::Fault>;
    /// Valid files of as many cases that are strictly simpler, the boldest first.
    fn simpler(cases: &[Self::Data]) -> impl Iterator<Item = Vec<Self::Data>>;
}

/// Evaluates `$body` with `$statement` as the problem's [`Statement`].
macro_rules! with_statement {
    ($problem:expr, $statement:ident => $body:expr) => {
        match $problem {
            Problem::Cubes => {
                type $statement = crate::cubes::Cubes;
                $body
            }
            Problem::Hexagon => {
                type $statement = crate::hexagon::Hexagon;
                $body
            }
        }
    };
}
use with_statement;

fn write_file<S: Statement>(
    out: &mut dyn Write,
    count: usize,
    cases: impl Iterator<Item = S::Data>,
) -> io::Result<()> {
    let [head, tail] = S::frame(count);
    out.write_all(head.as_bytes())?;
    for case in cases {
        S::write_case(out, &case)?;
    }
    out.write_all(tail.as_bytes())
}

impl Problem {
    /// The name and the purpose of each kind of case that a [`Generator`] can make.
    pub fn kinds(self) -> Vec<(&'static str, &'static str)> {
        with_statement!(self, S => S::KINDS.iter().map(|kind| (kind.name, kind.about)).collect())
    }

    /// Holds `input` to the letter of the statement, and counts its cases.
    ///
    /// # Errors
    /// At the first rule that it breaks.
    pub fn validate(self, input: impl Read) -> Result<u64, Diagnostic> {
        with_statement!(self, S => strict::validate::<S>(input))
    }

    /// Judges a program's `output`, and the jury's `answer` too if there is one.
    pub fn check(
        self,
        input: impl Read + Send,
        output: impl Read + Send,
        answer: Option<&mut (dyn Read + Send)>,
    ) -> Verdict {
        with_statement!(self, S => check::check::<S>(input, output, answer))
    }

    /// The judge's output for `input`.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn answers(self, input: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let mut answers = Vec::new();
        with_statement!(self, S => S::read(input).into_vec()?.iter().try_for_each(|case| S::write_answer(&mut answers, case)))?;
        Ok(answers)
    }

    /// The explanation of case `number` of `input`, or nothing if there is no such case.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn explanation(self, input: &[u8], number: u64, ink: Ink) -> Result<Vec<u8>, Diagnostic> {
        let mut text = Vec::new();
        with_statement!(self, S => (1..).zip(S::read(input).into_vec()?).filter(|(at, _)| *at == number).try_for_each(|(_, case)| S::write_explanation(&mut text, &case, ink)))?;
        Ok(text)
    }

    /// Makes a valid `input` smaller, and keeps it valid, for as long as it `still_fails`. That
    /// may answer `None` to stop with the smallest so far.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn shrink(
        self,
        input: &[u8],
        mut still_fails: impl FnMut(&[u8]) -> Option<bool>,
    ) -> Result<Vec<u8>, Diagnostic> {
        with_statement!(self, S => shrink::shrink::<S>(input, &mut still_fails))
    }
}
