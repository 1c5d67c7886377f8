//! After a search: the readings next to this one that have a solution.

use std::collections::{BTreeSet, HashMap};

use rotamatch_core::Control;
use rotamatch_core::tiles::{self, Label, Outcome, Puzzle, Shape};

use crate::text::token;
use crate::tiles::document::Document;
use crate::tiles::document::rules::Rule;
use crate::tiles::read::reread;

/// The steps for one reading, and for all together. Each is some milliseconds.
const STEPS_EACH: u64 = 3_000_000;
const STEPS_IN_ALL: u64 = 30_000_000;

/// What it costs to read a byte of the file again.
const STEPS_PER_BYTE: u64 = 200;

/// Pieces that cannot turn are much easier, and this many steps for each settle any real set.
const STEPS_PER_UNTURNED_PIECE: u64 = 200_000;

/// Fewer pieces than this may be a complete set by accident.
const SMALLEST_COMPLETE_SET: usize = 6;

/// Changes to the rules that `document` left open, each of which gives a puzzle with a solution.
///
/// One rule is changed at a time, and two only if that finds nothing. The search is cut off after
/// some milliseconds' steps, so a large puzzle may have more such readings.
pub(super) fn solvable_readings(document: &Document) -> Vec<Vec<Rule>> {
    let mut open = document.origin.open_rules.clone();
    if is_complete_set(document.puzzle()) {
        // Another order of sides would make it another set, which is surely not the one meant.
        open.retain(|rule| !matches!(rule, Rule::Sides(_)));
    }
    let mut steps_left = STEPS_IN_ALL;
    let mut solves = |rules: &Vec<Rule>| {
        steps_left = steps_left.saturating_sub(STEPS_PER_BYTE * document.origin.text.len() as u64);
        if steps_left == 0 {
            return false;
        }
        let Some(other) = reread(document, rules) else { return false };
        let control = Control::new().with_step_limit(STEPS_EACH.min(steps_left));
        let outcome = tiles::solve(&other.puzzle, &control);
        steps_left = steps_left.saturating_sub(control.steps());
        matches!(outcome, Outcome::Solved(_))
    };

    // An order under which the pieces fit unturned is far likelier to be meant than a bare one.
    let fits_as_it_lies = |rule: &Rule| {
        matches!(rule, Rule::Sides(_))
            && may_be_unturned(document)
            && reread(document, std::slice::from_ref(rule))
                .is_some_and(|other| fits_unturned(&other.puzzle))
    };
    let (unturned, others): (Vec<Rule>, Vec<Rule>) =
        open.iter().cloned().partition(fits_as_it_lies);
    let mut leads: Vec<Vec<Rule>> =
        unturned.into_iter().map(|order| vec![order, Rule::NoTurn]).collect();
    leads.extend(others.into_iter().map(|rule| vec![rule]).filter(&mut solves));
    leads.extend(sums(document).into_iter().find(&mut solves));
    if leads.is_empty() {
        for (at, first) in open.iter().enumerate() {
            let seconds = open[at + 1..].iter().filter(|second| second.key() != first.key());
            leads.extend(
                seconds.map(|second| vec![first.clone(), second.clone()]).filter(&mut solves),
            );
        }
    }
    with_mirror_images(leads)
}

/// An order and its mirror image solve alike, but only one is the user's puzzle.
fn with_mirror_images(leads: Vec<Vec<Rule>>) -> Vec<Vec<Rule>> {
    let mirrored = |rule: &Rule| match rule {
        Rule::Sides(order) => Rule::Sides(order.mirrored()),
        other => other.clone(),
    };
    let mut all = Vec::new();
    for lead in leads {
        let image = lead.iter().map(mirrored).collect();
        all.extend([lead, image]);
    }
    all.dedup();
    all
}

/// Whether the pieces all differ, and any renaming of the labels gives the same set, as it does for
/// MacMahon's. One swap and one cycle of the labels make all renamings.
fn is_complete_set(puzzle: &Puzzle) -> bool {
    let labels = puzzle.pieces().iter().flatten().max().map_or(0, |last| last + 1);
    let renamed = |rename: &dyn Fn(Label) -> Label| -> BTreeSet<Vec<Label>> {
        let least_pose = |piece: &Vec<Label>| {
            let turned = |turn: usize| {
                piece[turn..].iter().chain(&piece[..turn]).map(|&label| rename(label))
            };
            let mut poses: Vec<Vec<Label>> =
                (0..piece.len()).map(|turn| turned(turn).collect()).collect();
            if puzzle.rules().flip {
                poses.extend((0..piece.len()).map(|turn| turned(turn).rev().collect()));
            }
            poses.into_iter().min().unwrap_or_default()
        };
        puzzle.pieces().iter().map(least_pose).collect()
    };
    let set = renamed(&|label| label);
    set.len() == puzzle.pieces().len()
        && set.len() >= SMALLEST_COMPLETE_SET
        && set == renamed(&|label| if label < 2 { 1 - label } else { label })
        && set == renamed(&|label| (label + 1) % labels)
}

/// If the labels are numbers: the lines that pair each `n` with `k - n`, for the likeliest `k`.
fn sums(document: &Document) -> Vec<Vec<Rule>> {
    let rules = document.puzzle.rules();
    if !document.origin.unstated.contains(&"match") || !rules.pairs.is_empty() {
        return Vec::new();
    }
    let inner = (0..document.names.len() as Label).filter(|&label| Some(label) != rules.border);
    let number =
        |label: Label| token::whole_number(document.name(label)).filter(|&number| number < 100);
    let numbers: BTreeSet<u64> = inner.map(number).collect::<Option<_>>().unwrap_or_default();
    let (Some(&least), Some(&most), 3..) = (numbers.first(), numbers.last(), numbers.len()) else {
        return Vec::new();
    };
    let pairs = |sum: u64| {
        (least..sum.div_ceil(2)).map(|number| Rule::Pair(number, sum - number)).collect()
    };
    [least + most, least + most + 1].map(pairs).into()
}

/// Whether it was only assumed that the pieces of this puzzle turn.
pub(super) fn may_be_unturned(document: &Document) -> bool {
    let board = document.puzzle.board();
    document.origin.assumes_turning() && board.shape() == Shape::Square && board.cells().len() >= 4
}

/// Whether the squares have a solution as they lie, like TetraVex's.
pub(super) fn fits_unturned(puzzle: &Puzzle) -> bool {
    // Each label must meet its mate on the opposite side, but for those on the rim or on a spare piece.
    let mut excess: HashMap<(Label, usize), i64> = HashMap::new();
    for piece in puzzle.pieces() {
        for side in 0..2 {
            *excess.entry((piece[side], side)).or_default() += 1;
            *excess.entry((puzzle.mate(piece[side + 2]), side)).or_default() -= 1;
        }
    }
    let unmet: usize = excess.values().map(|excess| excess.unsigned_abs() as usize).sum();
    let spare_pieces = puzzle.pieces().len() - puzzle.board().cells().len();
    if unmet > puzzle.board().rim_length() + 4 * spare_pieces {
        return false;
    }
    let mut rules = puzzle.rules().clone();
    rules.turn = false;
    let unturned = Puzzle::new(
        puzzle.board().clone(),
        puzzle.pieces().to_vec(),
        rules,
        puzzle.hints().to_vec(),
    );
    let steps = STEPS_EACH + STEPS_PER_UNTURNED_PIECE * puzzle.pieces().len() as u64;
    let control = Control::new().with_step_limit(steps);
    unturned.is_ok_and(|unturned| matches!(tiles::solve(&unturned, &control), Outcome::Solved(_)))
}
