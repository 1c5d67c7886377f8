//! Going on from a saved file.

use std::ops::Range;

use rotamatch_core::tiles::{Best, Checkpoint};
use serde::{Deserialize, Serialize};

use super::question::{Mode, Question};
use crate::tiles::document::Document;
use crate::tiles::layout::Layout;
use crate::tiles::merge::part::Part;
use crate::tiles::shard::Shard;

/// That of the saved files. A board without one has it too.
const VERSION: u64 = 1;

/// What a saved file has beside the answer.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Resumption {
    version: Option<u64>,
    /// The work that has gone into a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    /// The tasks that a count has done: the first of each run, and the one after its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    done: Option<Vec<[u64; 2]>>,
}

impl Resumption {
    pub(super) fn of_board(best: &Best) -> Self {
        Self { version: Some(VERSION), steps: Some(best.steps), done: None }
    }

    pub(super) fn of_count(checkpoint: &Checkpoint) -> Self {
        let done = checkpoint.done.iter().map(|tasks| [tasks.start, tasks.end]).collect();
        Self { version: Some(VERSION), steps: None, done: Some(done) }
    }
}

impl Question {
    /// Makes a count or a search for the best board go on from the `saved` file, which may be empty.
    ///
    /// # Errors
    /// With what the file holds instead. The question is then as for an empty one.
    pub fn resume(&mut self, saved: &str, document: &Document) -> Result<(), &'static str> {
        if let Mode::Count(_) = self.mode {
            self.checkpoint.insert(Checkpoint::default()).census.families =
                self.families.then_some(0);
        }
        if saved.is_empty() {
            return Ok(());
        }
        let Resumption { version, steps, done } = serde_json::from_str(saved).unwrap_or_default();
        if version > Some(VERSION) {
            return Err("it was saved by a later version of rotamatch");
        }
        if let Mode::Best(attempt) = &mut self.mode {
            let board = Layout::read(saved.as_bytes(), document)
                .ok()
                .and_then(|mut boards| boards.pop())
                .ok_or("it holds no board")?;
            board.is_of_its_puzzle().then_some(()).ok_or("it holds a board of another puzzle")?;
            attempt.known.push(board.placements().to_vec());
            attempt.earlier_steps = steps.unwrap_or(0);
            return Ok(());
        }
        let (part, done) =
            Part::parse(saved).ok().zip(done).ok_or("it holds no count to go on from")?;
        if part.shard != Shard::new(Some(&document.puzzle), self.scope()) {
            return Err(
                "it holds a count of another puzzle, other rules, another shard or another version",
            );
        }
        if part.families.is_some() != self.families {
            return Err(if self.families {
                "it holds a count without families"
            } else {
                "it holds a count with families"
            });
        }
        let mut start = Checkpoint::default();
        start.done = done.iter().map(|&[start, end]| Range { start, end }).collect();
        done.as_flattened().is_sorted().then_some(()).ok_or("its list of tasks is damaged")?;
        let census = &mut start.census;
        (census.count.pictures, census.count.distinct, census.count.complete) =
            (part.pictures, part.distinct, part.complete);
        (census.arrangements, census.families) =
            (part.arrangements.ok_or("it holds no count to go on from")?, part.families);
        self.checkpoint = Some(start);
        Ok(())
    }
}
