//! For a puzzle without a solution: the readings next to this one that have one.

use rotamatch_core::Control;
use rotamatch_core::tiles::{self, Outcome};

use super::source::Source;
use super::stages;
use crate::tiles::document::Document;
use crate::tiles::rules::Rule;

/// For each reading, and for all together: some milliseconds.
const STEPS_EACH: u64 = 3_000_000;
const STEPS_IN_ALL: u64 = 20_000_000;

/// What it costs to read a byte of the file again.
const STEPS_PER_BYTE: u64 = 200;

/// Changes to the rules that `document` left open, each of which gives a puzzle with a solution.
///
/// One rule is changed at a time, and two only if that finds nothing. The search is cut off after
/// some milliseconds' steps, so a large puzzle may have more such readings. A file that needed no
/// assumption has none.
pub(in crate::tiles) fn solvable_readings(document: &Document) -> Vec<Vec<Rule>> {
    let origin = &document.origin;
    if origin.assumed.is_empty() {
        return Vec::new();
    }
    let source = Source { text: origin.text.clone() };
    let mut steps_left = STEPS_IN_ALL;
    let mut solves = |rules: &Vec<Rule>| {
        steps_left = steps_left.saturating_sub(STEPS_PER_BYTE * source.text.len() as u64);
        if steps_left == 0 {
            return false;
        }
        let options = rules
            .iter()
            .cloned()
            .fold(origin.overrides.clone(), |options, rule| options.with(rule));
        let control = Control::new().with_step_limit(STEPS_EACH.min(steps_left));
        let outcome = stages::run(&source, &options)
            .map(|other| tiles::solve(&other.document.puzzle, &control));
        steps_left = steps_left.saturating_sub(control.progress().steps);
        matches!(outcome, Ok(Outcome::Solved(_)))
    };
    let open = &origin.open_rules;
    let singles: Vec<_> = open.iter().map(|rule| vec![rule.clone()]).filter(&mut solves).collect();
    if !singles.is_empty() {
        return singles;
    }
    let doubles = open.iter().enumerate().flat_map(|(at, first)| {
        let seconds = open[at + 1..].iter().filter(|second| second.key() != first.key());
        seconds.map(|second| vec![first.clone(), second.clone()])
    });
    doubles.filter(solves).collect()
}
