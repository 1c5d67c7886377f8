//! The block of cards, as it lies in a picture.

use std::ops::RangeInclusive;

use super::picture::Picture;
use crate::diagnostic::Diagnostic;
use crate::draw::Point;

/// Four places in a picture, as x and y, clockwise from the top left.
pub type Corners = [[f64; 2]; 4];

const CARDS_IN_A_ROW: RangeInclusive<usize> = 2..=5;

/// A card with fewer pixels along a side shows too little.
const LEAST_CARD_PIXELS: f64 = 24.0;

/// A corner may lie outside the picture by this share of its size, since a photograph may crop one.
const OVERHANG: f64 = 0.1;

/// Where the cards lie, and how many there are.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The outer corners of the corner cards.
    pub corners: Corners,
    /// The cards in a row.
    pub across: usize,
    /// The cards in a column.
    pub down: usize,
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn from_to(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

impl Block {
    pub(super) fn check(&self, picture: &Picture) -> Result<(), Diagnostic> {
        let Self { corners, across, down } = *self;
        if !CARDS_IN_A_ROW.contains(&across) || !CARDS_IN_A_ROW.contains(&down) {
            let fault = Diagnostic::new(format!("a block of {across}x{down} cannot be read"));
            return Err(fault.expected("from 2 to 5 cards each way"));
        }
        let size = picture.size();
        for (number, corner) in (1..).zip(corners) {
            let is_near = |axis: usize| (corner[axis] / size[axis] - 0.5).abs() <= 0.5 + OVERHANG;
            if !is_near(0) || !is_near(1) {
                let [width, height] = size;
                return Err(Diagnostic::new(format!(
                    "corner {number} lies outside the picture, which is {width:.0} pixels wide and {height:.0} high"
                )));
            }
        }
        let sides = [0, 1, 2, 3].map(|at| from_to(corners[at], corners[(at + 1) % 4]));
        if (0..4).any(|at| cross(sides[at], sides[(at + 1) % 4]) <= 0.0) {
            let fault = Diagnostic::new("the corners make no block");
            return Err(fault.expected("the four outer corners, clockwise from the top left"));
        }
        for (at, cards) in [across, down, across, down].into_iter().enumerate() {
            // The block's depth behind this side, which is slight if it is a sliver.
            let depth = cross(sides[at], sides[(at + 1) % 4]) / sides[at][0].hypot(sides[at][1]);
            if depth < LEAST_CARD_PIXELS * (across + down - cards) as f64 {
                let fault = Diagnostic::new("the block is too small in the picture");
                return Err(fault.expected(format!("cards of at least {LEAST_CARD_PIXELS} pixels")));
            }
        }
        Ok(())
    }
}

/// The perspective that takes the square from `(0, 0)` to `(1, 1)` to these `corners`.
///
/// It weights the corner `c[i]` of a bilinear mix by `w[i]`, and divides by the mix of the weights. Straight
/// lines stay straight if the diagonals meet where both of them say, which is so if `w[i]` is the area of the
/// triangle of the other three corners.
pub(super) fn perspective(corners: Corners) -> impl Fn(Point) -> Point {
    let weights = [0, 1, 2, 3].map(|at| {
        let [a, b, c] = [1, 2, 3].map(|step| corners[(at + step) % 4]);
        cross(from_to(a, b), from_to(b, c))
    });
    move |[u, v]| {
        let shares = [(1.0 - u) * (1.0 - v), u * (1.0 - v), u * v, (1.0 - u) * v];
        let mut sum = [0.0; 2];
        let mut total = 0.0;
        for at in 0..4 {
            let weight = shares[at] * weights[at];
            sum = [sum[0] + weight * corners[at][0], sum[1] + weight * corners[at][1]];
            total += weight;
        }
        sum.map(|sum| sum / total)
    }
}
