//! A model of the search as a chain over (depth, slips), after Verhaard.
//!
//! If labels were dealt at random, a node at some depth would have so many children that fit, and so
//! many with one slip. Those two numbers predict how many slips a beam will end with.

use foldhash::{HashMap, HashMapExt};

use super::course::{Course, Stop};
use super::deal::Deal;
use crate::tiles::engine::orders;
use crate::tiles::model::index::{CellId, Id, LabelId, Per, Way};

/// The width that orders are compared at: that of a run of some seconds.
const USUAL_WIDTH: f64 = 1e5;

/// Common labels fit more often and so go first, which leaves the rest flatter than the stock is
/// now. Seams agree about this much less often for it.
const FLATTENING: f64 = 0.96;

/// The children of one node: those that fit, and those with one slip.
#[derive(Clone, Copy)]
struct Odds {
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

/// The odds that a deal gives.
struct Forecaster<'a> {
    deal: &'a Deal<'a>,
    offers: HashMap<usize, Offer>,
    agreements: HashMap<(usize, usize, usize), f64>,
}

impl<'a> Forecaster<'a> {
    fn new(deal: &'a Deal) -> Self {
        Self { deal, offers: HashMap::new(), agreements: HashMap::new() }
    }

    fn class(&mut self, cell: CellId) -> usize {
        let (deal, model) = (self.deal, self.deal.model);
        let offer = || {
            let mut shares = [(); 6].map(|()| Per::filled(model.labels.len(), 0.0));
            let weight = |lot: usize| f64::from(deal.lots[lot].count);
            let ways: f64 = deal.offers(cell).map(|(lot, _)| weight(lot)).sum();
            let mut by_lot = vec![Vec::new(); deal.lots.len()];
            for (lot, way) in deal.offers(cell) {
                by_lot[lot].push(way);
                (0..model.sides)
                    .for_each(|side| shares[side][model.edges(way)[side]] += weight(lot) / ways);
            }
            let pieces: f64 = (0..deal.lots.len())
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
            for ((here, there), lot) in own.ways.iter().zip(&other.ways).zip(&self.deal.lots) {
                for (&a, &b) in here.iter().flat_map(|a| there.iter().map(move |b| (a, b))) {
                    let share = f64::from(lot.count) * own.share * other.share;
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
    fn odds(&mut self, stops: &[Stop]) -> Vec<Odds> {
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
    let mut forecaster = Forecaster::new(deal);
    let rated =
        orders::candidates(model, &open).into_iter().map(|order| order.cells).map(|order| {
            let course = Course::new(model, &order);
            (expected_slips(&forecaster.odds(&course.stops)), course)
        });
    rated
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(|| Course::new(model, &open), |best| best.1)
}
