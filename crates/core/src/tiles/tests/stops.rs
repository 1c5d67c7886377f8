//! Every mode hears a stop soon, on the boards that are most awkward for it.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::puzzles::planted;
use crate::testing::take_touches;
use crate::tiles::*;
use crate::{Control, Random};

/// In steps, and in reads of a table, each of which takes a nanosecond or a few.
const STOPS: [u64; 2] = [1_000_000, 60_000_000];
const MOST_LATE_STEPS: u64 = 20_000_000;
const MOST_UNHEARD_READS: u64 = 20_000_000;

type Mode = fn(&Puzzle, &Control);

const MODES: [(&str, Mode); 8] = [
    ("solve", |puzzle, control| _ = solve(puzzle, control)),
    ("count", |puzzle, control| _ = count(puzzle, Scope::default(), control)),
    ("list", |puzzle, control| {
        _ = for_each_solution(puzzle, Scope::default(), control, |_| Continue(()))
    }),
    ("estimate", |puzzle, control| _ = estimate(puzzle, Scope::default(), control)),
    ("best", |puzzle, control| _ = best(puzzle, &Attempt::new(1), control, |_| {})),
    ("fullest", |puzzle, control| _ = fullest(puzzle, &Outcome::Unknown, control)),
    ("repairs", |puzzle, control| _ = repairs(puzzle, control)),
    ("rate", |puzzle, control| _ = rate(puzzle, control)),
];

fn hears_stops(board: Result<Board, PuzzleError>, rules: Rules, labels: Label) {
    let board = board.unwrap();
    let pieces = planted(&mut Random::new(1), &board, &rules, &(1..=labels).collect::<Vec<_>>());
    let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
    for ((name, mode), stop) in MODES.into_iter().flat_map(|mode| STOPS.map(|stop| (mode, stop))) {
        let longest = Arc::new(AtomicU64::new(0));
        let watched = longest.clone();
        let control = Control::new().with_watcher(move |progress| {
            watched.fetch_max(take_touches(), Relaxed);
            if progress.steps() < stop { Continue(()) } else { Break(()) }
        });
        take_touches();
        mode(&puzzle, &control);
        let unheard = longest.load(Relaxed).max(take_touches());
        let steps = control.steps();
        assert!(
            unheard <= MOST_UNHEARD_READS && steps <= stop + MOST_LATE_STEPS,
            "{name}: {unheard} reads, {steps} steps"
        );
    }
}

#[test]
fn a_long_strip_with_flips() {
    hears_stops(Board::rectangle(1024, 1), Rules::default().with_flipping(true), 600);
}

#[test]
fn hexagons_with_flips_and_a_free_rim() {
    hears_stops(Board::hexagon(Shape::Hexagon, 9), Rules::default().with_flipping(true), 8);
}

#[test]
fn a_large_frame_of_triangles() {
    hears_stops(Board::triangle(Shape::Triangle, 32), Rules::default().with_border(0), 30);
}

#[test]
fn large_squares_with_a_free_rim() {
    hears_stops(Board::rectangle(31, 31), Rules::default(), 20);
}
