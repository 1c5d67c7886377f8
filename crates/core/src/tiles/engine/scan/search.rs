//! The search that fills cells in a fixed order, a thousand nodes at a time.
//!
//! The plain algorithm is this:
//!
//! ```text
//! fill(stage, node):
//!     for each filling that agrees with the labels that face the stage:
//!         if its pieces are free: fill(stage + 1, node with that filling)
//! ```
//!
//! It spends most of its time on mispredicted branches, as nothing tells how many fillings will be
//! free. Here each stage has a queue of nodes instead, and a pass tries one filling on each of them:
//!
//! ```text
//! for each node in the queue of this stage:
//!     child = node with its next untried filling
//!     write node back, and move the queue's end on if node.untried != 0
//! for each child:
//!     child.untried = the fillings of the next stage whose pieces are free    (one vector)
//!     write child to the next queue, and move its end on if child.untried != 0
//! ```
//!
//! Nothing in those loops branches. Each waits for a look-up in a table, and they are kept apart
//! because a processor overlaps more rounds of a short loop than of a long one.
//!
//! For the vector test a [`Leaf`] says, in each filling's lane, which byte of `free` holds its
//! piece and which bit:
//!
//! ```text
//! lane:             0          1          2
//! byte, bit         0, 2       1, 0       0, 5
//! that byte     0010_0101  0000_0110  0010_0101      one shuffle of `free`
//! AND the bit   0000_0100  0000_0000  0010_0000      untried = 0b101
//! ```
//!
//! The [tables](super::tables) explain the two words of a node.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u64x4};

use super::remainder::Remainder;
use super::tables::{Entry, LANES, Leaf, Link, Stage, Staging, Word, compile};
use crate::tiles::engine::tree::{Engine, REPORT_STEPS, Sink, Tables, Tree};
use crate::tiles::model::index::{CellId, Picture};
use crate::tiles::tuning::Tuning;

#[derive(Clone, Copy, Default)]
pub(crate) struct Node<W> {
    free: W,
    frontier: W,
    /// The bucket's first entry in the high half. In the low half, as bits counted from that, the
    /// entries that fit and are still to be tried. One word is quicker to move than two.
    choices: u64,
}

/// A child that has reached its stage, before its fillings there are looked up.
#[derive(Clone, Copy, Default)]
struct Arrival<W> {
    free: W,
    frontier: W,
}

impl<W: Word> Node<W> {
    #[inline(always)]
    fn lay(&self, entry: &Entry<W>) -> Arrival<W> {
        Arrival { free: self.free ^ entry.toggle, frontier: self.frontier.plus(entry.addend) }
    }

    #[inline(always)]
    fn untried(&self) -> u32 {
        self.choices as u32
    }

