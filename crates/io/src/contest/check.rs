//! Judging a program's output, token by token.

use std::io::Read;

use super::Statement;
use crate::text::Decoder;
use crate::words::{counted, printable, quoted};

/// No token of a right answer is longer.
const LONGEST_TOKEN: usize = 64;

/// A rejection shows this many lines of its case.
const SHOWN_LINES: usize = 13;

/// How an output was judged, as testlib grades it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// Right.
    Accepted,
    /// Well formed, but wrong.
    WrongAnswer,
    /// Not in the output format.
    Presentation,
    /// The input or the jury's answer is at fault.
    Broken,
}

/// A grade and its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The grade.
    pub grade: Grade,
    /// The case at fault, from 1.
    pub case: Option<u64>,
    /// One line that says why.
    pub reason: String,
    /// The input of the case at fault, ready to print.
    pub excerpt: String,
}

/// What is wrong with one case's answer.
pub(crate) struct Fault(pub(crate) Grade, pub(crate) String);

/// An output split on white space.
pub(crate) struct Tokens<'a> {
    decoder: Decoder<'a>,
    text: String,
    at: usize,
    ended: bool,
}

impl<'a> Tokens<'a> {
    fn new(source: impl Read + Send + 'a) -> Self {
        Self { decoder: Decoder::new(Box::new(source)), text: String::new(), at: 0, ended: false }
    }

    fn next(&mut self) -> Result<Option<&str>, Fault> {
        loop {
            self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
            let rest = &self.text[self.at..];
            let is_whole = self.ended || rest.len() > LONGEST_TOKEN;
            if let Some(length) =
                rest.find(|c: char| c.is_ascii_whitespace()).or(is_whole.then_some(rest.len()))
            {
                self.at += length;
                return Ok(
                    Some(&self.text[self.at - length..self.at]).filter(|token| !token.is_empty())
                );
            }
            self.text.drain(..std::mem::take(&mut self.at));
            let more = self.decoder.append_to(&mut self.text);
            self.ended = !more
                .map_err(|error| Fault(Grade::Presentation, format!("cannot read it: {error}")))?;
        }
    }

    /// What `parse` makes of the next token, which is to be `expected`.
    pub(crate) fn take<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let token = self.next()?;
        token.and_then(parse).ok_or_else(|| {
            let found = token.map_or("the end of the output".to_owned(), quoted);
            Fault(Grade::Presentation, format!("expected {expected}, but found {found}"))
        })
    }

    /// The next token must be `word`, in any letter case.
    pub(crate) fn word(&mut self, word: &str) -> Result<(), Fault> {
        self.take(&quoted(word), |token| token.eq_ignore_ascii_case(word).then_some(()))
    }
}

/// A number as a judge would print it: `01` and `+1` are not 1.
pub(crate) fn plain_number(token: &str) -> Option<i64> {
    token.parse().ok().filter(|number: &i64| number.to_string() == token)
}

pub(super) fn check<S: Statement>(
    input: impl Read + Send,
    output: impl Read + Send,
    answer: Option<&mut (dyn Read + Send)>,
) -> Verdict {
    let cases = match S::read(input).into_vec() {
        Ok(cases) => cases,
        Err(fault) => {
            return Verdict {
                grade: Grade::Broken,
                case: fault.case(),
                reason: fault.to_string(),
                excerpt: String::new(),
            };
        }
    };
    let truths: Vec<S::Truth> = cases.iter().map(S::solve).collect();
    match answer.map(|answer| judge::<S>(&cases, &truths, Tokens::new(answer))) {
        Some(jury) if jury.grade != Grade::Accepted => Verdict {
            grade: Grade::Broken,
            reason: format!("the answer file is wrong: {}", jury.reason),
            ..jury
        },
        _ => judge::<S>(&cases, &truths, Tokens::new(output)),
    }
}

fn judge<S: Statement>(cases: &[S::Case], truths: &[S::Truth], mut output: Tokens) -> Verdict {
    for (number, (case, truth)) in (1..).zip(cases.iter().zip(truths)) {
        if let Err(Fault(grade, reason)) = S::judge(case, truth, &mut output) {
            return Verdict {
                grade,
                case: Some(number),
                reason: format!("case {number}: {reason}"),
                excerpt: excerpt::<S>(case),
            };
        }
    }
    let all = counted(cases.len(), "case");
    let (grade, reason) = match output.next() {
        Ok(None) => (Grade::Accepted, all),
        Ok(Some(token)) => {
            (Grade::Presentation, format!("the output goes on after {all}, with {}", quoted(token)))
        }
        Err(Fault(grade, reason)) => (grade, reason),
    };
    Verdict { grade, case: None, reason, excerpt: String::new() }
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
