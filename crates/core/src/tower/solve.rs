//! One stack.

use std::ops::ControlFlow::Break;

use super::graph::{Graph, SIDES, Subgraph};
use super::obstacle::obstacles;
use super::search::Search;
use crate::control::Control;
use crate::cubes::{Colour, Cube, Rotation};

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
/// If there are more than [`MOST_CUBES`](super::MOST_CUBES).
pub fn solve(cubes: &[Cube], control: &Control) -> Outcome {
    let graph = Graph::new(cubes);
    let mut found = None;
    let keep = |subgraphs| {
        found = Some(subgraphs);
        Break(())
    };
    let is_complete = !obstacles(cubes).is_empty()
        || Search::new(&graph).run(false, control, |subgraphs| subgraphs, keep);
    match found {
        Some(subgraphs) => Outcome::Solved(rotations(cubes, &graph, subgraphs)),
        None if is_complete => Outcome::NoSolution,
        None => Outcome::Unknown,
    }
}

fn rotations(cubes: &[Cube], graph: &Graph, subgraphs: [Subgraph; 2]) -> Vec<Rotation> {
    let [front_to_back, right_to_left] = subgraphs.map(|subgraph| graph.walk(&subgraph).0);
    let turn = |((cube, [front, back]), [right, left]): ((&Cube, [Colour; 2]), [Colour; 2])| {
        let shows = |rotation: &Rotation| {
            SIDES.map(|side| rotation.apply(cube)[side as usize]) == [front, right, back, left]
        };
        let mut rotations = [Rotation::IDENTITY].into_iter().chain(Rotation::all());
        rotations.find(shows).expect("any two pairs can face the sides, each either way round")
    };
    cubes.iter().zip(front_to_back).zip(right_to_left).map(turn).collect()
}
