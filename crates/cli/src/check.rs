//! `rotamatch check`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::contest::{Grade, Problem, Verdict};

use crate::Status;
use crate::args::JudgePuzzle;
use crate::input::Input;
use crate::output::{self, Destination};

/// testlib's status for a fault that is not the contestant's.
const BROKEN: Status = Status(3);

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 accepted, 1 wrong answer, 2 presentation error, 3 a broken input or answer file."
)]
pub(crate) struct CheckArgs {
    puzzle: JudgePuzzle,
    /// The judge's input
    input: PathBuf,
    /// The program's output; `-` for standard input
    output: PathBuf,
    /// The jury's answer, which is then checked too
    answer: Option<PathBuf>,
    /// Take `INPUT ANSWER FEEDBACK_DIR` and the output on standard input; exit with 42 or 43
    #[arg(long, requires = "answer")]
    kattis: bool,
}

pub(crate) fn run(args: &CheckArgs) -> Result<Status> {
    let result = if args.kattis { kattis(args) } else { testlib(args) };
    Ok(result.unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        BROKEN
    }))
}

fn open(path: &Path) -> Result<Input> {
    Input::open(Some(path), &Control::new())
}

fn judge(args: &CheckArgs, output: Input, answer: Option<&Path>) -> Result<Verdict> {
    let mut answer = answer.map(open).transpose()?;
    let answer = answer.as_mut().map(|answer| answer as &mut (dyn Read + Send));
    let verdict = Problem::from(args.puzzle).check(open(&args.input)?, output, answer);
    output::verdict(heading(verdict.grade), details(&verdict));
    Ok(verdict)
}

pub(crate) fn heading(grade: Grade) -> &'static str {
    match grade {
        Grade::Accepted => "ok",
        Grade::WrongAnswer => "wrong answer",
        Grade::Presentation => "presentation error",
        _ => "cannot judge",
    }
}

fn details(verdict: &Verdict) -> String {
    match verdict.excerpt.trim_end() {
        "" => verdict.reason.clone(),
        excerpt => format!("{}\nThe input of that case:\n{excerpt}", verdict.reason),
    }
}

fn testlib(args: &CheckArgs) -> Result<Status> {
    let output = match open(&args.output) {
        Ok(output) => output,
        // A program that left no output is at fault itself.
        Err(error) => {
            output::verdict(heading(Grade::Presentation), format_args!("{error:#}"));
            return Ok(Status::BAD_INPUT);
        }
    };
    Ok(match judge(args, output, args.answer.as_deref())?.grade {
        Grade::Accepted => Status::ANSWERED,
        Grade::WrongAnswer => Status::REJECTED,
        Grade::Presentation => Status::BAD_INPUT,
        _ => BROKEN,
    })
}

fn kattis(args: &CheckArgs) -> Result<Status> {
    let (answer, feedback) =
        (&args.output, args.answer.as_ref().context("the feedback folder is missing")?);
    ensure!(
        answer != "-" && args.input != *"-",
        "with --kattis, standard input is the program's output"
    );
    let message = Destination::new(&feedback.join("judgemessage.txt"))?;
    let verdict = judge(args, open(Path::new("-"))?, Some(answer))?;
    message.write(format!("{}: {}\n", heading(verdict.grade), details(&verdict)).as_bytes())?;
    Ok(match verdict.grade {
        Grade::Accepted => Status::KATTIS_ACCEPTED,
        Grade::WrongAnswer | Grade::Presentation => Status::KATTIS_REJECTED,
        _ => BROKEN,
    })
}
