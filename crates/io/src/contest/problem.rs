//! The two problems, and the tools that work on either.

use std::io::{self, Read, Write};

use super::statement::Statement;
use super::{shrink, strict};
use crate::diagnostic::Diagnostic;
use crate::draw::Ink;

/// A judge problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// Colored Cubes.
    Cubes,
    /// Hexagon Perplexagon.
    Hexagon,
}

/// Evaluates `$body` with `$statement` as the problem's [`Statement`].
macro_rules! with_statement {
    ($problem:expr, $statement:ident => $body:expr) => {
        match $problem {
            Problem::Cubes => {
                type $statement = super::cubes::Cubes;
                $body
            }
            Problem::Hexagon => {
                type $statement = super::hexagon::Hexagon;
                $body
            }
        }
    };
}
pub(super) use with_statement;

impl Problem {
    /// The name and the purpose of each kind of case that a [`Generator`](super::Generator) can make.
    pub fn kinds(self) -> Vec<(&'static str, &'static str)> {
        with_statement!(self, S => S::KINDS.iter().map(|kind| (kind.name, kind.about)).collect())
    }

    /// Holds `input` to the letter of the statement, and counts its cases.
    ///
    /// # Errors
    /// At the first rule that it breaks.
    pub fn validate(self, input: impl Read) -> Result<u64, Diagnostic> {
        with_statement!(self, S => strict::validate(input, S::validate, false))
    }

    /// As [`validate`](Self::validate), but the lines may instead all end with CR LF, as on Windows.
    ///
    /// # Errors
    /// At the first rule that it breaks.
    pub fn validate_crlf(self, input: impl Read) -> Result<u64, Diagnostic> {
        with_statement!(self, S => strict::validate(input, S::validate, true))
    }

    /// The judge's output for `input`.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn answers(self, input: &[u8]) -> io::Result<Vec<u8>> {
        let mut answers = Vec::new();
        self.write_answers(input, &mut answers).map(|()| answers)
    }

    /// Writes the judge's output as `input` is read.
    ///
    /// # Errors
    /// At a fault in the input, or if `out` fails.
    pub fn write_answers(self, input: impl Read + Send, out: &mut impl Write) -> io::Result<()> {
        let mut line = Vec::new();
        with_statement!(self, S => for case in S::read(input.into()) {
            let case = case.map_err(io::Error::other)?;
            line.clear();
            S::write_answer(&mut line, &case, &S::solve(&case))?;
            out.write_all(&line)?;
        });
        Ok(())
    }

    /// The explanation of case `number` of `input`, or nothing if there is no such case.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn explanation(self, input: &[u8], number: u64, ink: Ink) -> Result<Vec<u8>, Diagnostic> {
        let mut text = Vec::new();
        with_statement!(self, S => (1..).zip(S::read(input.into()).into_vec()?).filter(|(at, _)| *at == number).try_for_each(|(_, case)| S::write_explanation(&mut text, &case, ink)))?;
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
