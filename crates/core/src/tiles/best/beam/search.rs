//! A beam search: all nodes of one depth are expanded, and only the cheapest children are kept.
//!
//! ```text
//! for each cell of the order:
//!     children = for each node, the pieces in stock that fit
//!              + for the cheapest nodes, those with a mismatch, for as long as such a child could be kept
//!     nodes = the `width` cheapest children
//! ```
//!
//! [`costs`](super::costs) says what a piece costs. Nodes are never sorted: children stay in the
//! order of their parents, so the rows of a wide beam are read and written from end to end.

use foldhash::{HashMap, HashMapExt};

use super::ancestry::{self, Ancestry};
use super::assignment::Assignment;
use super::candidates::{Agreeing, Candidates, Listing};
use super::costs::{Cost, Costs, Seams};
use super::hints::LookAhead;
use super::order::CellOrder;
use super::sieve::{self, Node, Sieve};
use super::vertices::Vertices;
use crate::random::Random;
use crate::tiles::model::index::{LabelId, Per, Picture, Way};
use crate::tiles::model::merged::Model;

/// Ways are weighed once this many are listed, while their parents' rows are still in the cache.
const LISTED_WAYS: usize = 256;

/// The rows of parents that are to get a mismatch are fetched this many at a time.
const FETCHED_ROWS: usize = 16;

/// Candidates are kept for later cells until there are this many for each way.
const KEPT_CANDIDATES: usize = 5;

/// This often a wide beam drops the candidates of pieces that all its nodes have laid.
const RESTOCKING_DEPTHS: usize = 16;

/// Room for the table of charges, and for lists that are short on any board.
const TABLE_BYTES: usize = 1 << 20;

/// The steps that it takes to make the candidates of one piece.
const TABULATING: usize = 40;

/// The steps that it costs to list a way, to weigh a child (twice that with its mismatches), to rank a
/// node, and to keep one with a short row.
const LISTING: usize = 2;
const WEIGHING: usize = 6;
const RANKING: usize = 12;
const KEEPING: usize = 20;

pub(crate) struct Beam<'a> {
    assignment: &'a Assignment<'a>,
    order: &'a CellOrder,
    costs: Costs,
    vertices: Vertices,
    /// By the class of a cell, and a bit for each side that it closes and opens.
    candidates: HashMap<(usize, [u8; 2]), Candidates>,
    /// No node has a piece that this lacks.
    stock: Vec<u16>,
    ways: usize,
    widest: usize,
    nodes: Vec<Node>,
    rows: Vec<u16>,
    next_rows: Vec<u16>,
    ancestry: Ancestry,
    sieve: Sieve,
    listing: Listing,
    ranking: Vec<u32>,
}

impl<'a> Beam<'a> {
    /// The memory that a beam takes, however narrow it is.
    pub(crate) fn fixed_bytes(model: &Model) -> usize {
        (KEPT_CANDIDATES + 2) * model.ways().count() * Candidates::BYTES_PER_CANDIDATE + TABLE_BYTES
    }

    /// A beam that can be `width` wide, or as wide as `bytes` more allow.
    pub(crate) fn new(
        assignment: &'a Assignment,
        order: &'a CellOrder,
        urgency: &Per<LabelId, f32>,
        width: usize,
        bytes: usize,
        random: &mut Random,
    ) -> Self {
        let costs = Costs::new(assignment, order, urgency, random);
        let length = costs.first_row.len();
        let node_bytes = 2 * length * size_of::<u16>()
            + size_of::<u32>()
            + size_of::<Node>()
            + sieve::BYTES_PER_NODE
            + ancestry::BYTES_PER_NODE;
        let widest =
            width.min(bytes.saturating_sub(Vertices::most_bytes(order)) / node_bytes).max(1);
        // Zeroed memory costs nothing until it is used.
        let [mut rows, next_rows] = [(); 2].map(|()| vec![0; widest * length]);
        let mut nodes = Vec::with_capacity(widest);
        nodes.push(Node::default());
        rows[..length].copy_from_slice(&costs.first_row);
        Self {
            assignment,
            order,
            stock: costs.joint_stock(&costs.first_row),
            costs,
            vertices: Vertices::new(order),
            candidates: HashMap::new(),
            ways: assignment.model.ways().count(),
            widest,
            nodes,
            rows,
            next_rows,
            ancestry: Ancestry::new(widest),
            sieve: Sieve::new(widest),
            listing: Listing::default(),
            ranking: Vec::with_capacity(widest),
        }
    }

    pub(crate) fn widest(&self) -> usize {
        self.widest
    }

