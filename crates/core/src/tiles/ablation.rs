//! Switching heuristics off, for the benchmark's own build.

use super::tuning::{BestTuning, Tuning};
use crate::control::Control;

/// Each heuristic's name, and what it does.
pub fn heuristics() -> impl Iterator<Item = &'static [&'static str; 2]> {
    Tuning::HEURISTICS.iter().chain(BestTuning::HEURISTICS)
}

/// `control` with `changes` to the default tuning: names of heuristics to switch off, or `name=value`, with
/// commas between. `none` changes nothing. The error is the change that is not understood.
pub fn without(control: Control, changes: &str) -> Result<Control, &str> {
    let mut search = Tuning::DEFAULT.clone();
    let mut best = BestTuning::DEFAULT.clone();
    for change in changes.split(',').filter(|&change| change != "none") {
        if !search.change(change) && !best.change(change) {
            return Err(change);
        }
    }
    Ok(control.with_setting(search).with_setting(best))
}
