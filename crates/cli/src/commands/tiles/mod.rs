//! `rotamatch tiles`.

mod boards;
mod guesses;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rotamatch_core::Control;
use rotamatch_core::tiles::{self as solver, Count, Partial, Placement, Scope};
use rotamatch_io::tiles::{self as format, Answer, Document, Json, Shard};
use rotamatch_io::{Ink, Panel};

use crate::runtime::files::{Destination, Files, Kind};
use crate::runtime::flags::{EffortArgs, PuzzleArgs, ShowArgs};
use crate::runtime::input::{self, Input};
use crate::runtime::output;
use crate::runtime::status::Status;
use crate::runtime::watch;

/// Steps for the fullest board when no time limit is given, and when the time is already up.
const PARTIAL_STEPS: u64 = 1_500_000_000;
const HURRIED_STEPS: u64 = 100_000_000;

#[derive(Args)]
pub(crate) struct TilesArgs {
    /// The puzzle file, one piece a line; standard input if it is missing or `-`
    file: Option<PathBuf>,
    /// Count the solutions: pictures, and those distinct up to turning the board
    #[arg(long, conflicts_with_all = ["all", "explain", "svg"])]
    count: bool,
    /// Print every distinct solution
    #[arg(long)]
    all: bool,
    /// Stop at N distinct solutions; without --count, print them
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Predict the size and time of a full count, and the number of solutions
    #[arg(long, conflicts_with_all = ["all", "limit", "explain", "svg"])]
    estimate: bool,
    /// Search only part I of N; the parts' counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Scope>,
    /// Lay every piece so that as many seams agree as possible, until stopped or proven best
    #[arg(long, conflicts_with_all = ["count", "all", "limit", "estimate", "shard"])]
    best: bool,
    /// With --best, another seed gives another search [default: 1]
    #[arg(long, requires = "best")]
    seed: Option<u64>,
    /// With --best, keep the best board so far in this file, as JSON
    #[arg(long, value_name = "PATH", requires = "best")]
    save: Option<PathBuf>,
    /// Print a board of squares as a link to the Eternity II viewer
    #[arg(long, conflicts_with_all = ["count", "estimate", "json", "explain"])]
    url: bool,
    /// Check and score the board in this file: our JSON, or a link to the viewer
    #[arg(long, value_name = "LAYOUT", conflicts_with_all = ["count", "all", "limit", "estimate", "shard", "best"])]
    verify: Option<PathBuf>,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    reading: PuzzleArgs,
}

fn shard(text: &str) -> Result<Scope, &'static str> {
    let parse = || {
        let (index, count) = text.split_once('/')?;
        Scope::shard(index.parse().ok()?, count.parse().ok()?)
    };
    parse().ok_or("expected I/N with I from 1 to N, such as 3/8")
}

struct Run<'a> {
    args: &'a TilesArgs,
    document: &'a Document,
    json: Json<'a>,
    control: Control,
    scope: Scope,
    shards: usize,
    ink: Ink,
}

pub(crate) fn run(args: &TilesArgs) -> Result<Status> {
    let control = watch::control(&args.effort)?;
    let mut files = Files::new(args.show.replace.force, args.file.iter().chain(&args.verify));
    let destination = args.show.drawing(&mut files)?;
    let saved = args.save.as_deref().map(|path| files.claim(path, Kind::Board)).transpose()?;
    files.close();
    // A reader that has gone neither proves an answer nor mends a board.
    output::outlast_reader();
    let mut input = Input::open(args.file.as_deref(), &control)?;
    let document =
        match format::read(args.reading.spelling().of(&mut input), &args.reading.options()) {
            Err(fault) if input::was_stopped(&fault) => return unread(args, &control),
            read => read.map_err(|fault| input::blame(input.name(), &fault))?,
        };
    guesses::announce(&document, input.name());
    let (scope, shard) = (
        args.shard.unwrap_or_default(),
        args.shard.map(|scope| Shard::new(Some(document.puzzle()), scope)),
    );
    let (document, json, shards) =
        (&document, Json::new(Some(&document), shard.as_ref()), scope.part().1);
    let scope = args.limit.map_or(scope, |limit| scope.with_limit(limit.get()));
    let run = Run { args, document, json, control, scope, shards, ink: output::ink() };
    let out = &mut BufWriter::new(output::Stdout);
    if args.url {
        run.link(&[])?;
    }
    let status = match args {
        TilesArgs { best: true, .. } => run.best(out, destination, saved)?,
        TilesArgs { verify: Some(path), .. } => run.verify(out, path, destination)?,
        TilesArgs { estimate: true, .. } => run.estimate(out)?,
        TilesArgs { count: true, .. } => run.count(out)?,
        _ => run.list(out, destination)?,
    };
    out.flush()?;
    Ok(status)
}

/// A program that reads the JSON gets its object even now.
fn unread(args: &TilesArgs, control: &Control) -> Result<Status> {
    let (shard, out) = (args.shard.map(|scope| Shard::new(None, scope)), &mut output::Stdout);
    let json = Json::new(None, shard.as_ref());
    match args {
        _ if !args.show.json || args.verify.is_some() => {}
        TilesArgs { best: true, .. } => json.best(out, None)?,
        TilesArgs { estimate: true, .. } => json.estimate(out, None, control.threads())?,
        TilesArgs { count: true, .. } => json.count(out, Count::default())?,
        _ => json.answer(out, Answer::Unknown)?,
    }
    Ok(stopped("the puzzle was read"))
}

