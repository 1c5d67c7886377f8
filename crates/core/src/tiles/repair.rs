//! For a puzzle without a solution: the smallest changes to one piece, or to the frame, that give it one.
//!
//! Each change is tried with the ordinary search, which stops at its first solution. Most changes
//! never get that far: inside a fixed rim every edge needs a partner, so counting rules them out.

use std::collections::BTreeMap;

use super::puzzle::checked::Puzzle;
use super::puzzle::rules::Label;
use super::solve::{Outcome, solve};
use crate::control::Control;
use crate::parallel::parallel_map;

/// The steps that it takes to set a search up, for each piece.
const SETTING_UP_STEPS: u64 = 1000;

/// What may have been entered wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// One side of a piece shows another label.
    Edge {
        /// The number of the piece.
        piece: usize,
        /// The side.
        side: usize,
        /// Its new label.
        to: Label,
    },
    /// A piece is listed the other way round.
    Reversal {
        /// The number of the piece.
        piece: usize,
    },
    /// One edge of the frame shows another label.
    Frame {
        /// Its place in the [frame](super::Rules::frame).
        edge: usize,
        /// Its new label.
        to: Label,
    },
}

/// A change that gives a puzzle a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Repair {
    /// The change.
    pub change: Change,
    /// Whether fewer edges lack a partner afterwards.
    pub evens_counts: bool,
}

/// The changes that each give a puzzle a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// In the order of the pieces, and then of the frame.
    pub found: Vec<Repair>,
    /// Whether every change was tried.
    pub complete: bool,
}

/// Every change of one edge of a piece or of the frame, and every reversal of one piece, after which `puzzle` has a solution.
/// An edge may get any label that fits one on the pieces, or the rim. With a free rim this takes
/// a search for each edge and label.
pub fn repairs(puzzle: &Puzzle, control: &Control) -> Repairs {
    let tally = Tally::of(puzzle);
    let sides = puzzle.board().shape().sides();
    let mates = puzzle.pieces().iter().flatten().map(|&label| puzzle.mate(label));
    let mut labels: Vec<_> = mates.chain(rim_labels(puzzle)).collect();
    // A uniform border need not have a mate.
    labels.extend(puzzle.pieces().iter().flatten().filter(|_| puzzle.has_open_border()));
    labels.sort_unstable();
    labels.dedup();
    // A piece has a task for each side, and one more for its reversal. The frame has one for each edge.
    let piece_tasks = puzzle.pieces().len() * (sides + 1);
    let others = |from: Label| labels.iter().copied().filter(move |&to| to != from);
    let changes = |index: usize| -> Vec<(Change, usize)> {
        if let Some(edge) = index.checked_sub(piece_tasks) {
            let Some(from) = puzzle.rules().frame[edge] else { return Vec::new() };
            // The frame takes a label's mate off the seams, so its change works the other way round.
            let after = |to: Label| tally.unpartnered_after(puzzle.mate(to), puzzle.mate(from));
            return others(from).map(|to| (Change::Frame { edge, to }, after(to))).collect();
        }
        let piece = index / (sides + 1);
        let side = index % (sides + 1);
        let Some(&from) = puzzle.pieces()[piece].get(side) else {
            return vec![(Change::Reversal { piece }, tally.unpartnered)];
        };
        others(from)
            .map(|to| (Change::Edge { piece, side, to }, tally.unpartnered_after(from, to)))
            .collect()
    };
    let task = |(): &mut (), index: usize| {
        let mut found = Vec::new();
        for (change, unpartnered) in
            changes(index).into_iter().filter(|change| change.1 <= tally.spare)
        {
            match try_change(puzzle, change, control) {
                Outcome::Solved(_) => {
                    found.push(Repair { change, evens_counts: unpartnered < tally.unpartnered })
                }
                Outcome::NoSolution => {}
                Outcome::Unknown => return Repairs { found, complete: false },
            }
        }
        Repairs { found, complete: true }
    };
    let tasks = piece_tasks + puzzle.rules().frame.len();
    let results = parallel_map(
        control.threads(),
        tasks,
        || (),
        |tools, index| {
            if control.is_stopped() { Repairs::default() } else { task(tools, index) }
        },
    );
    let complete = results.iter().all(|result| result.complete);
    Repairs { found: results.into_iter().flat_map(|result| result.found).collect(), complete }
}

