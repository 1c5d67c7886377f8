//! Designing to a difficulty.
//!
//! The fewer the labels, the more pieces fit by chance, and the harder the puzzle. So puzzles with
//! fewer and fewer labels make a ladder, from the easiest to the hardest that can be proven. From the
//! nearest rung, seams are then relabelled for as long as that brings the difficulty nearer and leaves
//! one solution.

use super::draft::{Designer, finish};
use super::specification::DesignError;
use crate::control::Control;
use crate::tiles::count::count;
use crate::tiles::difficulty::{Difficulty, rate_by_sample};
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::schedule::scope::Scope;

/// The factor by which a design may miss its target, and that at which relabelling ends.
const TOLERANCE: f64 = 2.0;
const NEAR: f64 = 1.1;

/// A number of labels is too small if a design with them takes more steps than this.
const RUNG_STEPS: u64 = 400_000_000;

/// The most relabellings that are tried to come nearer to a difficulty.
const MOST_RELABELLINGS: usize = 1000;

/// Relabelling also ends after this many tries in a row that do not help, for each seam.
const PATIENCE: usize = 8;

/// The most steps for all of those relabellings.
const RELABELLING_STEPS: u64 = 1_000_000_000;

/// The layouts in the sample from which a puzzle on the way is rated.
pub(super) const ROUGH_SAMPLE: usize = 1000;

/// Above every difficulty.
const TOP: f64 = 1e300;

/// A puzzle with one solution, and its rough difficulty.
#[derive(Clone)]
struct Rung {
    puzzle: Puzzle,
    layouts: f64,
}

struct Ladder<'a, 'b> {
    designer: &'a mut Designer<'b>,
    control: &'a Control,
    /// With fewer and fewer labels.
    rungs: Vec<Rung>,
    /// The most labels that failed, and the fewest that served.
    bounds: (usize, usize),
}

fn factor(a: f64, b: f64) -> f64 {
    f64::max(a / b, b / a)
}

/// The finished puzzle within [`TOLERANCE`] of `goal`. `easiest` has all the labels.
pub(super) fn reach(
    designer: &mut Designer,
    easiest: Puzzle,
    goal: f64,
    control: &Control,
) -> Result<(Puzzle, Difficulty), DesignError> {
    let mut ladder = Ladder::new(designer, easiest, control)?;
    let rung = ladder.nearest(goal)?;
    let (puzzle, difficulty) = finish(ladder.designer, &rung.puzzle, control)?;
    if factor(difficulty.layouts, goal) <= TOLERANCE {
        return Ok((puzzle, difficulty));
    }
    let hardest = if goal > difficulty.layouts { rung } else { ladder.nearest(TOP)? };
    let (_, low) = finish(ladder.designer, &ladder.rungs[0].puzzle, control)?;
    let (_, high) = finish(ladder.designer, &hardest.puzzle, control)?;
    Err(DesignError::OutOfReach(low, high))
}

/// The finished puzzle that relabelling alone brings nearest to `goal`, from a `start` that is not far off.
pub(super) fn approach(
    designer: &mut Designer,
    start: Puzzle,
    goal: f64,
    control: &Control,
) -> Result<(Puzzle, Difficulty), DesignError> {
    let mut ladder = Ladder::new(designer, start, control)?;
    let rung = ladder.relabel(ladder.rungs[0].clone(), goal)?;
    finish(ladder.designer, &rung.puzzle, control)
}

impl<'a, 'b> Ladder<'a, 'b> {
    fn new(
        designer: &'a mut Designer<'b>,
        first: Puzzle,
        control: &'a Control,
    ) -> Result<Self, DesignError> {
        let bounds = (0, designer.specification.labels.len().min(designer.seams.len()));
        let mut ladder = Self { designer, control, rungs: Vec::new(), bounds };
        let first = ladder.rated(first, control).ok_or(DesignError::Stopped)?;
        ladder.rungs.push(first);
        Ok(ladder)
    }

