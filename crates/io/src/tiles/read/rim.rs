//! Finds a label that makes the rim of a board, whatever it is called.
//!
//! In a puzzle with a free rim, some label often happens to stand about as often as a rim needs. So
//! a find comes with the chance that random labels would look as much like a border. That chance is
//! the product of four others:
//!
//! - that the pieces show the label as often as these do, such as four of them twice and eight once;
//! - that a piece which shows it twice does so on neighbouring sides;
//! - that the labels to the left and to the right of it pair off as well, as they must along a rim;
//! - that all other labels pair off as well, as they must if none of them lies on the rim.

use std::collections::HashMap;
use std::f64::consts::PI;

use rotamatch_core::tiles::{Board, Label, Shape};

use super::marks::{self, Marks, Misfit};
use crate::lists::arranged;
use crate::tiles::document::rules::SideOrder;

/// Below this chance, a label could hardly make a rim by accident.
const HARDLY: f64 = 0.002;

/// Below this chance, the label is taken for the border without asking.
const NEVER: f64 = 0.000_01;

/// Fewer pieces than this are too few to show a rim.
const FEWEST_PIECES: usize = 5;

/// A label that makes a rim, exactly or but for one edge.
pub(super) struct Rim {
    pub(super) label: Label,
    pub(super) is_exact: bool,
    chance: f64,
}

impl Rim {
    pub(super) fn is_beyond_chance(&self) -> bool {
        self.chance < HARDLY
    }

    pub(super) fn is_certain(&self) -> bool {
        self.is_exact && self.chance < NEVER
    }
}

/// The pieces, and for each label the one that fits it.
pub(super) struct Evidence<'a> {
    pub(super) pieces: &'a [Vec<Label>],
    pub(super) mates: &'a [Label],
    /// The label `0`, which is the border by custom.
    pub(super) zero: Option<Label>,
    /// Whether squares may list their sides in another order than they have here.
    pub(super) is_order_open: bool,
}

