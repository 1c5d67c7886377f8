//! `rotamatch stress`: finds an input that a program gets wrong, and makes it small.

mod family;
mod program;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use rotamatch_io::contest::{Grade, Problem, Recipe, Verdict};
use rotamatch_io::{counted, printable};

use self::program::{End, Program, Run};
use crate::args::{EffortArgs, JudgePuzzle, seconds};
use crate::input::name_of;
use crate::output::{self, Destination};
use crate::{Status, check, generate, watch};

/// Files grow to this many cases, while the program stays well inside its time.
const MOST_CASES: usize = 512;

/// Shrinking stops after this long, or after six time-outs if that is longer.
const SHRINKING_TIME: Duration = Duration::from_secs(15);

/// The report shows this many lines of each text.
const SHOWN_LINES: usize = 40;

#[derive(Args)]
pub(crate) struct StressArgs {
    puzzle: JudgePuzzle,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Where to save a failing input
    #[arg(long, value_name = "PATH", default_value = "failing.in")]
    save: PathBuf,
    /// Try only this kind of case (see `generate PUZZLE --help`)
    #[arg(long)]
    kind: Option<String>,
    /// How long to look for a failure
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    duration: Duration,
    /// How long one run of the program may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// One run of the program, judged.
struct Trial {
    input: Vec<u8>,
    run: Run,
    verdict: Verdict,
}

impl Trial {
    fn of(problem: Problem, program: &Program, input: &[u8]) -> Result<Self> {
        let run = program.run(input)?;
        Ok(Self {
            verdict: problem.check(input, &run.stdout[..], None),
            input: input.to_vec(),
            run,
        })
    }

    fn passed(&self) -> bool {
        self.run.end == End::Finished && self.verdict.grade == Grade::Accepted
    }

    /// Shrinking must not wander from one failure to another.
    fn fails_like(&self, other: &Self) -> bool {
        self.run.end == other.run.end
            && (self.run.end != End::Finished || self.verdict.grade == other.verdict.grade)
    }
}

pub(crate) fn run(args: &StressArgs) -> Result<Status> {
    let (problem, destination) = (Problem::from(args.puzzle), Destination::new(&args.save)?);
    let mut recipe = Recipe::default();
    recipe.kind.clone_from(&args.kind);
    let mut generator = generate::generator(problem, &recipe, args.seed)?;
    let control = watch::control(&EffortArgs::default())?;
    let program = Program::new(&args.command, args.timeout, &control);

    let (start, mut cases, mut passed, mut runs) = (Instant::now(), 1, 0, 0);
    let failure = loop {
        let mut input = Vec::new();
        generator.write(&mut input, cases)?;
        let trial = Trial::of(problem, &program, &input)?;
        if !trial.passed() && trial.run.end != End::Interrupted {
            break trial;
        }
        if trial.passed() {
            (passed, runs) = (passed + cases, runs + 1);
        }
        if control.is_stopped() || start.elapsed() >= args.duration {
            writeln!(
                output::Stdout,
                "{} passed in {}",
                counted(passed, "case"),
                counted(runs, "run")
            )?;
            return Ok(if control.is_stopped() { Status::UNPROVEN } else { Status::ANSWERED });
        }
        // Only a hang should time out, not a slow program that is given too much.
        if trial.run.took < args.timeout / 6 {
            cases = (2 * cases).min(MOST_CASES);
        } else if trial.run.took > args.timeout / 2 {
            cases = cases.div_ceil(2);
        }
    };

    let describe = |_, _| ("found a failure; making it small".to_owned(), None);
    let smallest = watch::with_progress(&control, describe, || {
        shrink(problem, &program, failure, args.timeout)
    })?;
    let saved = destination.write(&smallest.input);
    let mut text = Vec::new();
    report(&mut text, problem, &smallest, args)?;
    if saved.is_ok() {
        writeln!(text, "The input is saved as {}.", name_of(&args.save))?;
    }
    // A reader that has gone does not make the program right.
    output::Stdout.write_all(&text).or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
    })?;
    saved.map(|()| Status::REJECTED)
}

fn shrink(
    problem: Problem,
    program: &Program,
    mut smallest: Trial,
    timeout: Duration,
) -> Result<Trial> {
    let (start, allowed) = (Instant::now(), SHRINKING_TIME.max(timeout.saturating_mul(6)));
    problem.shrink(&smallest.input.clone(), |input| {
        (start.elapsed() < allowed).then_some(())?;
        let trial = Trial::of(problem, program, input)
            .ok()
            .filter(|trial| trial.run.end != End::Interrupted)?;
        let fails = trial.fails_like(&smallest);
        if fails {
            smallest = trial;
        }
        Some(fails)
    })?;
    Ok(smallest)
}

fn report(
    out: &mut Vec<u8>,
    problem: Problem,
    Trial { input, run, verdict }: &Trial,
    args: &StressArgs,
) -> Result<()> {
    match &run.end {
        End::Crashed(status) => writeln!(out, "crash: the program ended with {status}")?,
        End::TimedOut => writeln!(
            out,
            "time-out: the program was stopped after {} s",
            args.timeout.as_secs_f64()
        )?,
        End::Flooded => writeln!(out, "too much output: the program was stopped")?,
        End::LeftChildren => writeln!(
            out,
            "children left behind: the program ended while its processes ran on; they were stopped"
        )?,
        End::Finished | End::Interrupted => {
            writeln!(out, "{}: {}", check::heading(verdict.grade), verdict.reason)?
        }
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
    out.extend(problem.explanation(input, verdict.case.unwrap_or(1), output::ink())?);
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
