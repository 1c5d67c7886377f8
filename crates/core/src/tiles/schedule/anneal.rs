//! Local search, for boards with so few labels that solutions are everywhere.
//!
//! A search that lays piece after piece uses up the handy pieces, and dies in the last rows. This one
//! lays them all at once, and then mends the board. It can never show that there is no solution.
//!
//! ```text
//! until no edge is wrong:
//!     take a piece, mostly one with a wrong edge
//!     find the piece, perhaps a spare one, with which a swap leaves the least wrong, each in its best pose
//!     swap them; but if that makes more wrong than before, only with a small chance
//! ```
//!
//! That is simulated annealing, at a temperature that stays low. A partner that is drawn blindly hardly ever
//! suits pieces that cannot turn, so all are compared. A piece that has just moved is not moved back at once.
//!
//! To make that quick, the labels of a way are packed into one word, and so are those that its place wants.
//! One multiplication then adds up the weights of the sides on which they differ.

use crate::random::Random;
use crate::tiles::model::index::{CellId, Id, KindId, LabelId, Per, Picture, Way};
use crate::tiles::model::merged::Model;

/// The steps of a swap, of weighing a partner for it, and of each pose that this tries.
const SWAP_STEPS: u64 = 100;
const PARTNER_STEPS: u64 = 3;
const POSE_STEPS: u64 = 1;

/// A packed word has this many bits for each side. The highest of them is clear.
const FIELD: usize = 10;
const MOST_LABELS: usize = 1 << (FIELD - 1);

/// The lowest bit of each field.
const ONES: u64 = ((1 << (6 * FIELD)) - 1) / ((1 << FIELD) - 1);

/// A wrong edge on the rim counts as this many wrong seams, since few pieces could mend it.
const RIM_WEIGHT: u64 = 3;

/// One in this many swaps starts from any piece, so that the supply of handy pieces keeps changing.
const STIRRING: usize = 10;

/// What a place asks of a piece. The place of a spare piece asks nothing.
#[derive(Clone, Copy, Default)]
struct Demand {
    labels: u64,
    /// The weight of each side, with the fields in reverse order.
    weights: u64,
}

impl Demand {
    /// The sum of the weights of the sides on which the packed labels `shown` are wrong.
    #[inline(always)]
    fn cost(self, shown: u64) -> i32 {
        let carries = (shown ^ self.labels) + ONES * (MOST_LABELS as u64 - 1);
        let is_wrong = carries >> (FIELD - 1) & ONES;
        (is_wrong.wrapping_mul(self.weights) >> (5 * FIELD)) as i32 % (1 << FIELD)
    }
}

/// A cell, or the place of a spare piece.
#[derive(Clone, Copy, Default)]
struct Place {
    way: Way,
    demand: Demand,
    cost: i32,
    is_hinted: bool,
    /// Before the swap of this number, its piece is a partner only if that is a gain.
    rests_until: u64,
}

pub(crate) struct Annealer<'a> {
    model: &'a Model<'a>,
    packed: Per<Way, u64>,
    /// The cells, and then the spare pieces.
    places: Vec<Place>,
    /// The cells with a wrong edge.
    wrong: Vec<usize>,
    swaps: u64,
    random: Random,
}

fn field(side: usize, label: LabelId) -> u64 {
    (label.get() as u64) << (FIELD * side)
}

impl<'a> Annealer<'a> {
    /// `None` if a hint cannot be laid, or the labels are far too many.
    pub(crate) fn new(model: &'a Model, seed: u64) -> Option<Self> {
        if model.labels.len() > MOST_LABELS {
            return None;
        }
        let mut places = vec![Place::default(); model.puzzle.pieces().len()];
        let mut stock = model.stock();
        for cell in model.hinted_cells() {
            let way = model.ways().find(|&way| model.allows(cell, way))?;
            places[cell.get()] = Place { way, is_hinted: true, ..Place::default() };
            stock[way.kind()] -= 1;
        }
        let mut random = Random::new(seed);
        let mut pieces: Vec<KindId> =
            stock.entries().flat_map(|(kind, &count)| vec![kind; count.into()]).collect();
        random.shuffle(&mut pieces);
        for (place, kind) in places.iter_mut().filter(|place| !place.is_hinted).zip(pieces) {
            place.way = Way::of(kind, 0);
        }
        let pack = |way: Way| (0..6).map(|side| field(side, model.edges(way)[side])).sum();
        let packed = Way::all(model.way_limit()).map(pack).collect();
        let mut annealer = Self { model, packed, places, wrong: Vec::new(), swaps: 0, random };
        for cell in 0..model.cells {
            annealer.review(cell);
        }
        Some(annealer)
    }

