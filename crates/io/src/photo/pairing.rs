//! Pairs the kinds of half-pictures.
//!
//! A picture was cut in two, so along the cut one half shows what the other does, read the other way.

use std::collections::HashMap;

use super::compare::{MARGIN, SIDE};
use super::grid::{Grid, add_scaled, median, standardise};

/// In samples: half the length of the cut that is compared, and how far two cuts may be out of line.
const REACH: isize = 24;
const MOST_SHIFT: isize = 3;

/// The colours just inside an edge, from left to right.
struct Cut(Vec<[f32; 3]>);

impl Cut {
    fn of(edge: &Grid<3>) -> Self {
        let smooth = edge.blurred(1.0);
        let colour = |x: isize| {
            let mut mean = [0.0; 3];
            for row in 1..=2 {
                add_scaled(&mut mean, smooth.at(MARGIN + x, MARGIN + row), 0.5);
            }
            mean
        };
        Self((0..SIDE).map(colour).collect())
    }

    /// How each channel varies along the middle of the cut.
    fn course(&self, shift: isize) -> Vec<[f32; 3]> {
        let mut course =
            self.0[(SIDE / 2 - REACH + shift) as usize..][..2 * REACH as usize].to_vec();
        let mut mean = [0.0; 3];
        for &colour in &course {
            add_scaled(&mut mean, colour, 1.0 / (2 * REACH) as f32);
        }
        for colour in &mut course {
            add_scaled(colour, mean, -1.0);
        }
        standardise(course.as_flattened_mut());
        course
    }

    /// The middle of the cut, divided by its brightness. The constant keeps the noise of a dark cut small.
    fn tones(&self) -> Vec<[f32; 3]> {
        let middle = &self.0[(SIDE / 2 - REACH) as usize..][..2 * REACH as usize];
        let values = middle.as_flattened();
        let brightness = values.iter().sum::<f32>() / values.len() as f32;
        middle.iter().map(|colour| colour.map(|value| value / (brightness + 30.0))).collect()
    }

    /// With the `other` cut reversed: one less their correlation at the best shift, and the mean squared
    /// difference of their tones, which tells apart cuts of one shape.
    fn mismatch(&self, other: &Self) -> f32 {
        let own = self.course(0);
        let correlation = |shift: isize| {
            let mut other = other.course(shift);
            other.reverse();
            own.as_flattened().iter().zip(other.as_flattened()).map(|(a, b)| a * b).sum()
        };
        let best = (-MOST_SHIFT..=MOST_SHIFT).map(correlation).fold(-1.0, f32::max);
        let tones = self.tones();
        let others = other.tones().into_iter().rev().flatten();
        let squares = tones.as_flattened().iter().zip(others).map(|(a, b)| (a - b).powi(2));
        1.0 - best + squares.sum::<f32>() / tones.as_flattened().len() as f32
    }
}

/// The cheapest pairs of a set of kinds, which has a bit for each. Of an odd number, one stays alone.
struct Pairings {
    costs: Vec<Vec<f32>>,
    /// For a set, the cost of its best pairs, and in those the mate of its first kind.
    known: HashMap<u32, (f32, Option<usize>)>,
}

impl Pairings {
    fn best(&mut self, set: u32) -> (f32, Option<usize>) {
        if set == 0 {
            return (0.0, None);
        }
        if let Some(&best) = self.known.get(&set) {
            return best;
        }
        let first = set.trailing_zeros() as usize;
        let rest = set & (set - 1);
        let alone = if set.count_ones() % 2 == 1 { self.best(rest).0 } else { f32::MAX };
        let mut best = (alone, None);
        for mate in (0..self.costs.len()).filter(|mate| rest >> mate & 1 == 1) {
            let cost = self.costs[first][mate] + self.best(rest & !(1 << mate)).0;
            if cost < best.0 {
                best = (cost, Some(mate));
            }
        }
        self.known.insert(set, best);
        best
    }
}

/// Each picture, as a kind and the kind that is its other half.
pub(super) fn pair(edges: &[Grid<3>], kinds: &[Vec<usize>]) -> Vec<(usize, Option<usize>)> {
    let cuts: Vec<Cut> = edges.iter().map(Cut::of).collect();
    // With logarithms, one excellent pair outweighs two that are middling either way.
    let cost = |these: &Vec<usize>, those: &Vec<usize>| {
        let pairs = these.iter().flat_map(|&a| those.iter().map(move |&b| (a, b)));
        median(pairs.map(|(a, b)| cuts[a].mismatch(&cuts[b])).collect()).max(1e-3).ln()
    };
    let costs = kinds.iter().map(|these| kinds.iter().map(|those| cost(these, those)).collect());
    let mut pairings = Pairings { costs: costs.collect(), known: HashMap::new() };
    let mut set = (1 << kinds.len()) - 1;
    let mut pictures = Vec::new();
    while set != 0 {
        let (_, mate) = pairings.best(set);
        pictures.push((set.trailing_zeros() as usize, mate));
        set &= set - 1;
        set &= !mate.map_or(0, |mate| 1 << mate);
    }
    pictures
}
