//! One solution from a given set of labels.
//!
//! A solved board is drawn at random and cut into pieces. While those have other solutions, a seam
//! of the drawn board that the others break gets a new label. Where each label must lie on exactly one seam,
//! it changes labels with another seam instead.

use std::ops::ControlFlow::Continue;

use super::specification::{DesignError, Specification};
use crate::control::Control;
use crate::random::Random;
use crate::tiles::count::{count, for_each_solution};
use crate::tiles::difficulty::{Difficulty, rate};
use crate::tiles::puzzle::board::Board;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::puzzle::error::PuzzleError;
use crate::tiles::puzzle::grid::MOST_PIECES;
use crate::tiles::puzzle::rules::{Label, Placement, Pose, Rules};
use crate::tiles::schedule::scope::Scope;
use foldhash::{HashSet, HashSetExt};

/// The look for a symmetry that no labels can break takes at most this long.
const SYMMETRY_STEPS: u64 = 300_000_000;

/// The steps that it takes to compare one piece with the others.
const COMPARING_STEPS: u64 = 300;

/// Drafts are compared by up to this many of their solutions.
const COMPARED_SOLUTIONS: u64 = 48;

/// A new board is drawn after this many relabellings in a row that do not help.
const PATIENCE: usize = 150;

/// The designer gives up after this many boards.
const MOST_BOARDS: usize = 12;

/// A side of a cell, and of the piece drawn there.
pub(super) type Edge = (usize, usize);

/// Works on puzzles whose pieces are listed as they lie in one solution.
pub(super) struct Designer<'a> {
    pub(super) specification: &'a Specification,
    pub(super) seams: Vec<Edge>,
    pub(super) random: Random,
    /// The board cut into pieces that show only the border.
    blank: Puzzle,
    seed: u64,
    drafted: &'a dyn Fn(Puzzle),
}

/// Whether even a puzzle with a label of its own on every seam has two solutions. Fewer labels only
/// merge some of those, which keeps both solutions.
pub(super) fn has_symmetric_solution(
    specification: &Specification,
    control: &Control,
) -> Result<bool, DesignError> {
    let seams = seams(specification);
    let mut generic = specification.with_generic_labels(seams.len());
    generic.rules.border = border(specification).map(|_| 0);
    let mut designer = Designer::new(&generic, 0, &drop)?;
    let changes = seams.into_iter().zip(generic.labels.iter().copied());
    let puzzle = designer.relabelled(&designer.blank.clone(), changes)?;
    let control = control.part().with_threads(1).with_step_limit(SYMMETRY_STEPS);
    Ok(count(&puzzle, Scope::default().with_limit(2), &control).distinct == 2)
}

fn border(specification: &Specification) -> Option<Label> {
    let Specification { rules, labels, .. } = specification;
    rules.border.or(labels.first().copied().filter(|_| rules.uniform_border))
}

/// Whether an edge shows the border. Spare pieces have it where the first cells do, so as to blend in.
fn is_border(specification: &Specification, (piece, side): Edge) -> bool {
    let board = &specification.board;
    border(specification).is_some() && board.neighbour(piece % board.cells().len(), side).is_none()
}

/// The edge that touches this one as the pieces are drawn. The spare ones come after the cells.
fn across(board: &Board, (piece, side): Edge) -> Option<Edge> {
    (piece < board.cells().len()).then(|| board.neighbour(piece, side)).flatten()
}

/// One edge of each seam, and the edges of a free rim: all that need a label.
pub(super) fn seams(specification: &Specification) -> Vec<Edge> {
    let board = &specification.board;
    let sides = specification.board.shape().sides();
    let pieces = 0..board.cells().len() + specification.spares;
    let is_drawn = |&edge: &Edge| {
        across(board, edge).map_or(!is_border(specification, edge), |other| other > edge)
    };
    pieces.flat_map(|piece| (0..sides).map(move |side| (piece, side))).filter(is_drawn).collect()
}

