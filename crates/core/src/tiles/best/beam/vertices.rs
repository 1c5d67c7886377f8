//! Looking ahead round the vertices of the board.
//!
//! Where two open seams end in one vertex, one or two empty cells may lie between them:
//!
//! ```text
//!    laid | laid          laid | laid
//!   ------+--a---        --a---+--b---
//!    laid b empty        empty | empty
//! ```
//!
//! Few pieces show both labels `a` and `b`, or few pairs of pieces do, and for many labels none. A node
//! would learn that only when those cells are due, having held a place in the beam until then. So it is
//! charged when it opens the second seam, and refunded when it closes either and meets the truth.
//!
//! The charge is the logarithm of how much rarer the two labels are together than each alone suggests. The
//! nodes of a beam have laid nearly the same pieces, so one table for the vertex serves them all.

use foldhash::{HashMap, HashMapExt};

use super::assignment::Assignment;
use super::costs::{Candidate, Cost, Costs, NAT};
use super::order::{CellOrder, Visit};
use crate::tiles::model::index::{CellId, Id, LabelId, Per, Way};
use crate::tiles::model::merged::Model;

/// This is added to how well two labels go together, as a mismatch can still part them.
const VERTEX_SMOOTHING: f32 = 0.2;

/// A table has room for this many labels. More labels have so few pieces each that they say it all alone.
const LABELS: usize = 64;

/// The most empty cells between two seams. Across more, the labels tell little about each other.
const MOST_CELLS: usize = 2;

/// The mean stock is that of this many nodes.
const SAMPLED_NODES: usize = 8;

/// The steps of a table: for each piece and each empty cell, and for each pair of labels.
const COUNTING: usize = 12;
const TABULATING: usize = 12;

/// An empty cell at a vertex, with the sides by which a walk round the vertex enters and leaves it.
type Crossing = (CellId, [usize; 2]);

/// Two open seams that end in one vertex.
struct Vertex {
    /// The newer seam's number in the [`Candidate`] that opens it.
    seam: usize,
    /// Where a row keeps the newer seam, and the older one.
    places: [usize; 2],
    /// The depth at which the first of them is closed.
    due: usize,
    charges: Box<[i16; LABELS * LABELS]>,
}

impl Vertex {
    /// Each label is given as a row has it, by the place of its tally.
    #[inline(always)]
    fn index(newer: u16, older: u16) -> usize {
        usize::from(newer) % LABELS * LABELS + usize::from(older) % LABELS
    }
}

/// The vertices that the nodes of a beam have been charged for.
pub(super) struct Vertices {
    depth_of: Per<CellId, usize>,
    /// By the class of a cell, its piles and their ways.
    ways: HashMap<usize, Vec<(usize, Way)>>,
    /// Those of the cell in hand, and the earlier ones.
    new: Vec<Vertex>,
    waiting: Vec<Vertex>,
}

impl Vertices {
    /// The most memory that the tables take: one for each end of each open seam.
    pub(super) fn most_bytes(order: &CellOrder) -> usize {
        2 * order.slots * LABELS * LABELS * size_of::<i16>()
    }

