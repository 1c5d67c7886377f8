//! The best board for any of the labels that could be a uniform border. They take ever longer turns.

use super::beam::assignment::Assignment;
use super::record::{Attempt, Best, Shown};
use super::rounds;
use super::rounds::DRAWING_STEPS;
use crate::control::Control;
use crate::random::Random;
use crate::tiles::model::merged::Model;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::tuning::{BestTuning, Tuning};

/// The first turn of each label that could be a uniform border.
const BORDER_TURN_STEPS: u64 = 20_000_000;

/// The fewest edges of the rim that any one border leaves bare, and the puzzles with such a border.
fn likeliest(puzzle: &Puzzle, control: &Control) -> (usize, Vec<Puzzle>) {
    let rim = puzzle.board().rim_length();
    let mut open = Vec::new();
    let mut fewest = rim;
    for variant in puzzle.with_forced_borders() {
        let supply = variant
            .pieces()
            .iter()
            .flatten()
            .filter(|&&label| Some(label) == variant.rules().border)
            .count();
        if supply + fewest < rim
            || !open.is_empty() && control.spend(DRAWING_STEPS * rim as u64).is_break()
        {
            break;
        }
        let model = Model::with_any_label_inside(&variant, Tuning::of(control));
        let assignment = Assignment::new(&model, BestTuning::of(control), &mut Random::new(0));
        let bare_edges = assignment.all_bare_edges();
        open.push((bare_edges, variant));
        fewest = fewest.min(bare_edges);
    }
    (
        fewest,
        open.into_iter().filter(|variant| variant.0 == fewest).map(|variant| variant.1).collect(),
    )
}

pub(super) fn search(puzzle: &Puzzle, attempt: &Attempt, control: &Control, shown: Shown) -> Best {
    let (bare_edges, mut open) = likeliest(puzzle, control);
    // The border of the best known board goes first, so that no stop can lose that.
    open.sort_by_cached_key(|variant| {
        std::cmp::Reverse(attempt.start(variant, bare_edges).map(|board| board.0))
    });
    let mut record = None::<Best>;
    let mut refuted = 0;
    let all = open.len();
    for turn in 0_u64.. {
        let is_last = open.len() == 1;
        let mut is_refuted = 0;
        let attempt = &Attempt { seed: attempt.seed.wrapping_add(turn << 32), ..attempt.clone() };
        open.retain(|variant| {
            if record
                .as_ref()
                .is_some_and(|record| record.solvable == Some(true) || control.is_stopped())
            {
                return true;
            }
            let steps = BORDER_TURN_STEPS << turn.min(30);
            let part =
                if is_last { control.clone() } else { control.part().with_step_limit(steps) };
            let found = rounds::search(variant, attempt, &part, &mut |best| {
                let solvable = best.solvable.filter(|&is_solved| is_solved || bare_edges > 0);
                record.take_if(|record| record.matched < best.matched);
                shown(record.get_or_insert_with(|| Best {
                    optimal: solvable == Some(true),
                    solvable,
                    ..best.clone()
                }));
            });
            refuted += usize::from(found.optimal && found.solvable == Some(false));
            is_refuted += usize::from(!found.optimal && found.solvable == Some(false));
            !found.optimal
        });
        if let Some(best) =
            record.take_if(|best| best.optimal || open.is_empty() || control.is_stopped())
        {
            let solvable = best.solvable.or((refuted + is_refuted == all).then_some(false));
            return Best { optimal: best.optimal || open.is_empty(), solvable, ..best };
        }
    }
    unreachable!("the turns go on until the search is stopped")
}
