//! A guess at where the block lies, which is good enough for a person to correct.
//!
//! A plain table has no sharp changes of colour, however it is shaded, and cards have many. So the block is the
//! largest patch of such changes, and its corners are those of the patch.

use super::block::Corners;
use super::grid::opponents;
use super::picture::Picture;

/// The picture is looked at with this many samples along its longer side.
const SAMPLES: f64 = 240.0;
/// A change of colour is sharp if it is more than this for each sample.
const SHARP: f32 = 12.0;
/// A blur by this many samples joins the changes. A sample is in a patch if it then has this share of them.
const GAP: f32 = 3.0;
const LEAST_DENSITY: f32 = 0.08;
/// A patch that covers less of the picture is no block.
const LEAST_SHARE: f64 = 0.08;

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
    let changes = colours.like(|x, y| {
        let squares = colours.gradient(x, y).into_iter().flatten().map(|slope| slope * slope);
        [f32::from(squares.sum::<f32>() > SHARP * SHARP)]
    });
    let open = changes.blurred(GAP).samples.iter().map(|&[share]| share > LEAST_DENSITY).collect();
    let mut patch = largest_patch(open, small.width);
    let is_block = patch.len() as f64 >= LEAST_SHARE * small.samples.len() as f64;
    patch.retain(|&at| changes.samples[at][0] > 0.0);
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
