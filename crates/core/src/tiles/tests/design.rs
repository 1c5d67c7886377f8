//! Designs and their difficulty, against the plain counter.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::plain::{self, Turns};
use super::puzzles::{self, planted};
use crate::testing::seeded;
use crate::tiles::difficulty::rate_by_sample;
use crate::tiles::*;
use crate::{Control, Random};

fn all_differ(puzzle: &Puzzle) -> bool {
    let turns = |piece: &Vec<Label>| {
        (0..piece.len()).map(|turn| [&piece[turn..], &piece[..turn]].concat()).collect::<Vec<_>>()
    };
    let mut faces = puzzle.pieces().to_vec();
    if puzzle.rules().flip {
        faces.extend(puzzle.pieces().iter().map(|piece| piece.iter().rev().copied().collect()));
    }
    let all: Vec<_> = faces.iter().flat_map(turns).collect();
    BTreeSet::from_iter(&all).len() == all.len()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn designed_puzzles_are_unique(seed: u64) {
        let random = &mut Random::new(seed);
        let board = puzzles::random_board(random);
        let rules = Rules {
            pairs: (1..=random.pick(&[0, 20])).map(|label| (label, label + 30)).collect(),
            border: random.pick(&[None, Some(0)]),
            turn: random.below(4) > 0,
            uniform_border: random.below(6) == 0,
            ..Rules::default()
        };
        let specification = Specification { seed, candidates: 3, has_frame: random.below(4) == 0, spares: random.pick(&[0, 0, 0, 2]), allows_alike: random.below(2) == 0, ..Specification::new(board, rules, (1..=20).collect()) };
        // A board in several parts has parts that turn on their own.
        let made = design(&specification, &Control::new(), drop);
        if made.as_ref().is_err_and(|error| *error == DesignError::Symmetric) {
            prop_assume!(!specification.rules.uniform_border && specification.spares == 0);
            let generic = planted(random, &specification.board, &specification.rules, &(100..100_000).collect::<Vec<_>>());
            let unpaired = Rules { pairs: Vec::new(), ..specification.rules.clone() };
            let generic = Puzzle::new(specification.board.clone(), generic, unpaired, Vec::new()).unwrap();
let turns = Turns::of(&generic); let pictures = plain::pictures(&generic, 0).unwrap();
            prop_assert!(pictures.iter().any(|picture| turns.least(picture) != turns.least(pictures.first().unwrap())));
            return Ok(());
        }
        // A frame leaves the pieces of the smallest boards no room to differ.
        prop_assume!(specification.board.cells().len() > 3 + specification.spares || made.as_ref().err() != Some(&DesignError::Alike));
        let made = made.unwrap();
        prop_assert!(specification.allows_alike || all_differ(&made.puzzle));
        let alone = Specification { seed: made.seed, candidates: 1, ..specification.clone() };
        prop_assert_eq!(&design(&alone, &Control::new(), drop).unwrap().puzzle, &made.puzzle);
        prop_assert_eq!(&design(&specification, &Control::new().with_threads(3), drop).unwrap().puzzle, &made.puzzle);
let turns = Turns::of(&made.puzzle); let pictures = plain::pictures(&made.puzzle, 0);
        prop_assume!(pictures.is_some());
        prop_assert_eq!(pictures.unwrap().iter().map(|picture| turns.least(picture)).collect::<BTreeSet<_>>().len(), 1);
    }

    #[test]
    fn the_difficulty_is_what_a_plain_search_meets(seed: u64) {
        let puzzle = puzzles::random_puzzle(seed);
        let layouts = plain::partial_layouts(&puzzle);
        // Borders that a hint or the frame rules out are not even begun.
        prop_assume!(layouts.is_some() && !(puzzle.rules().uniform_border && (puzzle.hints().len() + puzzle.rules().frame.len() > 0)));
        let difficulty = rate(&puzzle, &Control::new()).unwrap();
        prop_assert_eq!((difficulty.layouts, difficulty.exact), (layouts.unwrap() as f64, true));
    }
}

#[test]
fn a_sample_comes_near_the_count() {
    for seed in 0..5 {
        let board = Board::rectangle(4, 4).unwrap();
        let rules = Rules::default();
        let pieces = planted(&mut Random::new(seed), &board, &rules, &(0..9).collect::<Vec<_>>());
        let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
        let [all, some] = [usize::MAX, 1000]
            .map(|sample| rate_by_sample(&puzzle, sample, &Control::new()).unwrap());
        assert!(
            all.exact && !some.exact && (0.8..1.25).contains(&(some.layouts / all.layouts)),
            "{all} {some}"
        );
    }
}

#[test]
fn every_difficulty_in_the_stated_range_is_reached() {
    let board = Board::rectangle(3, 2).unwrap();
    let aimed = |target| {
        let specification = Specification::new(board.clone(), Rules::default(), (0..17).collect());
        design(&Specification { target: Some(target), ..specification }, &Control::new(), drop)
    };
    let Err(DesignError::OutOfReach(low, high)) = aimed(Target::Layouts(1e9)) else { panic!() };
    for step in 0..=4 {
        let goal = low.layouts * (high.layouts / low.layouts).powf(f64::from(step) / 4.0);
        let Design { puzzle, .. } = aimed(Target::Layouts(goal)).unwrap();
        assert!((0.5..=2.0).contains(&(plain::partial_layouts(&puzzle).unwrap() as f64 / goal)));
        assert!(all_differ(&puzzle) && plain::pictures(&puzzle, 0).unwrap().len() == 2);
    }
}

#[test]
fn a_level_depends_on_the_board_and_not_on_the_labels() {
    let aimed = |target, labels: Label, seed| {
        let board = Board::rectangle(3, 3).unwrap();
        let specification = Specification::new(board, Rules::default(), (0..labels).collect());
        let specification = Specification { target: Some(target), seed, ..specification };
        design(&specification, &Control::new(), drop)
    };
    let mut below = 0.0;
    for target in [Target::Easy, Target::Medium, Target::Hard] {
        let Err(DesignError::TooFewLabels(needed)) = aimed(target, 2, 0) else { panic!() };
        let needed = needed as Label;
        assert!(aimed(target, needed - 1, 0).is_err());
        let made = aimed(target, needed, 1).unwrap();
        assert_eq!(made.puzzle, aimed(target, 40, 1).unwrap().puzzle);
        assert!(!made.are_levels_close && made.difficulty.layouts > 4.0 * below);
        below = made.difficulty.layouts;
    }
}
