//! The command line, and the flags that several subcommands share.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

const STATUSES: &str = "\
Exit status: 0 answered (\"no solution\" included), 1 a verdict against a file or a program,
2 bad input or usage, 3 stopped before a proof.";

/// Solves puzzles whose pieces turn, exactly and fast
#[derive(Parser)]
#[command(name = "rotamatch", bin_name = "rotamatch", version, after_help = STATUSES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Colored Cubes (UVa 1352): repaint the fewest faces so that all cubes are alike
    Cubes(JudgeArgs),
    /// Hexagon Perplexagon (UVALive 6124): lay seven hexagons so that touching edges agree
    Hexagon(crate::hexagon::HexagonArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// What both judge puzzles take.
#[derive(Args)]
pub(crate) struct JudgeArgs {
    /// The judge's input; standard input if it is missing or `-`
    pub(crate) file: Option<PathBuf>,
    /// Answer only case K, counting from 1
    #[arg(long, value_name = "K")]
    pub(crate) case: Option<NonZeroU64>,
    #[command(flatten)]
    pub(crate) show: ShowArgs,
    #[command(flatten)]
    pub(crate) effort: EffortArgs,
}

/// How an answer is shown.
#[derive(Args)]
pub(crate) struct ShowArgs {
    /// Print the answer in full as JSON, one object a line
    #[arg(long)]
    pub(crate) json: bool,
}

/// What a search may use.
#[derive(Args)]
pub(crate) struct EffortArgs {
    /// Use at most N threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Stop after this long, print what is known as unproven, and exit with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
