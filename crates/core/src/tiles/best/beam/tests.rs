//! Each heuristic of the beam earns its keep.
//!
//! A score varies by about two seams with the random stream, which is more than a heuristic gains. So a
//! narrow beam runs on many puzzles, with the heuristic and without. The mean gain must be three times its
//! standard error: another stream leaves it far above that, and a heuristic that does nothing gains 0.

use super::assignment::Assignment;
use super::odds::best_orders;
use super::scarce;
use super::search::Beam;
use crate::Random;
use crate::tiles::model::merged::Model;
use crate::tiles::tests::puzzles::planted;
use crate::tiles::tuning::{BestTuning, Tuning};
use crate::tiles::*;

const PUZZLES: u64 = 150;
const SIDE: usize = 12;
const WIDTH: usize = 100;

fn puzzle(seed: u64, hinted_cells: &[usize]) -> Puzzle {
    let board = Board::rectangle(SIDE, SIDE).unwrap();
    let rules = Rules { border: Some(0), ..Rules::default() };
    let labels: Vec<Label> = (1..=13).collect();
    let pieces = planted(&mut Random::new(seed), &board, &rules, &labels);
    let hint = |&cell: &usize| Hint::new(cell, cell, Some(Pose::turned(0)));
    Puzzle::new(board, pieces, rules, hinted_cells.iter().map(hint).collect()).unwrap()
}

fn mismatches(puzzle: &Puzzle, tuning: &'static BestTuning, seed: u64) -> f64 {
    let random = &mut Random::new(seed);
    let model = Model::with_any_label_inside(puzzle, Tuning::DEFAULT);
    let assignment = Assignment::new(&model, tuning, random);
    let order = &best_orders(&assignment)[0].cells;
    let urgency = scarce::urgency(&assignment, order, random);
    let mut beam = Beam::new(&assignment, order, &urgency, WIDTH, 1 << 28, random);
    for _ in &order.visits {
        beam.advance(WIDTH);
    }
    beam.best().unwrap().0 as f64
}

fn assert_gains(with: &BestTuning, switch_off: fn(&mut BestTuning), hinted_cells: &[usize]) {
    let without = Box::leak(Box::new(with.clone()));
    switch_off(without);
    let with = Box::leak(Box::new(with.clone()));
    let gain = |seed| {
        let puzzle = puzzle(seed, hinted_cells);
        mismatches(&puzzle, without, seed) - mismatches(&puzzle, with, seed)
    };
    let gains: Vec<f64> = (1..=PUZZLES).map(gain).collect();
    let mean = gains.iter().sum::<f64>() / PUZZLES as f64;
    let variance = gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / PUZZLES as f64;
    let error = (variance / PUZZLES as f64).sqrt();
    assert!(mean > 3.0 * error, "it saves {mean:.2} ± {error:.2} mismatches");
}

/// In so narrow a beam the worth of supplies does the same job, and would hide the gain.
#[test]
fn using_up_scarce_labels_saves_mismatches() {
    let with = BestTuning { supply_power: 0.0, ..BestTuning::DEFAULT.clone() };
    assert_gains(&with, |tuning| tuning.scarce_labels = false, &[]);
}

#[test]
fn the_worth_of_supplies_saves_mismatches() {
    assert_gains(BestTuning::DEFAULT, |tuning| tuning.supply_power = 0.0, &[]);
}

/// By default only a wide beam can afford the tables for that.
#[test]
fn looking_ahead_to_vertices_saves_mismatches() {
    let with = BestTuning { vertex_steps: 10_000, ..BestTuning::DEFAULT.clone() };
    assert_gains(&with, |tuning| tuning.vertex_look_ahead = false, &[]);
}

#[test]
fn looking_ahead_to_hints_saves_mismatches() {
    let hinted_cells = [26, 30, 33, 62, 66, 69, 110, 114, 117];
    assert_gains(BestTuning::DEFAULT, |tuning| tuning.hint_look_ahead = false, &hinted_cells);
}
