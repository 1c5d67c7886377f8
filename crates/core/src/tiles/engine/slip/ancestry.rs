//! The pieces that a beam's nodes have laid. Most lines die out within a few cells, and are dropped.

use super::ledger::Choice;
use super::sieve::Node;
use crate::tiles::model::index::Way;

/// Dead lines are dropped once the record has this many entries for each node of the beam.
const ENTRIES_PER_NODE: usize = 8;
pub(super) const BYTES_PER_NODE: usize = 2 * ENTRIES_PER_NODE * size_of::<Entry>();

#[derive(Clone, Copy)]
pub(super) struct Entry {
    parent: u32,
    way: Way,
}

/// For each depth and node, its parent and its way.
#[derive(Default)]
pub(super) struct Ancestry {
    levels: Vec<Vec<Entry>>,
    /// Entries since the last pruning.
    added: usize,
}

impl Ancestry {
    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn push(&mut self, nodes: &[Node], choices: &[Choice]) {
        self.levels.push(
            nodes
                .iter()
                .map(|node| Entry {
                    parent: node.parent,
                    way: choices[usize::from(node.choice)].way,
                })
                .collect(),
        );
        self.added += nodes.len();
        if self.added > ENTRIES_PER_NODE * nodes.len().max(100) {
            self.prune();
        }
    }

    fn prune(&mut self) {
        self.added = 0;
        let mut places: Vec<u32> = Vec::new();
        for depth in (1..self.levels.len()).rev() {
            let [parents, children] = &mut self.levels[depth - 1..=depth] else { return };
            // First a mark on each parent that has a child, then its new place.
            places.clear();
            places.resize(parents.len(), 0);
            children.iter().for_each(|child| places[child.parent as usize] = 1);
            let mut count = 0;
            for (old, place) in places.iter_mut().enumerate() {
                parents[count as usize] = parents[old];
                count += std::mem::replace(place, count);
            }
            children.iter_mut().for_each(|child| child.parent = places[child.parent as usize]);
            parents.truncate(count as usize);
            parents.shrink_to_fit();
        }
    }

    /// The way at each depth that leads to `node` of the last.
    pub(super) fn ways(&self, mut node: usize) -> Vec<Way> {
        let back = self.levels.iter().rev().map(|level| {
            let entry = level[node];
            node = entry.parent as usize;
            entry.way
        });
        let mut ways = Vec::from_iter(back);
        ways.reverse();
        ways
    }
}