fn try_change(puzzle: &Puzzle, change: Change, control: &Control) -> Outcome {
    if control.spend(SETTING_UP_STEPS * puzzle.pieces().len() as u64).is_break() {
        return Outcome::Unknown;
    }
    // The change may clash with a hint.
    change
        .applied_to(puzzle)
        .map_or(Outcome::NoSolution, |changed| solve(&changed, &control.part().with_threads(1)))
}

impl Change {
    pub(super) fn applied_to(self, puzzle: &Puzzle) -> Option<Puzzle> {
        let mut pieces = puzzle.shown_pieces().to_vec();
        let mut rules = puzzle.rules().clone();
        match self {
            Self::Edge { piece, side, to } => pieces[piece][side] = to,
            Self::Reversal { piece } => pieces[piece][1..].reverse(),
            Self::Frame { edge, to } => rules.frame[edge] = Some(to),
        }
        Puzzle::new(puzzle.board().clone(), pieces, rules, puzzle.hints().to_vec()).ok()
    }
}

/// What the border or the frame asks of each edge of the rim.
fn rim_labels(puzzle: &Puzzle) -> impl Iterator<Item = Label> {
    puzzle.board().rim().into_iter().filter_map(|(cell, side)| puzzle.rim_label(cell, side))
}

/// How often each label is there for the seams, once the rim has taken its share.
struct Tally<'a> {
    puzzle: &'a Puzzle,
    counts: BTreeMap<Label, isize>,
    unpartnered: usize,
    /// The edges that need no partner: those of a free rim, and of spare pieces.
    spare: usize,
}

impl<'a> Tally<'a> {
    fn of(puzzle: &'a Puzzle) -> Self {
        let mut counts = BTreeMap::new();
        let mut spare = puzzle.board().rim_length();
        for label in rim_labels(puzzle) {
            *counts.entry(label).or_default() -= 1;
            spare -= 1;
        }
        for &label in puzzle.pieces().iter().flatten() {
            *counts.entry(label).or_default() += 1;
        }
        spare +=
            (puzzle.pieces().len() - puzzle.board().cells().len()) * puzzle.board().shape().sides();
        let mut tally = Self { puzzle, counts, unpartnered: 0, spare };
        tally.unpartnered = tally.unpartnered_among(tally.counts.keys().copied(), |_| 0);
        tally
    }

    /// The edges without a partner among `labels` and their mates, with `change` added to each count.
    fn unpartnered_among(
        &self,
        labels: impl IntoIterator<Item = Label>,
        change: impl Fn(Label) -> isize,
    ) -> usize {
        let count = |label: Label| self.counts.get(&label).unwrap_or(&0) + change(label);
        let mut firsts: Vec<_> =
            labels.into_iter().map(|label| label.min(self.puzzle.mate(label))).collect();
        firsts.sort_unstable();
        firsts.dedup();
        let unpartnered = |label: Label| match self.puzzle.mate(label) {
            mate if mate != label => count(label).abs_diff(count(mate)),
            _ if count(label) < 0 => count(label).unsigned_abs(),
            _ => count(label) as usize % 2,
        };
        firsts.into_iter().map(unpartnered).sum()
    }

    fn unpartnered_after(&self, from: Label, to: Label) -> usize {
        let change = |label: Label| isize::from(label == to) - isize::from(label == from);
        self.unpartnered + self.unpartnered_among([from, to], change)
            - self.unpartnered_among([from, to], |_| 0)
    }
}
