//! `rotamatch validate`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::contest::Problem;
use rotamatch_io::counted;

use crate::runtime::files::{Files, Kind};
use crate::runtime::flags::{ForceArgs, JudgePuzzle, TestlibArgs};
use crate::runtime::input::{self, Input};
use crate::runtime::output::{self, name_of};
use crate::runtime::status::Status;

#[derive(Args)]
pub(crate) struct ValidateArgs {
    puzzle: JudgePuzzle,
    /// The judge's input; standard input if it is missing or `-`
    #[arg(allow_hyphen_values = true)]
    file: Option<PathBuf>,
    /// With --kattis, a package's arguments for its validators; they change nothing
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
    #[command(flatten)]
    _testlib: TestlibArgs,
    /// Write testlib's log of the bounds that were reached, which is empty
    #[arg(long = "testOverviewLogFileName", value_name = "PATH")]
    overview: Option<PathBuf>,
    /// Exit with 42 if the file is valid and 43 if not
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    replace: ForceArgs,
}

pub(crate) fn run(args: &ValidateArgs) -> Result<Status> {
    // Kattis passes the input on standard input, and any words that the package has for us.
    let is_file = |path: &&Path| {
        !args.kattis
            || *path == "-"
            || path.exists()
            || path.to_str().is_none_or(|text| {
                text.contains(['/', '.']) && !text.contains('=') && !text.starts_with('-')
            })
    };
    let file = args.file.as_deref().filter(is_file);
    if let Some(extra) = args.arguments.first().filter(|_| !args.kattis) {
        bail!(
            "unexpected argument `{}`: only one file is validated at a time",
            name_of(Path::new(extra))
        );
    }
    if let Some(extra) =
        args.arguments.iter().map(Path::new).find(|path| file.is_some() && path.is_file())
    {
        bail!("unexpected file `{}`: only one is validated at a time", name_of(extra));
    }
    let mut files = Files::new(args.replace.force, file);
    if let Some(overview) = &args.overview {
        files.claim(overview, Kind::Overview)?.write(b"")?;
    }
    files.close();
    let mut input = Input::open(file, &Control::new())?;
    match Problem::from(args.puzzle).validate(&mut input) {
        Ok(_) if args.kattis => Ok(Status::KATTIS_ACCEPTED),
        Ok(cases) => {
            writeln!(output::Stdout, "valid: {}", counted(cases, "case"))?;
            Ok(Status::ANSWERED)
        }
        Err(fault) if fault.read_error().is_some() => Err(input::blame(input.name(), &fault)),
        Err(fault) => {
            output::headed("invalid", fault.in_file(input.name()));
            Ok(if args.kattis { Status::KATTIS_REJECTED } else { Status::REJECTED })
        }
    }
}
