//! What a beam remembers of each node, and what it charges for laying a piece.
//!
//! A node is a *row* of 16-bit words:
//!
//! ```text
//! | stock: the pieces left of each  | a tally for each label: its supply | for each open seam, the place |
//! | pile, in as few bits as needed  | in 10 bits, and its demand in 6    | of the tally that it wants    |
//! ```
//!
//! A label's *supply* `n` is the edges that show it on the pieces left, less those for the rim. Its *demand*
//! `d` is the open seams that want it. Those seams can pick their edges in `n! / (n - d)!` ways, and the
//! other edges can then pair off in about `sqrt((n - d)!)` ways. The product of the two is `sqrt(n!)` times
//! `sqrt(n! / (n - d)!)`. Over all labels, it says how likely the pieces left are to fit by chance.
//!
//! A node's cost is the negative logarithm of that, with some corrections. Symbols in lower case are the
//! values of [`BestTuning`], and each factor `k` of a factorial counts as `k + COUNT_SMOOTHING`:
//!
//! ```text
//! cost = mismatch_cost * mismatches
//!      - sum over labels of  supply_power * ln(n!) + demand_power * ln(n! / (n - d)!)
//!      - sum over the pieces laid of  fade * bonus
//!      - sum over the seams opened towards a hint's neighbour of  hint_power * ln(left + HINT_SMOOTHING)
//!      - sum over the open vertices of  vertex_power * ln((ratio + VERTEX_SMOOTHING) / (1 + VERTEX_SMOOTHING))
//!
//! bonus = closing_urgency * (the urgencies of the labels on the seams that the piece closes)
//!       + opening_urgency * (the urgencies of those on the seams that it opens)
//!       + a random number below BEAM_NOISE
//! fade  = max(0, 1 - the share of cells filled before the piece / bonus_depth)
//! ```
//!
//! So it is cheap to use up a label that is scarce already. The bonus for the labels that [should become
//! scarce](super::scarce) gives that a start, and fades as the counts come to speak for themselves. `left` is
//! the pieces that could still lie [beside the hint](super::hints), and `ratio` says how well the two labels
//! [at a vertex](super::vertices) go together.
//!
//! A tally that overflows its bits only misjudges nodes. The stock and the seams are always exact.

use std::hint::select_unpredictable;

use super::assignment::Assignment;
use super::order::{CellOrder, Seam, Visit};
use crate::random::Random;
use crate::tiles::model::index::{Id, LabelId, Per, Way};
use crate::tiles::tuning::BestTuning;

/// The most noise on the cost of a way. It makes rounds differ.
const BEAM_NOISE: f32 = 0.15;

/// This is added to each count of a label, as mismatches can still pair off what is left of it.
const COUNT_SMOOTHING: f32 = 0.5;

/// A logarithm, in which [`NAT`] is a factor of e.
pub(super) type Cost = i32;
pub(super) const NAT: Cost = 256;

/// What it costs to lay a label that is all kept for the rim.
const RESERVED: f32 = 20.0;

/// One edge more in a tally. One open seam more is 1.
const EDGE: u16 = 1 << 6;

/// The bits of a row that count the pieces of one pile.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Field {
    word: u16,
    mask: u16,
}

impl Field {
    #[inline(always)]
    pub(super) fn is_in_stock(self, rows: &[u16], start: usize) -> bool {
        rows[start + usize::from(self.word)] & self.mask != 0
    }

    pub(super) fn count(self, row: &[u16]) -> u16 {
        (row[usize::from(self.word)] & self.mask) >> self.mask.trailing_zeros()
    }
}

/// A way for one class of cell, seam by seam: first those that it closes, then those that it opens.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub(super) way: Way,
    pub(super) field: Field,
    bonus: i16,
    /// The places in a row of the tallies of the label that it shows, and of that label's mate.
    shown: [u16; 6],
    mates: [u16; 6],
}

impl Candidate {
    /// The place of the tally of the label that `seam` wants, once this has opened it.
    #[inline(always)]
    pub(super) fn wanted(&self, seam: usize) -> u16 {
        self.mates[seam]
    }
}

/// The seams of one cell, in the order of a [`Candidate`].
#[derive(Clone, Copy)]
pub(super) struct Seams {
    pub(super) closes: usize,
    pub(super) count: usize,
    places: [usize; 6],
}

