//! `rotamatch merge`.

use std::io::{self, BufReader, ErrorKind};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::tiles::Merger;

use crate::runtime::input::Input;
use crate::runtime::output::{self, name_of};
use crate::runtime::status::Status;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 the total is complete, 1 a shard is repeated or foreign, 3 one is missing, empty or unfinished."
)]
pub(crate) struct MergeArgs {
    /// What `tiles --count --json --shard I/N` printed, a line for each shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the total and its faults as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &MergeArgs) -> Result<Status> {
    let mut merger = Merger::default();
    for path in &args.files {
        let name = name_of(path);
        let is_absent =
            path != "-" && path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        // A shard that never started has left no file, and the others still count.
        let added = match is_absent {
            true => merger.add(&name, io::empty()),
            false => merger.add(&name, BufReader::new(Input::open(Some(path), &Control::new())?)),
        };
        added.with_context(|| format!("cannot read {name}"))?;
    }
    let total = merger.total();
    total.faults().iter().for_each(output::warning);
    // A reader that has gone does not make the total whole.
    output::outlast_reader();
    if args.json {
        total.write_json(&mut output::Stdout)
    } else {
        total.write(&mut output::Stdout)
    }?;
    Ok(match total.complete {
        true => Status::ANSWERED,
        false if total.repeated.is_empty() && total.foreign.is_empty() => Status::UNPROVEN,
        false => Status::REJECTED,
    })
}