fn stopped(before: &str) -> Status {
    output::note(format_args!("stopped before {before}"));
    Status::UNPROVEN
}

impl Run<'_> {
    fn watched<T>(&self, search: impl FnOnce() -> T) -> T {
        watch::with_progress(&self.control, format::describe_progress, search)
    }

    fn status(&self, count: Count, limit: Option<u64>) -> Status {
        if count.complete || Some(count.distinct) == limit {
            Status::ANSWERED
        } else {
            stopped("the search was complete")
        }
    }

    fn estimate(&self, out: &mut impl Write) -> io::Result<Status> {
        let estimate = solver::estimate_within(self.document.puzzle(), self.scope, &self.control);
        match estimate {
            _ if self.args.show.json => {
                self.json.estimate(out, estimate, self.control.threads())?
            }
            Some(estimate) => format::write_estimate(out, estimate, self.control.threads())?,
            None => {}
        }
        if estimate.is_some_and(|estimate| estimate.exhaustive && estimate.distinct == 0.0) {
            out.flush()?;
            guesses::doubt(self.document);
        }
        Ok(if estimate.is_some() { Status::ANSWERED } else { stopped("the estimate was made") })
    }

    fn count(&self, out: &mut impl Write) -> io::Result<Status> {
        let count =
            self.watched(|| solver::count(self.document.puzzle(), self.scope, &self.control));
        if self.args.show.json {
            self.json.count(out, count)
        } else {
            format::write_count(out, self.document, count)
        }?;
        if count.complete && count.distinct == 0 && self.shards == 1 {
            out.flush()?;
            guesses::doubt(self.document);
        }
        Ok(self.status(count, self.args.limit.map(u64::from)))
    }

    /// Prints one solution or several, each as soon as it is found, and draws the first.
    fn list(
        &self,
        out: &mut (impl Write + Send),
        destination: Option<Destination>,
    ) -> Result<Status> {
        let several = self.args.all || self.args.limit.is_some();
        let limit = if several { self.args.limit.map(u64::from) } else { Some(1) };
        let scope = limit.map_or(self.scope, |limit| self.scope.with_limit(limit));
        let (mut first, mut number, mut written) = (None, 0u64, Ok(()));
        let visit = |solution: &[Placement]| {
            number += 1;
            first.get_or_insert_with(|| solution.to_vec());
            written = watch::above_progress(|| {
                if several && !self.args.show.json && !self.args.url {
                    writeln!(out, "{}Solution {number}", if number == 1 { "" } else { "\n" })?;
                }
                self.write(out, Answer::Solved(solution)).and_then(|()| out.flush())
            });
            if written.is_ok() && !output::reader_is_gone() { Continue(()) } else { Break(()) }
        };
        let count = self.watched(|| {
            solver::for_each_solution(self.document.puzzle(), scope, &self.control, visit)
        });
        written?;

        let answer = match &first {
            Some(solution) => Answer::Solved(solution),
            None if !count.complete => Answer::Unknown,
            None if self.shards > 1 => Answer::NoneInShard,
            None => Answer::NoSolution,
        };
        if first.is_none() {
            self.write(out, answer)?;
            out.flush()?;
            if matches!(answer, Answer::NoSolution) {
                guesses::doubt(self.document);
            }
            if self.args.show.explain && self.shards == 1 {
                format::write_partial(
                    out,
                    self.document,
                    &self.fullest_board(count.complete),
                    self.ink,
                )?;
            }
        } else if several && !output::reader_is_gone() {
            let end = if count.complete { "that is all" } else { "there may be more" };
            output::note(format_args!(
                "{} distinct, {} pictures; {end}",
                count.distinct, count.pictures
            ));
        }
        out.flush()?;
        if let Some(destination) = destination {
            destination
                .write(Panel::page(&[format::panel(self.document, answer)], 1).as_bytes())?;
        }
        Ok(if output::reader_is_gone() && first.is_some() {
            Status::ANSWERED
        } else {
            self.status(count, limit)
        })
    }

    fn write(&self, out: &mut impl Write, answer: Answer) -> io::Result<()> {
        match answer {
            _ if self.args.show.json => self.json.answer(out, answer),
            Answer::Solved(solution) if self.args.url => {
                writeln!(out, "{}", self.link(solution).map_err(io::Error::other)?)
            }
            Answer::Solved(solution) if self.args.show.explain => {
                format::write_explanation(out, self.document, solution, self.ink)
            }
            _ => format::write_answer(out, self.document, answer, self.ink),
        }
    }

    fn fullest_board(&self, is_unsolvable: bool) -> Partial {
        let control = match self.args.effort.time_limit {
            _ if !is_unsolvable => Control::new().with_step_limit(HURRIED_STEPS),
            Some(_) => self.control.sibling(),
            None => self.control.sibling().with_step_limit(PARTIAL_STEPS),
        };
        let describe = |_, _| ("laying as many pieces as possible".to_owned(), None);
        let lay = if is_unsolvable { solver::lay_most } else { solver::lay_many };
        watch::with_progress(&control, describe, || lay(self.document.puzzle(), &control))
    }
}
