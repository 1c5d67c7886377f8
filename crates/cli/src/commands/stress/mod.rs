//! `rotamatch stress`: finds an input that a program gets wrong, and makes it small.

mod family;
mod fuzzer;
mod growth;
mod program;
mod report;
mod sanitizer;
mod tests_folder;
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
use serde_json::json;

use self::fuzzer::Fuzzer;
use self::growth::Growth;
use self::program::{End, Program};
use self::report::Failure;
use self::trial::{Judge, Trial};
use crate::runtime::files::{Destination, Files, Kind, answer_beside};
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
    /// Try only these kinds of case (see `generate PUZZLE --help`)
    #[arg(long, value_name = "KIND,KIND", value_delimiter = ',')]
    kind: Vec<String>,
    /// Run the program on each `.in` file in this folder instead, and shrink the first failure
    #[arg(long, value_name = "DIR", conflicts_with_all = ["kind", "seed", "duration"])]
    tests: Option<PathBuf>,
    /// Print the verdict, the input, both answers and the mistake as JSON
    #[arg(long)]
    json: bool,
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
    /// Where a failing input goes. The program, and any file that its arguments name, is an input,
    /// like the `tests`.
    fn destination(&self, tests: &[PathBuf]) -> Result<(PathBuf, Destination)> {
        let numbered = (2u64..).map(|number| format!("failing-{number}.in"));
        let mut names = ["failing.in".to_owned()].into_iter().chain(numbered).map(PathBuf::from);
        let fresh =
            || names.find(|name| name.symlink_metadata().is_err() && answer_beside(name).is_none());
        let path = self.save.clone().or_else(fresh).unwrap_or_default();
        let folders = env::var_os("PATH").unwrap_or_default();
        let programs = env::split_paths(&folders).map(|folder| folder.join(&self.command[0]));
        let arguments = self.command.iter().map(PathBuf::from);
        let mut files =
            Files::new(self.replace.force, programs.chain(arguments).chain(tests.iter().cloned()));
        files.claim(&path, Kind::FailingInput(self.puzzle.into())).map(|file| (path, file))
    }
}

pub(crate) fn run(args: &StressArgs) -> Result<Status> {
    let problem = Problem::from(args.puzzle);
    let test_plan = TestPlan::new(problem, &args.kind, args.seed)
        .map_err(|fault| anyhow!("{}", fault.message()))?;
    let control = watch::control(&EffortArgs::default())?;
    let tests = args.tests.as_deref().map(tests_folder::inputs).transpose()?.unwrap_or_default();
    args.destination(&tests)?;
    // A reader that has gone passes no program.
    output::outlast_reader();
    let strictness = if args.lenient { Strictness::KATTIS } else { Strictness::EXACT };
    let judge =
        Judge { problem, program: Program::new(&args.command, args.timeout, &control), strictness };

    let mut fuzzer = Fuzzer::new(&judge, test_plan);
    let mut text = Vec::new();
    let (verdicts, failure) = match args.tests {
        Some(_) => tests_folder::run(&judge, &tests, args.json)?,
        None => (Vec::new(), search(&mut fuzzer, &judge, args)?),
    };
    let (mut json, status) = if let Some(failure) = failure {
        let describe = |_: &_, _| "found a failure; making it small".to_owned().into();
        let failure = watch::with_progress(&control, describe, || examine(&judge, failure))?;
        // Another run may have taken the name meanwhile.
        let saved = args
            .destination(&tests)
            .and_then(|(path, file)| file.write(&failure.trial.input).map(|()| path));
        text.extend(args.tests.as_ref().map(|_| b'\n'));
        report::write(&mut text, problem, &failure, args.timeout)?;
        let mut json = failure.to_json(problem, args.timeout)?;
        if let Ok(path) = &saved {
            writeln!(text, "The input is saved as {}.", name_of(path))?;
            json["saved"] = path.to_string_lossy().into();
        }
        (json, saved.map(|_| Status::REJECTED))
    } else {
        let passed = if args.tests.is_some() {
            format!("{} passed\n", counted(verdicts.len(), "file"))
        } else {
            summary(&fuzzer, args)
        };
        text.extend(passed.as_bytes());
        let (verdict, status) = if control.is_stopped() {
            ("stopped", Status::UNPROVEN)
        } else {
            ("ok", Status::ANSWERED)
        };
        (json!({ "verdict": verdict, "reason": passed.trim_end(), "mistake": null }), Ok(status))
    };
    if args.tests.is_some() {
        json["tests"] = verdicts.into();
    }
    output::Stdout.write_all(&if args.json { format!("{json}\n").into_bytes() } else { text })?;
    status
}

/// The first generated input that the program fails.
fn search(fuzzer: &mut Fuzzer, judge: &Judge, args: &StressArgs) -> Result<Option<Trial>> {
    let mut failure = fuzzer.run(args.duration)?;
    if failure.is_none() && args.kind.is_empty() && !args.duration.is_zero() {
        failure = growth::find_slowdown(judge)?;
    }
    Ok(failure.filter(|trial| trial.run.end != End::Interrupted))
}

/// Makes a failure small, and looks for its cause.
fn examine(judge: &Judge, mut trial: Trial) -> Result<Failure> {
    if trial.slowdown.is_some() {
        return Ok(Failure { trial, diagnosis: None, growth: None });
    }
    trial = shrink(judge, trial)?;
    let growth = if trial.run.end == End::TimedOut { Some(Growth::measure(judge)?) } else { None };
    let growth = growth.filter(|_| !judge.program.is_stopped());
    Ok(Failure { diagnosis: judge.diagnose(&trial), growth, trial })
}

/// What passed, and what that says nothing about.
fn summary(fuzzer: &Fuzzer, args: &StressArgs) -> String {
    let mut gaps = fuzzer.test_plan.left_out(fuzzer.cases);
    let advice = if gaps.is_empty() { "" } else { " A longer `--duration` covers more." };
    gaps.extend(args.kind.first().map(|_| "the other kinds of case".to_owned()));
    gaps.extend(args.lenient.then(|| "letter case, white space".to_owned()));
    gaps.push(format!("files of more than {}", counted(fuzzer.largest, "case")));
    gaps.push("the judge's limits on time and memory".to_owned());
    let cases = counted(fuzzer.cases, "case");
    let runs = counted(fuzzer.runs, "run");
    format!("{cases} passed in {runs}\nNot covered: {}.{advice}\n", listed(gaps))
}

fn shrink(judge: &Judge, mut smallest: Trial) -> Result<Trial> {
    let start = Instant::now();
    let allowed = SHRINKING_TIME.max(judge.program.timeout.saturating_mul(6));
    judge.problem.shrink(&smallest.input.clone(), |input| {
        if start.elapsed() >= allowed {
            return None;
        }
        let trial = judge.try_on(input).ok().filter(|trial| trial.run.end != End::Interrupted)?;
        let fails = trial.fails_like(&smallest);
        if fails {
            smallest = trial;
        }
        Some(fails)
    })?;
    Ok(smallest)
}
