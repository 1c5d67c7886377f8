//! Designing a set with exactly one distinct stack.
//!
//! Each subgraph of the planted stack is one cycle through all the colours, since two cycles could be reversed
//! apart. Tops and bottoms are drawn at random until the search finds no other stack. Where the proof takes
//! too long they are drawn from fewer colours, which leaves the others no face to spare.

use super::count::count_past;
use super::graph::{MOST_CUBES, pairs};
use crate::control::Control;
use crate::cubes::{Colour, Cube, Rotation};
use crate::random::Random;

/// The steps that a proof may take.
const PROVING_STEPS: u64 = 50_000_000;

/// From this many cubes on, each has three colours or more, and no two equal pairs.
const VARIED_CUBES: usize = 4;

/// A set of as many cubes as colours, numbered from 0, with exactly one distinct stack, and each in a
/// random pose. They depend only on `seed`. `None` if the search was stopped.
///
/// # Panics
/// If `cubes` is above [`MOST_CUBES`].
pub fn design(cubes: usize, seed: u64, control: &Control) -> Option<Vec<Cube>> {
    assert!(cubes <= MOST_CUBES, "too many cubes for a tower");
    let random = &mut Random::new(seed);
    let mut hidden_colours = cubes;
    let rotations: Vec<_> = Rotation::all().collect();
    loop {
        let drawn = draw(cubes, hidden_colours, random);
        let set: Vec<_> = drawn.iter().map(|cube| random.pick(&rotations).apply(cube)).collect();
        // With several threads, the step at which a proof is given up would vary.
        let proof = control.part().with_threads(1).with_step_limit(PROVING_STEPS);
        let count = count_past(&set, Some(1), &proof);
        if count.complete && count.distinct == 1_u8.into() {
            return Some(set);
        }
        if control.is_stopped() {
            return None;
        }
        if proof.is_stopped() {
            hidden_colours -= hidden_colours / 8;
        }
    }
}

fn draw(cubes: usize, hidden_colours: usize, random: &mut Random) -> Vec<Cube> {
    let is_varied = |cube: &Cube| {
        let [a, b, c] = pairs(cube);
        let colours = (0..6).filter(|&face| !cube[..face].contains(&cube[face]));
        cubes < VARIED_CUBES || a != b && b != c && a != c && colours.count() >= 3
    };
    loop {
        let [front_to_back, right_to_left] = [(); 2].map(|()| {
            let mut colours: Vec<_> = (0..cubes as Colour).collect();
            random.shuffle(&mut colours);
            let mut cycle: Vec<_> =
                (0..cubes).map(|at| [colours[at], colours[(at + 1) % cubes]]).collect();
            random.shuffle(&mut cycle);
            cycle
        });
        let cube = |([front, back], [right, left]): ([Colour; 2], [Colour; 2])| {
            let mut hidden = || random.below(hidden_colours) as Colour;
            (0..8).map(|_| [front, right, hidden(), hidden(), left, back]).find(is_varied)
        };
        if let Some(set) = front_to_back.into_iter().zip(right_to_left).map(cube).collect() {
            return set;
        }
    }
}
