//! `rotamatch check`.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::contest::{Grade, Problem, Strictness, Verdict};

use crate::runtime::destination::Destination;
use crate::runtime::flags::{JudgePuzzle, TestlibArgs};
use crate::runtime::input::Input;
use crate::runtime::output::{self, name_of};
use crate::runtime::status::Status;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 accepted, 1 wrong answer, 2 presentation error, 3 a broken input or answer file, or wrong usage."
)]
pub(crate) struct CheckArgs {
    puzzle: JudgePuzzle,
    /// The judge's input
    input: PathBuf,
    /// The program's output; `-` for standard input
    output: PathBuf,
    /// The jury's answer, which is then checked too
    answer: Option<PathBuf>,
    /// A file for the verdict, and `-appes` to make it XML. With --kattis: `case_sensitive`, `space_change_sensitive`
    #[arg(allow_hyphen_values = true, value_name = "REPORT")]
    more: Vec<OsString>,
    /// Take `INPUT ANSWER FEEDBACK_DIR [ARGUMENTS]` and the output on standard input; exit with 42 or 43
    #[arg(long, requires = "answer")]
    kattis: bool,
    #[command(flatten)]
    _testlib: TestlibArgs,
}

pub(crate) fn run(args: &CheckArgs) -> Result<Status> {
    let is_kattis = args.kattis || args.more.iter().any(|word| word == "--kattis");
    Ok(if is_kattis { kattis(args) } else { testlib(args) }.unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        Status::CANNOT_JUDGE
    }))
}

fn open(path: &Path) -> Result<Input> {
    Input::open(Some(path), &Control::new())
}

pub(super) fn heading(grade: Grade) -> &'static str {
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

/// The report's file, and whether it is to be XML.
fn report(args: &CheckArgs) -> Result<Option<(Destination, bool)>> {
    let (mut words, mut path, mut is_xml) = (args.more.iter(), None, false);
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--testset" | "--group") => _ = words.next(),
            Some("-appes" | "-APPES") if path.is_some() => is_xml = true,
            text if path.is_none() && !text.is_some_and(|text| text.starts_with('-')) => {
                path = Some(Path::new(word))
            }
            _ => bail!(
                "unexpected argument `{}`; after the answer come `REPORT [-appes]`",
                name_of(Path::new(word))
            ),
        }
    }
    let Some(path) = path else { return Ok(None) };
    for input in [&args.output].into_iter().chain(&args.answer) {
        Destination::beside(path, Some(input))?;
    }
    Ok(Some((Destination::beside(path, Some(&args.input))?, is_xml)))
}

fn testlib(args: &CheckArgs) -> Result<Status> {
    let report = report(args)?;
    let judge = || {
        let (input, mut answer) =
            (open(&args.input)?, args.answer.as_deref().map(open).transpose()?);
        let answer = answer.as_mut().map(|answer| answer as &mut (dyn Read + Send));
        anyhow::Ok(match open(&args.output) {
            Ok(output) => Problem::from(args.puzzle).check(input, output, answer),
            // A program that left no output is at fault itself.
            Err(error) => Verdict::new(Grade::Presentation, format!("{error:#}")),
        })
    };
    let verdict = judge().unwrap_or_else(|error| Verdict::new(Grade::Broken, format!("{error:#}")));
    output::verdict(heading(verdict.grade), details(&verdict));
    if let Some((report, is_xml)) = report {
        report
            .write(if is_xml { verdict.to_xml() } else { details(&verdict) + "\n" }.as_bytes())?;
    }
    Ok(match verdict.grade {
        Grade::Accepted => Status::ANSWERED,
        Grade::WrongAnswer => Status::REJECTED,
        Grade::Presentation => Status::BAD_INPUT,
        _ => Status::CANNOT_JUDGE,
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
    // Other arguments, such as tolerances, have nothing to act on.
    let mut strictness = Strictness::default();
    strictness.letter_case = args.more.iter().any(|word| word == "case_sensitive");
    strictness.white_space = args.more.iter().any(|word| word == "space_change_sensitive");

    // A package may leave its answer files empty.
    let mut answer = BufReader::new(open(answer)?);
    let answer = (!answer.fill_buf()?.trim_ascii().is_empty())
        .then_some(&mut answer as &mut (dyn Read + Send));
    let (input, output) = (open(&args.input)?, open(Path::new("-"))?);
    let verdict = Problem::from(args.puzzle).check_strictly(input, output, answer, strictness);
    output::verdict(heading(verdict.grade), details(&verdict));
    message.write(format!("{}: {}\n", heading(verdict.grade), details(&verdict)).as_bytes())?;
    Ok(match verdict.grade {
        Grade::Accepted => Status::KATTIS_ACCEPTED,
        Grade::WrongAnswer | Grade::Presentation => Status::KATTIS_REJECTED,
        _ => Status::CANNOT_JUDGE,
    })
}