    #[inline(always)]
    fn take_entry(&mut self) -> usize {
        debug_assert!(self.untried() != 0, "only live nodes wait in a queue");
        let entry = (self.choices >> 32) as usize + self.choices.trailing_zeros() as usize;
        self.choices &= self.choices.wrapping_sub(1);
        entry
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// All solutions are counted into the sink.
    Count,
    /// The first solution ends the search, and is not reported.
    Probe,
}

/// The tables of one scan.
#[derive(Clone)]
struct Compiled<W> {
    level: Level,
    tuning: &'static Tuning,
    stages: Arc<[Stage<W>]>,
    free: W,
    picture: Picture,
}

struct Scan<W> {
    level: Level,
    tuning: &'static Tuning,
    stages: Arc<[Stage<W>]>,
    free: W,
    /// For each stage, room for nodes and how many wait there.
    waiting: Vec<(Vec<Node<W>>, usize)>,
    /// Room for the children that the first loop of a pass hands to the second.
    arrivals: Vec<Arrival<W>>,
    /// For each stage, the children that it has made in this task.
    made: Vec<u64>,
    picture: Picture,
    /// The steps that were taken in batches.
    steps: u64,
    /// The steps that were taken one node at a time, and are not yet reported.
    walked: u64,
}

impl<W: Word> Tables for Compiled<W> {
    fn engine(&self) -> Box<dyn Engine> {
        let Self { level, tuning, stages, free, picture } = self.clone();
        let waiting = vec![(Vec::new(), 0); stages.len()];
        let made = vec![0; stages.len()];
        Box::new(Scan {
            level,
            tuning,
            stages,
            free,
            waiting,
            arrivals: Vec::new(),
            made,
            picture,
            steps: 0,
            walked: 0,
        })
    }
}

/// The scan of the remaining cells in this order, if its nodes fit two words.
pub(crate) fn tables(
    level: Level,
    rest: &Remainder,
    order: &[CellId],
    staging: Staging,
) -> Option<Arc<dyn Tables>> {
    fn shared<W: Word>(
        level: Level,
        rest: &Remainder,
        (stages, free): (Vec<Stage<W>>, W),
    ) -> Arc<dyn Tables> {
        Arc::new(Compiled {
            level,
            tuning: rest.model.tuning,
            stages: stages.into(),
            free,
            picture: rest.picture.clone(),
        })
    }
    let narrow = compile::<u64>(rest, order, staging).map(|tables| shared(level, rest, tables));
    narrow
        .or_else(|| compile::<u128>(rest, order, staging).map(|tables| shared(level, rest, tables)))
}

/// The buckets of a stage that has `LEAVES` leaves to each, held in registers.
#[derive(Clone, Copy)]
struct Buckets<'a, const LEAVES: usize> {
    shift: u32,
    mask: usize,
    buckets: &'a [[Leaf; LEAVES]],
    links: &'a [Link],
}

impl<'a, const LEAVES: usize> Buckets<'a, LEAVES> {
    /// The lane that says that another bucket follows.
    const MORE: u32 = 1 << (LEAVES * LANES - 1);

    #[inline(always)]
    fn of<W>(stage: &'a Stage<W>) -> Self {
        debug_assert_eq!(stage.leaves_per_bucket, LEAVES);
        let buckets = stage.leaves.as_chunks().0;
        Self { shift: stage.shift, mask: stage.mask, buckets, links: &stage.links[..buckets.len()] }
    }

    /// Shows `arrive` a node for each bucket of the key that `arrival` has.
    #[inline(always)]
    fn enter<S: Simd, W: Word>(
        self,
        simd: S,
        arrival: Arrival<W>,
        mut arrive: impl FnMut(Node<W>),
    ) {
        let Arrival { free, frontier } = arrival;
        let halves = [free.low(), (free >> (W::BITS - 64)).low()].map(u64::to_le);
        let pieces: u8x32<S> =
            u64x4::load_array(simd, [halves[0], halves[1], halves[0], halves[1]]).bitcast();
        let mut at = (frontier >> self.shift).low() as usize & self.mask;
        loop {
            let mut fitting = 0;
            for (leaf, Leaf { bytes, bits }) in self.buckets[at].iter().enumerate() {
                let is_free = (pieces.swizzle_dyn_within_blocks(*bytes)
                    & u8x32::load_array_ref(simd, bits))
                .simd_ne(0);
                let both = is_free.to_bitmask() as u32;
                fitting |= (both & both >> LANES) << (LANES * leaf);
            }
            let node = Node {
                free,
                frontier,
                choices: u64::from(self.links[at].first) << 32 | u64::from(fitting),
            };
            if fitting < Self::MORE {
                return arrive(node);
            }
            std::hint::cold_path();
            arrive(Node { choices: node.choices ^ u64::from(Self::MORE), ..node });
            at = self.links[at].next as usize;
        }
    }
}

impl<W: Word> Scan<W> {
    /// The steps that one child costs.
    const STEPS: u64 = 3 + W::BITS as u64 / 32;

    fn last(&self) -> usize {
        self.stages.len() - 1
    }

