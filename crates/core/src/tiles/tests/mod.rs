//! Every engine against the plain counter.

mod best;
mod census;
mod cnf;
mod design;
mod forced;
mod plain;
mod plans;
pub(super) mod puzzles;
mod repair;
mod small;
mod stalls;
mod stops;

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;

use self::forced::{Force, Forced, tuned};
use self::plain::{Picture, Turns, checked};
use self::puzzles::{complete_set, planted, random_puzzle};
use super::tuning::Tuning;
use super::*;
use crate::testing::seeded;
use crate::tiles::engine::scan::tables::Staging;
use crate::{Control, Random, hexagon};

fn plain(
    board: Result<Board, PuzzleError>,
    pieces: Vec<Vec<Label>>,
    border: Option<Label>,
) -> Puzzle {
    Puzzle::new(board.unwrap(), pieces, Rules { border, ..Rules::default() }, Vec::new()).unwrap()
}

fn totals(puzzle: &Puzzle, forced: &Forced, shards: usize, threads: usize) -> (u64, u64) {
    let control = Control::new().with_threads(threads);
    let parts = (1..=shards)
        .map(|shard| forced.run(puzzle, Scope::shard(shard, shards).unwrap(), &control, None));
    parts
        .inspect(|count| assert!(count.complete))
        .fold((0, 0), |sum, count| (sum.0 + count.pictures, sum.1 + count.distinct))
}

fn assert_agrees(puzzle: &Puzzle, pictures: &BTreeSet<Picture>, seed: u64) {
    let turns = Turns::of(puzzle);
    let distinct: BTreeSet<Picture> = pictures.iter().map(|picture| turns.least(picture)).collect();
    let expected = (pictures.len() as u64, distinct.len() as u64);
    assert_eq!(totals(puzzle, &Forced::usual(), 1, 1), expected, "{puzzle:?}");
    assert_eq!(totals(puzzle, &Forced::drawn(seed), 1, 3), expected, "{puzzle:?}");
    assert_eq!(totals(puzzle, &Forced::drawn(!seed), 3, 2), expected, "{puzzle:?}");

    for scope in [Scope::default(), Scope::default().with_limit(3)] {
        let mut shown = Vec::new();
        let mut visit = |solution: &[Placement]| {
            shown.push(turns.least(&checked(puzzle, solution)));
            Continue(())
        };
        let count = Forced::drawn(seed / 7).run(
            puzzle,
            scope,
            &Control::new().with_threads(2),
            Some(&mut visit),
        );
        let wanted = if scope == Scope::default() { distinct.len() } else { distinct.len().min(3) };
        assert_eq!((shown.len(), count.distinct as usize), (wanted, wanted));
        assert_eq!(
            shown
                .iter()
                .filter(|&picture| distinct.contains(picture))
                .collect::<BTreeSet<_>>()
                .len(),
            wanted
        );
        assert!(!count.complete || count.pictures == expected.0);
        assert!(count.complete || wanted == 3);
    }
    match solve(puzzle, &Control::new()) {
        Outcome::Solved(solution) => assert!(pictures.contains(&checked(puzzle, &solution))),
        outcome => assert_eq!((outcome, pictures.len()), (Outcome::NoSolution, 0)),
    }
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn counts_and_solutions_agree_with_the_plain_counter(seed: u64) {
        let puzzle = random_puzzle(seed);
        let pictures = plain::pictures(&puzzle, 0);
        prop_assume!(pictures.is_some());
        assert_agrees(&puzzle, &pictures.unwrap(), seed);
    }
}