impl Seams {
    /// The same seams, with their numbers as constants for the compiler.
    #[inline(always)]
    pub(super) fn known(self, closes: usize, count: usize) -> Self {
        debug_assert_eq!((closes, count), (self.closes, self.count));
        Self { closes, count, ..self }
    }
}

/// What each change to a tally costs: an edge meets a seam that wants it, or is spent on anything
/// else; a seam comes to want the label, or gives up on it.
type Charges = [i16; 4];
const CLOSING: usize = 0;
const SPENDING: usize = 1;
const WANTING: usize = 2;
const FORGOING: usize = 3;

pub(super) struct Costs {
    pub(super) first_row: Vec<u16>,
    fields: Vec<Field>,
    tallies_at: usize,
    seams_at: usize,
    urgency: Per<LabelId, f32>,
    noise: Per<Way, f32>,
    /// What is left of the bonuses, in parts of [`NAT`].
    bonus_share: Cost,
    pub(super) mismatch: Cost,
    charges: Box<[Charges; 1 << 16]>,
}

impl Costs {
    pub(super) fn new(
        assignment: &Assignment,
        order: &CellOrder,
        urgency: &Per<LabelId, f32>,
        random: &mut Random,
    ) -> Self {
        let model = assignment.model;
        let tuning = assignment.tuning;
        let supply: Vec<_> = model
            .supply()
            .iter()
            .zip(model.demand().iter())
            .map(|(all, rim)| all.saturating_sub(*rim))
            .collect();
        let mut row = Vec::new();
        let mut fields = Vec::new();
        let mut used = u16::BITS;
        for pile in &assignment.piles {
            let bits = pile.count.ilog2() + 1;
            if used + bits > u16::BITS {
                row.push(0);
                used = 0;
            }
            let word = row.len() - 1;
            row[word] |= pile.count << used;
            fields.push(Field { word: word as u16, mask: ((1 << bits) - 1) << used });
            used += bits;
        }
        let tallies_at = row.len();
        let seams_at = row.len() + supply.len();
        row.extend(supply.iter().map(|&count| (count as u16).wrapping_mul(EDGE)));
        row.resize(seams_at + order.slots, 0);

        let noise = (0..model.way_limit())
            .map(|_| BEAM_NOISE * random.below(1 << 16) as f32 / 65_536.0)
            .collect();
        Self {
            first_row: row,
            fields,
            tallies_at,
            seams_at,
            urgency: urgency.clone(),
            noise,
            bonus_share: NAT,
            mismatch: (tuning.mismatch_cost * NAT as f32) as Cost,
            charges: charges(supply.iter().copied().max().unwrap_or(0), tuning),
        }
    }

    /// Fades the bonuses, for a board that has this share of its cells `filled`.
    pub(super) fn fade(&mut self, filled: f32, tuning: &BestTuning) {
        self.bonus_share = ((1.0 - filled / tuning.bonus_depth).max(0.0) * NAT as f32) as Cost;
    }

    pub(super) fn field(&self, pile: usize) -> Field {
        self.fields[pile]
    }

    /// A stock that has each piece that any of `rows` has.
    pub(super) fn joint_stock(&self, rows: &[u16]) -> Vec<u16> {
        let mut stock = vec![0; self.tallies_at];
        for row in rows.chunks_exact(self.first_row.len()) {
            for (joint, own) in stock.iter_mut().zip(row) {
                *joint |= own;
            }
        }
        stock
    }

    /// Where a row keeps what an open seam wants.
    pub(super) fn place(&self, seam: &Seam) -> usize {
        self.seams_at + seam.slot
    }

    /// Where a row keeps the tally of `label`.
    pub(super) fn tally(&self, label: LabelId) -> u16 {
        (self.tallies_at + label.get()) as u16
    }

    pub(super) fn seams(&self, visit: &Visit) -> Seams {
        let mut places = [0; 6];
        for (seam, place) in visit.seams().zip(&mut places) {
            *place = self.place(seam);
        }
        Seams { closes: visit.closes.len(), count: visit.seams().count(), places }
    }