    /// Lays `entry` on `parent`, and shows `visit` the nodes that can go on at `depth`.
    #[inline(always)]
    fn arrive<S: Simd>(
        &self,
        simd: S,
        parent: &Node<W>,
        entry: &Entry<W>,
        depth: usize,
        mut visit: impl FnMut(Node<W>),
    ) {
        let stage = &self.stages[depth];
        let arrival = parent.lay(entry);
        let visit_live = |child: Node<W>| {
            if child.untried() != 0 {
                visit(child)
            }
        };
        match stage.leaves_per_bucket {
            1 => Buckets::<1>::of(stage).enter(simd, arrival, visit_live),
            _ => Buckets::<2>::of(stage).enter(simd, arrival, visit_live),
        }
    }

    /// Shows `visit` each live child of `node`, with the entry that made it.
    fn children(&self, mut node: Node<W>, depth: usize, mut visit: impl FnMut(usize, Node<W>)) {
        dispatch!(self.level, simd => while node.untried() != 0 {
            let entry = node.take_entry();
            self.arrive(simd, &node, &self.stages[depth].entries[entry], depth + 1, |child| visit(entry, child));
        });
    }

    fn paint(&mut self, depth: usize, entry: usize) {
        let Stage { cells, ways, .. } = &self.stages[depth];
        for (&cell, way) in cells.iter().zip(ways[entry]) {
            self.picture[cell] = way;
        }
    }

    /// Tries one entry on each of the newest nodes at `depth`.
    #[inline(always)]
    fn pass<S: Simd, const LEAVES: usize>(&mut self, simd: S, depth: usize) {
        let entries = &self.stages[depth].entries[..];
        let next = &self.stages[depth + 1];
        let [(nodes, count), (children, child_count), ..] = &mut self.waiting[depth..] else {
            return;
        };
        let start = count.saturating_sub(2 * self.tuning.batch_nodes);
        let batch = &mut nodes[start..*count];
        let room = *child_count + batch.len() * next.most_buckets;
        if children.len() < room {
            children.resize(room, Node::default());
        }
        if self.arrivals.len() < batch.len() {
            self.arrivals.resize(batch.len(), Arrival::default());
        }
        let arrivals = &mut self.arrivals[..batch.len()];
        let mut kept = 0;
        for at in 0..batch.len() {
            let mut node = batch[at];
            let entry = &entries[node.take_entry()];
            arrivals[at] = node.lay(entry);
            batch[kept] = node;
            kept += usize::from(node.untried() != 0);
        }
        let buckets = Buckets::<LEAVES>::of(next);
        let children = &mut children[..];
        let mut written = *child_count;
        for &arrival in arrivals.iter() {
            buckets.enter(simd, arrival, |child| {
                children[written] = child;
                written += usize::from(child.untried() != 0);
            });
        }
        self.made[depth] += batch.len() as u64;
        self.steps += Self::STEPS * batch.len() as u64 + 10;
        *count = start + kept;
        *child_count = written;
    }

    /// Searches below `node` in batches, and says whether there is a solution.
    fn count(
        &mut self,
        node: Node<W>,
        depth: usize,
        aim: Aim,
        sink: &mut dyn Sink,
    ) -> ControlFlow<(), bool> {
        for stage in &mut self.waiting {
            stage.1 = 0;
        }
        let (nodes, count) = &mut self.waiting[depth];
        nodes.resize(nodes.len().max(1), node);
        nodes[0] = node;
        *count = 1;
        dispatch!(self.level, simd => self.drain(simd, depth, aim, sink))
    }

    /// Works on the deepest full stage, or else on the `top` one, so that batches stay large.
    #[inline(always)]
    fn drain<S: Simd>(
        &mut self,
        simd: S,
        mut top: usize,
        aim: Aim,
        sink: &mut dyn Sink,
    ) -> ControlFlow<(), bool> {
        let last = self.last();
        let mut depth = top;
        let mut reported = self.steps;
        let mut found = false;
        let batch = self.tuning.batch_nodes;
        loop {
            let solutions = std::mem::take(&mut self.waiting[last].1);
            found |= solutions > 0;
            if solutions > 0 && aim == Aim::Count {
                sink.tally(solutions as u64);
            }
            if top == last || found && aim == Aim::Probe {
                // The count is complete, whatever the sink would now like.
                let _ = sink.spend(self.steps - reported);
                return Continue(found);
            }
            if self.steps - reported >= REPORT_STEPS {
                sink.spend(self.steps - std::mem::replace(&mut reported, self.steps))?;
            }
            match self.waiting[depth].1 {
                _ if self.waiting[depth + 1].1 >= batch => depth += 1,
                0 if depth == top => {
                    top += 1;
                    depth = top;
                }
                count if count >= batch || depth == top => {
                    match self.stages[depth + 1].leaves_per_bucket {
                        1 => self.pass::<S, 1>(simd, depth),
                        _ => self.pass::<S, 2>(simd, depth),
                    }
                }
                _ => depth -= 1,
            }
        }
    }

