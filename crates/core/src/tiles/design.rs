//! Designing a puzzle with exactly one distinct solution.
//!
//! A solved board is drawn at random and cut into pieces. While those have other solutions, a seam
//! of the drawn board that the others break gets a new label.

use std::ops::ControlFlow::Continue;

use super::count::{count, for_each_solution};
use super::puzzle::board::Board;
use super::puzzle::checked::Puzzle;
use super::puzzle::error::PuzzleError;
use super::puzzle::rules::{Label, Placement, Rules, source_side};
use super::schedule::scope::Scope;
use crate::control::Control;
use crate::parallel::parallel_map;
use crate::random::Random;

/// The look for a symmetry that no labels can break takes at most this long.
const SYMMETRY_STEPS: u64 = 300_000_000;

/// Candidates that threads share at a time.
const ROUND: usize = 256;

/// What to design.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specification {
    /// The board to fill.
    pub board: Board,
    /// The rules.
    pub rules: Rules,
    /// The labels for edges off the border. A paired label's mate is used too.
    pub labels: Vec<Label>,
    /// The same seed gives the same puzzle on any machine and any number of threads.
    pub seed: u64,
    /// How many puzzles to design, of which the hardest is kept.
    pub candidates: usize,
    /// How many [steps](Control) one candidate may take.
    pub effort: u64,
}

impl Specification {
    /// One candidate from seed 0, with an effort of several seconds.
    pub fn new(board: Board, rules: Rules, labels: Vec<Label>) -> Self {
        Self { board, rules, labels, seed: 0, candidates: 1, effort: 8_000_000_000 }
    }
}

/// A puzzle that is proven to have exactly one distinct solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Its pieces are shuffled, and turned if the rules allow that.
    pub puzzle: Puzzle,
    /// The [steps](Control) that a full count takes.
    pub difficulty: u64,
    /// Whether every candidate was tried. If not, the seed may give a harder puzzle.
    pub complete: bool,
}

/// Why no puzzle was designed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum DesignError {
    #[error("every puzzle that was tried has several solutions")]
    Ambiguous,
    #[error("no puzzle could be proven to have a single solution with the effort allowed")]
    TooHard,
    #[error("stopped before a puzzle was proven to have a single solution")]
    Stopped,
    #[error(
        "however many labels there are, the rules let the board or a part of it be turned or flipped into a second solution"
    )]
    Symmetric,
    #[error("there are no labels")]
    NoLabels,
    #[error(transparent)]
    Rules(#[from] PuzzleError),
}

/// The hardest of the specification's candidates. Each takes a search for every relabelling, and at most the
/// specification's effort; `control`'s step limit holds for all together.
///
/// `drafted` is shown the puzzles on the way, which have a solution but may have several.
///
/// # Errors
/// If the first candidate fails, which more labels usually cure.
pub fn design(
    specification: &Specification,
    control: &Control,
    drafted: impl Fn(Puzzle) + Sync,
) -> Result<Design, DesignError> {
    if specification.labels.is_empty() {
        return Err(DesignError::NoLabels);
    }
    if has_symmetric_solution(specification, control)? {
        return Err(DesignError::Symmetric);
    }
    let mut best = candidate(specification, 0, control, &drafted)?;
    // In rounds, so that any number of candidates takes little memory.
    for first in (1..specification.candidates).step_by(ROUND) {
        let count = ROUND.min(specification.candidates - first);
        let round = parallel_map(
            control.threads(),
            count,
            || (),
            |(), index| candidate(specification, first + index, control, &drafted),
        );
        let is_stopped = round.iter().any(|result| matches!(result, Err(DesignError::Stopped)));
        best = round.into_iter().flatten().fold(best, |best, other| {
            if other.difficulty > best.difficulty { other } else { best }
        });
        if is_stopped {
            return Ok(Design { complete: false, ..best });
        }
    }
    Ok(best)
}

