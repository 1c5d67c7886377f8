//! What easy, medium and hard mean on a board.
//!
//! The fewer the labels, the harder the puzzle. Hard is the difficulty that the fewest labels give with which
//! a design is still quick. Easy is
//!
//! `min(hard / SPREAD, EASY_FACTOR * cells²)`
//!
//! unless even a label for each seam is harder than that, and medium is the geometric mean of the two. All of
//! this is found with labels of our own and fixed seeds, so that neither the maker's words nor the seed change it.

use super::draft::{Designer, seams};
use super::specification::{DesignError, Specification, Target};
use super::target::{NEAR, ROUGH_SAMPLE, factor};
use crate::control::Control;
use crate::tiles::difficulty::rate_by_sample;

/// Levels count as apart if each is this many times as hard as the one before.
const APART: f64 = 4.0;

/// Hard is at least this many times as hard as easy, where the board allows. That leaves each level room to miss.
const SPREAD: f64 = 40.0;

/// A search that meets no false fit at all takes about `cells²` layouts at most.
const EASY_FACTOR: f64 = 30.0;

/// A design is quick if it takes no more steps than this from each of these seeds.
const QUICK_STEPS: u64 = 150_000_000;
const SEEDS: u64 = 2;

pub(super) struct Level {
    pub(super) layouts: f64,
    /// The fewest labels that reach it.
    pub(super) labels: usize,
    /// The factor from one level to the next.
    step: f64,
}

impl Level {
    /// Whether a design of this difficulty is [`APART`] from any of another level for which this holds too.
    pub(super) fn is_apart_at(&self, layouts: f64) -> bool {
        let miss = factor(layouts, self.layouts).max(NEAR);
        self.step >= APART * miss * miss
    }
}

/// The least number from `least` to `most` that `is_enough`, or else `most`. It is looked for from below, since
/// it is mostly small.
fn fewest(
    least: usize,
    most: usize,
    is_enough: impl Fn(usize) -> Result<bool, DesignError>,
) -> Result<usize, DesignError> {
    let mut low = least;
    let mut high = most;
    while low < high {
        let middle = low.midpoint(high).min(2 * low);
        if is_enough(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(high)
}

struct Gauge<'a> {
    generic: Specification,
    control: &'a Control,
}

impl Gauge<'_> {
    fn is_quick(&self, count: usize) -> Result<bool, DesignError> {
        for seed in 0..SEEDS {
            let control = self.control.part().with_threads(1).with_step_limit(QUICK_STEPS);
            let mut designer = Designer::new(&self.generic, seed, &drop)?;
            let found = designer.unique(&self.generic.labels[..count], &control);
            if self.control.is_stopped() {
                return Err(DesignError::Stopped);
            }
            if found.is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The difficulty of a board on which `count` labels are used evenly.
    fn layouts(&self, count: usize) -> Result<f64, DesignError> {
        let mut designer = Designer::new(&self.generic, 0, &drop)?;
        let drawn = designer.drawn(&self.generic.labels[..count])?;
        let rough = rate_by_sample(&drawn, ROUGH_SAMPLE, self.control);
        Ok(rough.ok_or(DesignError::Stopped)?.layouts)
    }
}

/// The level that `target` names, if it names one.
pub(super) fn level(
    specification: &Specification,
    target: Target,
    control: &Control,
) -> Result<Option<Level>, DesignError> {
    let rank = match target {
        Target::Easy => 0,
        Target::Medium => 1,
        Target::Hard => 2,
        Target::Layouts(_) => return Ok(None),
    };
    let most = seams(specification).len().max(1);
    let gauge = Gauge { generic: specification.with_generic_labels(most), control };
    let least = fewest(1, most, |count| gauge.is_quick(count))?;
    let hard = gauge.layouts(least)?;
    let cells = specification.board.cells().len() as f64;
    let easy = f64::min(hard / SPREAD, EASY_FACTOR * cells * cells).max(gauge.layouts(most)?);
    let medium = easy.sqrt() * hard.sqrt();
    let layouts = [easy, medium, hard][rank];
    let labels = fewest(least, most, |count| Ok(gauge.layouts(count)? <= layouts))?;
    Ok(Some(Level { layouts, labels, step: medium / easy }))
}
