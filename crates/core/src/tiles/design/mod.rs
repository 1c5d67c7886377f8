//! Designing a puzzle with exactly one distinct solution. `draft` finds one for a set of labels,
//! `target` steers that to a difficulty, and `levels` says which difficulty is easy or hard.

mod draft;
mod levels;
mod specification;
mod target;

use self::draft::{Designer, finish};
use self::levels::Level;
pub use self::specification::{DesignError, Specification, Target};
use super::difficulty::Difficulty;
use super::puzzle::checked::Puzzle;
use crate::control::Control;
use crate::parallel::parallel_map;

/// Candidates that threads share at a time.
const ROUND: usize = 256;

/// The most candidates that are tried for a level.
const MOST_LEVEL_DRAWS: usize = 12;

/// A puzzle that is proven to have exactly one distinct solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// Its pieces are shuffled, and turned if the rules allow that.
    pub puzzle: Puzzle,
    /// What [`rate`](super::rate()) gives.
    pub difficulty: Difficulty,
    /// The seed of which this is the first candidate.
    pub seed: u64,
    /// The effort that it took. Any greater one gives it too.
    pub steps: u64,
    /// Whether every candidate was tried. If not, the seed may give a harder puzzle.
    pub complete: bool,
    /// Whether a level was asked for on a board so small that its levels are not four times apart.
    pub are_levels_close: bool,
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
    if let Some(target) = specification.target
        && let Some(level) = levels::level(specification, target, control)?
    {
        return at_level(specification, &level, control, &drafted);
    }
    let mut best = candidate(specification, 0, None, control, &drafted)?;
    let candidates = if specification.target.is_some() { 1 } else { specification.candidates };
    // In rounds, so that any number of candidates takes little memory.
    for first in (1..candidates).step_by(ROUND) {
        let count = ROUND.min(candidates - first);
        let round = parallel_map(
            control.threads(),
            count,
            || (),
            |(), index| candidate(specification, first + index, None, control, &drafted),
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

/// A design with as many of the labels as the `level` needs.
fn at_level(
    specification: &Specification,
    level: &Level,
    control: &Control,
    drafted: &dyn Fn(Puzzle),
) -> Result<Design, DesignError> {
    let labels = specification.labels.get(..level.labels);
    let labels = labels.ok_or(DesignError::TooFewLabels(level.labels))?.to_vec();
    let specification = Specification { labels, ..specification.clone() };
    let is_apart = |design: &Design| {
        level.range.as_ref().is_some_and(|range| range.contains(&design.difficulty.layouts))
    };
    // A level lies at the edge of what its labels can do, so a draw may fail or miss it by chance.
    let mut index = 0;
    loop {
        let found = candidate(&specification, index, Some(level.goal), control, drafted);
        index += 1;
        let is_miss = match &found {
            Ok(design) => level.range.is_some() && !is_apart(design),
            Err(error) => matches!(error, DesignError::Ambiguous | DesignError::Alike),
        };
        if !is_miss || index == MOST_LEVEL_DRAWS {
            return found.map(|design| Design { are_levels_close: !is_apart(&design), ..design });
        }
    }
}

/// `level` is the difficulty of the level that the target names.
fn candidate(
    specification: &Specification,
    index: usize,
    level: Option<f64>,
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
    let (puzzle, difficulty) = match (level, specification.target) {
        (Some(goal), _) => target::approach(&mut designer, first, goal, outer)?,
        (_, Some(Target::Layouts(goal))) => target::reach(&mut designer, first, goal, outer)?,
        _ => finish(&designer, &first, outer)?,
    };
    Ok(Design {
        puzzle,
        difficulty,
        seed,
        steps: control.steps(),
        complete: true,
        are_levels_close: false,
    })
}
