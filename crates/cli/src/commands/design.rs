//! `rotamatch generate tiles`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum, value_parser};
use rotamatch_core::Control;
use rotamatch_core::tiles::{self as solver, Design, DesignError, Shape};
use rotamatch_io::Diagnostic;
use rotamatch_io::tiles::{self as format, DesignRequest, MOST_LABELS, Outline};

use crate::runtime::files::{Files, Kind};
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
    #[arg(long, value_name = "K|WORD,WORD", value_parser = labels)]
    labels: Option<Labels>,
    /// The same seed gives the same puzzle on every machine, in one version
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

#[derive(Clone)]
enum Labels {
    Count(usize),
    Words(Vec<String>),
}

fn labels(text: &str) -> Result<Labels, String> {
    match text.parse() {
        Ok(count @ 1..=MOST_LABELS) => Ok(Labels::Count(count)),
        Err(_) if text.split(',').nth(MOST_LABELS).is_none() && text.contains(',') => {
            Ok(Labels::Words(
                text.split(',')
                    .map(|word| word.trim().to_owned())
                    .filter(|word| !word.is_empty())
                    .collect(),
            ))
        }
        _ => Err(format!("expected a number from 1 to {MOST_LABELS}, or words between commas")),
    }
}

fn usage(fault: Diagnostic) -> anyhow::Error {
    anyhow!("{}", fault.message())
}

impl DesignArgs {
    fn shape(&self) -> Shape {
        match (self.pieces, self.board) {
            (Some(Pieces::Triangle), _) | (None, Outline::Triangle(_)) => Shape::Triangle,
            (Some(Pieces::Hexagon), _) | (None, Outline::Hexagon(_)) => Shape::Hexagon,
            _ => Shape::Square,
        }
    }

    /// The labels that were used, and what came of them.
    fn design(
        &self,
        control: &Control,
    ) -> Result<(Labels, DesignRequest, Result<Design, DesignError>)> {
        let (shape, options) = (self.shape(), self.rules.options());
        let (labels, first) = match &self.labels {
            Some(labels) => (labels.clone(), None),
            None => {
                let found =
                    DesignRequest::enough_labels(self.board, shape, &options, self.seed, control);
                found.map(|(count, first)| (Labels::Count(count), Some(first))).map_err(usage)?
            }
        };
        let request = match &labels {
            Labels::Count(count) => DesignRequest::new(self.board, shape, *count, &options),
            Labels::Words(words) => DesignRequest::with_words(self.board, shape, words, &options),
        };
        let request = request.map_err(usage)?;
        let mut specification = request.specification();
        (specification.seed, specification.candidates) = (self.seed, self.candidates as usize);
        if self.effort.time_limit.is_some() {
            specification.effort = u64::MAX;
        }
        let first = first.filter(|first| specification.candidates == 1 || first.is_err());
        Ok((
            labels,
            request,
            first.unwrap_or_else(|| solver::design(&specification, control, drop)),
        ))
    }
}

pub(crate) fn run(args: &DesignArgs) -> Result<Status> {
    let (control, mut files) =
        (watch::control(&args.effort)?, Files::new(args.replace.force, None::<PathBuf>));
    let destination =
        args.svg.as_deref().map(|path| files.claim(path, Kind::Drawing)).transpose()?;
    files.close();
    output::outlast_reader();
    let describe = |_, _| ("designing".to_owned(), None);
    let (labels, request, design) =
        watch::with_progress(&control, describe, || args.design(&control))?;
    let advice = match labels {
        Labels::Count(MOST_LABELS) => "try another `--seed`".to_owned(),
        Labels::Count(count) => format!(
            "try more labels, such as `--labels {}`",
            MOST_LABELS.min(count + count.div_ceil(2))
        ),
        Labels::Words(_) => "try more words".to_owned(),
    };
    let design = match design {
        Ok(design) => design,
        Err(error @ DesignError::Stopped) => {
            output::note(format_args!("{error}; {advice}"));
            return Ok(Status::UNPROVEN);
        }
        Err(error @ DesignError::TooHard) => {
            bail!("{error}; {advice}, or allow longer with `--time-limit`")
        }
        Err(error @ DesignError::Ambiguous) => bail!("{error}; {advice}"),
        Err(error @ DesignError::Symmetric) => {
            bail!("{error}; change `--flip`, `--no-turn`, `--border` or the board")
        }
        Err(error) => bail!(error),
    };

    let comments = [
        command(args, &labels),
        format!(
            "exactly one distinct solution; difficulty {}; made by version {}",
            design.difficulty,
            env!("CARGO_PKG_VERSION")
        ),
    ];
    let (document, mut file) = (request.document(design.puzzle), Vec::new());
    format::write_file(&mut file, &document, &comments)?;
    let printed = output::Stdout.write_all(&file);
    if let Some(destination) = destination {
        destination.write(format::sheet(&document, args.size.map(f64::from)).as_bytes())?;
    }
    printed?;
    if design.complete {
        return Ok(Status::ANSWERED);
    }
    output::note("stopped before all candidates were tried; this is the hardest so far");
    Ok(Status::UNPROVEN)
}

/// The command that gives this puzzle, without the flags that do not change it.
fn command(args: &DesignArgs, labels: &Labels) -> String {
    let labels = match labels {
        Labels::Count(count) => count.to_string(),
        Labels::Words(words) => shlex::try_quote(&words.join(",")).unwrap_or_default().into_owned(),
    };
    let (rules, pieces) = (args.rules.options(), format!("{:?}", args.shape()).to_lowercase());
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
