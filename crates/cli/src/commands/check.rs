//! `rotamatch check`.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::contest::{Grade, Strictness, Verdict};

use crate::runtime::files::{Destination, Files, Kind};
use crate::runtime::flags::{EncodingArgs, ForceArgs, JudgePuzzle, LetterCaseArgs, TestlibArgs};
use crate::runtime::input::{self, Input};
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
    /// A file for the verdict, and `-appes` to make it XML. Also Kattis's `case_sensitive` and `space_change_sensitive`
    #[arg(allow_hyphen_values = true, value_name = "REPORT")]
    more: Vec<OsString>,
    /// Take `INPUT ANSWER FEEDBACK_DIR [ARGUMENTS]` and the output on standard input; exit with 42 or 43
    #[arg(long, requires = "answer")]
    kattis: bool,
    /// Compare byte for byte, as UVa does
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    _testlib: TestlibArgs,
    #[command(flatten)]
    replace: ForceArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    letter_case: LetterCaseArgs,
}

pub(crate) fn run(args: &CheckArgs) -> Result<Status> {
    let is_kattis = args.kattis || args.has_word("--kattis");
    Ok(if is_kattis { kattis(args) } else { testlib(args) }.unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        Status::CANNOT_JUDGE
    }))
}

fn open(path: &Path) -> Result<Input> {
    Input::open(Some(path), &Control::new())
}

/// Kattis's words for a tighter comparison.
const TIGHTENINGS: [&str; 2] = ["case_sensitive", "space_change_sensitive"];

impl CheckArgs {
    fn has_word(&self, word: &str) -> bool {
        self.more
            .iter()
            .map(OsString::as_os_str)
            .chain(self.answer.as_deref().map(Path::as_os_str))
            .any(|given| given == word)
    }

    /// `usual`, and what the arguments add. Others, such as tolerances, have nothing to act on.
    fn strictness(&self, mut usual: Strictness) -> Strictness {
        [usual.letter_case, usual.white_space] = TIGHTENINGS.map(|word| self.has_word(word));
        usual.encoding |= usual.letter_case || usual.white_space;
        if self.strict || self.has_word("--strict") { Strictness::EXACT } else { usual }
    }

    fn claim(&self, report: &Path) -> Result<Destination> {
        let force = self.replace.force || self.has_word("--force");
        let inputs = [&self.input, &self.output].into_iter().chain(&self.answer);
        Files::new(force, inputs).claim(report, Kind::Report)
    }

    fn judge(
        &self,
        output: Input,
        answer: Option<BufReader<Input>>,
        strictness: Strictness,
    ) -> Result<Verdict> {
        let spelling = self.encoding.spelling(self.letter_case.case_sensitive);
        let input = open(&self.input)?;
        let name = input.name().to_owned();
        let answer = answer.map(|answer| spelling.of(answer));
        let verdict =
            strictness.check(self.puzzle.into(), spelling.of(input), spelling.of(output), answer);
        verdict.map_err(|fault| input::blame(&name, &fault))
    }
}

fn broken(error: anyhow::Error) -> Verdict {
    Verdict::broken_input(format_args!("{error:#}"))
}

/// The file that testlib's caller wants the verdict in.
struct ReportFile {
    destination: Destination,
    is_xml: bool,
}

fn report(args: &CheckArgs) -> Result<Option<ReportFile>> {
    let mut words = args.more.iter();
    let mut path = None;
    let mut is_xml = false;
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--testset" | "--group") => _ = words.next(),
            Some("--force" | "--strict") => {}
            Some(word) if TIGHTENINGS.contains(&word) => {}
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
    if path.is_none() {
        Files::new(args.replace.force, [&args.input]).close();
    }
    path.map(|path| Ok(ReportFile { destination: args.claim(path)?, is_xml })).transpose()
}

fn testlib(args: &CheckArgs) -> Result<Status> {
    let report = report(args)?;
    let judge = || {
        let answer =
            args.answer.as_deref().filter(|&path| TIGHTENINGS.iter().all(|&word| path != word));
        let answer = answer.map(open).transpose()?.map(BufReader::new);
        match open(&args.output) {
            Ok(output) => args.judge(output, answer, args.strictness(Strictness::default())),
            // A program that left no output is at fault itself.
            Err(error) => {
                open(&args.input).map(|_| Verdict::missing_output(format_args!("{error:#}")))
            }
        }
    };
    let verdict = judge().unwrap_or_else(broken);
    output::headed(verdict.grade.heading(), &verdict);
    if let Some(ReportFile { destination, is_xml }) = report {
        destination
            .write(if is_xml { verdict.to_xml() } else { format!("{verdict}\n") }.as_bytes())?;
    }
    Ok(match verdict.grade {
        Grade::Accepted => Status::ANSWERED,
        Grade::WrongAnswer => Status::REJECTED,
        Grade::Presentation => Status::BAD_INPUT,
        _ => Status::CANNOT_JUDGE,
    })
}

fn kattis(args: &CheckArgs) -> Result<Status> {
    let answer = &args.output;
    let feedback = args.answer.as_ref().context("the feedback folder is missing")?;
    ensure!(
        answer != "-" && args.input != *"-",
        "with --kattis, standard input is the program's output"
    );
    let message = args.claim(&feedback.join("judgemessage.txt"))?;
    let strictness = args.strictness(Strictness::KATTIS);

    // A package may leave its answer files empty.
    let mut answer = BufReader::new(open(answer)?);
    let answer = (!answer.fill_buf()?.trim_ascii().is_empty()).then_some(answer);
    let verdict = args.judge(open(Path::new("-"))?, answer, strictness).unwrap_or_else(broken);
    output::headed(verdict.grade.heading(), &verdict);
    message.write(format!("{}: {verdict}\n", verdict.grade.heading()).as_bytes())?;
    Ok(match verdict.grade {
        Grade::Accepted => Status::KATTIS_ACCEPTED,
        Grade::WrongAnswer | Grade::Presentation => Status::KATTIS_REJECTED,
        _ => Status::CANNOT_JUDGE,
    })
}
