//! Judging a program's output, a case at a time and token by token.

use super::exact;
use super::problem::{Problem, with_statement};
use super::statement::Statement;
use super::tokens::{Fault, Tokens};
use super::verdict::{GOES_ON, Grade, Verdict, WRONG_JURY};
use crate::diagnostic::Diagnostic;
use crate::text::Spelled;
use crate::words::{counted, printable, quoted};

/// A rejection shows this many lines of its case.
const SHOWN_LINES: usize = 13;

/// What counts besides the tokens. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strictness {
    /// `No Solution` is not `No solution`.
    pub letter_case: bool,
    /// Every blank and line end must be as in the right output.
    pub white_space: bool,
    /// A byte-order mark is wrong, and so is UTF-16.
    pub encoding: bool,
}

impl Strictness {
    /// Byte for byte, as UVa, POJ and AOJ compare.
    pub const EXACT: Self = Self { letter_case: true, white_space: true, encoding: true };
    /// Tokens of bytes, in any letter case.
    pub const KATTIS: Self = Self { letter_case: false, white_space: false, encoding: true };

    /// Judges a program's `output`, and the jury's `answer` too if there is one. Memory does not
    /// grow with the number of cases.
    ///
    /// # Errors
    /// At a fault in the input, wherever it lies.
    pub fn check(
        self,
        problem: Problem,
        input: Spelled,
        output: Spelled,
        answer: Option<Spelled>,
    ) -> Result<Verdict, Diagnostic> {
        let output = Marking::new(output, self);
        let answer = answer.map(|answer| Marking::new(answer, Self::default()));
        with_statement!(problem, S => check::<S>(input, output, answer))
    }
}

impl Problem {
    /// Judges a program's `output` by its tokens alone, and the jury's `answer` if there is one.
    pub fn check<'a>(
        self,
        input: impl Into<Spelled<'a>>,
        output: impl Into<Spelled<'a>>,
        answer: Option<Spelled>,
    ) -> Verdict {
        let verdict = Strictness::default().check(self, input.into(), output.into(), answer);
        verdict.unwrap_or_else(Verdict::broken_input)
    }
}

fn check<'a, S: Statement>(
    input: Spelled,
    mut output: Marking<'a>,
    mut answer: Option<Marking<'a>>,
) -> Result<Verdict, Diagnostic> {
    let mut cases = 0;
    for case in S::read(input) {
        let case = case?;
        let mut truth = None;
        cases += 1;
        for marking in
            answer.iter_mut().chain([&mut output]).filter(|marking| marking.wrong.is_none())
        {
            marking.mark::<S>(cases, &case, truth.get_or_insert_with(|| S::solve(&case)));
        }
    }
    Ok(match answer.map(|answer| answer.verdict(cases)) {
        Some(jury) if jury.grade != Grade::Accepted => Verdict {
            grade: Grade::Broken,
            reason: format!("{WRONG_JURY} {}", jury.reason),
            ..jury
        },
        _ => output.verdict(cases),
    })
}

/// One output, and its first faults.
struct Marking<'a> {
    tokens: Tokens<'a>,
    strictness: Strictness,
    wrong: Option<Verdict>,
    /// Letter case and white space count only if all tokens are right.
    misspelt: Option<Verdict>,
}

impl<'a> Marking<'a> {
    fn new(source: Spelled<'a>, strictness: Strictness) -> Self {
        let tokens =
            Tokens::new(if strictness.encoding { source.bytes } else { source.into_utf8() });
        Self { tokens, strictness, wrong: None, misspelt: None }
    }

    fn mark<S: Statement>(&mut self, number: u64, case: &S::Case, truth: &S::Truth) {
        let verdict = |Fault(grade, reason): Fault| Verdict {
            grade,
            case: Some(number),
            reason: format!("case {number}: {reason}"),
            excerpt: excerpt::<S>(case),
        };
        let Strictness { letter_case, white_space, .. } = self.strictness;
        match S::judge(case, truth, &mut self.tokens).and_then(|()| self.tokens.take_written()) {
            Err(fault) => self.wrong = Some(verdict(fault)),
            Ok(written) if (letter_case || white_space) && self.misspelt.is_none() => {
                let mut right = Vec::new();
                let _ = S::write_answer(&mut right, case, truth);
                self.misspelt = exact::difference(&written, &right, letter_case, white_space)
                    .map(|reason| verdict(Fault(Grade::Presentation, reason)));
            }
            Ok(_) => {}
        }
    }

    fn verdict(mut self, cases: u64) -> Verdict {
        let all = counted(cases, "case");
        self.wrong.unwrap_or_else(|| match self.tokens.next() {
            Ok(None) => self.misspelt.unwrap_or(Verdict::new(Grade::Accepted, all)),
            Ok(Some(token)) => {
                let reason = format!("{GOES_ON} {all}, with {}", quoted(&token));
                Verdict::new(Grade::Presentation, reason)
            }
            Err(Fault(grade, reason)) => Verdict::new(grade, reason),
        })
    }
}

fn excerpt<S: Statement>(case: &S::Case) -> String {
    let mut text = Vec::new();
    let _ = S::write_case(&mut text, &S::data(case));
    let text = String::from_utf8_lossy(&text);
    let more = text.lines().nth(SHOWN_LINES).map(|_| "…");
    text.lines()
        .take(SHOWN_LINES)
        .chain(more)
        .map(|line| format!("  {}\n", printable(line)))
        .collect()
}