    /// The board, if no edge is wrong.
    pub(crate) fn solution(&self) -> Option<Picture> {
        let cells = &self.places[..self.model.cells];
        self.wrong.is_empty().then(|| cells.iter().map(|place| place.way).collect())
    }

    /// The cells that touch `place`, which has none if it is that of a spare piece.
    fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> + use<'a> {
        let board = self.model.board;
        let sides = if place < self.model.cells { self.model.sides } else { 0 };
        (0..sides).filter_map(move |side| Some(board.neighbour(place, side)?.0))
    }

    /// Works out what `cell` asks, and what its piece costs.
    fn review(&mut self, cell: usize) {
        let model = self.model;
        let mut demand = Demand::default();
        for side in 0..model.sides {
            let (label, weight) = match model.board.neighbour(cell, side) {
                Some((other, facing)) => (model.wanted(self.places[other].way, facing), 1),
                None => match model.puzzle.rim_label(cell, side) {
                    Some(label) => (model.number(label), RIM_WEIGHT),
                    None => continue,
                },
            };
            demand.labels |= field(side, label);
            demand.weights |= weight << (FIELD * (5 - side));
        }
        let place = &mut self.places[cell];
        let was_wrong = place.cost > 0;
        place.demand = demand;
        place.cost = demand.cost(self.packed[place.way]);
        if place.cost > 0 && !was_wrong {
            self.wrong.push(cell);
        } else if place.cost == 0 && was_wrong {
            self.wrong.retain(|&other| other != cell);
        }
    }

    /// What `kind` costs in its best pose.
    #[inline(always)]
    fn least_cost(&self, kind: KindId, demand: Demand) -> i32 {
        let costs = self.model.ways_of(kind).map(|way| demand.cost(self.packed[way]));
        costs.min().unwrap_or(0)
    }

    /// Lays `kind` in one of its best poses.
    fn lay(&mut self, at: usize, kind: KindId) {
        let Place { demand, is_hinted, .. } = self.places[at];
        let ways = self.model.kinds[kind].ways;
        let first = self.random.below(ways);
        let poses = (first..ways).chain(0..first).map(|pose| Way::of(kind, pose));
        let allowed = poses.filter(|&way| !is_hinted || self.model.allows(CellId::new(at), way));
        let Some(way) = allowed.min_by_key(|&way| demand.cost(self.packed[way])) else { return };
        if way == std::mem::replace(&mut self.places[at].way, way) || at >= self.model.cells {
            return;
        }
        self.review(at);
        for neighbour in self.neighbours(at) {
            self.review(neighbour);
        }
    }

    /// The best partner for `first`, what the swap would add to the cost, and how many were weighed. The
    /// first that gains will do. A neighbour is none, as each of the two would change what the other asks.
    fn best_partner(&mut self, first: usize) -> (Option<(usize, i32)>, u64) {
        let own = self.places[first];
        let start = self.random.below(self.places.len());
        let mut partner = None;
        let mut least = i32::MAX;
        let mut weighed = 0;
        for at in (start..self.places.len()).chain(0..start) {
            let other = &self.places[at];
            let added = self.least_cost(other.way.kind(), own.demand) - own.cost
                + self.least_cost(own.way.kind(), other.demand)
                - other.cost;
            weighed += 1;
            let is_better = added < least
                && !other.is_hinted
                && other.way.kind() != own.way.kind()
                && (added < 0 || other.rests_until <= self.swaps)
                && self.neighbours(first).all(|neighbour| neighbour != at);
            if is_better {
                partner = Some((at, added));
                least = added;
            }
            if least < 0 {
                break;
            }
        }
        (partner, weighed)
    }

    /// Tries one swap, and returns its steps.
    pub(crate) fn step(&mut self) -> u64 {
        self.swaps += 1;
        let first = if self.wrong.is_empty() || self.random.below(STIRRING) == 0 {
            self.random.below(self.model.cells)
        } else {
            self.random.pick(&self.wrong)
        };
        let Place { way, cost, is_hinted, .. } = self.places[first];
        self.lay(first, way.kind());
        if is_hinted || self.places[first].cost < cost {
            return SWAP_STEPS;
        }
        let (partner, weighed) = self.best_partner(first);
        let odds = self.model.tuning.annealing_odds;
        if let Some((second, added)) = partner
            && (0..added).all(|_| self.random.below(odds) == 0)
        {
            self.lay(first, self.places[second].way.kind());
            self.lay(second, way.kind());
            let rests_until = self.swaps + 1 + self.random.below(2) as u64;
            self.places[first].rests_until = rests_until;
            self.places[second].rests_until = rests_until;
        }
        let poses = self.model.kinds[way.kind()].ways as u64;
        SWAP_STEPS + weighed * (PARTNER_STEPS + 2 * POSE_STEPS * poses)
    }
}
