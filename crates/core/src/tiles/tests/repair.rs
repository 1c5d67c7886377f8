//! Repairs against a plain twin, which tries every label on every edge with the plain counter.

use proptest::prelude::*;

use super::plain::pictures;
use super::puzzles::{planted, random_board, with_newer_rules};
use crate::testing::seeded;
use crate::tiles::{Label, Puzzle, Rules, repairs};
use crate::{Control, Random};

const LABELS: Label = 9;

type Change = (usize, Option<(usize, Label)>);

fn changed(puzzle: &Puzzle, (piece, edge): Change) -> Puzzle {
    let mut pieces = puzzle.pieces().to_vec();
    match edge {
        Some((side, label)) => pieces[piece][side] = label,
        None => pieces[piece][1..].reverse(),
    }
    Puzzle::new(puzzle.board().clone(), pieces, puzzle.rules().clone(), Vec::new()).unwrap()
}

fn plain_repairs(puzzle: &Puzzle) -> Option<Vec<Change>> {
    let mut found = Vec::new();
    for piece in 0..puzzle.pieces().len() {
        let edges = (0..puzzle.pieces()[0].len())
            .flat_map(|side| (0..=LABELS).map(move |label| Some((side, label))));
        for edge in edges.chain([None]) {
            if !pictures(&changed(puzzle, (piece, edge)), 0)?.is_empty() {
                found.push((piece, edge));
            }
        }
    }
    Some(found)
}

proptest! {
    #![proptest_config(seeded(300))]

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
let piece = random.below(whole.pieces().len()); let side = random.below(whole.pieces()[0].len());
        let typo = (random.below(3) > 0).then(|| (side, random.below(LABELS as usize + 1) as Label));
        let spoilt = changed(&whole, (piece, typo));
        if pictures(&spoilt, 0).is_some_and(|pictures| pictures.is_empty()) {
            let listed = repairs(&spoilt, &Control::new().with_threads(1 + random.below(2)));
            let found: Vec<_> = listed.found.iter().map(|repair| (repair.piece, repair.edge)).collect();
            let truth = (piece, typo.map(|_| (side, whole.pieces()[piece][side])));
            prop_assert!(listed.complete && found.contains(&truth), "{:?}", spoilt);
            if let Some(plain) = plain_repairs(&spoilt) {
                prop_assert_eq!(found, plain, "{:?}", spoilt);
            }
            prop_assert!(!repairs(&spoilt, &Control::new().with_step_limit(1)).complete);
        }
    }
}
