//! Judging a program's output, token by token.

use std::io::Read;

use super::exact;
use super::statement::Statement;
use super::tokens::{Fault, Tokens};
use super::verdict::{Grade, Verdict};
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
}

impl Strictness {
    /// Byte for byte, as UVa, POJ and AOJ compare.
    pub const EXACT: Self = Self { letter_case: true, white_space: true };
}

pub(super) fn check<S: Statement>(
    input: impl Read + Send,
    mut output: impl Read + Send,
    answer: Option<&mut (dyn Read + Send)>,
    strictness: Strictness,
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
        _ if strictness == Strictness::default() => {
            judge::<S>(&cases, &truths, Tokens::new(output))
        }
        _ => judge_strictly::<S>(&cases, &truths, &mut output, strictness),
    }
}

fn judge_strictly<S: Statement>(
    cases: &[S::Case],
    truths: &[S::Truth],
    output: &mut dyn Read,
    strictness: Strictness,
) -> Verdict {
    let (mut right, mut bytes) = (Vec::new(), Vec::new());
    cases.iter().for_each(|case| _ = S::write_answer(&mut right, case));
    let most = 16 * right.len() + (1 << 20);
    match output.take(most as u64).read_to_end(&mut bytes) {
        Err(error) => return Verdict::new(Grade::Presentation, format!("cannot read it: {error}")),
        Ok(length) if length == most => {
            return Verdict::new(Grade::Presentation, "the output is far too long".to_owned());
        }
        Ok(_) => {}
    }
    let verdict = judge::<S>(cases, truths, Tokens::new(&bytes[..]));
    let difference =
        || exact::difference(&bytes, &right, strictness.letter_case, strictness.white_space);
    match (verdict.grade == Grade::Accepted).then(difference).flatten() {
        None => verdict,
        Some((line, reason)) => {
            // Both problems have a line for each case.
            let index = line.min(cases.len().saturating_sub(1));
            let excerpt = cases.get(index).map(excerpt::<S>).unwrap_or_default();
            let reason = format!("case {}: {reason}", index + 1);
            Verdict { grade: Grade::Presentation, case: Some(index as u64 + 1), reason, excerpt }
        }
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
    Verdict::new(grade, reason)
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