/// The label that was dealt to the seam of an edge. Of a pair it is the one whose mate the other is, since the
/// mate of a label with several partners need not be the one that lies beside it.
fn label_of(puzzle: &Puzzle, (cell, side): Edge) -> Label {
    let pieces = puzzle.shown_pieces();
    let own = pieces[cell][side];
    let touching =
        across(puzzle.board(), (cell, side)).map(|(other, facing)| pieces[other][facing]);
    touching.filter(|&other| other != puzzle.mate(own)).unwrap_or(own)
}

/// The puzzle of pieces that are listed as they lie, with the frame that fits them.
fn cut(specification: &Specification, pieces: Vec<Vec<Label>>) -> Result<Puzzle, PuzzleError> {
    let Specification { board, rules, .. } = specification;
    let mate = |label: Label| {
        let paired =
            |&(a, b): &(Label, Label)| (a == label).then_some(b).or((b == label).then_some(a));
        rules.pairs.iter().find_map(paired).unwrap_or(label)
    };
    let rim = if specification.has_frame { board.rim() } else { Vec::new() };
    let frame = rim.into_iter().map(|(cell, side)| Some(mate(pieces[cell][side]))).collect();
    Puzzle::new(
        board.clone(),
        pieces,
        Rules { frame, spare: specification.spares > 0, ..rules.clone() },
        Vec::new(),
    )
}

impl<'a> Designer<'a> {
    pub(super) fn new(
        specification: &'a Specification,
        seed: u64,
        drafted: &'a dyn Fn(Puzzle),
    ) -> Result<Self, PuzzleError> {
        let Specification { board, spares, .. } = specification;
        let piece = vec![border(specification).unwrap_or_default(); board.shape().sides()];
        let blank =
            cut(specification, vec![piece; (board.cells().len() + spares).min(MOST_PIECES + 1)])?;
        Ok(Self {
            specification,
            seams: seams(specification),
            random: Random::new(seed),
            blank,
            seed,
            drafted,
        })
    }

    /// A puzzle with one solution. Any stop of `control` is [`DesignError::TooHard`].
    pub(super) fn unique(
        &mut self,
        labels: &[Label],
        control: &Control,
    ) -> Result<Puzzle, DesignError> {
        let mut failure = DesignError::Alike;
        for _ in 0..MOST_BOARDS {
            let drawn = self.drawn(labels)?;
            let Some(drawn) = self.told_apart(drawn, labels, control)? else { continue };
            failure = DesignError::Ambiguous;
            self.show(&drawn)?;
            let mut draft = Draft::solved(drawn, COMPARED_SOLUTIONS, control)?;
            let mut patience = PATIENCE;
            let mut weak_seams = draft.weak_seams(&self.seams);
            while draft.solutions.len() > 1 && patience > 0 && !weak_seams.is_empty() {
                let seam = self.random.pick(&weak_seams);
                let puzzle = self.changed(&draft.puzzle, seam, labels)?;
                patience -= 1;
                if !self.alike(&puzzle).is_empty() {
                    continue;
                }
                // One solution more than the draft has is enough to reject it.
                let enough = COMPARED_SOLUTIONS.min(draft.solutions.len() as u64 + 1);
                let relabelled = Draft::solved(puzzle, enough, control)?;
                if relabelled.solutions.len() < draft.solutions.len() {
                    self.show(&relabelled.puzzle)?;
                    patience = PATIENCE;
                }
                if relabelled.solutions.len() <= draft.solutions.len() {
                    draft = relabelled;
                    weak_seams = draft.weak_seams(&self.seams);
                }
            }
            if draft.solutions.len() == 1 {
                return Ok(draft.puzzle);
            }
        }
        Err(failure)
    }

