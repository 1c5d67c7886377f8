//! What the user is told of a failure.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use rotamatch_io::contest::{Diagnosis, Problem};
use rotamatch_io::printable;
use serde_json::{Value, json};

use super::growth::{Growth, SLOWDOWN_ADVICE};
use super::program::End;
use super::sanitizer;
use super::trial::Trial;
use crate::runtime::output;

/// The report shows this many lines of each text, and its advice in lines this wide.
const SHOWN_LINES: usize = 40;
const WIDTH: usize = 78;

/// The smallest failing run, and what probes told of its cause.
pub(super) struct Failure {
    pub(super) trial: Trial,
    pub(super) diagnosis: Option<Diagnosis>,
    pub(super) growth: Option<Growth>,
}

impl Failure {
    fn reason(&self, timeout: Duration) -> String {
        if let Some(slowdown) = &self.trial.slowdown {
            return slowdown.reason();
        }
        match &self.trial.run.end {
            End::Crashed(status) => format!("the program ended with {status}"),
            End::Sanitized => {
                "the program's behaviour is undefined, so any answer is luck".to_owned()
            }
            End::TimedOut => format!("the program was stopped after {} s", timeout.as_secs_f64()),
            End::Flooded => "the program was stopped".to_owned(),
            End::LeftChildren => {
                "the program ended while its processes ran on; they were stopped".to_owned()
            }
            // The checker reads a layout as the statement does, and would blame code that is right.
            End::Finished | End::Interrupted => match (self.trial.verdict.case, self.mistake()) {
                (Some(case), Some(mistake)) => format!("case {case}: the mistake is `{mistake}`"),
                _ => self.trial.verdict.reason.clone(),
            },
        }
    }

    /// What to try after a failure that is no wrong answer.
    fn advice(&self) -> Option<&str> {
        match self.trial.run.end {
            _ if self.trial.slowdown.is_some() => Some(SLOWDOWN_ADVICE),
            End::Crashed(status) if sanitizer::could_explain(status) => Some(sanitizer::RECIPE),
            _ => Some(&self.growth.as_ref()?.advice),
        }
    }

    fn mistake(&self) -> Option<&'static str> {
        Some(self.diagnosis.as_ref()?.mistake?.id)
    }

    pub(super) fn to_json(&self, problem: Problem, timeout: Duration) -> Result<Value> {
        let Trial { input, run, verdict, .. } = &self.trial;
        let text = String::from_utf8_lossy;
        let diagnosis = self.diagnosis.as_ref();
        let expected = problem.answers(input)?;
        Ok(json!({
            "verdict": self.trial.heading(),
            "reason": self.reason(timeout),
            "case": verdict.case,
            "input": text(input),
            "output": text(&run.stdout),
            "expected": text(&expected),
            "stderr": text(&run.stderr),
            "mistake": self.mistake(),
            "advice": self.advice(),
            "table": diagnosis.and_then(|diagnosis| diagnosis.table.as_ref()),
        }))
    }
}

fn write_diagnosis(out: &mut Vec<u8>, diagnosis: &Diagnosis) -> io::Result<()> {
    match diagnosis.mistake {
        Some(mistake) => {
            writeln!(out, "The mistake: {}", mistake.id)?;
            textwrap::wrap(mistake.advice, WIDTH)
                .iter()
                .try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        None => writeln!(out, "The mistake is none that rotamatch knows, or there are several.")?,
    }
    if let Some([first, second]) = &diagnosis.clash {
        writeln!(out, "\nThe program takes `{first}` and `{second}` for one colour.")?;
    }
    diagnosis.table.iter().try_for_each(|table| write!(out, "\n{table}"))?;
    writeln!(out)
}

pub(super) fn write(
    out: &mut Vec<u8>,
    problem: Problem,
    failure: &Failure,
    timeout: Duration,
) -> Result<()> {
    let Trial { input, run, verdict, is_forgivable, slowdown } = &failure.trial;
    writeln!(out, "{}: {}", failure.trial.heading(), failure.reason(timeout))?;
    if *is_forgivable && run.end == End::Finished {
        writeln!(
            out,
            "The answers are right, but the judges compare every byte; `--lenient` forgives this."
        )?;
    }
    if !run.read_input {
        writeln!(out, "The program seems never to read its standard input.")?;
    }
    // The input of a slowdown is long, and its answers are right.
    if slowdown.is_none() {
        section(out, "Input", input)?;
        section(out, "The program's output", &run.stdout)?;
        if !run.stderr.is_empty() {
            section(out, "Its standard error", &run.stderr)?;
        }
        section(out, "The right output", &problem.answers(input)?)?;
    }
    if let Some(growth) = &failure.growth {
        section(out, "How its time grows", growth.table().as_bytes())?;
    }
    writeln!(out)?;
    if let Some(advice) = failure.advice() {
        // A compiler's flag must not be broken at a hyphen.
        let whole_words =
            textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        writeln!(out, "{}\n", textwrap::fill(advice, whole_words))?;
    }
    // Why the answer is right helps only with a wrong one.
    if failure.trial.has_wrong_answer() {
        out.extend(problem.explanation(input, verdict.case.unwrap_or(1), output::ink())?);
    }
    failure.diagnosis.iter().try_for_each(|diagnosis| write_diagnosis(out, diagnosis))?;
    Ok(())
}

fn section(out: &mut Vec<u8>, title: &str, text: &[u8]) -> io::Result<()> {
    let text = String::from_utf8_lossy(text);
    writeln!(out, "\n{title}:{}", if text.is_empty() { " none" } else { "" })?;
    for line in text.lines().take(SHOWN_LINES) {
        let shown = &line[..line.floor_char_boundary(200)];
        writeln!(out, "  {}{}", printable(shown), if shown.len() < line.len() { "…" } else { "" })?;
    }
    text.lines().nth(SHOWN_LINES).map_or(Ok(()), |_| writeln!(out, "  …"))
}
