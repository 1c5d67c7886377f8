//! Arrangements and families, against plain counts and published ones.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::plain::{self, Turns};
use super::puzzles::{complete_set, planted, random_puzzle};
use crate::Control;
use crate::testing::seeded;
use crate::tiles::model::merged::Model;
use crate::tiles::schedule::{
    choose::choose,
    context::Context,
    sampler::{Budget, Planning},
};
use crate::tiles::tuning::Tuning;
use crate::tiles::*;

/// The families of a puzzle that turns, with labels from 0 to 2 that fit themselves, and no frame or hints.
fn plain_families(puzzle: &Puzzle) -> Option<usize> {
    let rules = puzzle.rules();
    let pictures = plain::pictures(puzzle, 0)?;
    let with = |flip| {
        Puzzle::new(
            puzzle.board().clone(),
            puzzle.pieces().to_vec(),
            Rules { flip, ..rules.clone() },
            Vec::new(),
        )
        .unwrap()
    };
    let straight = Turns::of(&with(false));
    let both = Turns::of(&with(true));
    let set = |names: [Label; 3], mirrors: bool| {
        let look = |piece| {
            let posed = |Pose { turn, flipped }| {
                puzzle.edges(&Placement::new(piece, 0, turn, flipped != mirrors))
            };
            puzzle
                .poses()
                .map(|pose| {
                    posed(pose).into_iter().map(|label| names[label as usize]).collect::<Vec<_>>()
                })
                .min()
        };
        let mut set: Vec<_> = (0..puzzle.pieces().len()).map(look).collect();
        set.sort_unstable();
        set
    };
    let mut symmetries = Vec::new();
    for names in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let keeps =
            |turn: &&Vec<usize>| set(names, !straight.0.contains(turn)) == set([0, 1, 2], false);
        let keeps_border = rules.border.is_none_or(|border| names[border as usize] == border);
        symmetries
            .extend(both.0.iter().filter(|_| keeps_border).filter(keeps).map(|turn| (names, turn)));
    }
    let least = |picture: &Vec<Label>| {
        symmetries
            .iter()
            .map(|(names, turn)| {
                turn.iter().map(|&at| names[picture[at] as usize]).collect::<Vec<_>>()
            })
            .min()
    };
    Some(BTreeSet::from_iter(pictures.iter().map(least)).len())
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn arrangements_and_families_are_those_of_a_plain_count(seed: u64) {
        let puzzle = random_puzzle(seed);
        let Some(expected) = plain::arrangements(&puzzle) else { return Ok(()) };
        let shards = [1, 2].map(|shard| census(&puzzle, Scope::shard(shard, 2).unwrap(), Families::Counted, &Control::new()).unwrap());
        prop_assert_eq!(&shards[0].arrangements + &shards[1].arrangements, expected.into(), "{:?}", puzzle);
        let Rules { turn, pairs, frame, .. } = puzzle.rules();
        if *turn && pairs.is_empty() && frame.is_empty() && puzzle.hints().is_empty() && puzzle.pieces().iter().flatten().all(|&label| label < 3) {
            let families = shards.iter().map(|shard| shard.families.unwrap() as usize).sum();
            prop_assert!(plain_families(&puzzle).is_none_or(|plain| plain == families), "{families} {puzzle:?}");
        }
    }
}

#[test]
fn macmahons_squares_have_their_published_families() {
    let rules = Rules::default().with_border(0);
    let puzzle =
        Puzzle::new(Board::rectangle(6, 4).unwrap(), complete_set(4, 3), rules, Vec::new())
            .unwrap();
    let found =
        census(&puzzle, Scope::default(), Families::Counted, &Control::new().with_threads(2))
            .unwrap();
    assert_eq!((found.count.distinct, found.families), (53_312, Some(13_328)));
}

#[test]
fn the_rim_starts_at_the_topmost_corner_and_goes_clockwise() {
    assert_eq!(
        Board::rectangle(2, 1).unwrap().rim(),
        [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2), (0, 3)]
    );
    assert_eq!(
        Board::triangle(Shape::Triangle, 2).unwrap().rim(),
        [(0, 2), (3, 2), (3, 0), (1, 0), (1, 1), (0, 1)]
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_count_that_is_stopped_and_resumed_is_exact(seed: u64, shard in 1..3_usize) {
        let puzzle = random_puzzle(seed);
        let scope = Scope::shard(shard, 2).unwrap();
        let random = &mut crate::Random::new(seed);
        // Short tasks give many places to stop at.
        let tuning = Tuning { task_steps: 1e3, ..Tuning::DEFAULT.clone() };
        let control = |threads| Control::new().with_threads(threads).with_setting(tuning.clone());
        let whole = census(&puzzle, scope, Families::Counted, &control(1).with_step_limit(5_000_000)).unwrap();
        prop_assume!(whole.count.complete);
        let mut saved = Checkpoint::default();
        saved.census.families = Some(0);
        loop {
            let control = control(random.between(1, 3));
            let mut tasks = random.between(1, 1 + saved.done.last().map_or(0, |tasks| tasks.end as u32 as usize));
            let start = saved.clone();
            let killed_later = |checkpoint: &Checkpoint| match tasks {
                0 => control.stop(),
                _ => (saved, tasks) = (checkpoint.clone(), tasks - 1),
            };
            let (found, _) = resume(&puzzle, scope, start, &control, killed_later).unwrap();
            if found.count.complete {
                prop_assert_eq!(found, whole, "{:?}", puzzle);
                break;
            }
        }
    }
}

/// Shards and saved counts rest on this.
#[test]
fn a_plan_does_not_depend_on_the_threads() {
    let random = &mut crate::Random::new(1);
    let boards = [
        Board::rectangle(6, 4),
        Board::rectangle(9, 8),
        Board::hexagon(Shape::Triangle, 2),
        Board::hexagon(Shape::Hexagon, 4),
    ];
    for (board, case) in
        boards.into_iter().flatten().flat_map(|board| (0..6).map(move |case| (board.clone(), case)))
    {
        let rules = Rules { border: [None, Some(0)][case % 2], ..Rules::default() };
        let pieces =
            planted(random, &board, &rules, &(1..=[3, 6, 12][case / 2]).collect::<Vec<_>>());
        let hints = vec![Hint::new(7, 7, None); random.below(2)];
        let puzzle = Puzzle::new(board, pieces, rules, hints).unwrap();
        let plan = |threads| {
            let control = Control::new().with_threads(threads);
            let model = Model::new(&puzzle, Tuning::DEFAULT);
            let context = Context::new(&model, fearless_simd::Level::new());
            choose(&context, &control, Budget::new(Tuning::DEFAULT, 1, Planning::Hasty));
            (Stats::of(&control), control.steps())
        };
        assert_eq!([plan(2), plan(4)], [(); 2].map(|()| plan(1)), "{puzzle:?}");
    }
}

#[test]
fn a_large_set_without_symmetry_has_its_families() {
    let board = Board::rectangle(10, 10).unwrap();
    let rules = Rules::default().with_border(0);
    // Labels that are used equally often are the hardest to tell apart.
    let specification = Specification::new(board, rules, (1..=60).collect());
    let puzzle = design(&specification, &Control::new(), drop).unwrap().puzzle;
    assert_eq!(
        census(&puzzle, Scope::default(), Families::Counted, &Control::new()).unwrap().families,
        Some(1)
    );
}
