//! A beam search: all nodes of one depth are expanded, and only the best children are kept.
//!
//! The last pieces fit more often the fewer labels they have among them. So a node's score is the
//! logarithm of the chance that its remaining edges pair off, less a price for each slip. When an edge
//! meets one of `r` remaining copies of its mate, that chance is multiplied by `1 / r`, up to a factor
//! that all nodes share. So the score favours finishing labels that are already scarce; a bonus for
//! those that [should become so](super::scarce) gives that a start.
//!
//! A node is a row of numbers:
//!
//! ```text
//! | pieces left in each lot | edges left of each label | the label that each open seam wants |
//! ```

use foldhash::{HashMap, HashMapExt};

use super::course::{Course, Stop};
use super::deal::Deal;
use super::scarce;
use crate::random::Random;
use crate::tiles::engine::lookup::Lookup;
use crate::tiles::model::index::{Id, LabelId, Per, StackId, Way};

/// The steps that it costs to weigh a child, and to keep one for each 32 numbers of its row.
const WEIGHING: u64 = 12;
const KEEPING: u64 = 3;

/// So high that no bonus buys a slip: the beam slips only when too few children fit.
const SLIP_PRICE: f32 = 20.0;

/// Noise of up to this much on each way makes runs differ.
const NOISE: f32 = 0.05;

/// The weight of the labels that should become scarce, beside those that already are.
const URGENCY: f32 = 1.0;

/// Added to each count, as slips can still pair off what is left of a label.
const SMOOTHING: f32 = 0.5;

#[derive(Clone, Copy)]
struct Child {
    score: f32,
    parent: u32,
    way: Way,
    slips: u16,
}

/// The ways for one class of cells and its first two closing sides.
struct Offers {
    lot_of: Per<StackId, u16>,
    by_both: Lookup,
    by_one: [Lookup; 2],
}

pub(crate) struct Beam<'a> {
    deal: &'a Deal<'a>,
    course: &'a Course,
    offers: HashMap<(usize, [Option<usize>; 2]), Offers>,
    /// For laying each way now and not later. Over a full board it adds up to nearly the same for all.
    bonus: Per<Way, f32>,
    /// Half the logarithm of each count, kept finite at 0.
    half_logs: Vec<f32>,
    row_length: usize,
    rows: Vec<u16>,
    spare_rows: Vec<u16>,
    /// The nodes, best first.
    nodes: Vec<Child>,
    /// For each depth and node, its parent and its way.
    history: Vec<Vec<(u32, Way)>>,
}

/// A node of the beam, from which a search can go on.
pub(crate) struct Prefix<'b> {
    pub(crate) stock: &'b [u16],
    pub(crate) wanted: &'b [u16],
    pub(crate) slips: usize,
}

impl<'a> Beam<'a> {
    /// The widest beam that fits `bytes`.
    pub(crate) fn widest(deal: &Deal, course: &Course, bytes: usize) -> usize {
        let row = deal.lots.len() + deal.model.labels.len() + course.slots;
        (bytes / (4 * row + 8 * course.stops.len() + 4 * size_of::<Child>())).max(1)
    }

    pub(crate) fn new(deal: &'a Deal, course: &'a Course, random: &mut Random) -> Self {
        let (model, supply) = (deal.model, deal.model.supply());
        let urgency = scarce::urgency(deal, course, random);
        let mut bonus = Per::filled(model.way_limit(), 0.0);
        for way in model.ways() {
            let own: f32 = model.labels_of(way.stack()).iter().map(|&label| urgency[label]).sum();
            bonus[way] = URGENCY * own + NOISE * random.below(1 << 16) as f32 / 65_536.0;
        }
        let stock = deal.lots.iter().map(|lot| lot.count);
        let rows = Vec::from_iter(
            stock
                .chain(supply.iter().map(|&count| count as u16))
                .chain(std::iter::repeat_n(0, course.slots)),
        );
        Self {
            deal,
            course,
            offers: HashMap::new(),
            bonus,
            half_logs: (0..=supply.iter().copied().max().unwrap_or(0))
                .map(|count| (count as f32 + SMOOTHING).ln() / 2.0)
                .collect(),
            row_length: rows.len(),
            rows,
            spare_rows: Vec::new(),
            nodes: vec![Child { score: 0.0, parent: 0, way: Way::default(), slips: 0 }],
            history: Vec::new(),
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.history.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.nodes.len()
    }

    /// A node's stock, its supply of labels, and what its open seams want.
    fn parts(&self, node: usize) -> [&[u16]; 3] {
        let (stock, rest) =
            self.rows[node * self.row_length..][..self.row_length].split_at(self.deal.lots.len());
        let (supply, wanted) = rest.split_at(self.deal.model.labels.len());
        [stock, supply, wanted]
    }

    pub(crate) fn prefix(&self, node: usize) -> Prefix<'_> {
        let [stock, _, wanted] = self.parts(node);
        Prefix { stock, wanted, slips: self.nodes[node].slips.into() }
    }

    /// The way at each stop so far.
    pub(crate) fn ways(&self, mut node: usize) -> Vec<Way> {
        let back = self.history.iter().rev().map(|level| {
            let (parent, way) = level[node];
            node = parent as usize;
            way
        });
        let mut ways = Vec::from_iter(back);
        ways.reverse();
        ways
    }

