//! A beam search: all nodes of one depth are expanded, and only the cheapest children are kept.
//!
//! ```text
//! for each cell of the course:
//!     children = for each node, the pieces in stock that fit
//!              + for the cheapest nodes, those with a slip, for as long as such a child could be kept
//!     nodes = the `width` cheapest children
//! ```
//!
//! The [ledger](super::ledger) says what a piece costs. Nodes are never sorted: children stay in the
//! order of their parents, so the rows of a wide beam are read and written from end to end.

use foldhash::{HashMap, HashMapExt};

use super::ancestry::{self, Ancestry};
use super::course::Course;
use super::deal::Deal;
use super::ledger::{Cost, Ledger, SLIP_COST, Seams};
use super::offers::{Agreeing, Listing, Offers};
use super::sieve::{self, Node, Sieve};
use crate::random::Random;
use crate::tiles::model::index::Way;
use crate::tiles::model::merged::Model;

/// Ways are weighed once this many are listed, while their parents' rows are still in the cache.
const LISTED_WAYS: usize = 256;

/// The rows of parents that are to slip are fetched this many at a time.
const FETCHED_ROWS: usize = 16;

/// Offers are kept for later cells until they hold this many choices for each way.
const KEPT_OFFERS: usize = 5;

/// This often a wide beam drops the offers of pieces that all its nodes have laid.
const RESTOCKING_DEPTHS: usize = 16;

/// The steps that it costs to list a way, to weigh a child (twice that with its slips), to rank a
/// node, and to keep one with a short row.
const LISTING: usize = 2;
const WEIGHING: usize = 6;
const RANKING: usize = 12;
const KEEPING: usize = 20;

pub(crate) struct Beam<'a> {
    deal: &'a Deal<'a>,
    course: &'a Course,
    ledger: Ledger,
    /// By the class of a cell, and a bit for each side that it closes and opens.
    offers: HashMap<(usize, [u8; 2]), Offers>,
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
    order: Vec<u32>,
}

impl<'a> Beam<'a> {
    /// The memory that a beam takes, however narrow it is.
    pub(crate) fn fixed_bytes(model: &Model) -> usize {
        (KEPT_OFFERS + 1) * model.ways().count() * Offers::BYTES_PER_CHOICE
    }

    /// A beam that can be `width` wide, or as wide as `bytes` more allow.
    pub(crate) fn new(
        deal: &'a Deal,
        course: &'a Course,
        width: usize,
        bytes: usize,
        random: &mut Random,
    ) -> Self {
        let ledger = Ledger::new(deal, course, random);
        let length = ledger.first_row.len();
        let node_bytes = 2 * length * size_of::<u16>()
            + size_of::<u32>()
            + sieve::BYTES_PER_NODE
            + ancestry::BYTES_PER_NODE;
        let widest = width.min(bytes / node_bytes).max(1);
        // Zeroed memory costs nothing until it is used.
        let [mut rows, next_rows] = [(); 2].map(|()| vec![0; widest * length]);
        rows[..length].copy_from_slice(&ledger.first_row);
        Self {
            deal,
            course,
            stock: ledger.joint_stock(&ledger.first_row),
            ledger,
            offers: HashMap::new(),
            ways: deal.model.ways().count(),
            widest,
            nodes: vec![Node::default()],
            rows,
            next_rows,
            ancestry: Ancestry::default(),
            sieve: Sieve::default(),
            listing: Listing::default(),
            order: Vec::new(),
        }
    }

    pub(crate) fn widest(&self) -> usize {
        self.widest
    }

    /// The fewest slips of any node, and its way at each stop so far.
    pub(crate) fn best(&self) -> (usize, Vec<Way>) {
        let node = (0..self.nodes.len()).min_by_key(|&node| self.nodes[node].slips).unwrap_or(0);
        (self.nodes[node].slips.into(), self.ancestry.ways(node))
    }

    /// Fills the next cell, keeps at most `width` nodes, and returns the steps spent.
    pub(crate) fn advance(&mut self, width: usize) -> u64 {
        debug_assert!((1..=self.widest).contains(&width));
        if self.nodes.len() > self.ways && self.ancestry.depth().is_multiple_of(RESTOCKING_DEPTHS) {
            self.stock = self
                .ledger
                .joint_stock(&self.rows[..self.nodes.len() * self.ledger.first_row.len()]);
            self.offers.clear();
        }
        let seams = self.ledger.seams(&self.course.stops[self.ancestry.depth()]);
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
        let (stop, ledger) = (&self.course.stops[self.ancestry.depth()], &self.ledger);
        let kind = (
            self.deal.model.class_of[stop.cell],
            [&stop.closes, &stop.opens].map(|seams| seams.iter().map(|seam| 1 << seam.side).sum()),
        );
        if !self.offers.contains_key(&kind)
            && self.offers.values().map(|offers| offers.choices.len()).sum::<usize>()
                > KEPT_OFFERS * self.ways
        {
            self.offers.clear();
        }
        let offers = &*self
            .offers
            .entry(kind)
            .or_insert_with(|| Offers::new(self.deal, ledger, stop, &self.stock));
        let length = ledger.first_row.len();
        self.sieve.start(width);
        let mut level = Level {
            ledger,
            offers,
            seams,
            nodes: &self.nodes,
            rows: &self.rows,
            length,
            listing: &mut self.listing,
            sieve: &mut self.sieve,
            steps: 0,
        };
        level.offer_fitting();
        level.offer_slipping(&mut self.order, width);
        let steps = level.steps;
        self.sieve.finish(&mut self.nodes);
        debug_assert!(!self.nodes.is_empty(), "the deal leaves a piece for every cell");

        let least = self.nodes.iter().map(|node| node.cost).min().unwrap_or(0);
        for (node, row) in self.nodes.iter_mut().zip(self.next_rows.chunks_exact_mut(length)) {
            node.cost -= least;
            row.copy_from_slice(&self.rows[node.parent as usize * length..][..length]);
            Ledger::lay(row, seams, &offers.choices[usize::from(node.choice)]);
        }
        std::mem::swap(&mut self.rows, &mut self.next_rows);
        self.ancestry.push(&self.nodes, &offers.choices);
        (steps + (KEEPING + length / 8) * self.nodes.len()) as u64
    }
}

