//! Easy puzzles take few steps, whatever makes them easy.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use super::forced::tuned;
use super::plain::checked;
use super::puzzles::planted;
use crate::tiles::tuning::Tuning;
use crate::tiles::*;
use crate::{Control, Random};

fn puzzle(board: Result<Board, PuzzleError>, rules: Rules, labels: Label) -> Puzzle {
    let board = board.unwrap();
    let pieces = planted(&mut Random::new(3), &board, &rules, &(1..=labels).collect::<Vec<_>>());
    Puzzle::new(board, pieces, rules, Vec::new()).unwrap()
}

/// A solution, and the steps that it took.
fn solved(puzzle: &Puzzle) -> (Vec<Placement>, u64) {
    let control = Control::new().with_step_limit(1_000_000_000);
    let Outcome::Solved(solution) = solve(puzzle, &control) else {
        panic!("{:?}", Stats::of(&control))
    };
    checked(puzzle, &solution);
    (solution, control.steps())
}

#[test]
fn hints_cost_no_more_than_a_small_factor() {
    let boards = [
        (Board::rectangle(12, 12), 45),
        (Board::triangle(Shape::Triangle, 13), 110),
        (Board::hexagon(Shape::Hexagon, 6), 35),
    ];
    for (board, labels) in boards {
        let free = puzzle(board, Rules::default(), labels);
        let control = Control::new();
        count(&free, Scope::default(), &control);
        let solution = solved(&free).0;
        let random = &mut Random::new(1);
        for hints in [1, 1, 2, 3, 20] {
            let mut given = solution.clone();
            random.shuffle(&mut given);
            let hints =
                given[..hints].iter().map(|laid| Hint::new(laid.piece, laid.cell, None)).collect();
            let hinted =
                Puzzle::new(free.board().clone(), free.pieces().to_vec(), Rules::default(), hints)
                    .unwrap();
            let steps = solved(&hinted).1;
            assert!(steps <= 8 * control.steps() + 5_000_000, "{steps} {:?}", control);
        }
    }
}

#[test]
fn large_bordered_boards_with_very_few_labels_are_solved() {
    for (board, labels) in [(Board::rectangle(20, 20), 2), (Board::hexagon(Shape::Triangle, 8), 3)]
    {
        solved(&puzzle(board, Rules::default().with_border(0), labels));
    }
}

#[test]
fn signed_pieces_that_cannot_turn_are_solved() {
    let rules = Rules::default().with_pairs([(1, 2), (3, 4)]).with_turning(false);
    for side in [10, 13, 20] {
        solved(&puzzle(Board::rectangle(side, side), rules.clone(), 4));
    }
}

#[test]
fn a_small_board_in_parts_is_solved() {
    let is_kept =
        |cell: &&Cell| ![(1, 1), (2, 0), (2, 1), (3, 7), (4, 4)].contains(&(cell.row, cell.col));
    let cells = Board::hexagon(Shape::Triangle, 3)
        .unwrap()
        .cells()
        .iter()
        .filter(is_kept)
        .copied()
        .collect::<Vec<_>>();
    let island = Cell { row: 9, col: 1, points_up: true };
    let board = Board::from_cells(Shape::Triangle, [cells, vec![island]].concat());
    let steps = solved(&puzzle(board, Rules::default().with_flipping(true), 100)).1;
    assert!(steps < 100_000_000, "{steps}");
}

#[test]
fn a_list_starts_at_once_and_repeats_nothing_when_its_memory_is_full() {
    let pieces = [[1, 1, 1, 2], [1, 2, 1, 2], [1, 1, 2, 2], [1, 2, 2, 2]]
        .map(|piece| vec![piece.to_vec(); 9])
        .concat();
    let loose =
        Puzzle::new(Board::rectangle(6, 6).unwrap(), pieces, Rules::default(), Vec::new()).unwrap();
    let control = Control::new().with_step_limit(200_000_000);
    let mut seen = BTreeSet::new();
    for_each_solution(&loose, Scope::default(), &control, |solution| {
        assert!(seen.insert(checked(&loose, solution)));
        if seen.len() < 2000 { Continue(()) } else { Break(()) }
    });
    assert_eq!(seen.len(), 2000);

    let small = puzzle(Board::rectangle(3, 3), Rules::default(), 3);
    let all = count(&small, Scope::default(), &Control::new());
    for remembered_bytes in [200, 20_000, 1 << 28] {
        let tuning = Tuning {
            remembered_bytes,
            small_search: false,
            hasty_steps: 1.0,
            overrun: 0.0,
            first_restart_steps: 1000,
            ..Tuning::DEFAULT.clone()
        };
        let control = tuned(&Control::new().with_threads(2), tuning);
        assert_eq!(for_each_solution(&small, Scope::default(), &control, |_| Continue(())), all);
    }
}