impl Evidence<'_> {
    /// The label that is least likely to make the rim of one of the `boards` by chance.
    pub(super) fn likeliest_rim(&self, boards: &[Board]) -> Option<Rim> {
        let mut uses: Vec<usize> = vec![0; self.mates.len()];
        for &label in self.pieces.iter().flatten() {
            uses[label as usize] += 1;
        }
        // A label whose other half is on the pieces is no border.
        let can_be_border = |&label: &usize| {
            let mate = self.mates[label] as usize;
            uses[label] > 0 && (mate == label || uses[mate] == 0)
        };
        let candidates: Vec<usize> = (0..uses.len()).filter(can_be_border).collect();
        let mut rims = Vec::new();
        for board in boards.iter().filter(|board| board.cells().len() == self.pieces.len()) {
            let rim_length = board.rim_length();
            for &label in candidates.iter().filter(|&&label| uses[label].abs_diff(rim_length) <= 1)
            {
                let label = label as Label;
                let misfit = Misfit::of(board, &marks::of_pieces(self.pieces, Some(label))).edges();
                if misfit <= 1 {
                    let chance = self.chance(label, board.shape(), &uses);
                    // Any label could have been the one, and it could be one edge off in four ways.
                    let labels = if Some(label) == self.zero { 1 } else { candidates.len() };
                    let tries = labels * if misfit == 0 { 1 } else { 4 };
                    let chance = chance.map_or(1.0, |chance| chance * tries as f64);
                    rims.push(Rim { label, is_exact: misfit == 0, chance });
                }
            }
        }
        rims.into_iter().min_by(|a, b| a.chance.total_cmp(&b.chance))
    }

    /// The chance that one given label looks as much like a border as `label` does. `None` if the other
    /// labels show that it is none.
    fn chance(&self, label: Label, shape: Shape, uses: &[usize]) -> Option<f64> {
        if self.pieces.len() < FEWEST_PIECES {
            return None;
        }
        let mut round_the_rim = self.chance_round_the_rim(self.pieces, label, shape);
        if self.is_order_open && shape == Shape::Square {
            for order in &SideOrder::USUAL[1..] {
                let places = order.places(4)?;
                let pieces: Vec<Vec<Label>> =
                    self.pieces.iter().map(|piece| arranged(piece, &places)).collect();
                // With more orders to choose from, a good one is likelier.
                let chance = self
                    .chance_round_the_rim(&pieces, label, shape)
                    .map(|chance| chance * SideOrder::USUAL.len() as f64);
                round_the_rim = round_the_rim.into_iter().chain(chance).min_by(f64::total_cmp);
            }
        }
        let marks = marks::of_pieces(self.pieces, Some(label));
        // The label's share of the edges is taken to lie halfway between an even one and its own, since
        // labels come in pairs, and so vary more than single draws would.
        let shown = uses.iter().filter(|&&count| count > 0).count();
        let own_share = uses[label as usize] as f64 / (shape.sides() * self.pieces.len()) as f64;
        let counts =
            chance_of_counts(&marks, shape.sides(), (1.0 / shown as f64 + own_share) / 2.0);
        Some(counts * round_the_rim? * self.chance_of_pairing(label, uses)?)
    }

    /// The typos that a puzzle of this size may have, and still show its rim.
    fn most_typos(&self) -> usize {
        1 + self.pieces.len() / 25
    }

    /// The chance that the marks of each piece are neighbours, and that the labels beside them pair off.
    fn chance_round_the_rim(
        &self,
        pieces: &[Vec<Label>],
        border: Label,
        shape: Shape,
    ) -> Option<f64> {
        let sides = shape.sides();
        let mut chance = 1.0;
        let mut excess: HashMap<Label, i64> = HashMap::new();
        let mut rim_pieces = 0;
        let mut with_marks_apart = 0;
        for piece in pieces {
            let is_marked = |side: usize| piece[side % sides] == border;
            let marked = (0..sides).filter(|&side| is_marked(side)).count();
            let mut befores = (0..sides).filter(|&side| !is_marked(side) && is_marked(side + 1));
            match (befores.next(), befores.next()) {
                (None, _) => {}
                (Some(before), None) => {
                    chance *= sides as f64 / choose(sides, marked);
                    *excess.entry(self.mates[piece[before] as usize]).or_default() += 1;
                    *excess.entry(piece[(before + marked + 1) % sides]).or_default() -= 1;
                    rim_pieces += 1;
                }
                (Some(_), Some(_)) => with_marks_apart += 1,
            }
        }
        // The triangles of a rim do not touch each other.
        if shape == Shape::Triangle || excess.is_empty() {
            return Some(chance);
        }
        let unpaired: usize =
            excess.values().filter_map(|&excess| usize::try_from(excess).ok()).sum();
        if unpaired.max(with_marks_apart) > self.most_typos() {
            return None;
        }
        // The excesses of k labels on m pieces are about normal with a variance of 2m/k, and add up to
        // 0. So they are all 0 with a chance of √k / (4πm/k)^((k-1)/2). There are about
        // (k²)^d / d!² ways to be d labels away from that.
        let k = excess.len() as f64;
        let all_pair_off = k.sqrt() / (4.0 * PI * f64::from(rim_pieces) / k).powf((k - 1.0) / 2.0);
        let ways: f64 = (1..=unpaired).map(|d| (k / d as f64).powi(2).max(1.0)).product();
        Some(chance * (all_pair_off * ways).min(1.0))
    }

    /// The chance that no more labels than here fail to pair off, if each does with a chance of a half.
    fn chance_of_pairing(&self, border: Label, uses: &[usize]) -> Option<f64> {
        let others: Vec<usize> =
            (0..uses.len()).filter(|&label| uses[label] > 0 && label != border as usize).collect();
        let is_unpaired = |&&label: &&usize| match self.mates[label] as usize {
            mate if mate == label => uses[label] % 2 == 1,
            mate => uses[label] > uses[mate],
        };
        let unpaired = others.iter().filter(is_unpaired).count();
        // A typo takes from one label and gives to another.
        if unpaired > 2 * self.most_typos() {
            return None;
        }
        // The number of edges settles the last label once the others are known.
        let ways: f64 = (0..=unpaired).map(|count| choose(others.len(), count)).sum();
        Some((ways / 2_f64.powi(others.len() as i32 - 1)).min(1.0))
    }
}

fn choose(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|at| (all - at) as f64 / (at + 1) as f64).product()
}

/// The chance that as many pieces as here have each number of marks, if an edge has one with this `share`.
fn chance_of_counts(pieces: &[Marks], sides: usize, share: f64) -> f64 {
    let mut seen = [0; 7];
    let mut logarithm = 0.0;
    for (at, marks) in pieces.iter().enumerate() {
        let marked = marks.count_ones() as usize;
        let of_piece = choose(sides, marked)
            * share.powi(marked as i32)
            * (1.0 - share).powi((sides - marked) as i32);
        // The second factor builds up the number of orders in which such pieces can come.
        seen[marked] += 1;
        logarithm += (of_piece * (at + 1) as f64 / f64::from(seen[marked])).ln();
    }
    logarithm.exp()
}
