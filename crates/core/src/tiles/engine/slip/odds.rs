//! A model of the search as a chain over (depth, slips), after Verhaard.
//!
//! If labels were dealt at random, a node at some depth would have so many children that fit, and so
//! many with one slip. Those two numbers predict, for any rule on when to allow slips, how many nodes
//! it takes to meet a full board.

use foldhash::{HashMap, HashMapExt};

use super::course::{Course, Stop};
use super::deal::Deal;
use crate::tiles::engine::orders;
use crate::tiles::model::index::{CellId, Id, LabelId, Per, Way};

/// The nodes to a depth that orders are compared at: those of a run of some seconds.
const USUAL_WIDTH: f64 = 1e6;

/// Common labels fit more often and so go first, which leaves the rest flatter than the stock is
/// now. Seams agree about this much less often for it.
const FLATTENING: f64 = 0.96;

/// The children of one node: those that fit, and those with one slip.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    fitting: f64,
    slipping: f64,
}

/// What the pieces in stock offer to one class of cells.
struct Offer {
    /// Ways to a piece, and for each side the share of the ways that show each label.
    ways_each: f64,
    shares: [Per<LabelId, f64>; 6],
    /// For each lot its ways, and the share of all ways that each way of one piece is.
    ways: Vec<Vec<Way>>,
    share: f64,
}

/// The odds that `stock`, a count for each lot, gives.
pub(crate) struct Forecaster<'a> {
    deal: &'a Deal<'a>,
    stock: &'a [u16],
    offers: HashMap<usize, Offer>,
    agreements: HashMap<(usize, usize, usize), f64>,
}

impl<'a> Forecaster<'a> {
    pub(crate) fn new(deal: &'a Deal, stock: &'a [u16]) -> Self {
        Self { deal, stock, offers: HashMap::new(), agreements: HashMap::new() }
    }

    fn class(&mut self, cell: CellId) -> usize {
        let (deal, stock, model) = (self.deal, self.stock, self.deal.model);
        let offer = || {
            let mut shares = [(); 6].map(|()| Per::filled(model.labels.len(), 0.0));
            // A group that is used up still stands for the labels that it has left open.
            let weight = |lot: usize| f64::from(stock[lot]) + 1e-6;
            let ways: f64 = deal.offers(cell).map(|(lot, _)| weight(lot)).sum();
            let mut by_lot = vec![Vec::new(); stock.len()];
            for (lot, way) in deal.offers(cell) {
                by_lot[lot].extend((stock[lot] > 0).then_some(way));
                (0..model.sides)
                    .for_each(|side| shares[side][model.edges(way)[side]] += weight(lot) / ways);
            }
            let pieces: f64 = (0..stock.len())
                .filter(|&lot| deal.lots[lot].group == deal.group_of[cell])
                .map(weight)
                .sum();
            Offer { ways_each: ways / pieces, shares, ways: by_lot, share: 1.0 / ways }
        };
        self.offers.entry(model.class_of[cell]).or_insert_with(offer);
        model.class_of[cell]
    }

    /// The chance that two different pieces, in cells of these classes, agree across `side`.
    fn agreement(&mut self, own: usize, side: usize, other: usize) -> f64 {
        let (model, facing) = (self.deal.model, self.deal.model.board.facing(side));
        *self.agreements.entry((own, side, other)).or_insert_with(|| {
            let (own, other) = (&self.offers[&own], &self.offers[&other]);
            let all: f64 = own.shares[side]
                .entries()
                .map(|(label, share)| share * other.shares[facing][model.mates[label]])
                .sum();
            // That counts each piece beside itself too, which weighs heavily among few.
            let (mut alone, mut agreeing_alone) = (0.0, 0.0);
            for ((here, there), &count) in own.ways.iter().zip(&other.ways).zip(self.stock) {
                for (&a, &b) in here.iter().flat_map(|a| there.iter().map(move |b| (a, b))) {
                    let share = f64::from(count) * own.share * other.share;
                    alone += share;
                    agreeing_alone +=
                        if model.wanted(a, side) == model.edges(b)[facing] { share } else { 0.0 };
                }
            }
            FLATTENING
                * if alone < 0.99 {
                    ((all - agreeing_alone) / (1.0 - alone)).clamp(1e-4, 1.0)
                } else {
                    all
                }
        })
    }