    /// Whether no node had a child, as can happen only under a relaxed assignment.
    pub(crate) fn is_dead(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The fewest mismatches of any node, and its board, once all cells are filled.
    pub(crate) fn best(&self) -> Option<(usize, Picture)> {
        let node = (0..self.nodes.len()).min_by_key(|&node| self.nodes[node].mismatches)?;
        let mut picture = Per::filled(self.order.visits.len(), Way::default());
        self.order.lay(&self.ancestry.ways(node), &mut picture);
        Some((self.nodes[node].mismatches.into(), picture))
    }

    /// Fills the next cell, keeps at most `width` nodes, and returns the steps spent.
    pub(crate) fn advance(&mut self, width: usize) -> u64 {
        debug_assert!((1..=self.widest).contains(&width) && !self.is_dead());
        let width = width.min(self.ancestry.room());
        if self.nodes.len() > self.ways && self.ancestry.depth().is_multiple_of(RESTOCKING_DEPTHS) {
            self.stock =
                self.costs.joint_stock(&self.rows[..self.nodes.len() * self.costs.first_row.len()]);
            self.candidates.clear();
        }
        let filled = self.ancestry.depth() as f32 / self.order.visits.len() as f32;
        self.costs.fade(filled, self.assignment.tuning);
        let seams = self.costs.seams(&self.order.visits[self.ancestry.depth()]);
        // Each arm gets loops of a fixed length, which the compiler unrolls.
        match (seams.closes, seams.count) {
            (2, 4) => self.advance_over(width, seams.known(2, 4)),
            (2, 3) => self.advance_over(width, seams.known(2, 3)),
            (1, 3) => self.advance_over(width, seams.known(1, 3)),
            _ => self.advance_over(width, seams),
        }
    }

    #[inline(always)]
    fn advance_over(&mut self, width: usize, seams: Seams) -> u64 {
        let visit = &self.order.visits[self.ancestry.depth()];
        let costs = &self.costs;
        let key = (
            self.assignment.model.class_of[visit.cell],
            [&visit.closes, &visit.opens]
                .map(|seams| seams.iter().map(|seam| 1 << seam.side).sum()),
        );
        let is_new = !self.candidates.contains_key(&key);
        if is_new
            && self.candidates.values().map(|candidates| candidates.all.len()).sum::<usize>()
                > KEPT_CANDIDATES * self.ways
        {
            self.candidates.clear();
        }
        let candidates = &*self
            .candidates
            .entry(key)
            .or_insert_with(|| Candidates::new(self.assignment, costs, visit, &self.stock));
        let length = costs.first_row.len();
        self.sieve.start(width);
        let look_ahead = &LookAhead::new(self.assignment, costs, visit);
        let rows = &self.rows[..self.nodes.len() * length];
        let opening = self.vertices.open(self.assignment, costs, self.order, visit, rows);
        let mut level = Level {
            assignment: self.assignment,
            look_ahead,
            vertices: &self.vertices,
            costs,
            candidates,
            seams,
            nodes: &self.nodes,
            rows: &self.rows,
            length,
            listing: &mut self.listing,
            sieve: &mut self.sieve,
            steps: if is_new || !look_ahead.is_empty() { TABULATING * self.ways } else { 0 },
        };
        level.offer_fitting();
        level.offer_mismatching(&mut self.ranking, width);
        let steps = opening + level.steps;
        self.sieve.finish(&mut self.nodes);

        let least = self.nodes.iter().map(|node| node.cost).min().unwrap_or(0);
        let refund = self.vertices.refund(self.ancestry.depth() + 1);
        for (node, row) in self.nodes.iter_mut().zip(self.next_rows.chunks_exact_mut(length)) {
            row.copy_from_slice(&self.rows[node.parent as usize * length..][..length]);
            Costs::lay(row, seams, &candidates.all[usize::from(node.candidate)]);
            node.cost -= least + refund(row);
        }
        std::mem::swap(&mut self.rows, &mut self.next_rows);
        self.ancestry.push(&self.nodes, &candidates.all);
        (steps + (KEEPING + length / 8) * self.nodes.len()) as u64
    }
}

/// The expansion of all nodes at one cell. The cheapest node costs about 0.
struct Level<'l> {
    assignment: &'l Assignment<'l>,
    look_ahead: &'l LookAhead,
    vertices: &'l Vertices,
    costs: &'l Costs,
    candidates: &'l Candidates,
    seams: Seams,
    nodes: &'l [Node],
    rows: &'l [u16],
    length: usize,
    listing: &'l mut Listing,
    sieve: &'l mut Sieve,
    steps: usize,
}

