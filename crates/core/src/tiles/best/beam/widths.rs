//! How wide each round's beam is, at each depth.
//!
//! Four times the width is worth about a seam on a large board, and a round that is cut short is worth
//! little. So rounds grow fast, and when the steps that are left are known, the last rounds share them.

use crate::tiles::tuning::BestTuning;

/// A beam has all of its width from this share of the cells on.
const FULL_WIDTH_DEPTH: f64 = 0.65;

/// No round takes more steps, which bounds what a kill can lose.
const MOST_ROUND_STEPS: f64 = 2.5e10;

/// Rounds keep widening while the steps left would pay for this many of the next one.
const ROUNDS_IN_HAND: f64 = 16.0;

/// The factor by which each round is wider than the one before.
const BEAM_WIDENING: usize = 4;

/// The width of the first round.
const FIRST_BEAM_WIDTH: usize = 16;

/// Plans leave a little of the steps unspent, as those may be only a forecast.
const PLANNED_SHARE: f64 = 0.97;

/// What one thread's rounds have shown.
pub(crate) struct Widths {
    tuning: &'static BestTuning,
    next_width: usize,
    /// How many of the last rounds have not started.
    last_rounds: u32,
    /// For each depth, the steps that it took for each unit of a round's width.
    costs: Vec<f64>,
}

impl Widths {
    pub(crate) fn new(cells: usize, tuning: &'static BestTuning) -> Self {
        Self {
            tuning,
            next_width: FIRST_BEAM_WIDTH,
            last_rounds: tuning.last_rounds,
            costs: vec![0.0; cells],
        }
    }

    /// The most width that a new round is to have.
    pub(crate) fn start_round(&mut self, steps_left: Option<f64>) -> usize {
        let width = self.next_width;
        let affordable = self.affordable(0, steps_left);
        self.next_width = width.saturating_mul(BEAM_WIDENING);
        let most = self.affordable(0, Some(MOST_ROUND_STEPS)) as usize;
        if affordable >= ROUNDS_IN_HAND * width as f64 {
            return width.min(most);
        }
        self.last_rounds = self.last_rounds.saturating_sub(1);
        ((affordable / f64::from(self.last_rounds + 1)) as usize).min(most).max(FIRST_BEAM_WIDTH)
    }

    /// Whether the rounds have stopped growing, to share the steps that are left.
    pub(crate) fn are_last(&self) -> bool {
        self.last_rounds < self.tuning.last_rounds
    }

    /// The steps of a round, for each unit of its width.
    pub(crate) fn unit_steps(&self) -> f64 {
        self.costs.iter().sum()
    }

    /// The nodes to keep at `depth`, in a round of this `width`.
    pub(crate) fn at(&self, depth: usize, width: f64) -> usize {
        let climb = depth as f64 / (FULL_WIDTH_DEPTH * self.costs.len() as f64);
        (width * self.tuning.first_width_share.powf((1.0 - climb).max(0.0))).ceil() as usize
    }

    /// The steps that a round of at most `width` is expected to take.
    pub(crate) fn expected_steps(&self, width: usize, steps_left: Option<f64>) -> f64 {
        self.affordable(0, steps_left).min(width as f64) * self.unit_steps()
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
        let width =
            self.affordable(depth, steps_left).max(FIRST_BEAM_WIDTH as f64).min(width as f64);
        let steps = advance(self.at(depth, width));
        self.costs[depth] = steps as f64 / width;
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps of each round that starts within `budget`, when a node costs `price` of its round's number.
    fn rounds(budget: u64, price: impl Fn(usize) -> u64) -> Vec<u64> {
        let mut widths = Widths::new(100, BestTuning::DEFAULT);
        let mut spent = 0;
        let mut rounds = Vec::new();
        loop {
            let left = |spent| Some(budget.saturating_sub(spent) as f64);
            let width = widths.start_round(left(spent));
            let before = spent;
            for depth in 0..100 {
                spent += widths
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
        for budget in (26..42).map(|power| 1.5f64.powi(power) as u64 * 1000) {
            for growth in [0, 5] {
                let mut rounds = rounds(budget, |round| 50 + growth * round as u64);
                assert!(
                    rounds.iter().sum::<u64>() < budget + budget / 100,
                    "{rounds:?} of {budget}"
                );
                rounds.sort_unstable();
                let longest: u64 =
                    rounds.iter().rev().take(BestTuning::DEFAULT.last_rounds as usize).sum();
                assert!(longest as f64 > 0.8 * budget as f64, "{rounds:?} of {budget}");
            }
        }
    }
}
