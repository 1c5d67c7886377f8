//! The best board against trying every board.

use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;

use super::plain;
use super::puzzles::{planted, random_board, with_newer_rules};
use crate::testing::seeded;
use crate::tiles::tuning::BestTuning;
use crate::tiles::*;
use crate::{Control, Random};

/// Bare rim edges and mismatches, if nothing else is wrong with the layout.
fn faults(puzzle: &Puzzle, placements: &[Placement]) -> Option<(usize, usize)> {
    verify(puzzle, placements).flaws.iter().try_fold(
        (0, 0),
        |(bare, mismatches), flaw| match flaw {
            Flaw::Border { .. } => Some((bare + 1, mismatches)),
            Flaw::Seam { .. } => Some((bare, mismatches + 1)),
            Flaw::CellEmpty { .. } | Flaw::PieceMissing { .. } => Some((bare, mismatches)),
            Flaw::Hint { hint } if puzzle.hints()[*hint].cell >= placements.len() => {
                Some((bare, mismatches))
            }
            _ => None,
        },
    )
}

fn try_all(puzzle: &Puzzle, laid: &mut Vec<Placement>, least: &mut (usize, usize)) {
    let Some(so_far) = faults(puzzle, laid).filter(|so_far| so_far < least) else { return };
    if laid.len() == puzzle.board().cells().len() {
        return *least = so_far;
    }
    for piece in 0..puzzle.pieces().len() {
        for Pose { turn, flipped } in puzzle
            .poses()
            .filter(|_| laid.iter().all(|other| other.piece != piece))
            .collect::<Vec<_>>()
        {
            laid.push(Placement::new(piece, laid.len(), turn, flipped));
            try_all(puzzle, laid, least);
            laid.pop();
        }
    }
}

fn spoilt(random: &mut Random, board: Board, labels: Label, mismatches: usize) -> Puzzle {
    let rules = Rules::default()
        .with_turning(random.below(4) > 0)
        .with_flipping(board.cells().len() != 6 && random.below(4) == 0);
    let rules = Rules {
        border: random.pick(&[None, Some(0)]),
        ..rules.with_pairs([(1, 2)].into_iter().take(random.below(2)))
    };
    let pieces = planted(random, &board, &rules, &(1..=labels).collect::<Vec<_>>());
    let mut whole = Puzzle::new(board.clone(), pieces, rules, Vec::new()).unwrap();
    // Trying all boards of six cells with spare pieces takes too long.
    if board.cells().len() != 6 {
        whole = with_newer_rules(random, whole);
    }
    let mut pieces = whole.pieces().to_vec();
    let rules = whole.rules().clone();
    for _ in 0..mismatches {
        pieces[random.below(board.cells().len())][random.below(board.shape().sides())] =
            random.below(labels as usize + 9) as Label % (labels + 6);
    }
    let hint = Hint::new(1, 1, random.pick(&[None, Some(Pose::turned(0))]));
    let with = |hints| Puzzle::new(board.clone(), pieces.clone(), rules.clone(), hints);
    with(vec![hint; usize::from(random.below(3) == 0 || rules.uniform_border)])
        .or_else(|_| with(Vec::new()))
        .unwrap()
}

fn assert_scores_as_claimed(puzzle: &Puzzle, found: &Best) -> (usize, usize) {
    let checked = verify(puzzle, &found.placements);
    assert_eq!(
        (checked.matched, checked.seams, found.placements.len()),
        (found.matched, found.seams, puzzle.board().cells().len())
    );
    assert_eq!(found.solvable == Some(true), checked.flaws.is_empty());
    faults(puzzle, &found.placements).unwrap()
}