impl Level<'_> {
    /// Offers the children in which the first two seams agree.
    #[inline(always)]
    fn offer_fitting(&mut self) {
        let cannot_mismatch = self.seams.closes <= 2 && self.candidates.is_exact();
        for parent in 0..self.nodes.len() {
            self.list(parent, Agreeing::Both);
            if self.listing.len() >= LISTED_WAYS || parent + 1 == self.nodes.len() {
                self.weigh(if cannot_mismatch { None } else { Some(0) });
            }
        }
        self.sieve.trim();
    }

    /// Offers children in which one of the first two seams is a mismatch, the cheapest parents first, until
    /// they are as many as the beam is wide. If that does not fill it, offers those in which both are.
    #[inline(always)]
    fn offer_mismatching(&mut self, ranking: &mut Vec<u32>, width: usize) {
        let usual = self.usual_cost() + self.costs.mismatch;
        if usual >= self.sieve.cutoff {
            return;
        }
        sieve::rank(self.nodes, ranking);
        self.steps += RANKING * ranking.len();
        for mismatching in 1..=self.seams.closes.min(2) {
            let mut weighed = 0;
            for (at, &parent) in ranking.iter().enumerate() {
                if at % FETCHED_ROWS == 0 {
                    self.fetch(&ranking[at..ranking.len().min(at + FETCHED_ROWS)]);
                }
                let is_enough = self.sieve.is_full() && (mismatching == 2 || weighed > width);
                if is_enough || self.nodes[parent as usize].cost + usual >= self.sieve.cutoff {
                    break;
                }
                if mismatching < self.seams.closes.min(2) {
                    self.list(parent as usize, Agreeing::First);
                    self.list(parent as usize, Agreeing::Second);
                } else {
                    self.list(parent as usize, Agreeing::Any);
                }
                weighed += self.weigh(Some(mismatching));
                self.sieve.settle();
            }
        }
    }

    /// Reads the ends of some rows that lie far apart, so that memory fetches them side by side.
    #[inline(always)]
    fn fetch(&self, parents: &[u32]) {
        let ends = |&parent: &u32| {
            let row = &self.rows[parent as usize * self.length..][..self.length];
            row[0]
                ^ row[self.length / 2]
                ^ row[self.length - 1]
                ^ self.nodes[parent as usize].mismatches
        };
        std::hint::black_box(parents.iter().map(ends).fold(0, u16::wrapping_add));
    }

    /// What a piece costs here as a rule, without a mismatch.
    fn usual_cost(&self) -> Cost {
        let row = &self.rows[..self.length];
        let in_stock =
            self.candidates.all.iter().filter(|candidate| candidate.field.is_in_stock(row, 0));
        let (sum, count) = in_stock.take(32).fold((0, 0), |(sum, count), candidate| {
            (
                sum + self.costs.cost(row, self.seams, candidate)
                    + self.look_ahead.cost(self.assignment, row, candidate),
                count + 1,
            )
        });
        sum / count.max(1)
    }

    #[inline(always)]
    fn list(&mut self, parent: usize, agreeing: Agreeing) {
        let row = &self.rows[parent * self.length..];
        let wanted = [self.costs.wanted(row, self.seams, 0), self.costs.wanted(row, self.seams, 1)];
        self.listing.add(self.candidates, parent, agreeing, wanted);
    }

    /// Offers the listed children in which the given number of the first two seams are `mismatching`, or
    /// all of them if it is known that none is. Returns how many were in stock.
    #[inline(always)]
    fn weigh(&mut self, mismatching: Option<usize>) -> usize {
        self.steps += LISTING * self.listing.len();
        let children = self.listing.take(self.candidates, self.rows, self.length);
        let count = children.len();
        let mut intake = self.sieve.intake(children.len());
        for (parent, place) in children {
            let candidate = &self.candidates.all[usize::from(place)];
            let row = &self.rows[parent * self.length..];
            let node = self.nodes[parent];
            let mut child = Node {
                cost: node.cost
                    + self.costs.cost(row, self.seams, candidate)
                    + self.vertices.charge(row, candidate),
                parent: parent as u32,
                candidate: place,
                ..node
            };
            if !self.look_ahead.is_empty() {
                child.cost += self.look_ahead.cost(self.assignment, row, candidate);
            }
            if let Some(mismatching) = mismatching {
                let (cost, mismatches) = self.costs.mismatches(row, self.seams, candidate);
                let is_due = usize::from(mismatches[0]) + usize::from(mismatches[1]) == mismatching;
                child.cost = std::hint::select_unpredictable(is_due, child.cost + cost, Cost::MAX);
                child.mismatches += mismatches.into_iter().map(u16::from).sum::<u16>();
            }
            intake.offer(child);
        }
        let taken = intake.count();
        self.sieve.accept(taken);
        self.steps += WEIGHING * count * (1 + usize::from(mismatching.is_some()));
        count
    }
}