/// The expansion of all nodes at one cell. The cheapest node costs 0.
struct Level<'l> {
    ledger: &'l Ledger,
    offers: &'l Offers,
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
        let cannot_slip = self.seams.closes <= 2 && self.offers.is_exact();
        for parent in 0..self.nodes.len() {
            self.list(parent, Agreeing::Both);
            if self.listing.len() >= LISTED_WAYS || parent + 1 == self.nodes.len() {
                self.weigh(if cannot_slip { None } else { Some(0) });
            }
        }
        self.sieve.trim();
    }

    /// Offers children in which one of the first two seams slips, the cheapest parents first, until
    /// they are as many as the beam is wide. If that does not fill it, offers those in which both do.
    #[inline(always)]
    fn offer_slipping(&mut self, order: &mut Vec<u32>, width: usize) {
        let usual = self.usual_cost() + SLIP_COST;
        if usual >= self.sieve.cutoff {
            return;
        }
        sieve::rank(self.nodes, order);
        self.steps += RANKING * order.len();
        for slipping in 1..=self.seams.closes.min(2) {
            let mut weighed = 0;
            for (at, &parent) in order.iter().enumerate() {
                if at % FETCHED_ROWS == 0 {
                    self.fetch(&order[at..order.len().min(at + FETCHED_ROWS)]);
                }
                let is_enough = self.sieve.is_full() && (slipping == 2 || weighed > width);
                if is_enough || self.nodes[parent as usize].cost + usual >= self.sieve.cutoff {
                    break;
                }
                if slipping < self.seams.closes.min(2) {
                    self.list(parent as usize, Agreeing::First);
                    self.list(parent as usize, Agreeing::Second);
                } else {
                    self.list(parent as usize, Agreeing::Any);
                }
                weighed += self.weigh(Some(slipping));
                self.sieve.settle();
            }
        }
    }

    /// Reads the ends of some rows that lie far apart, so that memory fetches them side by side.
    #[inline(always)]
    fn fetch(&self, parents: &[u32]) {
        let ends = |&parent: &u32| {
            let row = &self.rows[parent as usize * self.length..][..self.length];
            row[0] ^ row[self.length / 2] ^ row[self.length - 1] ^ self.nodes[parent as usize].slips
        };
        std::hint::black_box(parents.iter().map(ends).fold(0, u16::wrapping_add));
    }

    /// What a piece costs here as a rule, without a slip.
    fn usual_cost(&self) -> Cost {
        let row = &self.rows[..self.length];
        let in_stock = self.offers.choices.iter().filter(|choice| choice.field.is_in_stock(row, 0));
        let (sum, count) = in_stock.take(32).fold((0, 0), |(sum, count), choice| {
            (sum + self.ledger.cost(row, self.seams, choice), count + 1)
        });
        sum / count.max(1)
    }

    #[inline(always)]
    fn list(&mut self, parent: usize, agreeing: Agreeing) {
        let row = &self.rows[parent * self.length..];
        let wanted =
            [self.ledger.wanted(row, self.seams, 0), self.ledger.wanted(row, self.seams, 1)];
        self.listing.add(self.offers, parent, agreeing, wanted);
    }

    /// Offers the listed children in which just so many of the first two seams slip, or all of them if
    /// it is known that nothing does. Returns how many were in stock.
    #[inline(always)]
    fn weigh(&mut self, slipping: Option<usize>) -> usize {
        self.steps += LISTING * self.listing.len();
        let children = self.listing.take(self.offers, self.rows, self.length);
        let (count, mut intake) = (children.len(), self.sieve.intake(children.len()));
        for (parent, place) in children {
            let choice = &self.offers.choices[usize::from(place)];
            let (row, node) = (&self.rows[parent * self.length..], self.nodes[parent]);
            let mut child = Node {
                cost: node.cost + self.ledger.cost(row, self.seams, choice),
                parent: parent as u32,
                choice: place,
                ..node
            };
            if let Some(slipping) = slipping {
                let (cost, slips) = self.ledger.slips(row, self.seams, choice);
                let is_due = usize::from(slips[0]) + usize::from(slips[1]) == slipping;
                child.cost = std::hint::select_unpredictable(is_due, child.cost + cost, Cost::MAX);
                child.slips += slips.into_iter().map(u16::from).sum::<u16>();
            }
            intake.offer(child);
        }
        let taken = intake.count();
        self.sieve.accept(taken);
        self.steps += WEIGHING * count * (1 + usize::from(slipping.is_some()));
        count
    }
}