    /// A solved board on which the `labels` are used evenly.
    pub(super) fn drawn(&mut self, labels: &[Label]) -> Result<Puzzle, DesignError> {
        let Specification { board, rim_labels, .. } = self.specification;
        let changes = match rim_labels {
            None => self.dealt(self.seams.clone(), labels),
            Some(rim_labels) => {
                let (inside, rim): (Vec<Edge>, Vec<Edge>) =
                    self.seams.iter().partition(|&&edge| across(board, edge).is_some());
                if inside.len() != labels.len() || rim_labels.is_empty() && !rim.is_empty() {
                    return Err(DesignError::NotOneForEachSeam(inside.len()));
                }
                [self.dealt(inside, labels), self.dealt(rim, rim_labels)].concat()
            }
        };
        Ok(self.relabelled(&self.blank.clone(), changes)?)
    }

    /// Deals `labels` to `edges` like cards, as many times round as it takes.
    fn dealt(&mut self, edges: Vec<Edge>, labels: &[Label]) -> Vec<(Edge, Label)> {
        let mut deck = labels.to_vec();
        self.random.shuffle(&mut deck);
        deck = deck.into_iter().cycle().take(edges.len()).collect();
        self.random.shuffle(&mut deck);
        edges.into_iter().zip(deck).collect()
    }

    /// The puzzle with another of the `labels` on the seam of `edge`, at random.
    fn changed(
        &mut self,
        puzzle: &Puzzle,
        edge: Edge,
        labels: &[Label],
    ) -> Result<Puzzle, PuzzleError> {
        if self.specification.rim_labels.is_none() {
            let label = self.random.pick(labels);
            return self.relabelled(puzzle, [(edge, label)]);
        }
        let board = puzzle.board();
        let is_of_its_sort =
            |other: &&Edge| across(board, **other).is_some() == across(board, edge).is_some();
        let others: Vec<Edge> = self.seams.iter().filter(is_of_its_sort).copied().collect();
        let other = self.random.pick(&others);
        self.relabelled(puzzle, [(edge, label_of(puzzle, other)), (other, label_of(puzzle, edge))])
    }

    /// Relabels pieces that are alike until none is, if that can be done.
    fn told_apart(
        &mut self,
        mut puzzle: Puzzle,
        labels: &[Label],
        control: &Control,
    ) -> Result<Option<Puzzle>, DesignError> {
        let mut alike = self.alike(&puzzle);
        let mut patience = PATIENCE;
        while !alike.is_empty() && patience > 0 {
            if control.spend(COMPARING_STEPS * puzzle.pieces().len() as u64).is_break() {
                return Err(DesignError::TooHard);
            }
            let board = puzzle.board();
            let piece = self.random.pick(&alike);
            let side = self.random.below(board.shape().sides());
            let relabelled = if is_border(self.specification, (piece, side)) {
                puzzle.clone()
            } else {
                self.changed(&puzzle, (piece, side), labels)?
            };
            let left = self.alike(&relabelled);
            patience = if left.len() < alike.len() { PATIENCE } else { patience - 1 };
            if left.len() <= alike.len() {
                puzzle = relabelled;
                alike = left;
            }
        }
        Ok(alike.is_empty().then_some(puzzle))
    }

    /// The pieces that equal an earlier one, or look the same turned or turned over, unless that is allowed.
    pub(super) fn alike(&self, puzzle: &Puzzle) -> Vec<usize> {
        let sides = puzzle.board().shape().sides();
        let faces: &[bool] = if puzzle.rules().flip { &[false, true] } else { &[false] };
        let poses: Vec<Pose> = (0..sides)
            .flat_map(|turn| faces.iter().map(move |&flipped| Pose { turn, flipped }))
            .collect();
        let mut seen = HashSet::new();
        let is_alike = |&piece: &usize| {
            let labels = &puzzle.pieces()[piece];
            let look = |pose: &Pose| -> [Label; 6] {
                std::array::from_fn(|side| labels[pose.own_side(sides, side % sides)])
            };
            let is_symmetric = poses[1..].iter().any(|pose| look(pose) == look(&poses[0]));
            is_symmetric || !seen.insert(poses.iter().map(look).min())
        };
        (0..puzzle.pieces().len())
            .filter(|_| !self.specification.allows_alike)
            .filter(is_alike)
            .collect()
    }

