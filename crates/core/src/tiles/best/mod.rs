//! The most matched edges: every cell is filled, and as few seams as can be disagree.
//!
//! | File | Job |
//! |---|---|
//! | [`beam`] | Filling many boards at once, and keeping the most promising |
//! | [`record`] | The best board so far, and what is proven of it |
//! | [`rounds`] | One thread's work: beams of growing width, and all of the below between them |
//! | [`regions`] | Solving a region round a mismatch exactly |
//! | [`proof`] | Proving a board the best |
//! | [`borders`] | Doing all that for each label that could be a uniform border |

mod beam;
mod borders;
mod proof;
mod record;
mod regions;
mod rounds;

pub use record::{Attempt, Best};

use super::puzzle::checked::Puzzle;
use crate::control::Control;

/// The best board that is found before `control` stops the search, or before one is proven best.
///
/// `shown` gets each better board, and the best one again after each round. The first comes within
/// milliseconds, even after a stop. A proof takes exponential time, so give a board of more than some 16
/// cells a limit. With one thread and a step limit, the result depends only on the `attempt`.
///
/// The boards are better if the search knows when it will be stopped: from a step limit, or from a
/// [forecast](Control::with_forecast).
pub fn best(
    puzzle: &Puzzle,
    attempt: &Attempt,
    control: &Control,
    mut shown: impl FnMut(&Best) + Send,
) -> Best {
    let with_steps = |best: &Best| Best {
        steps: attempt.earlier_steps.saturating_add(control.steps()),
        ..best.clone()
    };
    let search = if puzzle.has_open_border() { borders::search } else { rounds::search };
    with_steps(&search(puzzle, attempt, control, &mut |best| shown(&with_steps(best))))
}