    /// The odds at each of `stops`, which use up the stock.
    pub(crate) fn odds(&mut self, stops: &[Stop]) -> Vec<Odds> {
        let (deal, mut left) = (self.deal, HashMap::<usize, f64>::new());
        stops.iter().for_each(|stop| *left.entry(deal.group_of[stop.cell]).or_default() += 1.0);
        let at = |stop: &Stop| {
            let (own, pieces) =
                (self.class(stop.cell), left.entry(deal.group_of[stop.cell]).or_default());
            let mut odds = Odds { fitting: *pieces * self.offers[&own].ways_each, slipping: 0.0 };
            *pieces -= 1.0;
            for seam in &stop.closes {
                let other = self.class(seam.other);
                let agreement = self.agreement(own, seam.side, other);
                odds = Odds {
                    fitting: odds.fitting * agreement,
                    slipping: odds.slipping * agreement + odds.fitting * (1.0 - agreement),
                };
            }
            odds
        };
        stops.iter().map(at).collect()
    }
}

/// The slips of the best board that a search of [`USUAL_WIDTH`] is expected to meet, with a fraction.
fn expected_slips(odds: &[Odds]) -> f64 {
    // `nodes[i]` have `fewest + i` slips.
    let (mut nodes, mut fewest) = (vec![1.0], 0);
    for odds in odds {
        nodes.push(0.0);
        for at in (0..nodes.len()).rev() {
            nodes[at] =
                nodes[at] * odds.fitting + if at > 0 { nodes[at - 1] * odds.slipping } else { 0.0 };
        }
        let mut room = USUAL_WIDTH;
        nodes.retain_mut(|count| {
            *count = count.min(room);
            let had_room = room > 0.0;
            room -= *count;
            had_room
        });
        let dead = nodes.iter().take_while(|&&count| count < 0.01).count().min(nodes.len() - 1);
        nodes.drain(..dead);
        (fewest, nodes[0]) = (fewest + dead, nodes[0].max(0.01));
    }
    let enough = nodes.iter().take_while(|&&count| count < 1.0).count().min(nodes.len() - 1);
    (fewest + enough) as f64 - nodes[enough].ln() / SLIP_WORTH
}

/// One more slip multiplies the boards that a search meets by about e to this power.
const SLIP_WORTH: f64 = 4.5;

/// The order in which the fewest slips are expected.
pub(crate) fn best_course(deal: &Deal) -> Course {
    let model = deal.model;
    let open = Vec::from_iter(
        CellId::all(model.cells).filter(|&cell| model.class_of[cell] < model.rims.len()),
    );
    let stock = Vec::from_iter(deal.lots.iter().map(|lot| lot.count));
    let mut forecaster = Forecaster::new(deal, &stock);
    let rated = orders::candidates(model, &open).0.into_iter().map(|order| {
        let course = Course::new(model, &order);
        (expected_slips(&forecaster.odds(&course.stops)), course)
    });
    rated
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(|| Course::new(model, &open), |best| best.1)
}

/// When to allow slips.
pub(crate) struct Allowance {
    /// For each stop, the most slips after it.
    pub(crate) slips: Vec<usize>,
    /// The nodes of a search from one start, and the boards that are met for each node.
    pub(crate) nodes: f64,
    pub(crate) boards_per_node: f64,
}

impl Allowance {
    /// The rule that meets the most boards of at most `target` slips for each node.
    ///
    /// Put a price on a node and the worth 1 on a board. Going backwards, a state is worth entering
    /// if its children are worth more than it costs. The highest price at which the start is still
    /// worth anything is the best rate, and the states worth entering at that price are the rule.
    pub(crate) fn best(odds: &[Odds], target: usize) -> Self {
        let at_price = |price: f64| {
            let (mut worth, mut nodes) = (vec![1.0; target + 2], vec![0.0; target + 2]);
            worth[target + 1] = 0.0;
            let mut slips = vec![0; odds.len()];
            for (odds, slips) in odds.iter().zip(&mut slips).rev() {
                *slips = worth.iter().take_while(|&&worth| worth > 0.0).count().saturating_sub(1);
                for at in 0..=*slips {
                    worth[at] =
                        (odds.fitting * worth[at] + odds.slipping * worth[at + 1] - price).max(0.0);
                    nodes[at] = if worth[at] > 0.0 {
                        1.0 + odds.fitting * nodes[at] + odds.slipping * nodes[at + 1]
                    } else {
                        0.0
                    };
                }
            }
            (worth[0] > 0.0).then_some(Self { slips, nodes: nodes[0], boards_per_node: price })
        };
        let (mut low, mut high) = (-60.0f64, 0.0);
        for _ in 0..12 {
            let middle = (low + high) / 2.0;
            *if at_price(middle.exp()).is_some() { &mut low } else { &mut high } = middle;
        }
        at_price(low.exp()).unwrap_or(Self {
            slips: vec![0; odds.len()],
            nodes: 0.0,
            boards_per_node: 0.0,
        })
    }
}
