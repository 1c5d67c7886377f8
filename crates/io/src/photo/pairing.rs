//! Pairs the kinds of half-pictures.
//!
//! A picture was cut in two, so along the cut one half shows what the other does, read the other way.

use std::collections::HashMap;

use super::compare::{MARGIN, SIDE};
use super::grid::{Grid, add_scaled, median, standardise};

/// In samples: half the length of the cut that is compared, and how far two cuts may be out of line.
const REACH: isize = 24;
const MOST_SHIFT: isize = 3;

type Colours = Vec<[f32; 3]>;

/// The colours just inside an edge, from left to right.
fn colours_along(edge: &Grid<3>) -> Colours {
    let smooth = edge.blurred(1.0);
    let colour = |x: isize| {
        let mut mean = [0.0; 3];
        for row in 1..=2 {
            add_scaled(&mut mean, smooth.at(MARGIN + x, MARGIN + row), 0.5);
        }
        mean
    };
    (0..SIDE).map(colour).collect()
}

/// How each channel varies along a stretch of `colours`.
fn course(colours: &[[f32; 3]]) -> Colours {
    let mut mean = [0.0; 3];
    for &colour in colours {
        add_scaled(&mut mean, colour, 1.0 / colours.len() as f32);
    }
    let mut course = colours.to_vec();
    for colour in &mut course {
        add_scaled(colour, mean, -1.0);
    }
    standardise(course.as_flattened_mut());
    course
}

/// The `colours` divided by their brightness. The constant keeps the noise of a dark cut small.
fn tones(colours: &[[f32; 3]]) -> Colours {
    let values = colours.as_flattened();
    let brightness = values.iter().sum::<f32>() / values.len() as f32;
    colours.iter().map(|colour| colour.map(|value| value / (brightness + 30.0))).collect()
}

/// The values of `these` beside those that they meet, if `those` lie the other way round.
fn meeting(these: &[[f32; 3]], those: &[[f32; 3]]) -> impl Iterator<Item = (f32, f32)> {
    these.iter().zip(those.iter().rev()).flat_map(|(&this, &that)| this.into_iter().zip(that))
}

/// The middle stretch of an edge.
struct Cut {
    /// One for each shift, from `-MOST_SHIFT` to `MOST_SHIFT`.
    courses: Vec<Colours>,
    tones: Colours,
}

impl Cut {
    fn of(edge: &Grid<3>) -> Self {
        let colours = colours_along(edge);
        let stretch =
            |shift: isize| &colours[(SIDE / 2 - REACH + shift) as usize..][..2 * REACH as usize];
        let courses = (-MOST_SHIFT..=MOST_SHIFT).map(|shift| course(stretch(shift))).collect();
        Self { courses, tones: tones(stretch(0)) }
    }

    /// With the `other` cut reversed: one less their correlation at the best shift, and the mean squared
    /// difference of their tones, which tells apart cuts of one shape.
    fn mismatch(&self, other: &Self) -> f32 {
        let own = &self.courses[MOST_SHIFT as usize];
        let correlation = |other: &Colours| meeting(own, other).map(|(a, b)| a * b).sum();
        let best = other.courses.iter().map(correlation).fold(-1.0, f32::max);
        let squares: f32 = meeting(&self.tones, &other.tones).map(|(a, b)| (a - b).powi(2)).sum();
        1.0 - best + squares / self.tones.as_flattened().len() as f32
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