/// A control with the default tuning for half of all seeds, and a random one for the rest.
fn tuned(seed: u64) -> Control {
    if seed.is_multiple_of(2) {
        return Control::new();
    }
    Control::new().with_setting(BestTuning::drawn(&mut Random::new(seed)))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn proven_optima_are_those_of_trying_all(seed: u64, shape in 0..5usize, mismatches in 0..14usize) {
        let boards = [Board::rectangle(3, 2), Board::rectangle(2, 2), Board::triangle(Shape::Triangle, 2), Board::hexagon(Shape::Triangle, 1), Board::triangle(Shape::Hexagon, 2)];
        let puzzle = spoilt(&mut Random::new(seed), boards[shape].clone().unwrap(), 9, mismatches);
        let control = tuned(seed).with_threads(1 + mismatches % 2);
        let found = best(&puzzle, &Attempt::new(seed), &control, |_| {});
        let mut least = (usize::MAX, 0);
        try_all(&puzzle, &mut Vec::new(), &mut least);
        prop_assert!(found.optimal);
        prop_assert_eq!(assert_scores_as_claimed(&puzzle, &found), least, "{:?}", puzzle);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_board_on_the_way_is_full_and_has_its_score(seed: u64, shape in 0..4usize, steps in prop::sample::select(vec![0, 20_000_000])) {
        let boards = [Board::rectangle(13, 12), Board::rectangle(7, 5), Board::hexagon(Shape::Triangle, 4), Board::hexagon(Shape::Hexagon, 5)];
        let random = &mut Random::new(seed);
        let puzzle = spoilt(random, boards[shape].clone().unwrap(), 12, 3);
        let mut shown = Vec::new();
        let found = best(&puzzle, &Attempt::new(seed), &tuned(seed).with_step_limit(steps), |better| shown.push(assert_scores_as_claimed(&puzzle, better)));
        prop_assert_eq!(shown.last(), Some(&assert_scores_as_claimed(&puzzle, &found)));
        prop_assert!(shown.is_sorted_by(|a, b| a.0 == b.0 && a.1 >= b.1));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_limit_in_steps_leaves_a_solution_where_the_plain_solver_has_one(seed: u64) {
        let random = &mut Random::new(seed);
        let board = random_board(random);
        let mismatches = random.pick(&[0, 0, 1]);
        let puzzle = spoilt(random, board, 7, mismatches);
        let found = best(&puzzle, &Attempt::new(seed), &Control::new().with_step_limit(20_000_000), |_| {});
        assert_scores_as_claimed(&puzzle, &found);
        let pictures = plain::pictures(&puzzle, 0);
        prop_assume!(pictures.is_some());
        prop_assert_eq!(found.solvable == Some(true), !pictures.unwrap().is_empty(), "{:?}", puzzle);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_solution_takes_a_few_times_the_steps_of_solving(seed: u64, shape in 0..4usize) {
        let (board, labels) = [
            (Board::rectangle(10, 10), 30),
            (Board::rectangle(20, 6), 24),
            (Board::hexagon(Shape::Triangle, 4), 30),
            (Board::hexagon(Shape::Hexagon, 5), 16),
        ][shape].clone();
        let puzzle = spoilt(&mut Random::new(seed), board.unwrap(), labels, 0);
        let solving = Control::new().with_step_limit(20_000_000);
        prop_assume!(matches!(solve(&puzzle, &solving), Outcome::Solved(_)));
        let limit = 12 * solving.steps().max(1_000_000);
        let found = best(&puzzle, &Attempt::new(seed), &Control::new().with_step_limit(limit), |_| {});
        prop_assert_eq!(found.solvable, Some(true));
    }
}

#[test]
fn a_uniform_border_holds_as_far_as_the_hints_let_it() {
    let board = Board::rectangle(3, 3).unwrap();
    let mut pieces =
        planted(&mut Random::new(1), &board, &Rules::default().with_border(0), &[1, 2, 3]);
    pieces[0][0] = 9;
    let rules = Rules { uniform_border: true, ..Rules::default() };
    let puzzle =
        Puzzle::new(board, pieces, rules, vec![Hint::new(0, 0, Some(Pose::turned(0)))]).unwrap();
    let found = best(&puzzle, &Attempt::new(1), &Control::new(), |_| {});
    assert_eq!(assert_scores_as_claimed(&puzzle, &found), (1, 0));
}

#[test]
fn a_forecast_paces_the_search_as_a_step_limit_does() {
    const STEPS: u64 = 60_000_000;
    let board = Board::rectangle(12, 12).unwrap();
    let rules = Rules::default().with_border(0);
    let pieces = planted(&mut Random::new(1), &board, &rules, &(1..=12).collect::<Vec<_>>());
    let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
    let watched = || {
        Control::new()
            .with_watcher(|control| if control.steps() < STEPS { Continue(()) } else { Break(()) })
    };
    let run = |control: Control| best(&puzzle, &Attempt::new(1), &control, |_| {}).placements;
    let limited = run(Control::new().with_step_limit(STEPS));
    assert_eq!(run(watched().with_forecast(|steps| STEPS.saturating_sub(steps))), limited);
    assert_ne!(run(watched()), limited);
}

/// A bordered board of squares with the given pieces as hints, and its solution.
fn hinted(side: usize, labels: Label, hints: &[usize]) -> (Puzzle, Vec<Placement>) {
    let board = Board::rectangle(side, side).unwrap();
    let rules = Rules::default().with_border(0);
    let pieces = planted(&mut Random::new(1), &board, &rules, &(1..=labels).collect::<Vec<_>>());
    let hints = hints.iter().map(|&cell| Hint::new(cell, cell, Some(Pose::turned(0)))).collect();
    (
        Puzzle::new(board, pieces, rules, hints).unwrap(),
        (0..side * side).map(|cell| Placement::new(cell, cell, 0, false)).collect(),
    )
}

#[test]
fn a_known_board_is_kept_and_finished() {
    let (puzzle, mut board) = hinted(14, 16, &[30]);
    board[100].piece = 101;
    board[101].piece = 100;
    board[150].turn = 1;
    let attempt = Attempt { known: vec![board[1..].to_vec(), board.clone()], ..Attempt::new(1) };
    let run = |steps| best(&puzzle, &attempt, &Control::new().with_step_limit(steps), |_| {});
    assert_eq!(run(0).placements, board);
    assert_eq!(run(300_000_000).solvable, Some(true));
}

#[test]
fn a_printed_frame_costs_few_seams() {
    let board = Board::rectangle(10, 10).unwrap();
    let random = &mut Random::new(1);
    let pieces = planted(random, &board, &Rules::default(), &(1..=11).collect::<Vec<_>>());
    let frame = board.rim().into_iter().map(|(cell, side)| Some(pieces[cell][side])).collect();
    let puzzle =
        Puzzle::new(board, pieces, Rules { frame, ..Rules::default() }, Vec::new()).unwrap();
    let found =
        best(&puzzle, &Attempt::new(1), &Control::new().with_step_limit(200_000_000), |_| {});
    assert!(matches!(assert_scores_as_claimed(&puzzle, &found), (0, ..=16)), "{}", found.matched);
}

#[test]
fn the_checker_names_each_flaw() {
    let rules = Rules::default().with_border(0).with_turning(false);
    let puzzle = Puzzle::new(
        Board::rectangle(2, 1).unwrap(),
        vec![vec![0, 1, 0, 0], vec![0, 0, 0, 1]],
        rules,
        vec![Hint::new(0, 0, None)],
    )
    .unwrap();
    let flaws = |layout: &[(usize, usize, usize)]| {
        verify(
            &puzzle,
            &layout
                .iter()
                .map(|&(piece, cell, turn)| Placement::new(piece, cell, turn, false))
                .collect::<Vec<_>>(),
        )
        .flaws
    };
    assert_eq!(flaws(&[(1, 1, 0), (0, 0, 0)]), []);
    assert_eq!(
        flaws(&[(0, 0, 0), (1, 0, 0), (9, 1, 0)]),
        [
            Flaw::CellRepeated { cell: 0 },
            Flaw::Unknown { placement: 2 },
            Flaw::PieceMissing { piece: 1 },
            Flaw::CellEmpty { cell: 1 }
        ]
    );
    assert_eq!(
        flaws(&[(1, 0, 2), (1, 1, 1)]),
        [
            Flaw::Pose { cell: 0 },
            Flaw::Pose { cell: 1 },
            Flaw::PieceMissing { piece: 0 },
            Flaw::PieceRepeated { piece: 1 },
            Flaw::Hint { hint: 0 },
            Flaw::Seam { cell: 0, side: 1 },
            Flaw::Border { cell: 1, side: 0 }
        ]
    );
}
