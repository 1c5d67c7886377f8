//! Going on from a saved file.

use rotamatch_core::tiles::{Best, Checkpoint, Families};
use serde::{Deserialize, Serialize};

use super::checksum;
use super::merge::part::Part;
use super::question::{Mode, Question};
use super::shard::Shard;
use crate::tiles::document::Document;
use crate::tiles::read::layout::Layout;

/// That of the saved files. A board without one has it too.
const VERSION: u64 = 1;

/// What a saved file has beside the answer.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::tiles) struct Resumption {
    version: Option<u64>,
    /// The work that has gone into a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    /// The tasks that a count has done: the first of each run, and the one after its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    done: Option<Vec<[u64; 2]>>,
}

impl Resumption {
    pub(in crate::tiles) fn of_board(best: &Best) -> Self {
        Self { version: Some(VERSION), steps: Some(best.steps), done: None }
    }

    pub(in crate::tiles) fn of_count(checkpoint: &Checkpoint) -> Self {
        let done = checkpoint.done.iter().map(|tasks| [tasks.start, tasks.end]).collect();
        Self { version: Some(VERSION), steps: None, done: Some(done) }
    }
}

impl Question {
    /// Makes a count or a search for the best board go on from the `saved` file, which may be empty.
    ///
    /// # Errors
    /// With what the file holds instead. The question is then as for an empty one.
    pub fn resume(&mut self, saved: &str, document: &Document) -> Result<(), String> {
        if let Mode::Count(_) = self.mode {
            self.checkpoint = Some(Checkpoint::new(self.families));
        }
        if saved.is_empty() {
            return Ok(());
        }
        let Resumption { version, steps, done } = serde_json::from_str(saved).unwrap_or_default();
        if version > Some(VERSION) {
            return Err("it was saved by a later version of rotamatch".into());
        }
        if checksum::is_broken(saved) {
            return Err("it is damaged: its checksum is wrong".into());
        }
        if let Mode::Best(attempt) = &mut self.mode {
            attempt.known.push(saved_board(saved, document)?.placements().to_vec());
            attempt.earlier_steps = steps.unwrap_or(0);
        } else {
            self.checkpoint = Some(self.saved_count(saved, done, document)?);
        }
        Ok(())
    }

    fn saved_count(
        &self,
        saved: &str,
        done: Option<Vec<[u64; 2]>>,
        document: &Document,
    ) -> Result<Checkpoint, &'static str> {
        const NO_COUNT: &str = "it holds no count to go on from";
        let (part, done) = Part::parse(saved).ok().zip(done).ok_or(NO_COUNT)?;
        if part.shard != Shard::new(Some(&document.puzzle), self.scope()) {
            return Err("it holds a count of another puzzle, other rules or another shard");
        }
        match (part.families, self.families) {
            (None, Families::Counted) => return Err("it holds a count without families"),
            (Some(_), Families::Skipped) => return Err("it holds a count with families"),
            _ => {}
        }
        let is_possible = part.is_possible();
        let mut start = Checkpoint::default();
        start.done = done.iter().map(|&[start, end]| start..end).collect();
        start.census.count.pictures = part.pictures;
        start.census.count.distinct = part.distinct;
        start.census.count.complete = part.complete;
        start.census.arrangements = part.arrangements.ok_or(NO_COUNT)?;
        start.census.families = part.families;
        if is_possible && start.is_possible_for(&document.puzzle) {
            Ok(start)
        } else {
            Err("it is damaged: its figures contradict each other")
        }
    }
}

fn saved_board(saved: &str, document: &Document) -> Result<Layout, String> {
    let boards = Layout::read(saved.as_bytes(), document).unwrap_or_default();
    let board = boards.into_iter().last().ok_or("it holds no board")?;
    if let Some(rule) = board.other_rule() {
        return Err(format!(
            "it holds a board of another puzzle or other rules (`{rule}` differs)"
        ));
    }
    if !board.is_of_its_puzzle() {
        return Err("it holds a board of another puzzle".into());
    }
    Ok(board)
}