    pub(super) fn new(order: &CellOrder) -> Self {
        Self {
            depth_of: order.depths(),
            ways: HashMap::new(),
            new: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Makes the tables for the seams that `visit` opens, if `rows` are many enough to repay that. Returns
    /// the steps spent.
    pub(super) fn open(
        &mut self,
        assignment: &Assignment,
        costs: &Costs,
        order: &CellOrder,
        visit: &Visit,
        rows: &[u16],
    ) -> usize {
        let model = assignment.model;
        let length = costs.first_row.len();
        let labels = model.labels.len();
        let nodes = rows.len() / length;
        let depth = self.depth_of[visit.cell];
        self.waiting.append(&mut self.new);
        self.waiting.retain(|vertex| vertex.due > depth);
        let steps_each =
            COUNTING * MOST_CELLS * assignment.piles.len() + TABULATING * labels * labels;
        if !assignment.tuning.vertex_look_ahead
            || labels > LABELS
            || steps_each > assignment.tuning.vertex_steps * nodes
        {
            return 0;
        }
        let sample = || rows.chunks_exact(length).step_by(nodes.div_ceil(SAMPLED_NODES));
        let stock: Vec<_> = (0..assignment.piles.len())
            .map(|pile| sample().map(|row| f32::from(costs.field(pile).count(row))).sum::<f32>())
            .collect();
        for (at, seam) in visit.opens.iter().enumerate() {
            for turn in [1, model.sides - 1] {
                let Some((crossings, older)) = self.walk(model, visit.cell, seam.side, turn) else {
                    continue;
                };
                let (last, [_, side]) = crossings[crossings.len() - 1];
                let closes = &order.visits[self.depth_of[last]].closes;
                let older = closes.iter().find(|seam| (seam.side, seam.other) == (side, older));
                let fillings = self.fillings(assignment, &stock, &crossings);
                self.new.push(Vertex {
                    seam: visit.closes.len() + at,
                    places: [seam, older.expect("a seam from a laid cell is open")]
                        .map(|seam| costs.place(seam)),
                    due: self.depth_of[seam.other].min(self.depth_of[last]),
                    charges: charges(assignment, costs, &fillings),
                });
            }
        }
        steps_each * self.new.len()
    }

    /// Walks from `side` of `cell` round one of its ends. If that leads over a few empty cells to an earlier
    /// one, returns them and it. [`hints`](super::hints) looks after the seams of hints.
    fn walk(
        &self,
        model: &Model,
        cell: CellId,
        side: usize,
        turn: usize,
    ) -> Option<(Vec<Crossing>, CellId)> {
        let depth = self.depth_of[cell];
        let mut crossings = Vec::new();
        let (mut here, mut entry) = model.neighbour(cell, side)?;
        while self.depth_of[here] > depth && crossings.len() < MOST_CELLS {
            let exit = (entry + turn) % model.sides;
            crossings.push((here, [entry, exit]));
            (here, entry) = model.neighbour(here, exit)?;
        }
        (self.depth_of[here] < depth && !model.is_hinted(here)).then_some((crossings, here))
    }

    /// By the labels on the first and the last side, the ways to fill `crossings` from `stock`.
    fn fillings(
        &mut self,
        assignment: &Assignment,
        stock: &[f32],
        crossings: &[Crossing],
    ) -> Vec<f32> {
        let model = assignment.model;
        let labels = assignment.model.labels.len();
        let of_cell = |&(cell, sides): &Crossing| {
            let mut ways = vec![0.0; labels * labels];
            let candidates = || assignment.candidates(cell).collect();
            for &(pile, way) in &*self.ways.entry(model.class_of[cell]).or_insert_with(candidates) {
                let [entry, exit] = sides.map(|side| model.edges(way)[side].get());
                ways[entry * labels + exit] += stock[pile];
            }
            ways
        };
        let joined = |first: Vec<f32>, second: Vec<f32>| {
            let mut ways = vec![0.0; labels * labels];
            for (sums, first) in ways.chunks_exact_mut(labels).zip(first.chunks_exact(labels)) {
                for (between, &count) in LabelId::all(labels).zip(first) {
                    let second = &second[model.mates[between].get() * labels..];
                    for (sum, other) in sums.iter_mut().zip(second) {
                        *sum += count * other;
                    }
                }
            }
            ways
        };
        crossings.iter().map(of_cell).reduce(joined).expect("an opened seam leads to an empty cell")
    }

    /// What `candidate` is charged for the node with this `row`.
    #[inline(always)]
    pub(super) fn charge(&self, row: &[u16], candidate: &Candidate) -> Cost {
        let charge = |vertex: &Vertex| {
            let newer = candidate.wanted(vertex.seam);
            Cost::from(vertex.charges[Vertex::index(newer, row[vertex.places[1]])])
        };
        self.new.iter().map(charge).sum()
    }

    /// What a node gets back, by its row, before the cell at `depth` is filled.
    pub(super) fn refund(&self, depth: usize) -> impl Fn(&[u16]) -> Cost {
        let due: Vec<_> =
            self.new.iter().chain(&self.waiting).filter(|vertex| vertex.due == depth).collect();
        move |row| {
            let refund = |vertex: &&Vertex| {
                let [newer, older] = vertex.places.map(|place| row[place]);
                Cost::from(vertex.charges[Vertex::index(newer, older)])
            };
            due.iter().map(refund).sum()
        }
    }
}

fn charges(
    assignment: &Assignment,
    costs: &Costs,
    fillings: &[f32],
) -> Box<[i16; LABELS * LABELS]> {
    let labels = assignment.model.labels.len();
    let tuning = assignment.tuning;
    let rows = || fillings.chunks_exact(labels);
    let by_first: Vec<_> = rows().map(|row| row.iter().sum::<f32>()).collect();
    let by_last: Vec<_> =
        (0..labels).map(|last| rows().map(|row| row[last]).sum::<f32>()).collect();
    let all = by_first.iter().sum::<f32>();
    let mut charges = Box::new([0; LABELS * LABELS]);
    for (first, row) in LabelId::all(labels).zip(rows()) {
        for (last, &ways) in LabelId::all(labels).zip(row) {
            let expected = by_first[first.get()] * by_last[last.get()] / all;
            let ratio = if expected > 0.0 { ways / expected } else { 0.0 };
            let ratio = (ratio + VERTEX_SMOOTHING) / (1.0 + VERTEX_SMOOTHING);
            charges[Vertex::index(costs.tally(first), costs.tally(last))] =
                (-tuning.vertex_power * ratio.ln() * NAT as f32) as i16;
        }
    }
    charges
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::tiles::tests::puzzles::planted;
    use crate::tiles::tuning::{BestTuning, Tuning};
    use crate::tiles::{Board, Placement, Puzzle, Rules, Shape};

    /// The charge and the refund at each cell, as a beam of equal `nodes` lays a solution.
    fn account(board: Board, nodes: usize) -> Vec<[Cost; 2]> {
        let random = &mut Random::new(1);
        let rules = Rules::default();
        let pieces = planted(random, &board, &rules, &(1..=20).collect::<Vec<_>>());
        let solution: Vec<_> =
            (0..pieces.len()).map(|at| Placement::new(at, at, 0, false)).collect();
        let puzzle = Puzzle::new(board, pieces, rules, Vec::new()).unwrap();
        let model = &Model::with_any_label_inside(&puzzle, Tuning::DEFAULT);
        let assignment = &Assignment::new(model, BestTuning::DEFAULT, random);
        let picture = model.picture(&solution);
        let order = &CellOrder::new(model, &CellId::all(model.cells).collect::<Vec<_>>());
        let costs = Costs::new(assignment, order, &Per::filled(model.labels.len(), 0.0), random);
        let mut vertices = Vertices::new(order);
        let mut row = costs.first_row.clone();
        let lay = |(depth, visit): (usize, &Visit)| {
            let (pile, way) =
                assignment.candidates(visit.cell).find(|way| way.1 == picture[visit.cell]).unwrap();
            let candidate = costs.candidate(assignment, visit, pile, way);
            vertices.open(assignment, &costs, order, visit, &row.repeat(nodes));
            let charge = vertices.charge(&row, &candidate);
            Costs::lay(&mut row, costs.seams(visit), &candidate);
            [charge, vertices.refund(depth + 1)(&row)]
        };
        order.visits.iter().enumerate().map(lay).collect()
    }

    #[test]
    fn the_labels_of_a_solution_are_favoured_and_every_charge_is_refunded() {
        for board in [
            Board::rectangle(6, 6),
            Board::hexagon(Shape::Hexagon, 4),
            Board::hexagon(Shape::Triangle, 3),
        ] {
            let account = account(board.unwrap(), 1000);
            let [charged, refunded] =
                [0, 1].map(|column| account.iter().map(|cell| cell[column]).sum::<Cost>());
            assert!(charged < -5 * NAT, "{account:?}");
            assert_eq!(charged, refunded);
        }
    }

    #[test]
    fn a_narrow_beam_is_spared_the_tables() {
        assert_eq!(account(Board::rectangle(6, 6).unwrap(), 10), [[0, 0]; 36]);
    }
}
