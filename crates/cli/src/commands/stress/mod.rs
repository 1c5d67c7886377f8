//! `rotamatch stress`: finds an input that a program gets wrong, and makes it small.

mod family;
mod hunt;
mod program;
mod report;
mod trial;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::Args;
use rotamatch_io::contest::{Problem, Strictness, Syllabus};
use rotamatch_io::{counted, listed};

use self::hunt::Hunt;
use self::program::{End, Program};
use self::trial::{Judge, Trial};
use crate::runtime::destination::Destination;
use crate::runtime::flags::{EffortArgs, JudgePuzzle, seconds};
use crate::runtime::output::{self, name_of};
use crate::runtime::status::Status;
use crate::runtime::watch;

/// Shrinking stops after this long, or after six time-outs if that is longer.
const SHRINKING_TIME: Duration = Duration::from_secs(15);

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
    /// Forgive output that differs only in letter case or white space, as Kattis does
    #[arg(long)]
    lenient: bool,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub(crate) fn run(args: &StressArgs) -> Result<Status> {
    let (problem, destination) = (Problem::from(args.puzzle), Destination::new(&args.save)?);
    let syllabus = Syllabus::new(problem, args.kind.as_deref(), args.seed)
        .map_err(|fault| anyhow!("{}", fault.message()))?;
    let control = watch::control(&EffortArgs::default())?;
    let strictness = if args.lenient { Strictness::default() } else { Strictness::EXACT };
    let judge =
        Judge { problem, program: Program::new(&args.command, args.timeout, &control), strictness };
    // A reader that has gone does not make the program right.
    output::outlast_reader();

    let mut hunt = Hunt::new(&judge, syllabus);
    let Some(failure) = hunt.run(args.duration)?.filter(|trial| trial.run.end != End::Interrupted)
    else {
        output::Stdout.write_all(summary(&hunt, args).as_bytes())?;
        return Ok(if control.is_stopped() { Status::UNPROVEN } else { Status::ANSWERED });
    };
    let describe = |_, _| ("found a failure; making it small".to_owned(), None);
    let smallest = watch::with_progress(&control, describe, || shrink(&judge, failure))?;
    let (saved, mut text) = (destination.write(&smallest.input), Vec::new());
    report::write(&mut text, problem, &smallest, args.timeout)?;
    if saved.is_ok() {
        writeln!(text, "The input is saved as {}.", name_of(&args.save))?;
    }
    output::Stdout.write_all(&text)?;
    saved.map(|()| Status::REJECTED)
}

/// What passed, and what that says nothing about.
fn summary(hunt: &Hunt, args: &StressArgs) -> String {
    let mut gaps = hunt.syllabus.left_out(hunt.cases);
    let advice = if gaps.is_empty() { "" } else { " A longer `--duration` covers more." };
    gaps.extend(args.kind.as_ref().map(|_| "the other kinds of case".to_owned()));
    gaps.extend(args.lenient.then(|| "letter case, white space".to_owned()));
    gaps.push(format!("files of more than {}", counted(hunt.largest, "case")));
    gaps.push("the judge's limits on time and memory".to_owned());
    let (cases, runs) = (counted(hunt.cases, "case"), counted(hunt.runs, "run"));
    format!("{cases} passed in {runs}\nNot covered: {}.{advice}\n", listed(gaps))
}

fn shrink(judge: &Judge, mut smallest: Trial) -> Result<Trial> {
    let (start, allowed) =
        (Instant::now(), SHRINKING_TIME.max(judge.program.timeout.saturating_mul(6)));
    judge.problem.shrink(&smallest.input.clone(), |input| {
        (start.elapsed() < allowed).then_some(())?;
        let trial = judge.try_on(input).ok().filter(|trial| trial.run.end != End::Interrupted)?;
        let fails = trial.fails_like(&smallest);
        if fails {
            smallest = trial;
        }
        Some(fails)
    })?;
    Ok(smallest)
}
