//! The search for a small puzzle: one whose pieces, in all their poses, have a bit each in one word.
//!
//! A plan would take longer than the whole search of such a puzzle. So the cells are filled in an order
//! that depends on the board alone, and the tables fit on the stack. A *way* is a piece in a pose here, and a
//! set of ways is a word:
//!
//! ```text
//! fill(cell, free):
//!     fitting = free & allowed[cell]
//!     for each neighbour that is filled:  fitting &= beside[its way][its side]
//!     for each way of fitting:            fill(next cell, free without that way's piece)
//! ```
//!
//! That is 36 bits for nine cards, and 64 for sixteen. A puzzle that turns out to be hard is left to the
//! planned search, which then repays its plan.
//!
//! | File | Job |
//! |---|---|
//! | [`ways`] | The tables above |
//! | [`symmetry`] | Meeting each distinct solution once |
//! | [`search`] | The search, and what a solution counts for |

mod search;
mod symmetry;
mod ways;

use self::search::Search;
pub(super) use self::search::{Found, Kept};
use self::ways::Ways;
use super::puzzle::checked::Puzzle;
use super::schedule::scope::Scope;
use super::stats::Stats;
use super::tuning::Tuning;
use crate::control::Control;

/// The solutions of `puzzle`, up to the limit of `scope`. `None` unless it is small and easy.
pub(super) fn search(
    puzzle: &Puzzle,
    scope: Scope,
    kept: Kept,
    control: &Control,
) -> Option<Found> {
    let tuning = Tuning::of(control);
    let is_whole = scope.shards == 1 && scope.limit != Some(0);
    // The tables take ways with equal edges for one, which synonyms would tell apart.
    let is_small = Ways::fit_one_word(puzzle) && !puzzle.has_synonyms();
    if !tuning.small_search || !is_whole || !is_small || control.is_stopped() {
        return None;
    }
    let mut found = Found::new(kept, scope.limit);
    let mut steps = 0;
    let mut is_answered = true;
    for variant in puzzle.feasible_variants() {
        let mut ways = Ways::new(&variant);
        is_answered = ways.tabulate().is_some() && {
            let mut search = Search::new(&ways, &mut found, tuning.small_steps);
            let is_finished = search.run();
            steps += search.steps();
            is_finished
        };
        if !is_answered || !found.count.complete {
            break;
        }
    }
    control.post(|stats: &mut Stats| stats.small_steps += steps);
    // The answer is known, whether or not a stop has come meanwhile.
    let _ = control.spend(steps);
    is_answered.then_some(found)
}
