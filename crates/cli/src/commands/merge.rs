//! `rotamatch merge`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::tiles::{self, Document, Merger, Options, Winner};

use crate::runtime::flags::PuzzleArgs;
use crate::runtime::input::{self, Input};
use crate::runtime::output::{self, name_of};
use crate::runtime::status::Status;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 the total is complete, 1 a shard is repeated, damaged or foreign, 3 one is missing, empty or unfinished."
)]
pub(crate) struct MergeArgs {
    /// What `tiles --count --json --shard I/N` printed, a line for each shard; or boards of `tiles --best`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the total and its faults, or the best board, as JSON
    #[arg(long)]
    json: bool,
    /// Take only the shards or boards of the puzzle in this file; give the rules as `tiles` got them
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    #[command(flatten)]
    reading: PuzzleArgs,
}

pub(super) fn run(args: &MergeArgs) -> Result<Status> {
    let spelling = args.reading.spelling();
    let options = args.reading.options();
    let read = |path: &PathBuf| {
        let mut input = Input::open(Some(path), &Control::new())?;
        let document = tiles::read(spelling.of(&mut input), &options);
        document.map_err(|fault| input::blame(input.name(), &fault))
    };
    let document = args.puzzle.as_ref().map(read).transpose()?;
    ensure!(
        document.is_some() || options == Options::default() && spelling.case_sensitive.is_none(),
        "the rules are those of a puzzle, so they need `--puzzle FILE`"
    );
    let mut merger = Merger::default();
    for path in &args.files {
        let name = name_of(path);
        let is_absent =
            path != "-" && path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        // A shard that never started has left no file, and the others still count.
        let added = if is_absent {
            merger.add(&name, io::empty())
        } else {
            merger.add(&name, spelling.of(Input::open(Some(path), &Control::new())?))
        };
        added.map_err(|fault| input::blame(&name, &fault))?;
    }
    // A reader that has gone does not make the total whole.
    output::outlast_reader();
    if let Some(winner) = merger.winner(document.as_ref()) {
        return announce(&winner, args);
    }
    let total = merger.total(document.as_ref().map(Document::puzzle));
    total.faults().iter().for_each(output::warning);
    if args.json {
        total.write_json(&mut output::Stdout)
    } else {
        total.figures.write(&mut output::Stdout)
    }?;
    let has_strays =
        !total.repeated.is_empty() || !total.foreign.is_empty() || !total.damaged.is_empty();
    Ok(if total.figures.complete {
        Status::ANSWERED
    } else if has_strays {
        Status::REJECTED
    } else {
        Status::UNPROVEN
    })
}

fn announce(winner: &Winner, args: &MergeArgs) -> Result<Status> {
    winner.faults().iter().for_each(output::warning);
    if let Some(board) = &winner.board {
        writeln!(output::Stdout, "{}", if args.json { &board.line } else { &board.description })?;
    }
    Ok(match (&winner.foreign[..], &winner.damaged[..], &winner.empty[..]) {
        ([], [], []) => Status::ANSWERED,
        ([], [], _) => Status::UNPROVEN,
        _ => Status::REJECTED,
    })
}
