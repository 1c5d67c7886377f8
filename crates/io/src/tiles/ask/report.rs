//! What a question found, and what follows from that.

use rotamatch_core::tiles::{
    Best, Census, Checkpoint, Count, Difficulty, Estimate, Obstacle, Partial, Placement, Stats,
};

use super::question::{Mode, Question};
use super::ranking::RankedRepair;
use crate::tiles::document::Document;
use crate::tiles::document::rules::Rule;
use crate::tiles::read::layout::Layout;

/// The answer to a [`Question`], or a part of it that is known early.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// What is known.
    pub finding: Finding<'a>,
    /// If the search was stopped: what that came before, in words. The finding holds as far as it goes.
    pub stopped_before: Option<&'static str>,
    /// Whether the puzzle has a solution, if the finding proves it either way.
    pub is_solvable: Option<bool>,
    /// If no solution was found: what counting shows against one.
    pub obstacles: Vec<Obstacle>,
    /// If "no solution" rests on what the reader assumed: the changes to the rules that give one.
    pub leads: Option<Vec<Vec<Rule>>>,
    /// Whether the solution turns pieces, though nothing said that they turn and they also fit unturned.
    pub fits_unturned: bool,
    /// Whether there is no solution, and the puzzle is small enough to ask for its repairs next.
    pub invites_repairs: bool,
    /// The fullest board, if the reason was wanted and no solution was found.
    pub fullest: Option<Partial>,
    /// What the search did, if the question asked for that.
    pub stats: Option<Stats>,
    /// `None` if a stop came before the puzzle was read.
    pub(in crate::tiles) document: Option<&'a Document>,
    pub(in crate::tiles) question: &'a Question,
    /// The solutions of a list that were not shown one by one.
    pub(in crate::tiles) listed: Vec<Vec<Placement>>,
    /// How far a count that is saved has come.
    pub(in crate::tiles) checkpoint: Option<Checkpoint>,
    /// The threads that the time of an estimate is for.
    pub(in crate::tiles) threads: usize,
}

/// What is known of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding<'a> {
    /// A stop came before anything was found.
    Nothing,
    /// A solution.
    Solution {
        /// A placement for each cell, in order.
        placements: Vec<Placement>,
    },
    /// One solution of a list.
    ListEntry {
        /// Its place in the list, from 1.
        number: u64,
        /// A placement for each cell, in order.
        placements: Vec<Placement>,
    },
    /// The end of a list that has solutions.
    ListEnd {
        /// How many they were, and whether that is all.
        count: Count,
        /// The first of them.
        first: Vec<Placement>,
    },
    /// It is proven that there is no solution.
    NoSolution,
    /// The shard has no solution, though others may.
    NoneInShard,
    /// The number of solutions.
    Count(Census),
    /// A prediction of that number, and of the time that it takes.
    Estimate(Estimate),
    /// The best board that was found.
    Best(Best),
    /// How hard the puzzle is for a plain search.
    Difficulty(Difficulty),
    /// The boards that were to be checked, each with its verdict.
    Verified(&'a [Layout]),
    /// Repairs were wanted, but the puzzle has a solution.
    NothingToRepair,
    /// There is no solution.
    Repairs {
        /// The changes that give one, the likeliest first.
        changes: Vec<RankedRepair>,
        /// Whether every change was tried.
        complete: bool,
    },
}

impl Finding<'_> {
    fn is_solvable(&self, question: &Question) -> Option<bool> {
        match self {
            Self::Solution { .. }
            | Self::ListEntry { .. }
            | Self::ListEnd { .. }
            | Self::NothingToRepair => Some(true),
            Self::NoSolution | Self::Repairs { .. } => Some(false),
            Self::Count(census) if census.count.distinct > 0 => Some(true),
            Self::Count(census) if census.count.complete && question.is_whole() => Some(false),
            Self::Estimate(estimate) if estimate.exhaustive => Some(estimate.distinct > 0.0),
            Self::Best(best) => best.solvable,
            _ => None,
        }
    }

    /// Whether the search ended before `question` was answered in full.
    fn falls_short_of(&self, question: &Question) -> bool {
        match self {
            Self::Nothing => true,
            Self::ListEnd { count, .. } | Self::Count(Census { count, .. }) => {
                !count.complete && Some(count.distinct) != question.limit()
            }
            Self::Repairs { complete, .. } => !complete,
            Self::Best(best) => !best.optimal,
            _ => false,
        }
    }
}

/// What a search is after, in words that can follow "stopped before".
fn goal(mode: &Mode) -> &'static str {
    match mode {
        Mode::Repairs => "every repair was tried",
        Mode::Rate => "the puzzle was rated",
        Mode::Estimate => "the estimate was made",
        Mode::Best(_) => "a board was proven best",
        _ => "the search was complete",
    }
}

impl<'a> Report<'a> {
    pub(in crate::tiles) fn new(
        document: Option<&'a Document>,
        question: &'a Question,
        finding: Finding<'a>,
    ) -> Self {
        Self {
            stopped_before: finding.falls_short_of(question).then(|| goal(&question.mode)),
            is_solvable: finding.is_solvable(question),
            finding,
            obstacles: Vec::new(),
            leads: None,
            fits_unturned: false,
            invites_repairs: false,
            fullest: None,
            stats: None,
            document,
            question,
            listed: Vec::new(),
            checkpoint: None,
            threads: 1,
        }
    }

    /// The report when a stop came before the puzzle was read. A program still gets its JSON.
    pub fn unread(question: &'a Question, threads: usize) -> Self {
        let stopped_before = Some("the input was read");
        Self { stopped_before, threads, ..Self::new(None, question, Finding::Nothing) }
    }

    /// Whether the search has met no solution where it looked for one, be it complete or not.
    pub(in crate::tiles) fn has_found_none(&self) -> bool {
        self.is_solvable == Some(false)
            || matches!(&self.finding, Finding::Count(census) if census.count.distinct == 0)
    }
}
