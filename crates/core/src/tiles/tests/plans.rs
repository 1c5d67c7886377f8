//! Saved counts and shards name their work by the numbers of its tasks, so the plan of a count must
//! not change. If this test fails, the change would strand every count that a user has begun.

use super::puzzles::{complete_set, planted};
use crate::tiles::*;
use crate::{Control, Random};

fn puzzle(board: Board, labels: Label, rules: Rules, hints: &[usize]) -> Puzzle {
    let labels: Vec<Label> = (1..=labels).collect();
    let mut pieces = planted(&mut Random::new(1), &board, &rules, &labels);
    if rules.spare {
        pieces.push(pieces[3].iter().rev().copied().collect());
    }
    let hints = hints.iter().map(|&cell| Hint::new(cell, cell, None)).collect();
    Puzzle::new(board, pieces, rules, hints).unwrap()
}

/// The number of tasks, and a digest of the solutions in each.
fn plan(puzzle: &Puzzle, scope: Scope) -> (usize, u64) {
    let mut sums = Vec::new();
    let reached = |checkpoint: &Checkpoint| sums.push(checkpoint.census.count.pictures);
    resume(puzzle, scope, Checkpoint::default(), &Control::new(), reached).unwrap();
    (sums.len(), sums.iter().fold(0, |digest: u64, &sum| (digest * 31 + sum) % 1_000_000_007))
}

#[test]
fn the_plans_of_counts_are_those_of_this_edition() {
    let squares = |width, height| Board::rectangle(width, height).unwrap();
    let free = Rules::default;
    let bordered = || free().with_border(0);
    let puzzles = [
        Puzzle::new(squares(6, 4), complete_set(4, 3), bordered(), Vec::new()).unwrap(),
        puzzle(squares(5, 5), 4, bordered(), &[]),
        puzzle(squares(5, 5), 3, bordered().with_pairs([(1, 2)]).with_turning(false), &[12]),
        puzzle(squares(4, 4), 6, free(), &[]),
        puzzle(squares(4, 4), 6, free().with_flipping(true), &[5]),
        puzzle(squares(4, 3), 5, Rules { spare: true, ..free() }, &[]),
        puzzle(Board::hexagon(Shape::Triangle, 2).unwrap(), 5, bordered(), &[]),
        puzzle(Board::hexagon(Shape::Hexagon, 3).unwrap(), 6, free(), &[]),
    ];
    let mut plans: Vec<(usize, u64)> =
        puzzles.iter().map(|puzzle| plan(puzzle, Scope::default())).collect();
    plans.push(plan(&puzzles[0], Scope::shard(2, 3).unwrap()));
    assert_eq!(
        (PLAN_EDITION, &plans[..]),
        (
            "0.3.0",
            &[
                (503, 640560162),
                (1, 4),
                (1, 1),
                (19, 276074762),
                (251, 555471882),
                (32, 310703430),
                (2, 21504),
                (6, 355001472),
                (134, 720180479)
            ][..]
        )
    );
}
