//! The flags that several subcommands share.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::{Args, ValueEnum};
use rotamatch_io::contest::Problem;
use rotamatch_io::tiles::{Matching, Options};

use super::destination::Destination;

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
    /// Explain the answer in text that can be checked by hand
    #[arg(long, conflicts_with = "json")]
    pub(crate) explain: bool,
    /// Also draw the answer in an SVG file
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
}

impl ShowArgs {
    /// Where the drawing goes, which must not be onto the `input`.
    pub(crate) fn destination(&self, input: Option<&Path>) -> anyhow::Result<Option<Destination>> {
        self.svg.as_deref().map(|path| Destination::beside(path, input)).transpose()
    }
}

/// The rules of an edge-matching puzzle.
#[derive(Args)]
#[command(next_help_heading = RuleArgs::HEADING)]
pub(crate) struct RuleArgs {
    /// Which labels fit: same (equal ones), sign (3 and -3), case (A and a) or halves (RH and RT)
    #[arg(long = "match", value_name = "RULE", value_parser = expecting::<Matching>)]
    matching: Option<Matching>,
    /// The label that every edge on the rim shows; `none` frees the rim
    #[arg(long, value_name = "LABEL", allow_negative_numbers = true)]
    border: Option<String>,
    /// Pieces keep their orientation
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    no_turn: Option<bool>,
    /// Pieces may be turned over
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    flip: Option<bool>,
}

impl RuleArgs {
    pub(crate) const HEADING: &str = "Rules";

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.matching, options.border) = (self.matching, self.border.clone());
        (options.no_turn, options.flip) = (self.no_turn, self.flip);
        options
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum JudgePuzzle {
    Cubes,
    Hexagon,
}

impl From<JudgePuzzle> for Problem {
    fn from(puzzle: JudgePuzzle) -> Self {
        match puzzle {
            JudgePuzzle::Cubes => Self::Cubes,
            JudgePuzzle::Hexagon => Self::Hexagon,
        }
    }
}

/// What testlib's callers pass to every checker and validator.
#[derive(Args)]
pub(crate) struct TestlibArgs {
    /// Taken for testlib's sake; all sets of tests are judged alike
    #[arg(long, value_name = "NAME")]
    testset: Option<String>,
    /// Taken for testlib's sake
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

/// What a search may use.
#[derive(Args, Default)]
pub(crate) struct EffortArgs {
    /// Use at most N threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Stop after this long, print what is known as unproven, and exit with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
}

/// Parses a value whose error says what was expected.
pub(crate) fn expecting<T: FromStr<Err = &'static str>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|expected| format!("expected {expected}"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
