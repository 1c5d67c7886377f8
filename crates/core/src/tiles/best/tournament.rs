//! Which orders of the cells the beams follow.
//!
//! No model tells the good orders from the rest, which differ by up to a seam. Narrow beams do, but only on
//! average. So the orders meet in a tournament, and after each stage the worse half leaves, which is
//! Karnin, Koren and Somekh's sequential halving.

use std::ops::ControlFlow::{self, Continue};

/// The `finalists` best `entrants`, the best first, after about `trials` trials. Each of those gives the
/// mismatches of one narrow beam.
pub(super) fn finalists<Entrant>(
    entrants: &[Entrant],
    finalists: usize,
    trials: usize,
    mut trial: impl FnMut(&Entrant) -> ControlFlow<(), usize>,
) -> ControlFlow<(), Vec<&Entrant>> {
    let stages = entrants.len().div_ceil(finalists).next_power_of_two().ilog2().max(1) as usize;
    let mut scored: Vec<_> = entrants.iter().map(|entrant| (0, entrant)).collect();
    while scored.len() > finalists {
        let each = (trials / stages / scored.len()).max(1);
        for (mismatches, entrant) in &mut scored {
            for _ in 0..each {
                *mismatches += trial(entrant)?;
            }
        }
        scored.sort_by_key(|entrant| entrant.0);
        scored.truncate(scored.len().div_ceil(2).max(finalists));
    }
    Continue(scored.into_iter().map(|(_, entrant)| entrant).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_best_entrants_win_though_one_trial_says_little() {
        let random = &mut Random::new(1);
        let mut trials = 0;
        let entrants: Vec<_> = (0..24).map(|at| if at % 7 == 6 { 10 } else { 14 }).collect();
        let winners = finalists(&entrants, 3, 900, |mean| {
            trials += 1;
            Continue(mean + random.below(10))
        });
        assert_eq!(winners, Continue(vec![&10; 3]));
        assert!((800..=900).contains(&trials), "{trials}");
    }
}