/// Whether even a puzzle with a label of its own on every seam has two solutions. Fewer labels only
/// merge some of those, which keeps both solutions.
fn has_symmetric_solution(
    specification: &Specification,
    control: &Control,
) -> Result<bool, DesignError> {
    let has_pairs = specification.rules.pairs.iter().any(|&(a, b)| {
        a != b && (specification.labels.contains(&a) || specification.labels.contains(&b))
    });
    let (seams, border) = (seams(specification), specification.rules.border.map(|_| 0));
    let labels = (1..=seams.len() as Label).map(|number| 2 * number);
    let pairs = labels.clone().filter(|_| has_pairs).map(|label| (label, label + 1)).collect();
    let generic = Specification::new(
        specification.board.clone(),
        Rules { pairs, border, ..specification.rules },
        Vec::new(),
    );
    let blank = blank(&generic)?;
    let (mut pieces, random) = (blank.pieces().to_vec(), &mut Random::new(0));
    seams
        .into_iter()
        .zip(labels)
        .for_each(|(seam, label)| paint(&blank, &mut pieces, seam, label, random));
    let control = control.part().with_threads(1).with_step_limit(SYMMETRY_STEPS);
    Ok(count(&cut(&generic, pieces)?, Scope::default().with_limit(2), &control).distinct == 2)
}

/// The board cut into pieces that show only the border.
fn blank(specification: &Specification) -> Result<Puzzle, PuzzleError> {
    let piece =
        vec![specification.rules.border.unwrap_or_default(); specification.board.shape().sides()];
    cut(specification, vec![piece; specification.board.cells().len()])
}

/// One edge of each seam, and the edges of a free rim: all that need a label.
fn seams(specification: &Specification) -> Vec<Edge> {
    let (board, sides) = (&specification.board, specification.board.shape().sides());
    let all_edges =
        (0..board.cells().len()).flat_map(|cell| (0..sides).map(move |side| (cell, side)));
    let is_drawn = |&(cell, side): &Edge| {
        board
            .neighbour(cell, side)
            .map_or(specification.rules.border.is_none(), |other| other.0 > cell)
    };
    all_edges.filter(is_drawn).collect()
}

/// A side of a cell, and of the piece drawn there.
type Edge = (usize, usize);

