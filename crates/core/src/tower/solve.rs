//! One stack.

use std::ops::ControlFlow::Break;

use super::graph::{Graph, MOST_CUBES, turn_to};
use super::obstacle::obstacles;
use super::parts::{Part, Reduced, picked, reduced};
use super::search::{Search, Wanted};
use crate::control::Control;
use crate::cubes::{Cube, Rotation};

/// The steps that it takes to cut a set into parts and to set their searches up, for each cube.
const PREPARING_STEPS: u64 = 1500;

/// What a search for a stack came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// How to turn each cube.
    Solved(Vec<Rotation>),
    /// There is no stack; that is proven.
    NoSolution,
    /// The search was stopped.
    Unknown,
}

/// A stack of `cubes`. It is the same for any number of threads.
///
/// # Panics
/// If there are more than [`MOST_CUBES`].
pub fn solve(cubes: &[Cube], control: &Control) -> Outcome {
    match attempt(cubes, &everything(cubes), control) {
        Attempt::Stacks(rotations) => Outcome::Solved(rotations),
        Attempt::Fails(_) => Outcome::NoSolution,
        Attempt::Stopped => Outcome::Unknown,
    }
}

pub(super) fn everything(cubes: &[Cube]) -> Part {
    assert!(cubes.len() <= MOST_CUBES, "too many cubes for a tower");
    (0..cubes.len()).collect()
}

/// What became of some of a set's cubes.
pub(super) enum Attempt {
    /// With a turn for every cube of the set, of which only theirs mean anything.
    Stacks(Vec<Rotation>),
    /// With those of them that are to blame.
    Fails(Part),
    Stopped,
}

pub(super) fn attempt(cubes: &[Cube], among: &[usize], control: &Control) -> Attempt {
    let Reduced { dropped, parts } = reduced(cubes, among);
    let _ = control.spend(PREPARING_STEPS * among.len() as u64);
    let sets: Vec<Vec<Cube>> = parts.iter().map(|part| picked(cubes, part)).collect();
    if let Some(refuted) = sets.iter().position(|set| !obstacles(set).is_empty()) {
        return Attempt::Fails(parts[refuted].clone());
    }
    let mut rotations = vec![Rotation::IDENTITY; cubes.len()];
    for (cube, rotation) in dropped {
        rotations[cube] = rotation;
    }
    for (part, set) in parts.into_iter().zip(&sets) {
        let graph = Graph::new(set);
        let mut found = None;
        let keep = |subgraphs| {
            found = Some(subgraphs);
            Break(())
        };
        let is_complete =
            Search::new(&graph).run(Wanted::First, control, |subgraphs| subgraphs, keep);
        let Some(subgraphs) = found else {
            return if is_complete { Attempt::Fails(part) } else { Attempt::Stopped };
        };
        let [first, second] = subgraphs.map(|subgraph| graph.walk(&subgraph).arrows);
        for ((cube, [front, back]), [right, left]) in part.into_iter().zip(first).zip(second) {
            rotations[cube] = turn_to(&cubes[cube], [front, right, back, left]);
        }
    }
    Attempt::Stacks(rotations)
}
