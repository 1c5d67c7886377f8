//! After a search: the readings next to this one that have a solution.

use std::collections::HashMap;

use rotamatch_core::Control;
use rotamatch_core::tiles::{self, Outcome, Puzzle, Shape};

use super::source::Source;
use super::stages::{self, Leftovers};
use crate::text::token;
use crate::tiles::document::Document;
use crate::tiles::rules::Rule;

/// For each reading, and for all together: some milliseconds.
const STEPS_EACH: u64 = 3_000_000;
const STEPS_IN_ALL: u64 = 30_000_000;

/// What it costs to read a byte of the file again.
const STEPS_PER_BYTE: u64 = 200;

/// Pieces that cannot turn are so much easier that these many steps for each settle any real set.
const STEPS_PER_UNTURNED_PIECE: u64 = 200_000;

/// Changes to the rules that `document` left open, each of which gives a puzzle with a solution.
///
/// One rule is changed at a time, and two only if that finds nothing. The search is cut off after
/// some milliseconds' steps, so a large puzzle may have more such readings.
pub(in crate::tiles) fn solvable_readings(document: &Document) -> Vec<Vec<Rule>> {
    let (open, mut steps_left) = (&document.origin.open_rules, STEPS_IN_ALL);
    let mut solves = |rules: &Vec<Rule>| {
        steps_left = steps_left.saturating_sub(STEPS_PER_BYTE * document.origin.text.len() as u64);
        let control = Control::new().with_step_limit(STEPS_EACH.min(steps_left));
        let other = (steps_left > 0).then(|| reread(document, rules)).flatten();
        let is_solved = other.is_some_and(|other| {
            matches!(tiles::solve(&other.puzzle, &control), Outcome::Solved(_))
        });
        steps_left = steps_left.saturating_sub(control.progress().steps);
        is_solved
    };
    // An order under which the pieces fit unturned is far likelier to be meant than a bare one.
    let orders =
        open.iter().filter(|rule| matches!(rule, Rule::Sides(_)) && may_be_unturned(document));
    let unturned = orders.filter(|&order| {
        reread(document, std::slice::from_ref(order))
            .is_some_and(|other| fits_unturned(&other.puzzle))
    });
    let mut leads = Vec::from_iter(unturned.map(|order| vec![order.clone(), Rule::NoTurn]));
    let singles = Vec::from_iter(
        open.iter()
            .filter(|&rule| leads.iter().all(|lead| lead[0] != *rule))
            .map(|rule| vec![rule.clone()]),
    );
    leads.extend(singles.into_iter().filter(&mut solves));
    leads.extend(sums(document).into_iter().find(&mut solves));
    if leads.is_empty() {
        let doubles = open.iter().enumerate().flat_map(|(at, first)| {
            let seconds = open[at + 1..].iter().filter(|second| second.key() != first.key());
            seconds.map(|second| vec![first.clone(), second.clone()])
        });
        leads.extend(doubles.filter(solves));
    }
    // An order and its mirror image solve alike, but only one is the user's puzzle.
    let mirrored = |rule: &Rule| {
        if let Rule::Sides(order) = rule { Rule::Sides(order.mirrored()) } else { rule.clone() }
    };
    let mut leads = Vec::from_iter(leads.into_iter().flat_map(|lead| {
        let twin = lead.iter().map(mirrored).collect();
        [lead, twin]
    }));
    leads.dedup();
    leads
}

fn reread(document: &Document, rules: &[Rule]) -> Option<Document> {
    let (mut text, mut options) = (document.origin.text.clone(), document.origin.overrides.clone());
    for rule in rules {
        if options.set(rule.key(), &rule.value()).is_err() {
            text += &format!("\n{rule}");
            options.set("match", "same").ok()?;
        }
    }
    stages::run(&Source { text }, &options, Leftovers::Refuse).ok().map(|(other, _)| other)
}

/// If the labels are numbers: the lines that pair each `n` with `k - n`, for the likeliest `k`.
fn sums(document: &Document) -> Vec<Vec<Rule>> {
    let (rules, labels) = (document.puzzle.rules(), 0..document.names.len() as u32);
    let inner = labels.filter(|&label| Some(label) != rules.border);
    let numbers: Option<Vec<u64>> = inner
        .map(|label| token::whole_number(document.name(label)).filter(|&number| number < 100))
        .collect();
    let is_open = document.origin.unstated.contains(&"match") && rules.pairs.is_empty();
    let numbers = numbers.filter(|numbers| is_open && numbers.len() > 2).unwrap_or_default();
    let Some((&least, &most)) = numbers.iter().min().zip(numbers.iter().max()) else {
        return Vec::new();
    };
    let pairs = |sum: u64| {
        (least..sum.div_ceil(2)).map(|number| Rule::Pair(number, sum - number)).collect()
    };
    [least + most, least + most + 1].map(pairs).into()
}

/// Whether nothing says that the pieces of this puzzle turn.
pub(in crate::tiles) fn may_be_unturned(document: &Document) -> bool {
    let is_guessed =
        !document.origin.assumed.is_empty() && document.origin.overrides.no_turn.is_none();
    is_guessed
        && document.puzzle.board().shape() == Shape::Square
        && document.puzzle.board().cells().len() >= 4
}

/// Whether the squares have a solution as they lie, like TetraVex's.
pub(in crate::tiles) fn fits_unturned(puzzle: &Puzzle) -> bool {
    // Each label must meet its mate on the opposite side, but for those on the rim.
    let mut excess: HashMap<(u32, usize), i64> = HashMap::new();
    for (piece, side) in puzzle.pieces().iter().flat_map(|piece| [(piece, 0), (piece, 1)]) {
        *excess.entry((piece[side], side)).or_default() += 1;
        *excess.entry((puzzle.mate(piece[side + 2]), side)).or_default() -= 1;
    }
    let mut rules = puzzle.rules().clone();
    rules.turn = false;
    let control = Control::new()
        .with_step_limit(STEPS_EACH + STEPS_PER_UNTURNED_PIECE * puzzle.pieces().len() as u64);
    excess.values().map(|excess| excess.unsigned_abs() as usize).sum::<usize>()
        <= puzzle.board().rim_length() + 4 * (puzzle.pieces().len() - puzzle.board().cells().len())
        && Puzzle::new(
            puzzle.board().clone(),
            puzzle.pieces().to_vec(),
            rules,
            puzzle.hints().to_vec(),
        )
        .is_ok_and(|unturned| matches!(tiles::solve(&unturned, &control), Outcome::Solved(_)))
}
