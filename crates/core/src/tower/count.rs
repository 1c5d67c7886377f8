//! Counting stacks without listing them.
//!
//! Each path or cycle of a subgraph can be walked in two directions, so two subgraphs with `a` and `b` of them
//! make `2^(a + b)` pictures. Distinct stacks follow from Burnside's lemma: they are the mean, over the
//! eight ways to turn a stack or to turn all its cubes over, of the pictures that each leaves as they are.
//! A motion keeps a picture just if it keeps that of each independent part, so those figures multiply.

use std::ops::ControlFlow::{Break, Continue};

use num_bigint::BigUint;

use super::graph::{Graph, Subgraph};
use super::parts::{independent, picked};
use super::search::{Search, Wanted};
use super::solve::{Attempt, attempt, everything};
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
    /// The choices of one of the 24 rotations for each cube that make a stack.
    pub arrangements: BigUint,
    /// Whether there can be no more.
    pub complete: bool,
}

/// The figures of some stacks of one part.
#[derive(Clone, Default)]
struct Tally {
    /// The pictures that each motion keeps. The first is the identity, which keeps all.
    kept: [BigUint; 8],
    arrangements: BigUint,
}

impl Tally {
    /// For the stacks that have these subgraphs, in this order.
    fn of(graph: &Graph, [first, second]: [&Subgraph; 2]) -> Self {
        let [a, b] = [first, second].map(|subgraph| graph.walk(subgraph).reversible);
        let are_same = first == second;
        let term = |is_kept: bool, power: usize| BigUint::from(is_kept) << power;
        let kept = [
            term(true, a + b),
            // The half turn, and the two quarter turns.
            term(a + b == 0, 0),
            term(a + b == 0 && are_same, 0),
            term(a + b == 0 && are_same, 0),
            // Turning over swaps right and left, or front and back, or the subgraphs in one of two ways.
            term(b == 0, a),
            term(a == 0, b),
            term(are_same, a),
            term(are_same, a),
        ];
        // The face in front and the face on the right settle a cube's rotation.
        let mut arrangements = kept[0].clone();
        for (&front, &right) in first.iter().zip(second) {
            let faces = |edge: usize, taken: usize| {
                let edge = graph.edges[edge];
                (edge.pairs - taken) * if edge.ends[0] == edge.ends[1] { 2 } else { 1 }
            };
            arrangements *= faces(front, 0) * faces(right, usize::from(front == right));
        }
        Self { kept, arrangements }
    }

    fn combine(&mut self, other: &Self, operation: fn(&mut BigUint, &BigUint)) {
        for (own, others) in self.kept.iter_mut().zip(&other.kept) {
            operation(own, others);
        }
        operation(&mut self.arrangements, &other.arrangements);
    }

    fn distinct(&self) -> BigUint {
        (self.kept.iter().sum::<BigUint>() + 7_u8) / 8_u8
    }
}

/// Counts the stacks of `cubes`. After a stop the figures are lower bounds.
///
/// # Panics
/// If there are more than [`MOST_CUBES`](super::MOST_CUBES).
pub fn count(cubes: &[Cube], control: &Control) -> Count {
    // One part without a stack makes the count of the others needless.
    match attempt(cubes, &everything(cubes), control) {
        Attempt::Stacks(_) => count_past(cubes, None, control),
        Attempt::Fails(_) => Count { complete: true, ..Count::default() },
        Attempt::Stopped => Count::default(),
    }
}

/// Gives up on a part once it has more than `most` distinct stacks.
pub(super) fn count_past(cubes: &[Cube], most: Option<u32>, control: &Control) -> Count {
    let one = || BigUint::from(1_u8);
    let mut total = Tally { kept: [(); 8].map(|()| one()), arrangements: one() };
    let mut complete = true;
    for part in independent(cubes, &everything(cubes)) {
        let graph = &Graph::new(&picked(cubes, &part));
        let search = Search::new(graph);
        let digest = |[first, second]: [Subgraph; 2]| {
            let mut tally = Tally::of(graph, [&first, &second]);
            if search.is_unordered() {
                tally.combine(&Tally::of(graph, [&second, &first]), |sum, more| *sum += more);
            }
            tally
        };
        let mut tally = Tally::default();
        let add = |more: Tally| {
            tally.combine(&more, |sum, more| *sum += more);
            if most.is_some_and(|most| tally.distinct() > most.into()) {
                Break(())
            } else {
                Continue(())
            }
        };
        complete &= search.run(Wanted::All, control, digest, add);
        total.combine(&tally, |product, factor| *product *= factor);
    }
    Count {
        distinct: total.distinct(),
        pictures: total.kept[0].clone(),
        arrangements: total.arrangements,
        complete,
    }
}
