//! The engine that branches on the cell or the piece with the fewest choices.
//!
//! ```text
//! search():
//!     if no cell is open: report the picture
//!     item = the open cell, or the last piece of a stack, with the fewest moves
//!     for each move of item: make it, search(), take it back
//! ```

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{Simd, dispatch};

use super::position::Position;
use super::tree::{REPORT_STEPS, Sink, Tree};
use crate::tiles::model::index::Move;

/// A move that is still to be tried, after the number of moves before it.
pub(crate) type Untried = (u16, Move);

/// The search below some opening moves, on a position that it borrows.
pub(crate) struct Fewest<'p, 'a> {
    pub(crate) position: &'p mut Position<'a>,
    pub(crate) opening: &'p [Move],
}

/// Searches below the position as it lies. `arrange` orders each node's moves, last tried first.
pub(crate) fn search_on(
    position: &mut Position,
    sink: &mut dyn Sink,
    report_steps: u64,
    mut arrange: impl FnMut(&mut [Untried]),
) -> ControlFlow<()> {
    dispatch!(position.level(), simd => match position.is_small() {
        true => descend::<_, true>(simd, position, sink, report_steps, &mut arrange),
        false => descend::<_, false>(simd, position, sink, report_steps, &mut arrange),
    })
}

#[inline(always)]
fn descend<S: Simd, const SMALL: bool>(
    simd: S,
    position: &mut Position,
    sink: &mut dyn Sink,
    report_steps: u64,
    arrange: &mut impl FnMut(&mut [Untried]),
) -> ControlFlow<()> {
    let mut untried: Vec<Untried> = Vec::new();
    position.take_steps();
    loop {
        if position.open_cells().is_empty() {
            sink.picture(&position.picture)?;
        } else if let Some(item) = position.tightest::<S, SMALL>(simd) {
            let (before, depth) = (untried.len(), position.path().len() as u16);
            position.list::<S, SMALL>(simd, item, |step| untried.push((depth, step)));
            arrange(&mut untried[before..]);
        }
        let Some((depth, step)) = untried.pop() else {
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
        position.push::<S, SMALL>(simd, step);
    }
}

impl Tree for Fewest<'_, '_> {
    type Node = Vec<Move>;

    fn root(&self) -> Vec<Move> {
        self.opening.to_vec()
    }

    fn height(&self) -> usize {
        self.position.model().cells - self.opening.len()
    }

    fn expand(&mut self, node: &Vec<Move>, _: usize, children: &mut Vec<Vec<Move>>) -> u64 {
        self.position.seek(node);
        self.position.take_steps();
        children.extend(
            self.position.next_moves().into_iter().map(|step| [&node[..], &[step]].concat()),
        );
        self.position.take_steps()
    }

    fn exhaust(&mut self, path: &[u32], sink: &mut dyn Sink) -> ControlFlow<()> {
        self.position.seek(self.opening);
        for &choice in path {
            let step = self.position.next_moves()[choice as usize];
            self.position.make(step);
        }
        search_on(self.position, sink, REPORT_STEPS, |_| {})
    }
}