    /// Shows `sink` the solutions below `node`. Batches forget their history, so they only serve
    /// as probes that lead the way. `trail` is room for children.
    fn show(
        &mut self,
        node: Node<W>,
        depth: usize,
        mut dense: bool,
        trail: &mut Vec<(usize, Node<W>)>,
        sink: &mut dyn Sink,
    ) -> ControlFlow<()> {
        if depth == self.last() {
            return sink.picture(&self.picture);
        }
        if !dense {
            let before = self.steps;
            if !self.count(node, depth, Aim::Probe, sink)? {
                return Continue(());
            }
            dense = self.steps - before < self.tuning.dense_steps;
        }
        self.made[depth] += u64::from(node.untried().count_ones());
        self.walked += 4 * Self::STEPS * u64::from(node.untried().count_ones());
        if self.walked >= REPORT_STEPS {
            sink.spend(std::mem::take(&mut self.walked))?;
        }
        let start = trail.len();
        self.children(node, depth, |entry, child| trail.push((entry, child)));
        for at in start..trail.len() {
            let (entry, child) = trail[at];
            self.paint(depth, entry);
            self.show(child, depth + 1, dense, trail, sink)?;
        }
        trail.truncate(start);
        Continue(())
    }
}

/// The root of the tree stands above the first stage, which may have several buckets.
impl<W: Word> Tree for Scan<W> {
    type Node = Node<W>;

    fn root(&self) -> Node<W> {
        Node { free: self.free, ..Node::default() }
    }

    fn height(&self) -> usize {
        self.stages.len()
    }

    fn expand(&mut self, node: &Node<W>, depth: usize, children: &mut Vec<Node<W>>) -> u64 {
        match depth.checked_sub(1) {
            None => {
                let nothing = Entry { toggle: W::default(), addend: W::default() };
                dispatch!(self.level, simd => self.arrive(simd, node, &nothing, 0, |child| children.push(child)));
            }
            Some(stage) => self.children(*node, stage, |_, child| children.push(child)),
        }
        Self::STEPS * u64::from(node.untried().count_ones())
    }

    fn exhaust(&mut self, path: &[u32], nodes: &mut [u64], sink: &mut dyn Sink) -> ControlFlow<()> {
        let outcome = self.search_below(path, sink);
        let mut laid = self.picture.len();
        for (stage, made) in self.stages.iter().zip(&mut self.made).rev() {
            nodes[laid] += std::mem::take(made);
            laid -= stage.cells.len();
        }
        outcome
    }
}

impl<W: Word> Scan<W> {
    fn search_below(&mut self, path: &[u32], sink: &mut dyn Sink) -> ControlFlow<()> {
        let mut tops = Vec::new();
        self.expand(&self.root(), 0, &mut tops);
        let Some((&top, path)) = path.split_first() else {
            return (0..tops.len() as u32).try_for_each(|top| self.search_below(&[top], sink));
        };
        let mut node = tops[top as usize];
        let mut children = Vec::new();
        for (depth, &choice) in path.iter().enumerate() {
            children.clear();
            self.children(node, depth, |entry, child| children.push((entry, child)));
            let entry;
            (entry, node) = children[choice as usize];
            self.paint(depth, entry);
        }
        if sink.wants_pictures() {
            self.show(node, path.len(), !self.tuning.probing, &mut Vec::new(), sink)
        } else {
            self.count(node, path.len(), Aim::Count, sink).map_continue(|_| ())
        }
    }
}
