//! `rotamatch generate tiles`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};
use clap::{Args, ValueEnum, value_parser};
use rotamatch_core::Control;
use rotamatch_core::tiles::{DesignError, Shape, Target};
use rotamatch_io::tiles::{
    self as format, DesignRequest, MOST_LABELS, Outline, Quiz, QuizRim, Refusal, Vocabulary,
};
use rotamatch_io::{Diagnostic, Encoding, Spelling};

use crate::runtime::files::Files;
use crate::runtime::flags::{EffortArgs, ForceArgs, RuleArgs, expecting};
use crate::runtime::input;
use crate::runtime::output;
use crate::runtime::status::Status;
use crate::runtime::watch;

#[derive(Args)]
pub(crate) struct DesignArgs {
    /// WxH for squares, hexagon:N or triangle:N [default: 3x3, or the one that suits the pairs]
    #[arg(long, value_parser = expecting::<Outline>)]
    board: Option<Outline>,
    /// The shape of the pieces [default: that of the board]
    #[arg(long, value_name = "SHAPE")]
    pieces: Option<Pieces>,
    /// Use the labels 1 to K, or these words, and their mates under `--match` [default: enough for a quick proof]
    #[arg(long, value_name = "K|WORD,WORD", allow_hyphen_values = true)]
    labels: Option<Vocabulary>,
    /// Put a question and its answer on each seam, from the tab- or comma-separated lines of FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["labels", "difficulty", "frame", "spares", "allow_alike", "RuleArgs"])]
    pairs: Option<PathBuf>,
    /// What the rim shows with --pairs [default: blank]
    #[arg(long, value_name = "WHAT", requires = "pairs")]
    rim: Option<Rim>,
    /// Show these texts on the rim with --pairs
    #[arg(
        long,
        value_name = "TEXT,TEXT",
        allow_hyphen_values = true,
        requires = "pairs",
        conflicts_with = "rim"
    )]
    decoys: Option<String>,
    /// The encoding of the pairs, if it is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", requires = "pairs", value_parser = expecting::<Encoding>)]
    encoding: Option<Encoding>,
    /// What the sheet is headed with
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Design within a factor of two of this difficulty, or at the level easy, medium or hard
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rim {
    Blank,
    Answers,
}

impl DesignArgs {
    fn shape(&self) -> Option<Shape> {
        self.pieces.map(|pieces| match pieces {
            Pieces::Triangle => Shape::Triangle,
            Pieces::Square => Shape::Square,
            Pieces::Hexagon => Shape::Hexagon,
        })
    }

    fn quiz(&self, path: &Path, control: &Control) -> Result<Quiz> {
        let mut spelling = Spelling::default();
        spelling.encoding = self.encoding;
        let read = input::read(Some(path), spelling, control, |list| format::read_pairs(list))?;
        let (pairs, _) = read.context("stopped before the pairs were read")?;
        let mut quiz = Quiz::new(pairs);
        quiz.file_name = path.display().to_string();
        quiz.rim = match &self.decoys {
            Some(decoys) => QuizRim::Decoys(format::read_words(decoys)),
            None if self.rim == Some(Rim::Answers) => QuizRim::Answers,
            None => QuizRim::Blank,
        };
        Ok(quiz)
    }

    fn request(&self, control: &Control) -> Result<DesignRequest> {
        let quiz = self.pairs.as_deref().map(|path| self.quiz(path, control)).transpose()?;
        let (outline, shape) = match &quiz {
            Some(quiz) => quiz.board(self.board, self.shape()).map_err(|fault| refusal(&fault))?,
            None => {
                let outline = self.board.unwrap_or(Outline::Rectangle(3, 3));
                let usual = match outline {
                    Outline::Triangle(_) => Shape::Triangle,
                    Outline::Hexagon(_) => Shape::Hexagon,
                    _ => Shape::Square,
                };
                (outline, self.shape().unwrap_or(usual))
            }
        };
        let mut request = DesignRequest::new(outline, shape);
        request.quiz = quiz;
        request.title = self.title.clone();
        request.labels = self.labels.clone();
        request.options = self.rules.options();
        request.seed = self.seed;
        request.candidates = self.candidates as usize;
        request.target = self.difficulty;
        request.allows_alike = self.allow_alike;
        request.has_frame = self.frame;
        request.spares = self.spares.map(usize::from);
        request.has_time_limit = self.effort.time_limit.is_some();
        Ok(request)
    }
}

fn refusal(fault: &Diagnostic) -> Error {
    let advice = fault.advice().map(|advice| format!("; {advice}"));
    anyhow!("{}{}", fault.message(), advice.unwrap_or_default())
}

pub(crate) fn run(args: &DesignArgs) -> Result<Status> {
    let control = watch::control(&args.effort)?;
    let mut files = Files::new(args.replace.force, args.pairs.clone());
    let destination = files.claim_drawing(args.svg.as_deref(), args.json)?;
    files.close();
    let request = args.request(&control)?;
    output::outlast_reader();
    let describe = |_: &_, _| "designing".to_owned().into();
    let designed = match watch::with_progress(&control, describe, || request.design(&control, drop))
    {
        Ok(designed) => designed,
        Err(Refusal::Request(fault)) => return Err(refusal(&fault)),
        Err(Refusal::Design(error, labels)) => return failure(args, &error, &labels),
        Err(Refusal::Quiz(error)) => return quiz_failure(&error),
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
    designed.notes().iter().for_each(output::note);
    if designed.design.complete {
        return Ok(Status::ANSWERED);
    }
    output::note("stopped before all candidates were tried; this is the hardest so far");
    Ok(Status::UNPROVEN)
}

fn failure(args: &DesignArgs, error: &DesignError, labels: &Vocabulary) -> Result<Status> {
    let is_level = matches!(args.difficulty, Some(Target::Easy | Target::Medium | Target::Hard));
    let advice = match *labels {
        // A level would leave further labels out.
        _ if is_level => "try another `--seed`, or leave `--difficulty` out".to_owned(),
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
        DesignError::TooFewLabels(needed) => match labels {
            Vocabulary::Numbers(_) => {
                bail!("{error}; pass `--labels {needed}`, or leave `--labels` out")
            }
            Vocabulary::Words(words) => bail!(
                "that level needs {needed} words on this board, and there are {}; add {} more",
                words.len(),
                needed - words.len()
            ),
        },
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

fn quiz_failure(error: &DesignError) -> Result<Status> {
    let advice = "too many questions share their answers, so give more different answers";
    match error {
        DesignError::Stopped => output::note(error),
        DesignError::TooHard => bail!("{error}; {advice}, or allow longer with `--time-limit`"),
        DesignError::Ambiguous | DesignError::Alike => bail!("{error}; {advice}"),
        _ => bail!("{error}"),
    }
    Ok(Status::UNPROVEN)
}
