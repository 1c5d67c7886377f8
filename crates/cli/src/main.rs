//! The `rotamatch` command.

mod args;
mod check;
mod cubes;
mod design;
mod gallery;
mod generate;
mod guesses;
mod hexagon;
mod input;
mod output;
mod stream;
mod stress;
mod tiles;
mod validate;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};

/// An exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Status(u8);

impl Status {
    const ANSWERED: Self = Self(0);
    const REJECTED: Self = Self(1);
    const BAD_INPUT: Self = Self(2);
    const UNPROVEN: Self = Self(3);
    const KATTIS_ACCEPTED: Self = Self(42);
    const KATTIS_REJECTED: Self = Self(43);
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Cubes(args) => cubes::run(&args),
        Command::Hexagon(args) => hexagon::run(&args),
        Command::Tiles(args) => tiles::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Completions { shell } => {
            // clap_complete panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rotamatch", &mut script);
            output::Stdout.write_all(&script)?;
            Ok(Status::ANSWERED)
        }
    }
}

fn main() -> ExitCode {
    let status = run(Cli::parse().command).unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::ANSWERED;
        }
        output::error(format_args!("{error:#}"));
        Status::BAD_INPUT
    });
    ExitCode::from(status.0)
}
