//! Counting stacks without listing them.
//!
//! Each path or cycle of a subgraph can be walked in two directions, so two subgraphs with `a` and `b` of them
//! make `2^(a + b)` pictures. Distinct stacks follow from Burnside's lemma: they are the mean, over the
//! eight ways to turn a stack or to turn all its cubes over, of the pictures that each leaves as they are.

use std::ops::ControlFlow::{Break, Continue};

use num_bigint::BigUint;

use super::graph::{Graph, Subgraph};
use super::obstacle::obstacles;
use super::search::Search;
use crate::control::Control;
use crate::cubes::Cube;

/// The stacks of a set of cubes, in one order of the cubes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Those whose four sides look different.
    pub pictures: BigUint,
    /// Those up to turning the stack, and turning every cube upside down.
    pub distinct: BigUint,
    /// Whether there can be no more.
    pub complete: bool,
}

/// The pictures of two subgraphs, and the sum of those that each of the eight motions keeps.
fn figures(graph: &Graph, subgraphs: [Subgraph; 2]) -> [BigUint; 2] {
    let [a, b] = subgraphs.each_ref().map(|subgraph| graph.walk(subgraph).1);
    let are_same = subgraphs[0] == subgraphs[1];
    let term = |is_kept: bool, power: usize| BigUint::from(is_kept) << power;
    let kept = [
        term(true, a + b),
        // The half turn, and the two quarter turns.
        term(a + b == 0, 0),
        term(a + b == 0 && are_same, 1),
        // Turning over swaps right and left, or front and back, or the subgraphs in one of two ways.
        term(b == 0, a),
        term(a == 0, b),
        term(are_same, a + 1),
    ];
    [term(true, a + b), kept.into_iter().sum()]
}

/// Counts the stacks of `cubes`. After a stop the figures are lower bounds.
///
/// # Panics
/// If there are more than [`MOST_CUBES`](super::MOST_CUBES).
pub fn count(cubes: &[Cube], control: &Control) -> Count {
    count_past(cubes, None, control)
}

/// Gives up once there are more than `most` distinct stacks.
pub(super) fn count_past(cubes: &[Cube], most: Option<u32>, control: &Control) -> Count {
    let graph = Graph::new(cubes);
    let search = Search::new(&graph);
    let mut pictures = BigUint::ZERO;
    let mut kept = BigUint::ZERO;
    let orders = 1 + u8::from(search.is_unordered());
    let add = |[more_pictures, more_kept]: [BigUint; 2]| {
        pictures += more_pictures * orders;
        kept += more_kept * orders;
        if most.is_some_and(|most| kept > (8 * most).into()) { Break(()) } else { Continue(()) }
    };
    let complete = !obstacles(cubes).is_empty()
        || search.run(true, control, |subgraphs| figures(&graph, subgraphs), add);
    Count { pictures, distinct: (kept + 7_u8) / 8_u8, complete }
}
