//! The flags of `rotamatch tiles`, and the question that they ask.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::{Arg, ArgGroup, Args};
use rotamatch_core::tiles::{Attempt, Families, Scope};
use rotamatch_io::Format;
use rotamatch_io::tiles::{Mode, Question};

use crate::runtime::flags::{EffortArgs, PuzzleArgs, ShowArgs};

/// Each flag that chooses what is asked, with the other such flags and the [`OPTIONS`] that go with it.
const MODES: [(&str, &[&str]); 11] = [
    ("each", &["count", "families", "rate", "limit", "json"]),
    ("count", &["each", "families", "estimate", "limit", "shard", "stats", "json"]),
    ("families", &["each", "count", "limit", "shard", "stats", "json"]),
    ("all", &["limit", "shard", "url", "stats", "json", "explain", "svg"]),
    ("estimate", &["count", "shard", "stats", "json"]),
    ("best", &["url", "stats", "json", "explain", "svg"]),
    ("verify", &["url", "json", "explain", "svg"]),
    ("repairs", &["stats", "json"]),
    ("rate", &["each", "json"]),
    ("clean", &[]),
    ("cnf", &[]),
];

/// The flags that go with solving, and with only some of the [`MODES`].
const OPTIONS: [&str; 7] = ["limit", "shard", "url", "stats", "json", "explain", "svg"];

/// The headings of `--help`, each with its flags.
const JOBS: [(&str, &[&str]); 5] = [
    ("Counting and listing", &["count", "families", "all", "limit", "estimate", "shard", "each"]),
    ("The best board", &["best", "seed", "from", "memory", "url", "verify"]),
    ("Long runs", &["save", "progress", "threads", "time_limit"]),
    ("Looking into a puzzle", &["repairs", "rate", "clean", "cnf", "stats"]),
    ("Output", &["json", "explain", "svg", "force"]),
];

/// Gives `flag` its conflicts and its heading.
fn arranged(mut flag: Arg) -> Arg {
    let id = flag.get_id().clone();
    if let Some((mode, allowed)) = MODES.iter().find(|(mode, _)| id == *mode) {
        let others = MODES.iter().map(|(other, _)| *other).chain(OPTIONS);
        flag = flag
            .conflicts_with_all(others.filter(|other| other != mode && !allowed.contains(other)));
    }
    match JOBS.iter().find(|(_, flags)| flags.contains(&id.as_str())) {
        Some(&(heading, _)) => flag.help_heading(heading),
        None => flag,
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("resumable").args(["best", "count", "families"]).multiple(true)))]
#[command(mut_args = arranged)]
pub(crate) struct TilesArgs {
    /// The puzzle file, one piece a line; standard input if it is missing or `-`
    pub(super) file: Option<PathBuf>,
    /// Count the solutions: pictures, and those distinct up to turning the board
    #[arg(long)]
    count: bool,
    /// Count the families too: solutions up to renaming labels and mirroring the set
    #[arg(long)]
    families: bool,
    /// Print every distinct solution
    #[arg(long)]
    all: bool,
    /// Stop at N distinct solutions; without --count, print them
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Predict the size and time of a full count, and the number of solutions
    #[arg(long)]
    estimate: bool,
    /// Search only part I of N; the parts' counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Scope>,
    /// Take a whole puzzle on each line, as JSON, and give a line of answer for each
    #[arg(long, conflicts_with_all = ["save", "progress"])]
    pub(super) each: bool,
    /// Lay every piece so that as many seams agree as possible, until stopped or proven best
    #[arg(long)]
    best: bool,
    /// With --best, another seed gives another search [default: 1]
    #[arg(long, requires = "best")]
    seed: Option<u64>,
    /// With --best, start from the board in this file: our JSON, or a link to the viewer
    #[arg(long, value_name = "FILE", requires = "best")]
    pub(super) from: Option<PathBuf>,
    /// With --best, the most memory to use, such as 500MB or 4GB [default: 1GB]
    #[arg(long, value_name = "SIZE", requires = "best")]
    memory: Option<ByteSize>,
    /// With --best or --count, keep the result so far in this file, and go on from it when run again
    #[arg(long, value_name = "PATH", requires = "resumable", conflicts_with = "limit")]
    pub(super) save: Option<PathBuf>,
    /// Print a line of progress now and then, also if standard error is no terminal
    #[arg(long)]
    pub(super) progress: bool,
    /// Print a board of squares as a link to the Eternity II viewer
    #[arg(long, conflicts_with_all = ["json", "explain"])]
    url: bool,
    /// Check and score the board in this file: our JSON, or a link to the viewer
    #[arg(long, value_name = "LAYOUT")]
    pub(super) verify: Option<PathBuf>,
    /// List every change of one edge, or reversal of one piece, that gives the puzzle a solution
    #[arg(long)]
    repairs: bool,
    /// Give the difficulty: the partial layouts that a plain search meets
    #[arg(long)]
    rate: bool,
    /// Print the puzzle as it was read, with every rule stated, and solve nothing
    #[arg(long)]
    pub(super) clean: bool,
    /// Print the puzzle as a formula for a SAT solver, in DIMACS, and solve nothing
    #[arg(long)]
    pub(super) cnf: bool,
    /// Tell what the solver did: its symmetries, its plan, its work and its nodes
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    pub(super) show: ShowArgs,
    #[command(flatten)]
    pub(super) effort: EffortArgs,
    #[command(flatten)]
    pub(super) reading: PuzzleArgs,
}

fn shard(text: &str) -> Result<Scope, &'static str> {
    let parse = || {
        let (index, count) = text.split_once('/')?;
        Scope::shard(index.parse().ok()?, count.parse().ok()?)
    };
    parse().ok_or("expected I/N with I from 1 to N, such as 3/8")
}

fn memory(size: ByteSize) -> Result<usize> {
    let least = ByteSize(Attempt::LEAST_MEMORY as u64);
    ensure!(
        size >= least,
        "--memory {} is too little: the search needs at least {}",
        size.display().si(),
        least.display().si()
    );
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}

impl TilesArgs {
    /// The boards for `--verify` and `--from` are still to be read.
    pub(super) fn question(&self) -> Result<Question> {
        let mut question = Question::default();
        let limit = self.limit.map(u64::from);
        question.mode = match self {
            Self { best: true, seed, .. } => {
                let mut attempt = Attempt::new(seed.unwrap_or(1));
                if let Some(size) = self.memory {
                    attempt.memory = memory(size)?;
                }
                Mode::Best(attempt)
            }
            Self { verify: Some(_), .. } => Mode::Verify(Vec::new()),
            Self { repairs: true, .. } => Mode::Repairs,
            Self { rate: true, .. } => Mode::Rate,
            Self { estimate: true, .. } => Mode::Estimate,
            Self { count: true, .. } | Self { families: true, .. } => Mode::Count(limit),
            Self { all: true, .. } | Self { limit: Some(_), .. } => Mode::List(limit),
            _ => Mode::Solve,
        };
        question.shard = self.shard;
        question.explain = self.show.explain;
        question.stats = self.stats;
        question.families = if self.families { Families::Counted } else { Families::Skipped };
        question.has_time_limit = self.effort.time_limit.is_some();
        Ok(question)
    }

    pub(super) fn format(&self) -> Format {
        if self.url { Format::Link } else { self.show.format() }
    }
}