#[test]
fn synonyms_fit_alike_and_count_apart() {
    let mut compared = 0;
    for seed in 0..700 {
        let puzzle = puzzles::with_synonyms(&mut Random::new(seed), &random_puzzle(seed));
        let Some(puzzle) = puzzle else { continue };
        let Some(pictures) = plain::pictures(&puzzle, 0) else { continue };
        assert_agrees(&puzzle, &pictures, seed);
        let counted =
            census(&puzzle, Scope::default(), Families::Skipped, &Control::new()).unwrap();
        assert_eq!(counted.count.pictures, pictures.len() as u64);
        if let Some(arrangements) = plain::arrangements(&puzzle) {
            assert_eq!(counted.arrangements, arrangements.into());
        }
        compared += 1;
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn pairs_that_form_a_chain_are_refused() {
    let with = |pairs: &[(Label, Label)], border| {
        let rules = Rules { pairs: pairs.to_vec(), border, ..Rules::default() };
        Puzzle::new(Board::rectangle(1, 1).unwrap(), vec![vec![1; 4]], rules, Vec::new()).err()
    };
    assert_eq!(with(&[(1, 2), (3, 2), (2, 1)], Some(2)), None);
    assert_eq!(with(&[(1, 2), (2, 3), (3, 4)], None), Some(PuzzleError::PairsChained(1)));
    assert_eq!(with(&[(1, 1), (1, 2)], None), Some(PuzzleError::PairsChained(0)));
    assert_eq!(with(&[(1, 2), (3, 2)], Some(3)), Some(PuzzleError::SynonymAsBorder));
}

/// The counts in two shards, then the verdict, under a random tuning.
fn assert_tuning_is_harmless(puzzle: &Puzzle, expected: (u64, u64), seed: u64) {
    let tuning = Tuning::drawn(&mut Random::new(seed));
    let control = tuned(&Control::new().with_threads(2), tuning.clone());
    let [a, b] =
        [1, 2].map(|shard| count(puzzle, Scope::shard(shard, 2).unwrap(), &control.sibling()));
    assert!(a.complete && b.complete);
    assert_eq!(
        (a.pictures + b.pictures, a.distinct + b.distinct),
        expected,
        "{puzzle:?}\n{tuning:?}"
    );
    match solve(puzzle, &control) {
        Outcome::Solved(solution) => assert_eq!(verify(puzzle, &solution).flaws, []),
        outcome => assert_eq!((outcome, expected.0), (Outcome::NoSolution, 0), "{tuning:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_tuning_changes_a_count_or_a_verdict(seed: u64) {
        let random = &mut Random::new(seed);
        // Every other board is large enough for planning to reach the scan and the walk.
        let puzzle = if seed.is_multiple_of(2) {
            random_puzzle(seed)
        } else {
            let boards = [Board::rectangle(4, 4), Board::rectangle(7, 3), Board::hexagon(Shape::Triangle, 2), Board::triangle(Shape::Hexagon, 4)];
            let board = boards[random.below(boards.len())].clone().unwrap();
            let rules = Rules { border: random.pick(&[None, Some(0)]), flip: random.below(6) == 0, ..Rules::default() };
            let labels = board.cells().len() / if rules.border.is_some() { 4 } else { 2 } + random.below(3);
            let mut pieces = planted(random, &board, &rules, &(1..=labels as Label).collect::<Vec<_>>());
            pieces[1].swap(1, random.between(1, 2));
            Puzzle::new(board, pieces, rules, Vec::new()).unwrap()
        };
        let expected = Forced::new(Force::Fewest, 1e9).run(&puzzle, Scope::default(), &Control::new().with_step_limit(2_000_000), None);
        prop_assume!(expected.complete);
        assert_tuning_is_harmless(&puzzle, (expected.pictures, expected.distinct), seed / 2);
    }
}

#[test]
fn every_engine_counts_the_full_boards_among_its_nodes() {
    let board = Board::rectangle(4, 3).unwrap();
    let rules = Rules::default().with_turning(false);
    let pieces = planted(&mut Random::new(5), &board, &rules, &[1, 2, 3, 4]);
    let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
    let scans = [Staging::Single, Staging::Paired].map(|staging| Force::Scan { staging });
    for force in [Force::Fewest, Force::PinnedWalk, Force::FloatingWalk].into_iter().chain(scans) {
        let control = Control::new();
        let count = Forced::new(force, 1e9).run(&puzzle, Scope::default(), &control, None);
        let nodes = Stats::of(&control).nodes;
        assert!(count.pictures > 0 && nodes.iter().max() > nodes.last(), "{force:?}");
        assert_eq!((nodes.len(), nodes[0], nodes[12]), (13, 0, count.pictures), "{force:?}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Boards with middle lines, from too few labels for the anchor to be without a twin to plenty.
    #[test]
    fn growing_a_block_counts_as_pinning_does(seed: u64, labels in 0..3usize) {
        let random = &mut Random::new(seed);
        let boards = [Board::rectangle(5, 3), Board::rectangle(3, 3), Board::rectangle(9, 1), Board::rectangle(6, 2), Board::triangle(Shape::Triangle, 3), Board::hexagon(Shape::Triangle, 1), Board::hexagon(Shape::Hexagon, 2), Board::triangle(Shape::Hexagon, 4)];
        let board = boards[random.below(boards.len())].clone().unwrap();
        let rules = Rules::default().with_turning(random.below(4) > 0).with_flipping(random.below(4) == 0);
        let rules = rules.with_pairs((0..random.pick(&[0, 40])).map(|label| (label, label + 40)));
        let mut pieces = planted(random, &board, &rules, &(0..[12, 20, 40][labels]).collect::<Vec<_>>());
        if labels == 0 {
            let few = planted(random, &board, &rules, &[0, 1]);
            pieces = (0..pieces.len()).map(|piece| few[piece % 2].clone()).collect();
        }
        let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
        let expected = Forced::new(Force::Fewest, 1e9).run(&puzzle, Scope::default(), &Control::new().with_step_limit(3_000_000), None);
        prop_assume!(expected.complete && obstacles(&puzzle).is_empty());
        let growing = Forced::new(Force::FloatingWalk, 200.0);
        prop_assert_eq!(totals(&puzzle, &growing, 2, 2), (expected.pictures, expected.distinct));
        prop_assert!(growing.has_run.get());
    }

    #[test]
    fn tiles_agrees_with_hexagon(seed: u64, kind in 0..2usize) {
        let random = &mut Random::new(seed);
        let pieces = hexagon::generate([hexagon::Kind::Unique, hexagon::Kind::OpenRing][kind], random);
        let labels = pieces.iter().map(|piece| piece.edges().map(Label::from).to_vec()).collect();
        let puzzle = plain(Board::hexagon(Shape::Hexagon, 2), labels, None);
        let solutions = hexagon::solve_all(&pieces).len() as u64;
        prop_assert_eq!(totals(&puzzle, &Forced::drawn(seed), 1, 1), (6 * solutions, solutions));
    }

    #[test]
    fn the_fullest_board_is_as_full_as_the_plain_search_finds(seed: u64) {
        let random = &mut Random::new(seed);
        let board = puzzles::random_board(random);
        let pieces = board.cells().iter().map(|_| (0..board.shape().sides()).map(|_| random.below(12) as Label).collect()).collect();
        let puzzle = plain(Ok(board), pieces, None);
        prop_assume!(solve(&puzzle, &Control::new()) == Outcome::NoSolution);
        let partial = fullest(&puzzle, &Outcome::NoSolution, &Control::new());
        checked(&puzzle, &partial.placements);
        let holes = puzzle.pieces().len() - partial.placements.len();
        prop_assert!(partial.most_possible);
        prop_assert_eq!(partial.misfit.is_some(), holes == 1);
        let fuller = plain::pictures(&puzzle, holes - 1);
        prop_assume!(fuller.is_some());
        prop_assert_eq!(fuller, Some(BTreeSet::new()));
    }

}

#[test]
fn sets_with_many_symmetries_agree_with_the_plain_counter() {
    let mut ring = Board::hexagon(Shape::Hexagon, 2).unwrap().cells().to_vec();
    ring.remove(3);
    let three_colours = || {
        complete_set(3, 3)
            .into_iter()
            .filter(|piece| piece.contains(&0) || piece.contains(&1) && piece.contains(&2))
    };
    let of_two_colours = complete_set(3, 3)
        .into_iter()
        .filter(|piece| piece.iter().collect::<BTreeSet<_>>().len() == 2);
    let puzzles = [
        plain(Board::rectangle(3, 2), complete_set(4, 2), None),
        plain(Board::triangle(Shape::Triangle, 2), complete_set(3, 2), None),
        plain(Board::hexagon(Shape::Triangle, 1), of_two_colours.collect(), None),
        plain(Board::triangle(Shape::Triangle, 3), three_colours().collect(), Some(0)),
        plain(Board::rectangle(2, 2), vec![vec![1, 1, 2, 2]; 4], None),
        plain(Board::from_cells(Shape::Hexagon, ring), vec![vec![1, 1, 2, 1, 1, 2]; 6], None),
    ];
    for puzzle in &puzzles {
        let pictures = plain::pictures(puzzle, 0).unwrap();
        for seed in 0..12 {
            assert_agrees(puzzle, &pictures, seed);
        }
    }
}

#[test]
fn macmahons_squares_have_their_published_count() {
    let puzzle = plain(Board::rectangle(6, 4), complete_set(4, 3), Some(0));
    assert_eq!(totals(&puzzle, &Forced::usual(), 1, 2), (8 * 13_328, 4 * 13_328));
}

/// These reach the wide words, the long pages and the large-board paths, beyond the plain counter.
#[test]
fn the_engines_agree_on_larger_boards() {
    let boards = [
        (Board::rectangle(5, 4), 7, None),
        (Board::rectangle(5, 5), 5, Some(0)),
        (Board::rectangle(3, 24), 22, Some(0)),
        (Board::rectangle(12, 12), 70, Some(0)),
        (Board::hexagon(Shape::Hexagon, 3), 10, Some(0)),
        (Board::hexagon(Shape::Triangle, 2), 8, Some(0)),
    ];
    for (seed, (board, labels, border)) in (0..).zip(boards) {
        let board = board.unwrap();
        let rules = Rules { border, flip: seed == 4, ..Rules::default() };
        let pieces =
            planted(&mut Random::new(seed), &board, &rules, &(1..=labels).collect::<Vec<_>>());
        let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
        let expected = totals(&puzzle, &Forced::usual(), 1, 1);
        assert!(expected.1 > 0);
        for force in [
            Force::Fewest,
            Force::PinnedWalk,
            Force::Scan { staging: Staging::Single },
            Force::Scan { staging: Staging::Paired },
        ] {
            let forced = Forced::new(force, 1e4);
            assert_eq!(totals(&puzzle, &forced, 2, 2), expected);
            let fits_a_word = puzzle.pieces().len() < 128;
            assert_eq!(
                forced.has_run.get(),
                !matches!(force, Force::Scan { .. }) || fits_a_word,
                "{force:?} on board {seed}"
            );
        }
        let Outcome::Solved(solution) = solve(&puzzle, &Control::new()) else { panic!("unsolved") };
        checked(&puzzle, &solution);
    }
}

#[test]
fn large_boards_with_a_free_rim_take_few_steps() {
    let boards = [
        (Board::rectangle(32, 32), 200),
        (Board::rectangle(30, 5), 90),
        (Board::hexagon(Shape::Hexagon, 9), 60),
        (Board::hexagon(Shape::Triangle, 5), 150),
    ];
    for (board, labels) in boards {
        let board = board.unwrap();
        let pieces = planted(
            &mut Random::new(1),
            &board,
            &Rules::default(),
            &(0..labels).collect::<Vec<_>>(),
        );
        let puzzle = plain(Ok(board), pieces, None);
        let Outcome::Solved(solution) =
            solve(&puzzle, &Control::new().with_step_limit(100_000_000))
        else {
            panic!("{labels} labels")
        };
        assert_eq!(verify(&puzzle, &solution).flaws, []);
    }
}

#[test]
fn large_framed_boards_take_few_steps() {
    let boards = [
        (Board::rectangle(32, 32), 80),
        (Board::rectangle(40, 5), 30),
        (Board::hexagon(Shape::Hexagon, 9), 30),
        (Board::hexagon(Shape::Triangle, 8), 200),
        (Board::triangle(Shape::Triangle, 20), 200),
    ];
    for ((board, labels), seed) in boards.into_iter().cycle().zip(0..15) {
        let board = board.unwrap();
        let rules = Rules::default().with_border(0);
        let pieces =
            planted(&mut Random::new(seed), &board, &rules, &(1..=labels).collect::<Vec<_>>());
        let puzzle = plain(Ok(board), pieces, Some(0));
        let control = || Control::new().with_step_limit(50_000_000);
        let Outcome::Solved(solution) = solve(&puzzle, &control()) else { panic!("seed {seed}") };
        assert_eq!(verify(&puzzle, &solution).flaws, []);
        let counted = count(&puzzle, Scope::default(), &control());
        assert!(counted.complete && counted.distinct > 0, "seed {seed}");
    }
}

#[test]
fn a_thousand_equal_pieces_make_one_picture() {
    let puzzle = plain(Board::rectangle(32, 32), vec![vec![7; 4]; MOST_PIECES], None);
    assert_eq!(totals(&puzzle, &Forced::usual(), 1, 1), (1, 1));
}

#[test]
fn a_stopped_search_claims_nothing() {
    let puzzle = plain(Board::rectangle(6, 4), complete_set(4, 3), Some(0));
    let partial = count(&puzzle, Scope::default(), &Control::new().with_step_limit(20_000_000));
    assert!(!partial.complete && (1..53_312).contains(&partial.distinct));

    let board = Board::rectangle(9, 9).unwrap();
    let rules = Rules::default();
    let hard = plain(
        Ok(board.clone()),
        planted(&mut Random::new(1), &board, &rules, &(0..10).collect::<Vec<_>>()),
        None,
    );
    assert_eq!(solve(&hard, &Control::new().with_step_limit(5_000_000)), Outcome::Unknown);
}

#[test]
fn every_search_honours_a_step_limit_and_a_watcher() {
    let puzzle = plain(Board::rectangle(6, 4), complete_set(4, 3), Some(0));
    let specification =
        Specification::new(Board::rectangle(9, 9).unwrap(), Rules::default(), (1..=9).collect());
    let watched = || {
        Control::new().with_watcher(|control| {
            if control.steps() < 500_000 { Continue(()) } else { Break(()) }
        })
    };
    for control in [&watched as &dyn Fn() -> Control, &|| Control::new().with_step_limit(500_000)] {
        let [counting, estimating, designing] = [(); 3].map(|()| control());
        assert!(!count(&puzzle, Scope::default(), &counting).complete);
        assert_eq!(estimate(&puzzle, Scope::default(), &estimating), None);
        assert_eq!(design(&specification, &designing, drop).unwrap_err(), DesignError::Stopped);
        assert!(
            [counting, estimating, designing].iter().all(|control| control.steps() < 3_000_000)
        );
    }
}

#[test]
fn an_estimate_is_near_the_count() {
    let puzzle = plain(Board::rectangle(6, 4), complete_set(4, 3), Some(0));
    let estimate = estimate(&puzzle, Scope::default(), &Control::new()).unwrap();
    assert!(
        !estimate.exhaustive && (40_000.0..70_000.0).contains(&estimate.distinct),
        "{estimate:?}"
    );
}

#[test]
fn boards_have_the_cells_and_rims_of_their_outlines() {
    let size = |board: Result<Board, PuzzleError>| {
        board.map(|board| (board.cells().len(), board.rim_length(), board.motions().len()))
    };
    assert_eq!(size(Board::rectangle(6, 4)), Ok((24, 20, 4)));
    assert_eq!(size(Board::hexagon(Shape::Hexagon, 3)), Ok((19, 30, 12)));
    assert_eq!(size(Board::hexagon(Shape::Triangle, 2)), Ok((24, 12, 12)));
    assert_eq!(size(Board::triangle(Shape::Triangle, 3)), Ok((9, 9, 6)));
    assert_eq!(size(Board::triangle(Shape::Hexagon, 3)), Ok((6, 18, 6)));
    for absurd in [0, 2000, usize::MAX] {
        for shape in [Shape::Triangle, Shape::Hexagon] {
            assert_eq!(size(Board::hexagon(shape, absurd)), Err(PuzzleError::BoardSize));
            assert_eq!(size(Board::triangle(shape, absurd)), Err(PuzzleError::BoardSize));
        }
        assert_eq!(size(Board::rectangle(absurd, usize::MAX)), Err(PuzzleError::BoardSize));
    }
}
