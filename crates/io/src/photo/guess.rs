//! A guess at where the block lies, which is good enough for a person to correct.
//!
//! The table is whatever the picture shows at its rim. The block is the largest patch that differs from that,
//! and its corners are those of the patch.

use super::block::Corners;
use super::grid::{Grid, median, opponents};
use super::picture::Picture;

/// The picture is looked at with this many samples along its longer side.
const SAMPLES: f64 = 240.0;
/// A colour this far from the table's is something else. Shade changes brightness, so that counts half.
const LEAST_DIFFERENCE: f32 = 16.0;
/// This blur, in samples, closes the gaps between the cards.
const GAP: f32 = 3.0;
/// A patch that covers less of the picture is no block.
const LEAST_SHARE: f64 = 0.08;

fn table_colour(colours: &Grid<3>) -> [f32; 3] {
    let [right, bottom] = [colours.width, colours.height].map(|length| length as isize - 1);
    let rows = (0..=right).flat_map(|x| [colours.at(x, 0), colours.at(x, bottom)]);
    let columns = (0..=bottom).flat_map(|y| [colours.at(0, y), colours.at(right, y)]);
    let rim: Vec<[f32; 3]> = rows.chain(columns).collect();
    [0, 1, 2].map(|channel| median(rim.iter().map(|colour| colour[channel]).collect()))
}

/// The largest set of samples that touch each other, of those that are `open`.
fn largest_patch(mut open: Vec<bool>, width: usize) -> Vec<usize> {
    let mut largest = Vec::new();
    for start in 0..open.len() {
        let mut patch = Vec::new();
        let mut pending = vec![start];
        while let Some(at) = pending.pop() {
            if !open.get_mut(at).is_some_and(std::mem::take) {
                continue;
            }
            patch.push(at);
            pending.extend([at.wrapping_sub(width), at + width]);
            pending.extend(
                [at.wrapping_sub(1), at + 1].iter().filter(|&next| next / width == at / width),
            );
        }
        if patch.len() > largest.len() {
            largest = patch;
        }
    }
    largest
}

/// The likely corners of the block in `picture`. If none stands out, those of the picture itself.
pub fn guess_corners(picture: &Picture) -> Corners {
    let size = picture.size();
    let step = size[0].max(size[1]) / SAMPLES;
    let counts = size.map(|length| (length / step).round().max(1.0) as usize);
    let small = picture.resampled(counts, |point| point.map(|at| at * step));
    let colours = small.like(|x, y| opponents(small.at(x, y)));
    let table = table_colour(&colours);
    let differs = colours.like(|x, y| {
        let [brightness, red, yellow] =
            [0, 1, 2].map(|channel| colours.at(x, y)[channel] - table[channel]);
        [f32::from((brightness / 2.0).hypot(red.hypot(yellow)) > LEAST_DIFFERENCE)]
    });
    let open = differs.blurred(GAP).samples.iter().map(|&[share]| share > 0.2).collect();
    let mut patch = largest_patch(open, small.width);
    patch.retain(|&at| differs.samples[at][0] > 0.0);
    let is_block = patch.len() as f64 >= LEAST_SHARE * small.samples.len() as f64;
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|corner: [f64; 2]| {
        let place = |at: &usize| {
            [(at % small.width) as f64 + corner[0], (at / small.width) as f64 + corner[1]]
        };
        let outwards = |[x, y]: &[f64; 2]| (corner[0] - 0.5) * x + (corner[1] - 0.5) * y;
        let outermost = patch.iter().map(place).max_by(|a, b| outwards(a).total_cmp(&outwards(b)));
        match outermost.filter(|_| is_block) {
            Some(place) => place.map(|at| (at * step).round()),
            None => [0, 1].map(|axis| (corner[axis] * size[axis]).round()),
        }
    })
}