    pub(super) fn candidate(
        &self,
        assignment: &Assignment,
        visit: &Visit,
        pile: usize,
        way: Way,
    ) -> Candidate {
        let urgency = |seams: &[Seam]| -> f32 {
            seams.iter().map(|seam| self.urgency[assignment.model.edges(way)[seam.side]]).sum()
        };
        let tuning = assignment.tuning;
        let bonus = tuning.closing_urgency * urgency(&visit.closes)
            + tuning.opening_urgency * urgency(&visit.opens);
        let bonus = ((bonus + self.noise[way]) * NAT as f32) as i16;
        let mut candidate =
            Candidate { way, field: self.fields[pile], bonus, ..Candidate::default() };
        for (at, seam) in visit.seams().enumerate() {
            candidate.shown[at] = self.tally(assignment.model.edges(way)[seam.side]);
            candidate.mates[at] = self.tally(assignment.model.wanted(way, seam.side));
        }
        candidate
    }

    /// The label that closing seam `at` wants, or label 0 if there is no such seam.
    #[inline(always)]
    pub(super) fn wanted(&self, row: &[u16], seams: Seams, at: usize) -> LabelId {
        LabelId::new(if at < seams.closes {
            usize::from(row[seams.places[at]]) - self.tallies_at
        } else {
            0
        })
    }

    #[inline(always)]
    fn charges(&self, row: &[u16], tally: u16) -> &Charges {
        &self.charges[usize::from(row[usize::from(tally)])]
    }

    /// What `candidate` costs if every seam agrees.
    #[inline(always)]
    pub(super) fn cost(&self, row: &[u16], seams: Seams, candidate: &Candidate) -> Cost {
        let mut cost = -((Cost::from(candidate.bonus) * self.bonus_share) >> NAT.ilog2());
        for at in 0..seams.closes {
            cost += Cost::from(self.charges(row, candidate.shown[at])[CLOSING]);
        }
        for at in seams.closes..seams.count {
            cost += Cost::from(
                self.charges(row, candidate.shown[at])[SPENDING]
                    + self.charges(row, candidate.mates[at])[WANTING],
            );
        }
        cost
    }

    /// What the mismatches of `candidate` cost on top of that, and for each closing seam whether it is one.
    #[inline(always)]
    pub(super) fn mismatches(
        &self,
        row: &[u16],
        seams: Seams,
        candidate: &Candidate,
    ) -> (Cost, [bool; 6]) {
        let mut cost = 0;
        let mut mismatches = [false; 6];
        for (at, mismatches) in mismatches[..seams.closes].iter_mut().enumerate() {
            let shown = candidate.shown[at];
            let wanted = row[seams.places[at]];
            let own = self.charges(row, shown);
            let extra = own[SPENDING] - own[CLOSING] + self.charges(row, wanted)[FORGOING];
            *mismatches = shown != wanted;
            cost += select_unpredictable(*mismatches, self.mismatch + Cost::from(extra), 0);
        }
        (cost, mismatches)
    }

    #[inline(always)]
    pub(super) fn lay(row: &mut [u16], seams: Seams, candidate: &Candidate) {
        let Field { word, mask } = candidate.field;
        debug_assert!(candidate.field.is_in_stock(row, 0));
        row[usize::from(word)] -= mask & mask.wrapping_neg();
        let add = |row: &mut [u16], tally: u16, change: i16| {
            row[usize::from(tally)] = row[usize::from(tally)].wrapping_add_signed(change)
        };
        for (at, &place) in seams.places[..seams.count].iter().enumerate() {
            add(row, candidate.shown[at], -(EDGE as i16));
            if at < seams.closes {
                add(row, row[place], -1);
            } else {
                add(row, candidate.mates[at], 1);
                row[place] = candidate.mates[at];
            }
        }
    }
}

/// The charges for every tally with a supply of up to `most`. The rest of the table is never touched.
fn charges(most: usize, tuning: &BestTuning) -> Box<[Charges; 1 << 16]> {
    let logs: Vec<_> =
        (0..=most + 1).map(|count| (count as f32 + COUNT_SMOOTHING).ln() * NAT as f32).collect();
    let mut table = vec![[0; 4]; 1 << 16];
    for (supply, charges) in table.chunks_mut(EDGE.into()).take(most + 1).enumerate() {
        let laying = match supply {
            0 => RESERVED * NAT as f32,
            _ => (tuning.supply_power + tuning.demand_power) * logs[supply],
        };
        for (demand, charges) in charges.iter_mut().enumerate() {
            let [spare, freed] = [supply, supply + 1]
                .map(|edges| tuning.demand_power * logs[edges.saturating_sub(demand)]);
            *charges = [laying, laying - spare, -spare, freed].map(|charge| charge as i16);
        }
    }
    table.try_into().expect("the table has a row for each 16-bit tally")
}
