//! What easy, medium and hard mean on a board.
//!
//! The fewer the labels, the harder the puzzle. Hard begins at the difficulty of a design with the fewest labels
//! that leave it quick. Easy is
//!
//! `min(hard / SPREAD, EASY_FACTOR * cells²)`
//!
//! unless even a label for each seam is harder than that, and medium is the geometric mean of the two. All of
//! this is found with labels of our own and fixed seeds, so that neither the maker's words nor the seed change it.

use std::ops::RangeInclusive;

use super::draft::{Designer, seams};
use super::specification::{DesignError, Specification, Target};
use super::target::ROUGH_SAMPLE;
use crate::control::Control;
use crate::tiles::difficulty::rate_by_sample;
use crate::tiles::puzzle::checked::Puzzle;

/// Levels count as apart if each is this many times as hard as the one before.
const APART: f64 = 4.0;

/// Hard is at least this many times as hard as easy, where the board allows. That leaves each level room to miss.
const SPREAD: f64 = 30.0;

/// The least room that makes a level worth its name, as a factor each way.
const LEAST_ROOM: f64 = 1.15;

/// A hard design aims this many times above where hard begins, and ends where relabelling gets no further.
const HARD_AIM: f64 = 2.0;

/// A search that meets no false fit at all takes about `cells²` layouts at most.
const EASY_FACTOR: f64 = 30.0;

/// A design is quick if it takes no more steps than this from each of these seeds.
const QUICK_STEPS: u64 = 150_000_000;
const SEEDS: u64 = 3;

pub(super) struct Level {
    /// The difficulty to aim at.
    pub(super) goal: f64,
    /// The fewest labels that reach it.
    pub(super) labels: usize,
    /// The difficulties that are [`APART`] from all of those of the other levels, if the board has room for that.
    pub(super) range: Option<RangeInclusive<f64>>,
}

/// The least number from `least` to `most` that `is_enough`, or else `most`. It is looked for from below, since
/// it is mostly small.
fn fewest(
    least: usize,
    most: usize,
    mut is_enough: impl FnMut(usize) -> Result<bool, DesignError>,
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
    fn rated(&self, puzzle: &Puzzle) -> Result<f64, DesignError> {
        let rough = rate_by_sample(puzzle, ROUGH_SAMPLE, self.control);
        Ok(rough.ok_or(DesignError::Stopped)?.layouts)
    }

    /// The designs with `count` labels, if each is quick.
    fn quick_designs(&self, count: usize) -> Result<Option<Vec<Puzzle>>, DesignError> {
        let mut designs = Vec::new();
        for seed in 0..SEEDS {
            let control = self.control.part().with_threads(1).with_step_limit(QUICK_STEPS);
            let mut designer = Designer::new(&self.generic, seed, &drop)?;
            match designer.unique(&self.generic.labels[..count], &control) {
                Ok(puzzle) => designs.push(puzzle),
                Err(_) if self.control.is_stopped() => return Err(DesignError::Stopped),
                Err(_) => return Ok(None),
            }
        }
        Ok(Some(designs))
    }

    /// The fewest labels that leave a design quick, and the least difficulty that they gave.
    fn hardest(&self) -> Result<(usize, f64), DesignError> {
        let most = self.generic.labels.len();
        let mut designs = Vec::new();
        let least = fewest(1, most, |count| {
            let Some(quick) = self.quick_designs(count)? else { return Ok(false) };
            designs = quick;
            Ok(true)
        })?;
        let mut layouts = self.layouts(least)?;
        for design in &designs {
            layouts = layouts.min(self.rated(design)?);
        }
        Ok((least, layouts))
    }

    /// The difficulty of a board on which `count` labels are used evenly.
    fn layouts(&self, count: usize) -> Result<f64, DesignError> {
        let mut designer = Designer::new(&self.generic, 0, &drop)?;
        self.rated(&designer.drawn(&self.generic.labels[..count])?)
    }
}

/// The level that `target` names, if it names one.
pub(super) fn level(
    specification: &Specification,
    target: Target,
    control: &Control,
) -> Result<Option<Level>, DesignError> {
    if matches!(target, Target::Layouts(_)) {
        return Ok(None);
    }
    // A uniform border takes one of the labels, and each seam may still need its own.
    let most = seams(specification).len().max(1) + usize::from(specification.rules.uniform_border);
    let gauge = Gauge { generic: specification.with_generic_labels(most), control };
    let (least, hard) = gauge.hardest()?;
    let cells = specification.board.cells().len() as f64;
    let easy = f64::min(hard / SPREAD, EASY_FACTOR * cells * cells).max(gauge.layouts(most)?);
    let medium = easy.sqrt() * hard.sqrt();
    let room = (medium / easy / APART).sqrt();
    let (goal, range) = match target {
        Target::Easy => (easy, 0.0..=easy * room),
        Target::Medium => (medium, medium / room..=medium * room),
        _ => (hard * HARD_AIM, hard / room..=f64::INFINITY),
    };
    let labels = match target {
        Target::Hard => least,
        _ => fewest(least, most, |count| Ok(gauge.layouts(count)? <= goal))?,
    };
    Ok(Some(Level { goal, labels, range: (room >= LEAST_ROOM).then_some(range) }))
}
