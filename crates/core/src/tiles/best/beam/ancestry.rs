//! The pieces that a beam's nodes have laid. Most lines die out within a few cells, and are dropped.

use std::ops::Range;

use super::costs::Candidate;
use super::sieve::Node;
use crate::tiles::model::index::Way;

/// There is room for this many entries for each node of the widest beam. About a third of that lives on.
const ENTRIES_PER_NODE: usize = 16;

/// With its place in the scratch space of pruning.
pub(super) const BYTES_PER_NODE: usize = ENTRIES_PER_NODE * size_of::<Entry>() + size_of::<u32>();

/// A narrow beam has this much room all the same, for the one line that is as long as the board.
const FEWEST_ENTRIES: usize = 8192;

#[derive(Clone, Copy)]
struct Entry {
    /// Its place in the level before.
    parent: u32,
    way: Way,
}

/// For each depth and node, its parent and its way.
pub(super) struct Ancestry {
    /// All levels share one vector, as shrinking one for each would leave memory full of holes.
    entries: Vec<Entry>,
    levels: Vec<Range<usize>>,
    widest: usize,
}

impl Ancestry {
    pub(super) fn new(widest: usize) -> Self {
        Self {
            entries: Vec::with_capacity(ENTRIES_PER_NODE * widest + FEWEST_ENTRIES),
            levels: Vec::new(),
            widest,
        }
    }

    /// The most nodes that the next level can have. Where lines hardly die out, the beam must narrow.
    pub(super) fn room(&self) -> usize {
        ((self.entries.capacity() - self.entries.len()) / 2).max(1)
    }

    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn push(&mut self, nodes: &[Node], candidates: &[Candidate]) {
        self.levels.push(self.entries.len()..self.entries.len() + nodes.len());
        let entry = |node: &Node| Entry {
            parent: node.parent,
            way: candidates[usize::from(node.candidate)].way,
        };
        self.entries.extend(nodes.iter().map(entry));
        if self.room() < self.widest {
            self.prune();
        }
    }

    fn prune(&mut self) {
        let mut places: Vec<u32> = Vec::new();
        for depth in (1..self.levels.len()).rev() {
            let levels = [depth - 1, depth].map(|depth| self.levels[depth].clone());
            let [parents, children] =
                self.entries.get_disjoint_mut(levels).expect("levels do not overlap");
            // First a mark on each parent that has a child, then its new place.
            places.clear();
            places.resize(parents.len(), 0);
            for child in children.iter() {
                places[child.parent as usize] = 1;
            }
            let mut count = 0;
            for (old, place) in places.iter_mut().enumerate() {
                parents[count as usize] = parents[old];
                count += std::mem::replace(place, count);
            }
            for child in children.iter_mut() {
                child.parent = places[child.parent as usize];
            }
            self.levels[depth - 1].end = self.levels[depth - 1].start + count as usize;
        }
        let mut settled = 0;
        for level in &mut self.levels {
            self.entries.copy_within(level.clone(), settled);
            *level = settled..settled + level.len();
            settled = level.end;
        }
        self.entries.truncate(settled);
    }

    /// The way at each depth that leads to `node` of the last.
    pub(super) fn ways(&self, mut node: usize) -> Vec<Way> {
        let back = self.levels.iter().rev().map(|level| {
            let entry = self.entries[level.start + node];
            node = entry.parent as usize;
            entry.way
        });
        let mut ways: Vec<_> = back.into_iter().collect();
        ways.reverse();
        ways
    }
}
