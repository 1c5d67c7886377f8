//! The flags that several subcommands share.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::{Args, ValueEnum};
use rotamatch_io::contest::Problem;
use rotamatch_io::tiles::{Matching, Options, Outline, SideOrder};
use rotamatch_io::{Encoding, Format, Spelling};

use super::files::{Destination, Files};
use super::output;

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
    #[command(flatten)]
    pub(crate) encoding: EncodingArgs,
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
    /// Also draw the answer in an SVG file; `-` prints the drawing alone
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) replace: ForceArgs,
}

impl ShowArgs {
    pub(crate) fn format(&self) -> Format {
        if self.json { Format::Json } else { Format::Text(output::ink()) }
    }

    /// Where the drawing goes.
    pub(crate) fn drawing(&self, files: &mut Files) -> anyhow::Result<Option<Destination>> {
        files.claim_drawing(self.svg.as_deref(), self.json)
    }
}

/// What every subcommand that writes a file takes.
#[derive(Args)]
pub(crate) struct ForceArgs {
    /// Replace a file of another kind; never an input or a read-only file
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(Args)]
pub(crate) struct EncodingArgs {
    /// The encoding of files without a byte-order mark, such as windows-1252 or big5 [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = expecting::<Encoding>)]
    encoding: Option<Encoding>,
}

impl EncodingArgs {
    pub(crate) fn spelling(&self, case_sensitive: Option<bool>) -> Spelling {
        let mut spelling = Spelling::default();
        spelling.encoding = self.encoding;
        spelling.case_sensitive = case_sensitive;
        spelling
    }
}

#[derive(Args)]
pub(crate) struct LetterCaseArgs {
    /// `Red` and `red` are two names; with `=false`, even `B` and `b` are one
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub(crate) case_sensitive: Option<bool>,
}

/// How a puzzle file is read.
#[derive(Args)]
pub(crate) struct PuzzleArgs {
    #[command(flatten)]
    pub(crate) encoding: EncodingArgs,
    /// WxH for squares, hexagon:N or triangle:N
    #[arg(long, help_heading = RuleArgs::HEADING, value_parser = expecting::<Outline>)]
    board: Option<Outline>,
    #[command(flatten)]
    rules: RuleArgs,
    /// The order in which squares list their sides, such as top,bottom,left,right
    #[arg(long, help_heading = RuleArgs::HEADING, value_name = "ORDER", value_parser = expecting::<SideOrder>)]
    sides: Option<SideOrder>,
    #[command(flatten, next_help_heading = RuleArgs::HEADING)]
    letter_case: LetterCaseArgs,
}

impl PuzzleArgs {
    pub(crate) fn spelling(&self) -> Spelling {
        self.encoding.spelling(self.letter_case.case_sensitive)
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = self.rules.options();
        options.board = self.board;
        options.sides = self.sides;
        options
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
    /// The whole rim shows one label, whichever it is
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    uniform_border: Option<bool>,
    /// There may be more pieces than cells
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    spare: Option<bool>,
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
        options.matching = self.matching;
        options.border = self.border.clone();
        options.uniform_border = self.uniform_border;
        options.spare = self.spare;
        options.no_turn = self.no_turn;
        options.flip = self.flip;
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
    #[cfg(feature = "ablation")]
    #[arg(long, hide = true)]
    pub(crate) without: Option<String>,
}

/// Parses a value whose error says what was expected.
pub(crate) fn expecting<T: FromStr<Err = &'static str>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|expected| format!("expected {expected}"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
