//! The search for small puzzles, against the plain counter and the planned search.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use proptest::prelude::*;

use super::forced::tuned;
use super::plain::{self, Turns, checked};
use super::puzzles::{planted, random_puzzle};
use crate::testing::seeded;
use crate::tiles::model::merged::Model;
use crate::tiles::model::obstacle::obstacles_in;
use crate::tiles::small::{self, Kept};
use crate::tiles::tuning::Tuning;
use crate::tiles::*;
use crate::{Control, Random};

fn planned() -> Control {
    tuned(&Control::new(), Tuning { small_search: false, ..Tuning::DEFAULT.clone() })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn it_agrees_with_the_plain_counter(seed: u64) {
        let puzzle = random_puzzle(seed);
        prop_assert_eq!(obstacles(&puzzle), obstacles_in(&Model::new(&puzzle, Tuning::DEFAULT)));
        let found = small::search(&puzzle, Scope::default(), Kept::Solutions, &Control::new());
        prop_assume!(found.is_some());
        let found = found.unwrap();
        let pictures = plain::pictures(&puzzle, 0);
        prop_assume!(pictures.is_some());
        let pictures = pictures.unwrap();
        let turns = Turns::of(&puzzle);
        let distinct: BTreeSet<_> = pictures.iter().map(|picture| turns.least(picture)).collect();
        let shown: BTreeSet<_> = found.solutions.iter().map(|(solution, _)| turns.least(&checked(&puzzle, solution))).collect();
        prop_assert_eq!(&shown, &distinct, "{:?}", puzzle);
        prop_assert_eq!(found.count, Count { pictures: pictures.len() as u64, distinct: distinct.len() as u64, complete: true }, "{:?}", puzzle);
        if let Some(arrangements) = plain::arrangements(&puzzle) {
            prop_assert_eq!(found.arrangements, u128::from(arrangements), "{:?}", puzzle);
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn all_four_counts_are_those_of_the_planned_search(seed: u64, limit in 1..5u64) {
        let puzzle = random_puzzle(seed);
        prop_assume!(small::search(&puzzle, Scope::default(), Kept::Solutions, &Control::new()).is_some());
        let expected = census(&puzzle, Scope::default(), Families::Counted, &planned()).unwrap();
        prop_assert_eq!(&census(&puzzle, Scope::default(), Families::Counted, &Control::new()).unwrap(), &expected, "{:?}", puzzle);
        let limited = count(&puzzle, Scope::default().with_limit(limit), &Control::new());
        prop_assert_eq!((limited.distinct, limited.complete), (limit.min(expected.count.distinct), expected.count.distinct < limit));
    }
}

#[test]
fn a_hard_puzzle_is_handed_over_early_and_no_solution_comes_twice() {
    let board = Board::rectangle(4, 4).unwrap();
    let labels: Vec<Label> = (1000..1006).collect();
    let pieces = planted(&mut Random::new(1), &board, &Rules::default(), &labels);
    let puzzle = Puzzle::new(board, pieces, Rules::default(), Vec::new()).unwrap();
    let control =
        tuned(&Control::new(), Tuning { small_steps: 100_000, ..Tuning::DEFAULT.clone() });
    let mut shown = Vec::new();
    let listed = for_each_solution(&puzzle, Scope::default(), &control, |solution| {
        shown.push(checked(&puzzle, solution));
        Continue(())
    });
    assert_eq!(listed, count(&puzzle, Scope::default(), &planned()));
    assert_eq!(shown.len() as u64, listed.distinct);
    assert!((1..20_000).contains(&Stats::of(&control).small_steps));
}

#[test]
fn arrangements_past_128_bits_are_still_counted() {
    let rules = Rules::default().with_turning(false);
    let puzzle =
        Puzzle::new(Board::rectangle(8, 8).unwrap(), vec![vec![1; 4]; 64], rules, Vec::new());
    let found = census(&puzzle.unwrap(), Scope::default(), Families::Skipped, &Control::new());
    assert_eq!(found.unwrap().arrangements, (1..=64_u32).product());
}
