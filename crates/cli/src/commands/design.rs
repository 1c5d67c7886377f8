//! `rotamatch generate tiles`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, value_parser};
use rotamatch_core::tiles::{DesignError, Shape, Target};
use rotamatch_io::listed;
use rotamatch_io::tiles::{
    self as format, DesignRequest, MOST_LABELS, Outline, Refusal, Vocabulary,
};

use crate::runtime::files::Files;
use crate::runtime::flags::{EffortArgs, ForceArgs, RuleArgs, expecting};
use crate::runtime::output;
use crate::runtime::status::Status;
use crate::runtime::watch;

#[derive(Args)]
pub(crate) struct DesignArgs {
    /// WxH for squares, hexagon:N or triangle:N
    #[arg(long, default_value = "3x3", value_parser = expecting::<Outline>)]
    board: Outline,
    /// The shape of the pieces [default: that of the board]
    #[arg(long, value_name = "SHAPE")]
    pieces: Option<Pieces>,
    /// Use the labels 1 to K, or these words, and their mates under `--match` [default: enough for a quick proof]
    #[arg(long, value_name = "K|WORD,WORD", allow_hyphen_values = true)]
    labels: Option<Vocabulary>,
    /// Design within a factor of two of this difficulty, or as easy, medium or hard as the board allows
    #[arg(long, value_name = "N|LEVEL", value_parser = format::read_target, conflicts_with = "candidates")]
    difficulty: Option<Target>,
    /// Also make a printed frame that the rim must fit
    #[arg(long)]
    frame: bool,
    /// Add N pieces that are left over [default with --spare: one for every four cells]
    #[arg(long, value_name = "N")]
    spares: Option<u16>,
    /// Allow equal pieces, and pieces that look the same turned
    #[arg(long)]
    allow_alike: bool,
    /// The same seed gives the same puzzle on every machine, in one version
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Design N puzzles and keep the hardest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    candidates: u32,
    /// Print the design as JSON
    #[arg(long)]
    json: bool,
    /// Also write a sheet to print and cut out
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// The side of a piece on the sheet [default: as large as fits one page, or as the labels need]
    #[arg(long, value_name = "MM", requires = "svg", value_parser = value_parser!(u16).range(5..=500))]
    size: Option<u16>,
    #[command(flatten)]
    replace: ForceArgs,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pieces {
    Triangle,
    Square,
    Hexagon,
}

impl DesignArgs {
    fn request(&self) -> DesignRequest {
        let shape = match (self.pieces, self.board) {
            (Some(Pieces::Triangle), _) | (None, Outline::Triangle(_)) => Shape::Triangle,
            (Some(Pieces::Hexagon), _) | (None, Outline::Hexagon(_)) => Shape::Hexagon,
            _ => Shape::Square,
        };
        let mut request = DesignRequest::new(self.board, shape);
        request.labels = self.labels.clone();
        request.options = self.rules.options();
        request.seed = self.seed;
        request.candidates = self.candidates as usize;
        request.target = self.difficulty;
        request.allows_alike = self.allow_alike;
        request.has_frame = self.frame;
        request.spares = self.spares.map(usize::from);
        request.has_time_limit = self.effort.time_limit.is_some();
        request
    }
}

pub(crate) fn run(args: &DesignArgs) -> Result<Status> {
    let control = watch::control(&args.effort)?;
    let mut files = Files::new(args.replace.force, None::<PathBuf>);
    let destination = files.claim_drawing(args.svg.as_deref(), args.json)?;
    files.close();
    output::outlast_reader();
    let describe = |_: &_, _| "designing".to_owned().into();
    let designed =
        match watch::with_progress(&control, describe, || args.request().design(&control, drop)) {
            Ok(designed) => designed,
            Err(Refusal::Request(fault)) => bail!("{}", fault.message()),
            Err(Refusal::Design(error, labels)) => return failure(args, &error, &labels),
        };

    let mut text = Vec::new();
    if args.json { designed.write_json(&mut text) } else { designed.write_file(&mut text) }?;
    let printed = output::Stdout.write_all(&text);
    if let Some(destination) = destination {
        let sheet = format::sheet(&designed.document, args.size.map(f64::from));
        destination.write(sheet.file.as_bytes())?;
        sheet.warnings.iter().for_each(output::warning);
    }
    printed?;
    if !designed.unused.is_empty() {
        output::note(format_args!(
            "no piece shows {}",
            listed(designed.unused.iter().map(|word| format!("`{word}`")))
        ));
    }
    if designed.design.complete {
        return Ok(Status::ANSWERED);
    }
    output::note("stopped before all candidates were tried; this is the hardest so far");
    Ok(Status::UNPROVEN)
}

fn failure(args: &DesignArgs, error: &DesignError, labels: &Vocabulary) -> Result<Status> {
    let advice = match *labels {
        Vocabulary::Numbers(MOST_LABELS) => "try another `--seed`".to_owned(),
        Vocabulary::Numbers(count) => format!(
            "try more labels, such as `--labels {}`",
            MOST_LABELS.min(count + count.div_ceil(2))
        ),
        Vocabulary::Words(_) => "try more words".to_owned(),
    };
    match error {
        DesignError::Stopped if args.difficulty.is_some() => {
            output::note("stopped before that difficulty was reached")
        }
        DesignError::Stopped => output::note(format_args!("{error}; {advice}")),
        DesignError::TooHard => bail!("{error}; {advice}, or allow longer with `--time-limit`"),
        DesignError::Ambiguous => bail!("{error}; {advice}"),
        DesignError::Alike if args.labels.is_none() => bail!("{error}; pass `--allow-alike`"),
        DesignError::Alike => bail!("{error}; {advice}, or pass `--allow-alike`"),
        DesignError::Symmetric => {
            bail!("{error}; change `--flip`, `--no-turn`, `--border` or the board")
        }
        _ => bail!("{error}"),
    }
    Ok(Status::UNPROVEN)
}
