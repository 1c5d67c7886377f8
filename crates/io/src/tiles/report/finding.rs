//! What a question found, and what follows from that.

use rotamatch_core::tiles::{
    Best, Census, Checkpoint, Count, Difficulty, Estimate, Partial, Placement, Repairs,
};

use super::question::{Mode, Question};
use crate::tiles::document::Document;
use crate::tiles::layout::Layout;
use crate::tiles::rules::Rule;
use crate::tiles::write::stats::Statistics;

const MOST_REPAIRED_PIECES: usize = 36;

/// The answer to a [`Question`], or a part of it that is known early.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// `None` if a stop came before the puzzle was read.
    pub(super) document: Option<&'a Document>,
    pub(super) question: &'a Question,
    pub(super) finding: Finding<'a>,
    /// Other readings of the file, each of which has a solution where this one has none.
    pub(super) leads: Vec<Vec<Rule>>,
    /// Whether a solution turned pieces that also fit as they lie.
    pub(super) fits_unturned: bool,
    pub(super) fullest: Option<Partial>,
    pub(super) stats: Option<Statistics>,
    /// How far a count that is saved has come.
    pub(super) checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Debug)]
pub(super) enum Finding<'a> {
    /// A solution, and its number in a list.
    Solution(Vec<Placement>, Option<u64>),
    /// The end of a list, and its first solution.
    Listed(Count, Vec<Placement>),
    NoSolution,
    NoneInShard,
    /// The search was stopped before it found a solution.
    Unknown,
    Count(Census),
    /// With the threads that its time is for.
    Estimate(Option<Estimate>, usize),
    Best(Option<Best>),
    Rated(Option<Difficulty>),
    Verified(&'a [Layout]),
    /// With whether the puzzle has a solution as it is, if that is known.
    Repairs(Repairs, Option<bool>),
}

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is answered, if only by "no solution".
    Answered,
    /// A board is no solution.
    Rejected,
    /// A stop came before what these words say.
    Stopped(&'static str),
}

impl<'a> Report<'a> {
    pub(super) fn new(
        document: Option<&'a Document>,
        question: &'a Question,
        finding: Finding<'a>,
    ) -> Self {
        Self {
            document,
            question,
            finding,
            leads: Vec::new(),
            fits_unturned: false,
            fullest: None,
            stats: None,
            checkpoint: None,
        }
    }

    /// The report when a stop came before the puzzle was read. A program still gets its JSON.
    pub fn unread(question: &'a Question, threads: usize) -> Self {
        let finding = match question.mode {
            Mode::Solve | Mode::List(_) => Finding::Unknown,
            Mode::Count(_) => Finding::Count(Census::default()),
            Mode::Estimate => Finding::Estimate(None, threads),
            Mode::Best(_) => Finding::Best(None),
            Mode::Repairs => Finding::Repairs(Repairs::default(), None),
            Mode::Rate => Finding::Rated(None),
            Mode::Verify(_) => Finding::Verified(&[]),
        };
        Self::new(None, question, finding)
    }

    /// Whether the puzzle has a solution, if this report proves it either way.
    pub(super) fn is_solvable(&self) -> Option<bool> {
        let by_count = |has_any: bool, is_complete: bool| {
            (has_any || is_complete && self.question.is_whole()).then_some(has_any)
        };
        match &self.finding {
            Finding::Solution(..) | Finding::Listed(..) => Some(true),
            Finding::NoSolution => Some(false),
            Finding::Count(Census { count, .. }) => by_count(count.distinct > 0, count.complete),
            Finding::Estimate(Some(estimate), _) if estimate.exhaustive => {
                Some(estimate.distinct > 0.0)
            }
            Finding::Best(Some(best)) => best.solvable,
            &Finding::Repairs(_, is_solvable) => is_solvable,
            _ => None,
        }
    }

    /// How the question ended.
    pub fn verdict(&self) -> Verdict {
        let is_short =
            |count: &Count| !count.complete && Some(count.distinct) != self.question.limit();
        match &self.finding {
            _ if self.document.is_none() => Verdict::Stopped("the input was read"),
            Finding::Unknown => Verdict::Stopped("the search was complete"),
            Finding::Listed(count, _) | Finding::Count(Census { count, .. }) if is_short(count) => {
                Verdict::Stopped("the search was complete")
            }
            Finding::Repairs(Repairs { complete: false, .. }, _) => {
                Verdict::Stopped("every repair was tried")
            }
            Finding::Rated(None) => Verdict::Stopped("the puzzle was rated"),
            Finding::Estimate(None, _) => Verdict::Stopped("the estimate was made"),
            Finding::Best(Some(Best { optimal: false, .. })) => {
                Verdict::Stopped("a board was proven best")
            }
            Finding::Verified(layouts) if !layouts.iter().all(Layout::is_solution) => {
                Verdict::Rejected
            }
            _ => Verdict::Answered,
        }
    }

    /// Whether this is one of the solutions of a list.
    pub fn is_listed(&self) -> bool {
        matches!(self.finding, Finding::Solution(_, Some(_)))
    }

    /// At the end of a list that has solutions: whether those were all.
    pub fn is_list_complete(&self) -> Option<bool> {
        if let Finding::Listed(count, _) = self.finding { Some(count.complete) } else { None }
    }

    /// If "no solution" rests on what the reader assumed: the changes to the rules that give one.
    pub fn leads(&self) -> Option<&[Vec<Rule>]> {
        let is_assumed = !self.document?.assumptions().is_empty();
        (is_assumed && self.is_solvable() == Some(false)).then_some(&self.leads)
    }

    /// Whether there is no solution, and the puzzle is small enough to ask for its repairs next.
    pub fn invites_repairs(&self) -> bool {
        let is_small = |document: &Document| document.puzzle.pieces().len() <= MOST_REPAIRED_PIECES;
        self.is_solvable() == Some(false)
            && !matches!(self.finding, Finding::Repairs(..) | Finding::Best(_))
            && self.document.is_some_and(is_small)
    }

    /// Whether the solution turns pieces, though nothing said that they turn and they also fit unturned.
    pub fn fits_unturned(&self) -> bool {
        self.fits_unturned
    }

    /// The seams that agree on its best board.
    pub fn matched(&self) -> Option<usize> {
        if let Finding::Best(Some(best)) = &self.finding { Some(best.matched) } else { None }
    }

    /// Whether `saved` is a better board of the puzzle than this report's best one.
    pub fn is_worse_than(&self, saved: &Layout) -> bool {
        let (Finding::Best(Some(best)), Some(document)) = (&self.finding, self.document) else {
            return true;
        };
        Layout::new(document, &best.placements).rank() < saved.rank()
    }

    /// What the search did, if the question asked for that.
    pub fn stats(&self) -> Option<String> {
        self.stats.as_ref().map(Statistics::to_text)
    }
}
