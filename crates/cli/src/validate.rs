//! `rotamatch validate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::contest::Problem;
use rotamatch_io::counted;

use crate::args::JudgePuzzle;
use crate::input::{self, Input};
use crate::{Status, output};

#[derive(Args)]
pub(crate) struct ValidateArgs {
    puzzle: JudgePuzzle,
    /// The judge's input; standard input if it is missing or `-`
    file: Option<PathBuf>,
    /// Exit with 42 if the file is valid and 43 if not
    #[arg(long)]
    kattis: bool,
}

pub(crate) fn run(args: &ValidateArgs) -> Result<Status> {
    let mut input = Input::open(args.file.as_deref(), &Control::new())?;
    match Problem::from(args.puzzle).validate(&mut input) {
        Ok(_) if args.kattis => Ok(Status::KATTIS_ACCEPTED),
        Ok(cases) => {
            writeln!(output::Stdout, "valid: {}", counted(cases, "case"))?;
            Ok(Status::ANSWERED)
        }
        Err(fault) if fault.read_error().is_some() => Err(input::blame(input.name(), &fault)),
        Err(fault) => {
            output::verdict("invalid", fault.in_file(input.name()));
            Ok(if args.kattis { Status::KATTIS_REJECTED } else { Status::REJECTED })
        }
    }
}
