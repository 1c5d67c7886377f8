//! How unlike two edges look.
//!
//! Each edge is turned to the top. Its patch is the part of the card near it, which narrows so as to keep clear
//! of the neighbouring edges. A patch is described by its outlines and by its colours, both in a way that the
//! light hardly changes. The distance of two patches is
//!
//! `1 - correlation of the outlines + COLOUR_WEIGHT * mean squared difference of the colours`
//!
//! at the best shift of one against the other, since neither the print nor the found card is exactly in place.
//! The descriptions are scaled so that this is their squared Euclidean distance, and are whole numbers, of which
//! a processor multiplies many at once. Lengths are in samples.

use fearless_simd::{Level, dispatch};

use super::block::{Corners, perspective};
use super::grid::{Grid, opponents, standardise};
use super::picture::Picture;

/// A card's side, and what is kept round it for shifts and blurs.
pub(super) const SIDE: isize = 64;
pub(super) const MARGIN: isize = 8;

const MOST_SHIFT: isize = 8;
const COLOUR_WEIGHT: f32 = 10.0;
/// The whole number that stands for 1 in a description.
const UNIT: f32 = 4096.0;

/// The card with each of its edges on top, clockwise from its top edge.
pub(super) fn edges_of(picture: &Picture, card: Corners) -> [Grid<3>; 4] {
    let to_picture = perspective(card);
    let place = |point: [f64; 2]| to_picture(point.map(|at| (at - MARGIN as f64) / SIDE as f64));
    let top = picture.resampled([(SIDE + 2 * MARGIN) as usize; 2], place);
    let left = top.turned();
    let bottom = left.turned();
    let right = bottom.turned();
    [top, right, bottom, left]
}

struct Look {
    /// The gradients of the three channels, divided by how strong the gradients nearby are.
    outlines: Grid<6>,
    /// The two channels of colour, divided by the brightness.
    colours: Grid<2>,
}

impl Look {
    fn of(edge: &Grid<3>) -> Self {
        let channels = edge.like(|x, y| opponents(edge.at(x, y)));
        let smooth = channels.blurred(0.7);
        let slopes = smooth.like(|x, y| {
            let [[a, b, c], [d, e, f]] = smooth.gradient(x, y);
            [a, b, c, d, e, f]
        });
        let energy = slopes.like(|x, y| [slopes.at(x, y).iter().map(|slope| slope * slope).sum()]);
        let energy = energy.blurred(4.0);
        // The two constants keep the noise of plain and of dark places small.
        let outlines = slopes.like(|x, y| {
            let strength = (energy.at(x, y)[0] + 64.0).sqrt();
            slopes.at(x, y).map(|slope| slope / strength)
        });
        let colours = channels.like(|x, y| {
            let [brightness, red, yellow] = channels.at(x, y);
            [red, yellow].map(|colour| 0.5 * colour / (brightness + 30.0))
        });
        Self { outlines, colours: colours.blurred(1.5) }
    }

    fn description(&self, patch: &[[isize; 2]], [right, down]: [isize; 2]) -> Description {
        let mut outlines = Vec::with_capacity(6 * patch.len());
        let mut colours = Vec::with_capacity(2 * patch.len());
        for [x, y] in patch {
            outlines.extend(self.outlines.at(x + right, y + down));
            colours.extend(self.colours.at(x + right, y + down));
        }
        standardise(&mut outlines);
        let outline_scale = UNIT * 0.5_f32.sqrt();
        let colour_scale = UNIT * (COLOUR_WEIGHT / colours.len() as f32).sqrt();
        let outlines = outlines.iter().map(|value| (value * outline_scale) as i16);
        let colours = colours.iter().map(|value| (value * colour_scale) as i16);
        let values: Vec<i16> = outlines.chain(colours).collect();
        Description { square: dot(&values, &values), values }
    }
}

struct Description {
    values: Vec<i16>,
    /// Their dot product with themselves.
    square: i32,
}

/// No description is longer than `4 * UNIT`, so nothing wraps; a check for that would only cost time.
/// The dispatch lets the compiler use the processor's widest vectors.
fn dot(a: &[i16], b: &[i16]) -> i32 {
    dispatch!(Level::new(), _simd => {
        let mut sum = 0_i32;
        for (&a, &b) in a.iter().zip(b) {
            sum = sum.wrapping_add(i32::from(a) * i32::from(b));
        }
        sum
    })
}

/// Every other sample of every other row does as well as all.
fn patch() -> Vec<[isize; 2]> {
    let mut samples = Vec::new();
    for row in (2..24).step_by(2) {
        let reach = (30 - 4 * row / 5).min(18);
        samples.extend((-reach..reach).step_by(2).map(|x| [MARGIN + SIDE / 2 + x, MARGIN + row]));
    }
    samples
}

/// The distance of each edge from each.
pub(super) fn distances(edges: &[Grid<3>]) -> Vec<Vec<f32>> {
    let patch = patch();
    let looks: Vec<Look> = edges.iter().map(Look::of).collect();
    let unshifted: Vec<Description> =
        looks.iter().map(|look| look.description(&patch, [0, 0])).collect();
    let mut least = vec![vec![f32::MAX; edges.len()]; edges.len()];
    for (edge, look) in looks.iter().enumerate() {
        for down in 0..=MOST_SHIFT {
            for right in -MOST_SHIFT..=MOST_SHIFT {
                let own = look.description(&patch, [right, down]);
                for (other, Description { values, square }) in unshifted.iter().enumerate() {
                    let distance = own.square + square - 2 * dot(&own.values, values);
                    least[edge][other] = least[edge][other].min(distance as f32 / (UNIT * UNIT));
                    least[other][edge] = least[edge][other];
                }
            }
        }
    }
    least
}
