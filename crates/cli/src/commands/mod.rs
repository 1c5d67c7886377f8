//! The subcommands, one to a module.

mod check;
mod cubes;
mod design;
mod generate;
mod hexagon;
mod man;
mod merge;
mod photo;
mod stress;
mod tiles;
mod tower;
mod validate;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};
use rotamatch_io::printable;

use crate::runtime::output;
use crate::runtime::status::Status;

const STATUSES: &str = "\
Exit status: 0 answered (\"no solution\" included), 1 a verdict against a file or a program,
2 bad input or usage, 3 stopped before a proof.";

/// Solves puzzles whose pieces turn, exactly and fast
#[derive(Parser)]
#[command(name = "rotamatch", bin_name = "rotamatch", version, after_help = STATUSES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Colored Cubes (UVa 1352): repaint the fewest faces so that all cubes are alike
    Cubes(cubes::CubesArgs),
    /// Hexagon Perplexagon (UVALive 6124): lay seven hexagons so that touching edges agree
    Hexagon(hexagon::HexagonArgs),
    /// Solve or count any edge-matching puzzle of triangles, squares or hexagons
    Tiles(tiles::TilesArgs),
    /// Read a block of square cards from a photograph, and print their puzzle file
    Photo(photo::PhotoArgs),
    /// Instant Insanity: stack cubes so that no colour shows twice on a side
    Tower(tower::TowerArgs),
    /// Add up the counts of shards and check that they make the whole, or pick the best of some boards
    Merge(merge::MergeArgs),
    /// Make judge input, or design an edge-matching puzzle or a tower
    Generate(generate::GenerateArgs),
    /// Hold judge input to the letter of the problem statement
    Validate(validate::ValidateArgs),
    /// Judge a program's output, as a testlib checker or a Kattis output validator
    Check(check::CheckArgs),
    /// Run a program on generated input, and find a small input that breaks it
    Stress(stress::StressArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the manual page, for `man -l -`
    Man,
    #[cfg(feature = "ablation")]
    #[command(hide = true)]
    Heuristics,
}

/// Prints why the arguments were not taken, or the help that they asked for.
fn refuse(error: &clap::Error, arguments: &[OsString]) -> Status {
    // clap repeats an argument as it is, so the message is made from ones that are safe to print.
    let shown = arguments.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
    let _ = Cli::try_parse_from(shown).as_ref().err().unwrap_or(error).print();
    match arguments.get(1) {
        _ if !error.use_stderr() => Status::ANSWERED,
        // testlib would blame the contestant for status 2.
        Some(command) if command == "check" => Status::CANNOT_JUDGE,
        _ => Status::BAD_INPUT,
    }
}

pub(crate) fn run() -> anyhow::Result<Status> {
    // On Windows the shell leaves `*.json` for the program to expand.
    let mut arguments: Vec<_> = wild::args_os().collect();
    validate::shield_package_arguments(&mut arguments);
    let command = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.command,
        Err(error) => return Ok(refuse(&error, &arguments)),
    };
    match command {
        #[cfg(feature = "ablation")]
        Command::Heuristics => {
            let lines =
                rotamatch_core::tiles::ablation::heuristics().map(|words| words.concat() + "\n");
            output::Stdout.write_all(String::from_iter(lines).as_bytes())?;
            Ok(Status::ANSWERED)
        }
        Command::Merge(args) => merge::run(&args),
        Command::Man => man::run(Cli::command()),
        Command::Cubes(args) => cubes::run(&args),
        Command::Hexagon(args) => hexagon::run(&args),
        Command::Tiles(args) => tiles::run(&args),
        Command::Photo(args) => photo::run(&args),
        Command::Tower(args) => tower::run(&args),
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
