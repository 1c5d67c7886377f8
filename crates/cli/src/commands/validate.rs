//! `rotamatch validate`.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use rotamatch_core::Control;
use rotamatch_io::contest::Problem;
use rotamatch_io::counted;

use crate::runtime::files::{Files, Kind};
use crate::runtime::flags::{ForceArgs, JudgePuzzle, TestlibArgs};
use crate::runtime::input::{self, Input};
use crate::runtime::output;
use crate::runtime::status::Status;

#[derive(Args)]
pub(crate) struct ValidateArgs {
    puzzle: JudgePuzzle,
    /// The judge's inputs; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What follows `--kattis`.
    #[arg(last = true, hide = true)]
    words: Vec<PathBuf>,
    /// Also accept a file whose lines all end with CR LF [default: on Windows, without --kattis]
    #[arg(long)]
    crlf: bool,
    #[command(flatten)]
    _testlib: TestlibArgs,
    /// Write testlib's log of the bounds that were reached, which is empty
    #[arg(long = "testOverviewLogFileName", value_name = "PATH")]
    overview: Option<PathBuf>,
    /// Taken for testlib's sake, like the next two; no case is marked, so nothing is written
    #[arg(long = "testMarkupFileName", value_name = "PATH")]
    _markup: Option<PathBuf>,
    /// Taken for testlib's sake
    #[arg(long = "testCase", value_name = "N")]
    _case: Option<u64>,
    /// Taken for testlib's sake
    #[arg(long = "testCaseFileName", value_name = "PATH")]
    _case_file: Option<PathBuf>,
    /// Exit with 42 if all is valid and 43 if not. Put it last: what follows it is no flag
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    replace: ForceArgs,
}

/// Kattis appends any words that a package has for its validators, and these may look like our flags.
pub(super) fn shield_package_arguments(arguments: &mut Vec<OsString>) {
    let is_puzzle = |word: &OsString| {
        word.to_str().is_some_and(|word| JudgePuzzle::from_str(word, false).is_ok())
    };
    if arguments.get(1).is_some_and(|word| word == "validate")
        && let Some(flag) = arguments.iter().position(|word| word == "--kattis")
        && let Some(puzzle) = arguments.iter().position(is_puzzle)
    {
        arguments.insert(flag.max(puzzle) + 1, "--".into());
    }
}

impl ValidateArgs {
    fn files(&self) -> Vec<&Path> {
        let is_test =
            |word: &&PathBuf| !self.kattis || word.extension().is_some_and(|ending| ending == "in");
        let named = self.files.iter().chain(self.words.iter().filter(is_test));
        let mut files: Vec<&Path> = named.map(PathBuf::as_path).collect();
        // Kattis puts the test on standard input, and no word of a package may take its place.
        let has_test = self.kattis
            && self.files.is_empty()
            && fs::metadata("/dev/stdin").is_ok_and(|file| file.is_file() && file.len() > 0);
        if files.is_empty() || has_test {
            files.push(Path::new("-"));
        }
        files
    }

    /// Says whether the file is valid. A file that cannot be read is an error.
    fn validate(&self, path: &Path, is_named: bool) -> Result<bool> {
        let problem = Problem::from(self.puzzle);
        let mut input = Input::open(Some(path), &Control::new())?;
        let verdict = if self.crlf || cfg!(windows) && !self.kattis {
            problem.validate_crlf(&mut input)
        } else {
            problem.validate(&mut input)
        };
        match &verdict {
            Ok(_) if self.kattis => {}
            Ok(cases) => {
                let name = if is_named { format!("{}: ", input.name()) } else { String::new() };
                writeln!(output::Stdout, "valid: {name}{}", counted(cases, "case"))?;
            }
            Err(fault) if fault.read_error().is_some() => {
                return Err(input::blame(input.name(), fault));
            }
            Err(fault) => output::headed("invalid", input::blame(input.name(), fault)),
        }
        Ok(verdict.is_ok())
    }
}

pub(crate) fn run(args: &ValidateArgs) -> Result<Status> {
    let paths = args.files();
    let mut files = Files::new(args.replace.force, &paths);
    if let Some(overview) = &args.overview {
        files.claim(overview, Kind::Overview)?.write(b"")?;
    }
    files.close();
    // A reader that has gone makes no later file valid.
    output::outlast_reader();
    let mut are_valid = true;
    let mut are_read = true;
    for path in &paths {
        match args.validate(path, paths.len() > 1) {
            Ok(is_valid) => are_valid &= is_valid,
            Err(error) => {
                output::error(format_args!("{error:#}"));
                are_read = false;
            }
        }
    }
    Ok(match (are_valid, args.kattis) {
        _ if !are_read => Status::BAD_INPUT,
        (true, true) => Status::KATTIS_ACCEPTED,
        (false, true) => Status::KATTIS_REJECTED,
        (true, false) => Status::ANSWERED,
        (false, false) => Status::REJECTED,
    })
}
