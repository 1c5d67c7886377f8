//! A model of the search as a chain over (depth, mismatches), after Verhaard.
//!
//! If labels were dealt at random, a node at some depth would have on average `f` children that fit and
//! `m` with one mismatch. With `N(k)` nodes that have `k` mismatches, the next depth then has
//! `f * N(k) + m * N(k - 1)`. Cut down to the beam's width at each depth, that predicts how many
//! mismatches a beam will end with.

use foldhash::{HashMap, HashMapExt};

use super::assignment::Assignment;
use super::order::{CellOrder, Visit};
use crate::tiles::engine::orders;
use crate::tiles::model::index::{CellId, Id, LabelId, Per, Way};

/// The mismatches that an order is charged if its last seams stay open e times as long.
const DELAY_COST: f64 = 3.0;

/// Orders are compared for a beam of this width.
const USUAL_WIDTH: f64 = 1e5;

/// One more mismatch multiplies the boards that a search meets by e to this power.
const MISMATCH_WORTH: f64 = 4.5;

/// Seams agree at this share of the rate that the stock suggests, since common labels go first.
const FLATTENING: f64 = 0.96;

/// The children of one node: those that fit, and those with one mismatch.
#[derive(Clone, Copy)]
struct Odds {
    fitting: f64,
    mismatching: f64,
}

/// What the pieces in stock offer to one class of cells.
struct Offer {
    /// Ways to a piece, and for each side the share of the ways that show each label.
    ways_each: f64,
    shares: [Per<LabelId, f64>; 6],
    /// For each pile its ways, and the share of all ways that each way of one piece is.
    ways: Vec<Vec<Way>>,
    share: f64,
}

/// The odds that an assignment gives.
struct Forecaster<'a> {
    assignment: &'a Assignment<'a>,
    offers: HashMap<usize, Offer>,
    agreements: HashMap<(usize, usize, usize), f64>,
}

impl<'a> Forecaster<'a> {
    fn new(assignment: &'a Assignment) -> Self {
        Self { assignment, offers: HashMap::new(), agreements: HashMap::new() }
    }

    fn class(&mut self, cell: CellId) -> usize {
        let assignment = self.assignment;
        let model = self.assignment.model;
        let offer = || {
            let mut shares = [(); 6].map(|()| Per::filled(model.labels.len(), 0.0));
            let weight = |pile: usize| f64::from(assignment.piles[pile].count);
            let ways: f64 = assignment.candidates(cell).map(|(pile, _)| weight(pile)).sum();
            let mut by_pile = vec![Vec::new(); assignment.piles.len()];
            for (pile, way) in assignment.candidates(cell) {
                by_pile[pile].push(way);
                for side in 0..model.sides {
                    shares[side][model.edges(way)[side]] += weight(pile) / ways;
                }
            }
            let pieces: f64 = (0..assignment.piles.len())
                .filter(|&pile| assignment.piles[pile].group == assignment.group_of[cell])
                .map(weight)
                .sum();
            Offer { ways_each: ways / pieces, shares, ways: by_pile, share: 1.0 / ways }
        };
        self.offers.entry(model.class_of[cell]).or_insert_with(offer);
        model.class_of[cell]
    }

    /// The chance that two different pieces, in cells of these classes, agree across `side`.
    fn agreement(&mut self, own: usize, side: usize, other: usize) -> f64 {
        let model = self.assignment.model;
        let facing = self.assignment.model.board.facing(side);
        *self.agreements.entry((own, side, other)).or_insert_with(|| {
            let own = &self.offers[&own];
            let other = &self.offers[&other];
            let all: f64 = own.shares[side]
                .entries()
                .map(|(label, share)| share * other.shares[facing][model.mates[label]])
                .sum();
            // That counts each piece beside itself too, which weighs heavily among few.
            let mut alone = 0.0;
            let mut agreeing_alone = 0.0;
            for ((here, there), pile) in
                own.ways.iter().zip(&other.ways).zip(&self.assignment.piles)
            {
                for (&a, &b) in here.iter().flat_map(|a| there.iter().map(move |b| (a, b))) {
                    let share = f64::from(pile.count) * own.share * other.share;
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

    /// The odds at each of `visits`, which use up the stock.
    fn odds(&mut self, visits: &[Visit]) -> Vec<Odds> {
        let assignment = self.assignment;
        let mut left: HashMap<usize, f64> = HashMap::new();
        for visit in visits {
            *left.entry(assignment.group_of[visit.cell]).or_default() += 1.0;
        }
        let at = |visit: &Visit| {
            let own = self.class(visit.cell);
            let pieces = left.entry(assignment.group_of[visit.cell]).or_default();
            let mut odds =
                Odds { fitting: *pieces * self.offers[&own].ways_each, mismatching: 0.0 };
            *pieces -= 1.0;
            for seam in &visit.closes {
                let other = self.class(seam.other);
                let agreement = self.agreement(own, seam.side, other);
                odds = Odds {
                    fitting: odds.fitting * agreement,
                    mismatching: odds.mismatching * agreement + odds.fitting * (1.0 - agreement),
                };
            }
            odds
        };
        visits.iter().map(at).collect()
    }
}

/// The mismatches of the best board that a beam of the usual width is expected to meet, with a fraction.
fn expected_mismatches(odds: &[Odds]) -> f64 {
    // `nodes[i]` have `fewest + i` mismatches.
    let mut nodes = vec![1.0];
    let mut fewest = 0;
    for odds in odds {
        nodes.push(0.0);
        for at in (0..nodes.len()).rev() {
            nodes[at] = nodes[at] * odds.fitting
                + if at > 0 { nodes[at - 1] * odds.mismatching } else { 0.0 };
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
        fewest += dead;
        nodes[0] = nodes[0].max(0.01);
    }
    let enough = nodes.iter().take_while(|&&count| count < 1.0).count().min(nodes.len() - 1);
    (fewest + enough) as f64 - nodes[enough].ln() / MISMATCH_WORTH
}

/// How long the seams of the last quarter of the cells stay open, as the mean logarithm. A beam learns
/// only then what a piece was worth, by when most other lines have died out.
fn delay(order: &CellOrder) -> f64 {
    let depth_of = order.depths();
    let last = &order.visits[order.visits.len() * 3 / 4..];
    let ages: Vec<_> = last
        .iter()
        .flat_map(|visit| {
            visit.closes.iter().map(|seam| depth_of[visit.cell] - depth_of[seam.other])
        })
        .collect();
    ages.iter().map(|&age| (age as f64).ln()).sum::<f64>() / ages.len().max(1) as f64
}

pub(crate) struct ChosenOrder {
    pub(crate) cells: CellOrder,
    pub(crate) description: String,
}

/// The orders in which the fewest mismatches are expected, the best first.
pub(crate) fn best_orders(assignment: &Assignment) -> Vec<ChosenOrder> {
    let tuning = assignment.tuning;
    let model = assignment.model;
    let mut forecaster = Forecaster::new(assignment);
    let open: Vec<_> = CellId::all(model.cells).filter(|&cell| !model.is_hinted(cell)).collect();
    let rate = |candidate: orders::Order| {
        let order = CellOrder::new(model, &candidate.cells);
        let mismatches = expected_mismatches(&forecaster.odds(&order.visits));
        (mismatches + DELAY_COST * delay(&order), candidate)
    };
    let mut rated: Vec<_> = orders::candidates(model, &open).into_iter().map(rate).collect();
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    rated
        .iter()
        .take(tuning.orders)
        .map(|(_, order)| ChosenOrder {
            cells: CellOrder::new(model, &order.cells),
            description: order.to_string(),
        })
        .collect()
}