fn candidate(
    specification: &Specification,
    index: usize,
    outer: &Control,
    drafted: &dyn Fn(Puzzle),
) -> Result<Design, DesignError> {
    if outer.is_stopped() {
        return Err(DesignError::Stopped);
    }
    let control = outer.part().with_threads(1).with_step_limit(specification.effort);
    let failure = || if outer.is_stopped() { DesignError::Stopped } else { DesignError::TooHard };
    let mut random =
        Random::new(specification.seed ^ (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let (blank, seams) = (blank(specification)?, seams(specification));

    let show = |draft: &Puzzle| {
        cut(specification, scrambled(draft, &mut Random::new(specification.seed))).map(drafted)
    };

    for _ in 0..outer.tuning.design_boards {
        let mut pieces = blank.pieces().to_vec();
        // Dealing labels like cards uses them evenly.
        let mut deck: Vec<Label> = specification.labels.clone();
        random.shuffle(&mut deck);
        deck = deck.into_iter().cycle().take(seams.len()).collect();
        random.shuffle(&mut deck);
        for (&seam, label) in seams.iter().zip(deck) {
            paint(&blank, &mut pieces, seam, label, &mut random);
        }
        let drawn = cut(specification, pieces)?;
        show(&drawn)?;
        let mut draft = Draft::solved(drawn, &control).ok_or_else(failure)?;
        let mut patience = outer.tuning.design_patience;
        while draft.solutions.len() > 1 && patience > 0 {
            let Some(seam) = draft.weak_seam(&seams, &mut random) else { break };
            let mut pieces = draft.puzzle.pieces().to_vec();
            paint(&blank, &mut pieces, seam, random.pick(&specification.labels), &mut random);
            let relabelled =
                Draft::solved(cut(specification, pieces)?, &control).ok_or_else(failure)?;
            patience = if relabelled.solutions.len() < draft.solutions.len() {
                show(&relabelled.puzzle)?;
                outer.tuning.design_patience
            } else {
                patience - 1
            };
            if relabelled.solutions.len() <= draft.solutions.len() {
                draft = relabelled;
            }
        }
        if draft.solutions.len() == 1 {
            let puzzle = cut(specification, scrambled(&draft.puzzle, &mut random))?;
            let proof = outer.part().with_threads(1);
            let complete = count(&puzzle, Scope::default(), &proof).complete;
            return complete
                .then(|| Design { puzzle, difficulty: proof.progress().steps, complete })
                .ok_or_else(failure);
        }
    }
    Err(DesignError::Ambiguous)
}

fn cut(specification: &Specification, pieces: Vec<Vec<Label>>) -> Result<Puzzle, PuzzleError> {
    Puzzle::new(specification.board.clone(), pieces, specification.rules.clone(), Vec::new())
}

/// Puts `label` or its mate on an edge, and what fits it on the edge that touches it.
fn paint(
    blank: &Puzzle,
    pieces: &mut [Vec<Label>],
    (cell, side): Edge,
    label: Label,
    random: &mut Random,
) {
    let label = random.pick(&[label, blank.mate(label)]);
    pieces[cell][side] = label;
    if let Some((other, facing)) = blank.board().neighbour(cell, side) {
        pieces[other][facing] = blank.mate(label);
    }
}

fn scrambled(solved: &Puzzle, random: &mut Random) -> Vec<Vec<Label>> {
    let poses: Vec<_> = solved.poses().collect();
    let turned = |piece| {
        let (turn, flipped) = random.pick(&poses);
        solved.edges(&Placement { piece, cell: piece, turn, flipped })
    };
    let mut pieces: Vec<_> = (0..solved.pieces().len()).map(turned).collect();
    random.shuffle(&mut pieces);
    pieces
}

/// Pieces that are listed as they lie in one solution, with the first of their solutions.
struct Draft {
    puzzle: Puzzle,
    solutions: Vec<Vec<Placement>>,
}

impl Draft {
    fn solved(puzzle: Puzzle, control: &Control) -> Option<Self> {
        let mut solutions = Vec::new();
        let found = for_each_solution(
            &puzzle,
            Scope::default().with_limit(control.tuning.draft_solutions),
            control,
            |solution| {
                solutions.push(solution.to_vec());
                Continue(())
            },
        );
        (found.complete || found.distinct == control.tuning.draft_solutions)
            .then_some(Self { puzzle, solutions })
    }

    /// A seam, the likelier the more solutions give its edge another partner than it has as drawn.
    fn weak_seam(&self, seams: &[Edge], random: &mut Random) -> Option<Edge> {
        let (board, sides) = (self.puzzle.board(), self.puzzle.board().shape().sides());
        let mut votes = Vec::new();
        for solution in &self.solutions {
            let origin = |(cell, side): Edge| {
                (
                    solution[cell].piece,
                    source_side(sides, side, solution[cell].turn, solution[cell].flipped),
                )
            };
            for laid in
                (0..solution.len()).flat_map(|cell| (0..sides).map(move |side| (cell, side)))
            {
                let (piece, side) = origin(laid);
                let strays = board
                    .neighbour(laid.0, laid.1)
                    .is_some_and(|other| board.neighbour(piece, side) != Some(origin(other)));
                if strays {
                    let seam = board
                        .neighbour(piece, side)
                        .map_or((piece, side), |other| other.min((piece, side)));
                    votes.extend(seams.binary_search(&seam).ok().map(|_| seam));
                }
            }
        }
        (!votes.is_empty()).then(|| random.pick(&votes))
    }
}