    /// Puts each label or its mate on its edge, and what fits it on the edge that touches that.
    pub(super) fn relabelled(
        &mut self,
        puzzle: &Puzzle,
        changes: impl IntoIterator<Item = (Edge, Label)>,
    ) -> Result<Puzzle, PuzzleError> {
        let mut pieces = puzzle.shown_pieces().to_vec();
        for ((cell, side), label) in changes {
            let touching = across(puzzle.board(), (cell, side));
            let mut pair = [label, puzzle.mate(label)];
            let may_be_mate = touching.is_some() || self.specification.rim_labels.is_none();
            if may_be_mate && self.random.below(2) == 1 {
                pair.reverse();
            }
            pieces[cell][side] = pair[0];
            if let Some((other, facing)) = touching {
                pieces[other][facing] = pair[1];
            }
        }
        cut(self.specification, pieces)
    }

    /// The pieces shuffled, and turned if the rules allow that.
    pub(super) fn scrambled(&self, solved: &Puzzle) -> Result<Puzzle, PuzzleError> {
        let poses: Vec<_> = solved.poses().collect();
        let mut random = Random::new(!self.seed);
        let turned = |piece| solved.shown(&Placement::posed(piece, piece, random.pick(&poses)));
        let mut pieces: Vec<_> = (0..solved.pieces().len()).map(turned).collect();
        random.shuffle(&mut pieces);
        Puzzle::new(solved.board().clone(), pieces, solved.rules().clone(), Vec::new())
    }

    fn show(&self, solved: &Puzzle) -> Result<(), PuzzleError> {
        self.scrambled(solved).map(self.drafted)
    }
}

/// A puzzle with the first of its solutions.
struct Draft {
    puzzle: Puzzle,
    solutions: Vec<Vec<Placement>>,
}

impl Draft {
    fn solved(puzzle: Puzzle, most: u64, control: &Control) -> Result<Self, DesignError> {
        let mut solutions = Vec::new();
        let found =
            for_each_solution(&puzzle, Scope::default().with_limit(most), control, |solution| {
                solutions.push(solution.to_vec());
                Continue(())
            });
        if !found.complete && found.distinct < most {
            return Err(DesignError::TooHard);
        }
        Ok(Self { puzzle, solutions })
    }

    /// Each seam, as often as a solution gives its edge another partner than it has as drawn.
    fn weak_seams(&self, seams: &[Edge]) -> Vec<Edge> {
        let board = self.puzzle.board();
        let sides = self.puzzle.board().shape().sides();
        let mut votes = Vec::new();
        for solution in &self.solutions {
            let origin = |(cell, side): Edge| {
                (solution[cell].piece, solution[cell].pose().own_side(sides, side))
            };
            for laid in
                (0..solution.len()).flat_map(|cell| (0..sides).map(move |side| (cell, side)))
            {
                let edge = origin(laid);
                let drawn = across(board, edge);
                let strays = match board.neighbour(laid.0, laid.1) {
                    Some(other) => drawn != Some(origin(other)),
                    None => self.puzzle.frame_at(laid.0, laid.1).is_some() && edge != laid,
                };
                if strays {
                    let seam = drawn.map_or(edge, |other| other.min(edge));
                    votes.extend(seams.binary_search(&seam).ok().map(|_| seam));
                }
            }
        }
        votes
    }
}

/// The pieces of a `solved` board as they are handed over, and their difficulty.
pub(super) fn finish(
    designer: &Designer,
    solved: &Puzzle,
    control: &Control,
) -> Result<(Puzzle, Difficulty), DesignError> {
    let puzzle = designer.scrambled(solved)?;
    rate(&puzzle, control).map(|difficulty| (puzzle, difficulty)).ok_or(DesignError::Stopped)
}
