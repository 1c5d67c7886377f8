//! How wide each round's beam is, at each depth.
//!
//! Twice the width is worth about half a seam on a large board, and a round that is cut short is worth
//! little. So rounds grow fast, and when the steps that are left are known, the last rounds share them.

/// Each round is this many times wider than the one before.
const WIDENING: usize = 4;
const FIRST_WIDTH: usize = 16;

/// Rounds grow while the steps left would pay for the next this many times.
const ROUNDS_IN_HAND: f64 = 16.0;

/// The best of a few rounds beats one wide round, whose rows overflow the cache.
const LAST_ROUNDS: u32 = 4;

/// Plans leave a little of the steps unspent, as those may be only a forecast.
const PLANNED_SHARE: f64 = 0.97;

/// Early nodes have many children, so they cost more and matter less. A beam starts at this share of
/// its width, and has all of it at that share of its depth.
const FIRST_SHARE: f64 = 0.25;
const FULL_DEPTH: f64 = 0.85;

/// What one thread's rounds have shown.
pub(crate) struct Pace {
    next_width: usize,
    /// How many of the last rounds have not started.
    last_rounds: u32,
    /// For each depth, the steps that it took for each unit of a round's width.
    costs: Vec<f64>,
}

impl Pace {
    pub(crate) fn new(cells: usize) -> Self {
        Self { next_width: FIRST_WIDTH, last_rounds: LAST_ROUNDS, costs: vec![0.0; cells] }
    }

    /// The most width that a new round is to have.
    pub(crate) fn start_round(&mut self, steps_left: Option<f64>) -> usize {
        let (width, affordable) = (self.next_width, self.affordable(0, steps_left));
        self.next_width = width.saturating_mul(WIDENING);
        if affordable >= ROUNDS_IN_HAND * width as f64 {
            return width;
        }
        self.last_rounds = self.last_rounds.saturating_sub(1);
        ((affordable / f64::from(self.last_rounds + 1)) as usize).max(FIRST_WIDTH)
    }

    /// The steps that a round of at most `width` is expected to take.
    pub(crate) fn expected_steps(&self, width: usize, steps_left: Option<f64>) -> f64 {
        self.affordable(0, steps_left).min(width as f64) * self.costs.iter().sum::<f64>()
    }

    /// The width at which the steps left last from `depth` to the end.
    fn affordable(&self, depth: usize, steps_left: Option<f64>) -> f64 {
        let cost: f64 = self.costs[depth..].iter().sum();
        steps_left
            .filter(|_| cost > 0.0)
            .map_or(f64::INFINITY, |steps| PLANNED_SHARE * steps / cost)
    }

    /// Calls `advance` with the nodes to keep at `depth`, in a round of at most `width`. It returns its steps.
    pub(crate) fn step(
        &mut self,
        depth: usize,
        width: usize,
        steps_left: Option<f64>,
        advance: impl FnOnce(usize) -> u64,
    ) -> u64 {
        let width = self.affordable(depth, steps_left).max(FIRST_WIDTH as f64).min(width as f64);
        let climb = depth as f64 / (FULL_DEPTH * self.costs.len() as f64);
        let steps = advance((width * FIRST_SHARE.powf((1.0 - climb).max(0.0))).ceil() as usize);
        self.costs[depth] = steps as f64 / width;
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps of each round that starts within `budget`, when a node costs `price` of its round's number.
    fn rounds(budget: u64, price: impl Fn(usize) -> u64) -> Vec<u64> {
        let (mut pace, mut spent, mut rounds) = (Pace::new(100), 0, Vec::new());
        loop {
            let left = |spent| Some(budget.saturating_sub(spent) as f64);
            let (width, before) = (pace.start_round(left(spent)), spent);
            for depth in 0..100 {
                spent += pace
                    .step(depth, width, left(spent), |nodes| nodes as u64 * price(rounds.len()));
            }
            rounds.push(spent - before);
            if spent >= budget {
                return rounds;
            }
        }
    }

    #[test]
    fn a_few_rounds_use_most_of_any_budget_even_as_nodes_grow_dearer() {
        for budget in (26..44).map(|power| 1.5f64.powi(power) as u64 * 1000) {
            for growth in [0, 5] {
                let mut rounds = rounds(budget, |round| 50 + growth * round as u64);
                assert!(
                    rounds.iter().sum::<u64>() < budget + budget / 100,
                    "{rounds:?} of {budget}"
                );
                rounds.sort_unstable();
                let longest: u64 = rounds.iter().rev().take(LAST_ROUNDS as usize).sum();
                assert!(longest as f64 > 0.8 * budget as f64, "{rounds:?} of {budget}");
            }
        }
    }
}
