//! Keeping the cheapest children of a beam, by counting them into buckets instead of comparing them.

use super::costs::{Cost, NAT};

/// Costs in one bucket count as equal, and so do all that lie beyond the last.
const BUCKET: Cost = NAT / 16;
const BUCKETS: usize = 1024;

/// The sieve is trimmed when it holds this many times its width.
const OVERFLOW: usize = 3;
pub(super) const BYTES_PER_NODE: usize = (OVERFLOW + 1) * size_of::<Node>();

/// A node of the beam: its parent with one more piece.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) cost: Cost,
    pub(super) parent: u32,
    /// Its place among the candidates for its cell.
    pub(super) candidate: u16,
    pub(super) mismatches: u16,
}

/// How many of some nodes lie in each bucket, from the least cost on.
struct Histogram {
    least: Cost,
    counts: [u32; BUCKETS],
}

impl Histogram {
    fn of(nodes: &[Node]) -> Self {
        let least = nodes.iter().map(|node| node.cost).min().unwrap_or(0);
        let mut histogram = Self { least, counts: [0; BUCKETS] };
        for node in nodes {
            histogram.counts[histogram.bucket(node)] += 1;
        }
        histogram
    }

    #[inline]
    fn bucket(&self, node: &Node) -> usize {
        ((node.cost - self.least) as usize / BUCKET as usize).min(BUCKETS - 1)
    }
}

/// Fills `order` with the places of `nodes`, the cheapest first.
pub(super) fn rank(nodes: &[Node], order: &mut Vec<u32>) {
    let mut histogram = Histogram::of(nodes);
    let mut start = 0;
    for count in &mut histogram.counts {
        start += std::mem::replace(count, start);
    }
    order.resize(nodes.len(), 0);
    for (place, node) in (0..).zip(nodes) {
        let next = &mut histogram.counts[histogram.bucket(node)];
        order[*next as usize] = place;
        *next += 1;
    }
}

/// Keeps the `width` cheapest of the nodes that it is offered, in the order in which they came.
#[derive(Default)]
pub(super) struct Sieve {
    /// The first `count` are in use.
    nodes: Vec<Node>,
    count: usize,
    width: usize,
    /// No node of this cost or more can be kept.
    pub(super) cutoff: Cost,
}

impl Sieve {
    pub(super) fn new(widest: usize) -> Self {
        Self { nodes: Vec::with_capacity((OVERFLOW + 1) * widest), ..Self::default() }
    }

    pub(super) fn start(&mut self, width: usize) {
        self.count = 0;
        self.width = width;
        self.cutoff = Cost::MAX;
    }

    pub(super) fn is_full(&self) -> bool {
        self.count >= self.width
    }

    /// Room for up to `most` more nodes, which count once they are [accepted](Self::accept).
    #[inline(always)]
    pub(super) fn intake(&mut self, most: usize) -> Intake<'_> {
        if self.nodes.len() < self.count + most {
            self.nodes.resize(self.count + most, Node::default());
        }
        Intake { room: &mut self.nodes[self.count..], count: 0, cutoff: self.cutoff }
    }

    #[inline(always)]
    pub(super) fn accept(&mut self, count: usize) {
        self.count += count;
        if self.count > OVERFLOW * self.width {
            self.trim();
        }
    }

    /// Finds a first cutoff as soon as there is one.
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        if self.cutoff == Cost::MAX && self.is_full() {
            self.trim();
        }
    }

    pub(super) fn trim(&mut self) {
        if !self.is_full() {
            return;
        }
        let histogram = Histogram::of(&self.nodes[..self.count]);
        // The last bucket that is kept has room for only some.
        let mut last = 0;
        let mut room = self.width as u32;
        while histogram.counts[last] < room {
            room -= histogram.counts[last];
            last += 1;
        }
        let mut count = 0;
        for at in 0..self.count {
            let node = self.nodes[at];
            let bucket = histogram.bucket(&self.nodes[at]);
            let takes_room = (bucket == last) & (room > 0);
            self.nodes[count] = node;
            room -= u32::from(takes_room);
            count += usize::from((bucket < last) | takes_room);
        }
        self.count = count;
        self.cutoff = histogram.least + last as Cost * BUCKET;
    }

    /// Puts the nodes that are kept in the place of `nodes`.
    pub(super) fn finish(&mut self, nodes: &mut Vec<Node>) {
        self.trim();
        nodes.clear();
        nodes.extend_from_slice(&self.nodes[..self.count]);
    }
}

pub(super) struct Intake<'a> {
    room: &'a mut [Node],
    count: usize,
    cutoff: Cost,
}

impl Intake<'_> {
    /// Whether a node is kept cannot be predicted, so no branch asks.
    #[inline(always)]
    pub(super) fn offer(&mut self, node: Node) {
        self.room[self.count] = node;
        self.count += usize::from(node.cost < self.cutoff);
    }

    pub(super) fn count(self) -> usize {
        self.count
    }
}
