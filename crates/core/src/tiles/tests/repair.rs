//! Repairs against a plain twin, which tries every label on every edge with the plain counter.

use proptest::prelude::*;

use super::plain::pictures;
use super::puzzles::{planted, random_board, with_newer_rules};
use crate::testing::seeded;
use crate::tiles::{Change, Label, Puzzle, Rules, repairs};
use crate::{Control, Random};

const LABELS: Label = 9;

fn plain_repairs(puzzle: &Puzzle) -> Option<Vec<Change>> {
    let mut changes = Vec::new();
    for piece in 0..puzzle.pieces().len() {
        for side in 0..puzzle.pieces()[0].len() {
            changes.extend((0..=LABELS).map(|to| Change::Edge { piece, side, to }));
        }
        changes.push(Change::Reversal { piece });
    }
    for edge in printed_edges(puzzle) {
        changes.extend((0..=LABELS).map(|to| Change::Frame { edge, to }));
    }
    let mut found = Vec::new();
    for change in changes {
        if let Some(changed) = change.applied_to(puzzle)
            && !pictures(&changed, 0)?.is_empty()
        {
            found.push(change);
        }
    }
    Some(found)
}

fn printed_edges(puzzle: &Puzzle) -> Vec<usize> {
    (0..puzzle.rules().frame.len()).filter(|&edge| puzzle.rules().frame[edge].is_some()).collect()
}

/// A slip, and the change that undoes it.
fn slip(random: &mut Random, whole: &Puzzle) -> [Change; 2] {
    let piece = random.below(whole.pieces().len());
    let side = random.below(whole.pieces()[0].len());
    let typo = random.below(LABELS as usize + 1) as Label;
    let printed = printed_edges(whole);
    if !printed.is_empty() && random.below(2) == 0 {
        let edge = random.pick(&printed);
        return [typo, whole.rules().frame[edge].unwrap()].map(|to| Change::Frame { edge, to });
    }
    if random.below(3) == 0 {
        return [Change::Reversal { piece }; 2];
    }
    [typo, whole.pieces()[piece][side]].map(|to| Change::Edge { piece, side, to })
}

proptest! {
    #![proptest_config(seeded(450))]

    #[test]
    fn the_true_repair_is_listed_and_the_plain_twin_agrees(seed: u64) {
        let random = &mut Random::new(seed);
        let board = random_board(random);
        let rules = Rules {
            pairs: [(1, 2), (3, 4), (5, 6), (7, 8)][..random.pick(&[0, 2, 4])].to_vec(),
            border: random.pick(&[None, Some(0)]),
            turn: random.below(5) > 0,
            flip: random.below(6) == 0,
            ..Rules::default()
        };
        let pieces = planted(random, &board, &rules, &(1..LABELS).collect::<Vec<_>>());
        let whole = with_newer_rules(&mut Random::new(!seed), Puzzle::new(board, pieces, rules, Vec::new()).unwrap());
        let [slip, truth] = slip(random, &whole);
        let Some(spoilt) = slip.applied_to(&whole) else { return Ok(()) };
        if pictures(&spoilt, 0).is_some_and(|pictures| pictures.is_empty()) {
            let listed = repairs(&spoilt, &Control::new().with_threads(1 + random.below(2)));
            let found: Vec<_> = listed.found.iter().map(|repair| repair.change).collect();
            prop_assert!(listed.complete && found.contains(&truth), "{:?}", spoilt);
            if let Some(plain) = plain_repairs(&spoilt) {
                prop_assert_eq!(found, plain, "{:?}", spoilt);
            }
            prop_assert!(!repairs(&spoilt, &Control::new().with_step_limit(1)).complete);
        }
    }
}