    fn rated(&self, puzzle: Puzzle, control: &Control) -> Option<Rung> {
        let rough = rate_by_sample(&puzzle, ROUGH_SAMPLE, control)?;
        Some(Rung { puzzle, layouts: rough.layouts })
    }

    fn limited(&self, steps: u64) -> Control {
        self.control.part().with_threads(1).with_step_limit(steps)
    }

    fn nearest(&mut self, goal: f64) -> Result<Rung, DesignError> {
        let is_above = |rung: &&Rung| rung.layouts >= goal;
        while let (failed, served) = self.bounds
            && served > failed + 1
            && !self.rungs.iter().any(|rung| is_above(&rung))
        {
            let count = if failed == 0 { served * 2 / 3 } else { failed.midpoint(served) };
            let labels = &self.designer.specification.labels;
            let control = self.limited(RUNG_STEPS);
            let puzzle = self.designer.unique(&labels[..count], &control).ok();
            let rung = puzzle.and_then(|puzzle| self.rated(puzzle, self.control));
            self.bounds = if rung.is_some() { (failed, count) } else { (count, served) };
            self.rungs.extend(rung);
        }
        // It is easier to keep one solution on the way down than on the way up.
        let by_layouts = |a: &&Rung, b: &&Rung| a.layouts.total_cmp(&b.layouts);
        let above = self.rungs.iter().filter(is_above).min_by(by_layouts);
        let start = above.or(self.rungs.iter().max_by(by_layouts)).unwrap_or(&self.rungs[0]);
        let rung = self.relabel(start.clone(), goal)?;
        self.rungs.push(rung.clone());
        Ok(rung)
    }

    fn relabel(&mut self, mut rung: Rung, goal: f64) -> Result<Rung, DesignError> {
        let labels = &self.designer.specification.labels;
        let control = self.limited(RELABELLING_STEPS);
        // This many seams change at once, and more while that helps.
        let mut stride = 1;
        let mut failures = 0;
        for _ in 0..MOST_RELABELLINGS {
            if factor(rung.layouts, goal) <= NEAR
                || control.is_stopped()
                || failures >= PATIENCE * self.designer.seams.len()
            {
                break;
            }
            let Designer { seams, random, .. } = self.designer;
            let shown: Vec<_> =
                seams.iter().map(|&(cell, side)| rung.puzzle.pieces()[cell][side]).collect();
            let is_shown =
                |&label: &_| shown.contains(&label) || shown.contains(&rung.puzzle.mate(label));
            // Common labels make it harder, and the next few unused ones easier.
            let used = labels.iter().rposition(is_shown).unwrap_or(0);
            let choice = if rung.layouts < goal {
                &shown
            } else {
                &labels[..labels.len().min(used + 2 + stride)]
            };
            let changes: Vec<_> =
                (0..stride).map(|_| (random.pick(seams), random.pick(choice))).collect();
            let puzzle = self.designer.relabelled(&rung.puzzle, changes)?;
            let has_one_solution = |other: &Rung| {
                let count = count(&other.puzzle, Scope::default().with_limit(2), &control);
                count.complete && count.distinct == 1
            };
            let nearer = Some(puzzle)
                .filter(|puzzle| self.designer.alike(puzzle).is_empty())
                .and_then(|puzzle| self.rated(puzzle, &control))
                .filter(|other| factor(other.layouts, goal) < factor(rung.layouts, goal))
                .filter(has_one_solution);
            stride = if nearer.is_some() {
                self.designer.seams.len().min(2 * stride)
            } else {
                stride.div_ceil(2)
            };
            failures = if nearer.is_some() { 0 } else { failures + 1 };
            rung = nearer.unwrap_or(rung);
        }
        // A stop changes what was found, so that no seed would give it again.
        if self.control.is_stopped() { Err(DesignError::Stopped) } else { Ok(rung) }
    }
}
