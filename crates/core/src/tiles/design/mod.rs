//! Designing a puzzle with exactly one distinct solution. `draft` finds one for a set of labels, and
//! `target` steers that to a difficulty.

mod draft;
mod target;

use self::draft::Designer;
pub use self::target::Target;
use super::difficulty::{Difficulty, rate};
use super::puzzle::board::Board;
use super::puzzle::checked::Puzzle;
use super::puzzle::error::PuzzleError;
use super::puzzle::rules::{Label, Rules};
use crate::control::Control;
use crate::parallel::parallel_map;

/// Candidates that threads share at a time.
const ROUND: usize = 256;

/// What to design.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specification {
    /// The board to fill.
    pub board: Board,
    /// The rules. Their frame is not used, and a uniform border is the first label.
    pub rules: Rules,
    /// Whether to make a frame too.
    pub has_frame: bool,
    /// How many pieces are to be left over.
    pub spares: usize,
    /// The labels for edges off the border. A paired label's mate is used too.
    pub labels: Vec<Label>,
    /// The same seed gives the same puzzle on any machine and any number of threads.
    pub seed: u64,
    /// How many puzzles to design, of which the hardest is kept.
    pub candidates: usize,
    /// The difficulty to aim at instead. The later labels may then go unused.
    pub target: Option<Target>,
    /// Whether two pieces may be equal, or one look the same turned. The real pieces can then be laid
    /// in several ways, though these look alike.
    pub allows_alike: bool,
    /// How many [steps](Control) one candidate may take.
    pub effort: u64,
}

impl Specification {
    /// One candidate from seed 0, with an effort of several seconds.
    pub fn new(board: Board, rules: Rules, labels: Vec<Label>) -> Self {
        Self {
            board,
            rules,
            has_frame: false,
            spares: 0,
            labels,
            seed: 0,
            candidates: 1,
            target: None,
            allows_alike: false,
            effort: 8_000_000_000,
        }
    }
}

/// A puzzle that is proven to have exactly one distinct solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Its pieces are shuffled, and turned if the rules allow that.
    pub puzzle: Puzzle,
    /// What [`rate`] gives.
    pub difficulty: Difficulty,
    /// The seed of which this is the first candidate.
    pub seed: u64,
    /// The effort that it took. Any greater one gives it too.
    pub steps: u64,
    /// Whether every candidate was tried. If not, the seed may give a harder puzzle.
    pub complete: bool,
}

/// Why no puzzle was designed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
    #[error(
        "every puzzle that was tried has two equal pieces, or one that looks the same in two poses"
    )]
    Alike,
    #[error("that difficulty is out of reach: this board and these labels give from {0} to {1}")]
    OutOfReach(Difficulty, Difficulty),
    #[error("there are no labels")]
    NoLabels,
    #[error(transparent)]
    Rules(#[from] PuzzleError),
}

/// The puzzle nearest to the specification's target, or else the hardest of its candidates. Each takes
/// a search for every relabelling; `control`'s step limit holds for all together.
///
/// `drafted` is shown the puzzles on the way, which have a solution but may have several.
///
/// # Errors
/// If the first candidate fails, which more labels usually cure, or the target is out of reach.
pub fn design(
    specification: &Specification,
    control: &Control,
    drafted: impl Fn(Puzzle) + Sync,
) -> Result<Design, DesignError> {
    if specification.labels.is_empty() {
        return Err(DesignError::NoLabels);
    }
    if draft::has_symmetric_solution(specification, control)? {
        return Err(DesignError::Symmetric);
    }
    let mut best = candidate(specification, 0, control, &drafted)?;
    let candidates = if specification.target.is_some() { 1 } else { specification.candidates };
    // In rounds, so that any number of candidates takes little memory.
    for first in (1..candidates).step_by(ROUND) {
        let count = ROUND.min(candidates - first);
        let round = parallel_map(
            control.threads(),
            count,
            || (),
            |(), index| candidate(specification, first + index, control, &drafted),
        );
        let is_stopped = round.iter().any(|result| matches!(result, Err(DesignError::Stopped)));
        best = round.into_iter().flatten().fold(best, |best, other| {
            if other.difficulty.layouts > best.difficulty.layouts { other } else { best }
        });
        if is_stopped {
            return Ok(Design { complete: false, ..best });
        }
    }
    Ok(best)
}

fn candidate(
    specification: &Specification,
    index: usize,
    outer: &Control,
    drafted: &dyn Fn(Puzzle),
) -> Result<Design, DesignError> {
    if outer.is_stopped() {
        return Err(DesignError::Stopped);
    }
    let seed = specification.seed ^ (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut designer = Designer::new(specification, seed, drafted)?;
    let control = outer.part().with_threads(1).with_step_limit(specification.effort);
    let first = designer.unique(&specification.labels, &control);
    let first =
        first.map_err(|error| if outer.is_stopped() { DesignError::Stopped } else { error })?;
    let (puzzle, difficulty) = match specification.target {
        Some(target) => target::reach(&mut designer, first, target, outer)?,
        None => finish(&designer, &first, outer)?,
    };
    Ok(Design { puzzle, difficulty, seed, steps: control.progress().steps, complete: true })
}

/// The pieces of a `solved` board as they are handed over, and their difficulty.
fn finish(
    designer: &Designer,
    solved: &Puzzle,
    control: &Control,
) -> Result<(Puzzle, Difficulty), DesignError> {
    let puzzle = designer.scrambled(solved)?;
    rate(&puzzle, control).map(|difficulty| (puzzle, difficulty)).ok_or(DesignError::Stopped)
}
