//! `rotamatch stress`: finds an input that a program gets wrong, and makes it small.

mod family;
mod fuzzer;
mod program;
mod report;
mod trial;

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::Args;
use rotamatch_io::contest::{Problem, Strictness, TestPlan};
use rotamatch_io::{counted, listed};

use self::fuzzer::Fuzzer;
use self::program::{End, Program};
use self::trial::{Judge, Trial};
use crate::runtime::files::{Destination, Files, Kind};
use crate::runtime::flags::{EffortArgs, ForceArgs, JudgePuzzle, seconds};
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
    /// Where to save a failing input [default: failing.in, or failing-2.in if that is taken, and so on]
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    #[command(flatten)]
    replace: ForceArgs,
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

impl StressArgs {
    /// Where a failing input goes. The program, and any file that its arguments name, is an input.
    fn destination(&self) -> Result<(PathBuf, Destination)> {
        let numbered = (2u64..).map(|number| format!("failing-{number}.in"));
        let mut names = ["failing.in".to_owned()].into_iter().chain(numbered).map(PathBuf::from);
        let fresh = || names.find(|name| name.symlink_metadata().is_err());
        let path = self.save.clone().or_else(fresh).unwrap_or_default();
        let folders = env::var_os("PATH").unwrap_or_default();
        let programs = env::split_paths(&folders).map(|folder| folder.join(&self.command[0]));
        let mut files =
            Files::new(self.replace.force, programs.chain(self.command.iter().map(PathBuf::from)));
        files.claim(&path, Kind::FailingInput(self.puzzle.into())).map(|file| (path, file))
    }
}

pub(crate) fn run(args: &StressArgs) -> Result<Status> {
    let problem = Problem::from(args.puzzle);
    let test_plan = TestPlan::new(problem, args.kind.as_deref(), args.seed)
        .map_err(|fault| anyhow!("{}", fault.message()))?;
    let control = watch::control(&EffortArgs::default())?;
    args.destination()?;
    let strictness = if args.lenient { Strictness::default() } else { Strictness::EXACT };
    let judge =
        Judge { problem, program: Program::new(&args.command, args.timeout, &control), strictness };

    let mut fuzzer = Fuzzer::new(&judge, test_plan);
    let Some(failure) =
        fuzzer.run(args.duration)?.filter(|trial| trial.run.end != End::Interrupted)
    else {
        output::Stdout.write_all(summary(&fuzzer, args).as_bytes())?;
        return Ok(if control.is_stopped() { Status::UNPROVEN } else { Status::ANSWERED });
    };
    let describe = |_, _| ("found a failure; making it small".to_owned(), None);
    let smallest = watch::with_progress(&control, describe, || shrink(&judge, failure))?;
    // Another run may have taken the name meanwhile.
    let saved =
        args.destination().and_then(|(path, file)| file.write(&smallest.input).map(|()| path));
    let mut text = Vec::new();
    report::write(&mut text, problem, &smallest, args.timeout)?;
    if let Ok(path) = &saved {
        writeln!(text, "The input is saved as {}.", name_of(path))?;
    }
    output::Stdout.write_all(&text)?;
    saved.map(|_| Status::REJECTED)
}

/// What passed, and what that says nothing about.
fn summary(fuzzer: &Fuzzer, args: &StressArgs) -> String {
    let mut gaps = fuzzer.test_plan.left_out(fuzzer.cases);
    let advice = if gaps.is_empty() { "" } else { " A longer `--duration` covers more." };
    gaps.extend(args.kind.as_ref().map(|_| "the other kinds of case".to_owned()));
    gaps.extend(args.lenient.then(|| "letter case, white space".to_owned()));
    gaps.push(format!("files of more than {}", counted(fuzzer.largest, "case")));
    gaps.push("the judge's limits on time and memory".to_owned());
    let (cases, runs) = (counted(fuzzer.cases, "case"), counted(fuzzer.runs, "run"));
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