    /// Fills the next cell, keeps at most `width` nodes, and returns the steps spent.
    pub(crate) fn advance(&mut self, width: usize) -> u64 {
        let (deal, course, model) = (self.deal, self.course, self.deal.model);
        let stop = &course.stops[self.depth()];
        let sides = [0, 1].map(|at| stop.closes.get(at).map(|seam| seam.side));
        let key = (model.class_of[stop.cell], sides);
        self.offers.entry(key).or_insert_with(|| {
            let mut lot_of = Per::filled(model.stacks.len(), 0);
            let ways = Vec::from_iter(
                deal.offers(stop.cell)
                    .inspect(|&(lot, way)| lot_of[way.stack()] = lot as u16)
                    .map(|offer| offer.1),
            );
            let by_one = sides.map(|side| Lookup::new(model, ways.clone(), [side, None]));
            Offers { lot_of, by_both: Lookup::new(model, ways, sides), by_one }
        });
        let offers = &self.offers[&key];
        let mut sieve =
            Sieve { children: Vec::new(), width, cutoff: f32::NEG_INFINITY, weighed: 0 };
        // Children are weighed by how many of the first two seams slip, and later ranks only where
        // they could still be kept.
        let mut best_gain = f32::NEG_INFINITY;
        for rank in 0..=stop.closes.len().min(2) {
            for parent in 0..self.width() {
                let is_hopeless = match rank {
                    0 => false,
                    1 => self.nodes[parent].score + best_gain - SLIP_PRICE < sieve.cutoff,
                    _ => sieve.children.len() >= width,
                };
                if is_hopeless {
                    break;
                }
                let gain = self.expand(stop, offers, parent, rank, &mut sieve);
                best_gain = if rank == 0 { best_gain.max(gain) } else { best_gain };
            }
            sieve.trim();
        }
        sieve.children.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));

        let mut rows = std::mem::take(&mut self.spare_rows);
        rows.clear();
        let (supply, wanted) = (deal.lots.len(), deal.lots.len() + model.labels.len());
        for child in &sieve.children {
            let start = rows.len();
            rows.extend_from_slice(
                &self.rows[child.parent as usize * self.row_length..][..self.row_length],
            );
            let row = &mut rows[start..];
            row[usize::from(offers.lot_of[child.way.stack()])] -= 1;
            model.edges(child.way)[..model.sides]
                .iter()
                .for_each(|label| row[supply + label.get()] -= 1);
            stop.opens.iter().for_each(|seam| {
                row[wanted + seam.slot] = model.wanted(child.way, seam.side).get() as u16
            });
        }
        debug_assert!(!sieve.children.is_empty(), "the deal leaves a piece for every cell");
        self.spare_rows = std::mem::replace(&mut self.rows, rows);
        self.history.push(sieve.children.iter().map(|child| (child.parent, child.way)).collect());
        self.nodes = sieve.children;
        WEIGHING * sieve.weighed
            + (50 + KEEPING * self.row_length as u64 / 32) * self.width() as u64
    }

    /// Offers `sieve` the children in which just `rank` of the first two seams slip. Returns the
    /// most that one of them gains.
    #[inline]
    fn expand(
        &self,
        stop: &Stop,
        offers: &Offers,
        parent: usize,
        rank: usize,
        sieve: &mut Sieve,
    ) -> f32 {
        let (model, [stock, supply, wanted], node) =
            (self.deal.model, self.parts(parent), self.nodes[parent]);
        let key = [0, 1]
            .map(|at| LabelId::new(stop.closes.get(at).map_or(0, |seam| wanted[seam.slot].into())));
        let half_log = |label: usize| self.half_logs[usize::from(supply[label])];
        let by_one = |at: usize| offers.by_one[at].matching([key[at], LabelId::default()]);
        let lists = match (rank, stop.closes.len()) {
            (0, _) => [offers.by_both.matching(key), &[]],
            (1, 2..) => [by_one(0), by_one(1)],
            _ => [&offers.by_both.ways[..], &[]],
        };
        let mut best_gain = f32::NEG_INFINITY;
        for &way in lists
            .into_iter()
            .flatten()
            .filter(|way| stock[usize::from(offers.lot_of[way.stack()])] > 0)
        {
            let (edges, mut gain, mut slipped) = (model.edges(way), self.bonus[way], 0u32);
            for (at, seam) in stop.closes.iter().enumerate() {
                let (shown, due) = (edges[seam.side].get(), usize::from(wanted[seam.slot]));
                gain -= half_log(shown) + half_log(due);
                slipped |= u32::from(shown != due) << at;
            }
            for seam in &stop.opens {
                let (shown, mate) = (edges[seam.side], model.mates[edges[seam.side]]);
                let partners = usize::from(supply[mate.get()]) - usize::from(shown == mate);
                gain += self.half_logs[partners] - half_log(shown.get());
            }
            gain -= SLIP_PRICE * slipped.count_ones() as f32;
            sieve.weighed += 1;
            if (slipped & 3).count_ones() as usize == rank {
                best_gain = best_gain.max(gain);
                sieve.offer(Child {
                    score: node.score + gain,
                    parent: parent as u32,
                    way,
                    slips: node.slips + slipped.count_ones() as u16,
                });
            }
        }
        best_gain
    }
}

/// Keeps the best `width` of the children that it is offered.
struct Sieve {
    children: Vec<Child>,
    width: usize,
    /// No child at or below this score can be kept.
    cutoff: f32,
    weighed: u64,
}

impl Sieve {
    #[inline]
    fn offer(&mut self, child: Child) {
        if child.score > self.cutoff {
            self.children.push(child);
            if self.children.len() == 2 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.children.len() >= self.width {
            self.cutoff = self
                .children
                .select_nth_unstable_by(self.width - 1, |a, b| b.score.total_cmp(&a.score))
                .1
                .score;
            self.children.truncate(self.width);
        }
    }
}
