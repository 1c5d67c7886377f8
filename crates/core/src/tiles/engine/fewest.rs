//! The engine that branches on the cell or the piece with the fewest choices, as Knuth's
//! Algorithm X does; constraint solvers call that "minimum remaining values".
//!
//! ```text
//! search():
//!     if no cell is open: report the picture
//!     item = the open cell, or the last piece of a kind, with the fewest moves
//!     for each move of item: make it, search(), take it back
//! ```

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{Simd, dispatch};

use super::position::Position;
use super::tree::{REPORT_STEPS, Sink, Tree};
use crate::tiles::model::index::Move;

/// A move that is still to be tried, after the number of moves before it.
pub(crate) type Untried = (u16, Move);

/// The search below a prefix, on a position that it borrows.
pub(crate) struct Fewest<'p, 'a> {
    position: &'p mut Position<'a>,
    prefix: &'p [Move],
    /// The steps of going from one sampled node to the next, and of copying their paths.
    upkeep: u64,
}

impl<'p, 'a> Fewest<'p, 'a> {
    pub(crate) fn new(position: &'p mut Position<'a>, prefix: &'p [Move]) -> Self {
        position.take_steps();
        Self { position, prefix, upkeep: 0 }
    }
}

/// Searches below the position as it lies. `arrange` orders each node's moves, last tried first.
pub(crate) fn search_on(
    position: &mut Position,
    nodes: &mut [u64],
    sink: &mut dyn Sink,
    report_steps: u64,
    mut arrange: impl FnMut(&mut [Untried]),
) -> ControlFlow<()> {
    dispatch!(position.level(), simd => if position.is_small() { descend::<_, true>(simd, position, nodes, sink, report_steps, &mut arrange) } else { descend::<_, false>(simd, position, nodes, sink, report_steps, &mut arrange) })
}

/// About the steps of one descent through the given number of open cells, in which each move compares them all.
pub(crate) fn descent_steps(cells: usize) -> u64 {
    (cells * (cells * cells.div_ceil(32) + 100)) as u64
}

/// The same for a sample, which also copies each node.
pub(crate) fn sampled_descent_steps(cells: usize) -> u64 {
    descent_steps(cells) + 300 * cells as u64
}

#[inline(always)]
fn descend<S: Simd, const SMALL: bool>(
    simd: S,
    position: &mut Position,
    nodes: &mut [u64],
    sink: &mut dyn Sink,
    report_steps: u64,
    arrange: &mut impl FnMut(&mut [Untried]),
) -> ControlFlow<()> {
    let mut untried: Vec<Untried> = Vec::new();
    loop {
        if position.open_cells().is_empty() {
            sink.picture(&position.picture)?;
        } else if let Some(item) = position.most_constrained::<S, SMALL>(simd) {
            let before = untried.len();
            let depth = position.path().len() as u16;
            position.list::<S, SMALL>(simd, item, |mv| untried.push((depth, mv)));
            arrange(&mut untried[before..]);
        }
        let Some((depth, mv)) = untried.pop() else {
            // The search is complete, whatever the sink would now like.
            let _ = sink.spend(position.take_steps());
            return Continue(());
        };
        if position.steps() >= report_steps {
            sink.spend(position.take_steps())?;
        }
        while position.path().len() > depth.into() {
            position.pop::<S, SMALL>(simd);
        }
        position.push::<S, SMALL>(simd, mv);
        nodes[usize::from(depth) + 1] += 1;
    }
}

impl Tree for Fewest<'_, '_> {
    type Node = Vec<Move>;

    fn root(&self) -> Vec<Move> {
        self.prefix.to_vec()
    }

    fn height(&self) -> usize {
        self.position.model().cells - self.prefix.len()
    }

    fn upkeep(&mut self) -> u64 {
        std::mem::take(&mut self.upkeep)
    }

    fn expand(&mut self, node: &Vec<Move>, _: usize, children: &mut Vec<Vec<Move>>) -> u64 {
        self.position.seek(node);
        let seeking = self.position.take_steps();
        let moves = self.position.next_moves();
        self.upkeep += seeking + (moves.len() * node.len() / 4) as u64;
        children.extend(moves.into_iter().map(|mv| [&node[..], &[mv]].concat()));
        self.position.take_steps()
    }

    fn exhaust(&mut self, path: &[u32], nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()> {
        self.position.seek(self.prefix);
        for &choice in path {
            let mv = self.position.next_moves()[choice as usize];
            self.position.make(mv);
        }
        search_on(self.position, nodes, sink, REPORT_STEPS, |_| {})
    }
}
