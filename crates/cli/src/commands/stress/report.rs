//! What the user is told of a failure.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use rotamatch_io::contest::Problem;
use rotamatch_io::printable;

use super::program::End;
use super::trial::Trial;
use crate::runtime::output;

/// The report shows this many lines of each text.
const SHOWN_LINES: usize = 40;

pub(super) fn write(
    out: &mut Vec<u8>,
    problem: Problem,
    Trial { input, run, verdict, is_forgivable }: &Trial,
    timeout: Duration,
) -> Result<()> {
    match &run.end {
        End::Crashed(status) => writeln!(out, "crash: the program ended with {status}")?,
        End::TimedOut => writeln!(
            out,
            "time-out: the program was stopped after {} s; if it is only slow to start, allow more with `--timeout`",
            timeout.as_secs_f64()
        )?,
        End::Flooded => writeln!(out, "too much output: the program was stopped")?,
        End::LeftChildren => writeln!(
            out,
            "children left behind: the program ended while its processes ran on; they were stopped"
        )?,
        End::Finished | End::Interrupted => {
            writeln!(out, "{}: {}", verdict.grade.heading(), verdict.reason)?
        }
    }
    if *is_forgivable && run.end == End::Finished {
        writeln!(
            out,
            "The answers are right, but the judges compare every byte; `--lenient` forgives this."
        )?;
    }
    if !run.read_input {
        writeln!(out, "The program seems never to read its standard input.")?;
    }
    section(out, "Input", input)?;
    section(out, "The program's output", &run.stdout)?;
    if !run.stderr.is_empty() {
        section(out, "Its standard error", &run.stderr)?;
    }
    section(out, "The right output", &problem.answers(input)?)?;
    writeln!(out)?;
    // Why the answer is right helps only with a wrong one.
    if run.end == End::Finished && !is_forgivable {
        out.extend(problem.explanation(input, verdict.case.unwrap_or(1), output::ink())?);
    }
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
