//! Listing the distinct stacks, in constant memory.
//!
//! Of the eight pictures that turning makes of a stack, only the least is shown. Pictures are compared cube by
//! cube, so most motions are settled by the first cube, and a picture that is not least is dropped there.
//!
//! ```text
//! for each pair of subgraphs of the first independent part:
//!     for each direction of each of their walks, as far as the picture stays least:
//!         go on with the next part in the same way, and show the stack after the last
//! ```

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use super::graph::{Graph, Ring, Subgraph, Walks, turn_to};
use super::parts::{Part, independent, picked};
use super::search::{Search, Wanted};
use super::solve::{Attempt, attempt, everything};
use crate::control::Control;
use crate::cubes::{Cube, Rotation};

/// The side that comes to each side, when the stack is turned or all its cubes are turned over.
const MOTIONS: [[usize; 4]; 7] = [
    [1, 2, 3, 0],
    [2, 3, 0, 1],
    [3, 0, 1, 2],
    [0, 3, 2, 1],
    [1, 0, 3, 2],
    [2, 1, 0, 3],
    [3, 2, 1, 0],
];

/// The steps that it takes to pose one cube.
const POSING_STEPS: u64 = 100;

/// A bit for each of the [`MOTIONS`] that leaves the cubes so far looking the same.
type Tied = u8;

/// Which of the `tied` motions also keep `ring`. `None` if one of them makes it less.
fn still_tied(tied: Tied, ring: Ring) -> Option<Tied> {
    let mut still = 0;
    for (bit, motion) in MOTIONS.iter().enumerate().filter(|(bit, _)| tied >> bit & 1 == 1) {
        match motion.map(|side| ring[side]).cmp(&ring) {
            Ordering::Less => return None,
            Ordering::Equal => still |= 1 << bit,
            Ordering::Greater => {}
        }
    }
    Some(still)
}

/// One pair of subgraphs of the first of `parts`, and the directions that are chosen for their walks.
struct Choice<'a> {
    parts: &'a [(Part, Graph)],
    walks: [&'a Walks; 2],
    is_reversed: [Vec<Option<bool>>; 2],
}

struct Lister<'a> {
    cubes: &'a [Cube],
    control: &'a Control,
    rotations: Vec<Rotation>,
    visit: &'a mut dyn FnMut(&[Rotation]) -> ControlFlow<()>,
}

impl Lister<'_> {
    fn stack(&mut self, parts: &[(Part, Graph)], tied: Tied) -> ControlFlow<()> {
        let Some((_, graph)) = parts.first() else { return (self.visit)(&self.rotations) };
        let search = Search::new(graph);
        let orders = if search.is_unordered() { 2 } else { 1 };
        let control = self.control;
        let digest = |subgraphs: [Subgraph; 2]| subgraphs.map(|subgraph| graph.walk(&subgraph));
        let visit = |[first, second]: [Walks; 2]| {
            [[&first, &second], [&second, &first]].into_iter().take(orders).try_for_each(|walks| {
                let is_reversed = walks.map(|walks| vec![None; walks.reversible]);
                self.pose(&mut Choice { parts, walks, is_reversed }, 0, tied)
            })
        };
        if search.run(Wanted::All, control, digest, visit) { Continue(()) } else { Break(()) }
    }

    /// Poses the cubes of the part from its cube `at` on.
    fn pose(&mut self, choice: &mut Choice, at: usize, tied: Tied) -> ControlFlow<()> {
        let Some(&cube) = choice.parts[0].0.get(at) else {
            return self.stack(&choice.parts[1..], tied);
        };
        let mut arrows = choice.walks.map(|walks| walks.arrows[at]);
        for (subgraph, arrow) in arrows.iter_mut().enumerate() {
            let Some(walk) = choice.walks[subgraph].numbers[at] else { continue };
            match choice.is_reversed[subgraph][walk] {
                Some(true) => arrow.reverse(),
                Some(false) => {}
                None => {
                    for is_reversed in [false, true] {
                        choice.is_reversed[subgraph][walk] = Some(is_reversed);
                        self.pose(choice, at, tied)?;
                    }
                    choice.is_reversed[subgraph][walk] = None;
                    return Continue(());
                }
            }
        }
        self.control.spend(POSING_STEPS)?;
        let [[front, back], [right, left]] = arrows;
        let ring = [front, right, back, left];
        let Some(tied) = still_tied(tied, ring) else { return Continue(()) };
        self.rotations[cube] = turn_to(&self.cubes[cube], ring);
        self.pose(choice, at + 1, tied)
    }
}

/// Shows `visit` each distinct stack, as a turn for each cube, until it breaks. Returns whether that was
/// all. The order is the same for any number of threads.
///
/// # Panics
/// If there are more than [`MOST_CUBES`](super::MOST_CUBES).
pub fn for_each_stack(
    cubes: &[Cube],
    control: &Control,
    mut visit: impl FnMut(&[Rotation]) -> ControlFlow<()>,
) -> bool {
    let all = everything(cubes);
    let rotations = match attempt(cubes, &all, control) {
        Attempt::Stacks(rotations) => rotations,
        Attempt::Fails(_) => return true,
        Attempt::Stopped => return false,
    };
    // A later part is searched again for each stack of those before it, so the largest goes first.
    let with_graph = |part: Part| {
        let graph = Graph::new(&picked(cubes, &part));
        (part, graph)
    };
    let parts: Vec<_> = independent(cubes, &all).into_iter().rev().map(with_graph).collect();
    let mut lister = Lister { cubes, control, rotations, visit: &mut visit };
    lister.stack(&parts, (1 << MOTIONS.len()) - 1).is_continue()
}
