//! `rotamatch generate tiles`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum, value_parser};
use rotamatch_core::tiles::{self as solver, DesignError, Shape};
use rotamatch_io::tiles::{self as format, Commission, Matching, Outline};

use crate::args::{EffortArgs, RuleArgs, expecting};
use crate::output::{self, Destination};
use crate::{Status, watch};

#[derive(Args)]
pub(crate) struct DesignArgs {
    /// WxH for squares, hexagon:N or triangle:N
    #[arg(long, default_value = "3x3", value_parser = expecting::<Outline>)]
    board: Outline,
    /// The shape of the pieces [default: that of the board]
    #[arg(long, value_name = "SHAPE")]
    pieces: Option<Pieces>,
    /// Use the labels 1 to K, and their negatives under `--match sign` [default: enough for a quick proof]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=4096))]
    labels: Option<u16>,
    /// The same seed gives the same puzzle everywhere
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Design N puzzles and keep the hardest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    candidates: u32,
    /// Also write a sheet to print and cut out
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// The side of a piece on the sheet [default: as large as fits one page]
    #[arg(long, value_name = "MM", requires = "svg", value_parser = value_parser!(u16).range(5..=500))]
    size: Option<u16>,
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

pub(crate) fn run(args: &DesignArgs) -> Result<Status> {
    let destination = args.svg.as_deref().map(Destination::new).transpose()?;
    let shape = match (args.pieces, args.board) {
        (Some(Pieces::Triangle), _) | (None, Outline::Triangle(_)) => Shape::Triangle,
        (Some(Pieces::Hexagon), _) | (None, Outline::Hexagon(_)) => Shape::Hexagon,
        _ => Shape::Square,
    };
    let options = args.rules.options();
    let commission = |labels| {
        Commission::new(args.board, shape, labels, &options)
            .map_err(|fault| anyhow!("{}", fault.message()))
    };
    let labels = match args.labels {
        Some(labels) => labels.into(),
        None => usual_labels(commission(1)?.brief().board.cells().len(), options.matching),
    };
    let commission = commission(labels)?;
    let mut brief = commission.brief();
    (brief.seed, brief.candidates) = (args.seed, args.candidates as usize);
    if args.effort.time_limit.is_some() {
        brief.effort = u64::MAX;
    }

    let control = watch::control(&args.effort)?;
    let describe = |_, _| ("designing".to_owned(), None);
    let advice = format!("try more labels, such as `--labels {}`", labels + labels.div_ceil(2));
    let design = match watch::with_progress(&control, describe, || solver::design(&brief, &control))
    {
        Ok(design) => design,
        Err(error @ DesignError::Stopped) => {
            output::note(format_args!("{error}; {advice}"));
            return Ok(Status::UNPROVEN);
        }
        Err(error @ DesignError::TooHard) => {
            bail!("{error}; {advice}, or allow longer with `--time-limit`")
        }
        Err(error) => bail!("{error}; {advice}"),
    };

    let comments = [
        command(args, shape, labels),
        format!("exactly one distinct solution; difficulty {}", design.difficulty),
    ];
    let document = commission.deliver(design.puzzle);
    let mut file = Vec::new();
    format::write_file(&mut file, &document, &comments)?;
    if let Some(destination) = destination {
        destination.write(format::sheet(&document, args.size.map(f64::from)).as_bytes())?;
    }
    output::Stdout.write_all(&file)?;
    if design.complete {
        return Ok(Status::ANSWERED);
    }
    output::note("stopped before all candidates were tried; this is the hardest so far");
    Ok(Status::UNPROVEN)
}

/// Enough labels for a quick proof. Where they come in pairs, half as many do.
fn usual_labels(cells: usize, matching: Option<Matching>) -> usize {
    let labels = (cells * 2 / 3).max(6);
    1 + if matching.is_none_or(|rule| rule == Matching::Same) { labels } else { labels / 2 }
}

/// The command that gives this puzzle, without the flags that do not change it.
fn command(args: &DesignArgs, shape: Shape, labels: usize) -> String {
    let (rules, pieces) = (args.rules.options(), format!("{shape:?}").to_lowercase());
    let border = rules.border.as_deref().and_then(|border| shlex::try_quote(border).ok());
    let flags = [
        rules.matching.map(|rule| format!(" --match {rule}")),
        border.map(|border| format!(" --border={border}")),
        (rules.no_turn == Some(true)).then(|| " --no-turn".to_owned()),
        (rules.flip == Some(true)).then(|| " --flip".to_owned()),
        (args.candidates > 1).then(|| format!(" --candidates {}", args.candidates)),
    ];
    let flags: String = flags.into_iter().flatten().collect();
    format!(
        "rotamatch generate tiles --board {} --pieces {pieces} --labels {labels}{flags} --seed {}",
        args.board, args.seed
    )
}
