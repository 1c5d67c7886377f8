//! Finds each card of a block.
//!
//! Cards that were laid by hand are a little out of line, and a fixed grid would cut through them. So the
//! block is straightened, and round each card's expected place a rectangle is shifted, turned and stretched
//! until its sides lie on lines of the picture. Its score is the evidence for its four sides, less
//! - `CLUTTER_COST` for each side that has a pattern just outside it, where the table should be. Such a side is
//!   most likely a line of the card's own print, or the edge of its neighbour;
//! - `SHIFT_COST * (shift / MOST_SHIFT)²` for each axis, and `TURN_COST` for each degree;
//! - `STRETCH_COST` for each pixel by which its width or height differs from a size that all cards share;
//! - `SIZE_COST` for each pixel of that size, so that a card's own edge beats its neighbour's;
//! - for a corner card, up to `MISS_COST` for each axis on which it misses the block's corner.
//!
//! At a given turn the two axes do not depend on each other, so each is searched alone. Lengths are in pixels
//! of the straightened block.

use super::block::{Block, Corners, perspective};
use super::grid::Grid;
use super::picture::Picture;
use crate::draw::Point;

/// The block's length for each card, the room round the block, and the likeliest size of a card.
const PITCH: usize = 128;
const MARGIN: usize = 32;
const USUAL_SIZE: f64 = 120.0;

const LEAST_SIZE: isize = 100;
const MOST_SIZE: isize = 132;
const MOST_SHIFT: isize = 20;
const MOST_DEGREES: i32 = 8;

const CLUTTER_COST: f32 = 0.5;
const SHIFT_COST: f32 = 0.15;
const TURN_COST: f32 = 0.01;
const STRETCH_COST: f32 = 0.03;
const SIZE_COST: f32 = 0.01;
const MISS_COST: f32 = 0.3;
/// A miss by this much costs all of `MISS_COST`.
const FULL_MISS: f32 = 10.0;

/// A side is looked for over this distance each way from the card's expected middle.
const SIDE_REACH: isize = 50;
/// A step in colour of this much per pixel is as good as any larger, so that a faint edge counts in full.
const FULL_STEP: f32 = 4.0;

/// Clutter is looked for this far outside a side, and a step of this much along the side is full clutter.
const OUTSIDE: isize = 2;
const FULL_CLUTTER: f32 = 8.0;

/// Axes that are turned round a card's expected centre.
#[derive(Clone, Copy)]
struct Frame {
    centre: Point,
    axes: [Point; 2],
}

impl Frame {
    fn new(centre: Point, degrees: i32) -> Self {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        Self { centre, axes: [[cosine, sine], [-sine, cosine]] }
    }

    fn place(&self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| self.centre[axis] + x * self.axes[0][axis] + y * self.axes[1][axis])
    }

    fn coordinate(&self, [x, y]: Point, axis: usize) -> f64 {
        (x - self.centre[0]) * self.axes[axis][0] + (y - self.centre[1]) * self.axes[axis][1]
    }
}

/// Where a card begins and ends on one axis.
#[derive(Clone, Copy)]
struct Span {
    ends: [isize; 2],
    score: f32,
}

/// A card at one turn: on each axis, the best span of each length.
struct Turned {
    frame: Frame,
    cost: f32,
    spans: [Vec<Span>; 2],
}

/// What a line through the picture shows, each from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Line {
    /// How clearly it is an edge, across which the colour changes, and not along it.
    evidence: f32,
    /// How much the colour changes along it.
    clutter: f32,
}

/// The line that crosses `axis` at this `distance` from the centre.
fn line(slopes: &Grid<6>, frame: &Frame, axis: usize, distance: isize) -> Line {
    let [across, along] = [axis, 1 - axis].map(|axis| frame.axes[axis].map(|part| part as f32));
    let weight = 1.0 / (2 * SIDE_REACH + 1) as f32;
    let mut middle = [0.0; 2];
    middle[axis] = distance as f64;
    let [x, y] = frame.place(middle);
    let [right, down] = frame.axes[1 - axis];
    let mut line = Line::default();
    for step in (-SIDE_REACH..=SIDE_REACH).map(|step| step as f64) {
        let slope = slopes.at((x + step * right) as isize, (y + step * down) as isize);
        let mut strongest = 0.0_f32;
        let mut busiest = 0.0_f32;
        for channel in 0..3 {
            let towards = |[x, y]: [f32; 2]| (x * slope[channel] + y * slope[3 + channel]).abs();
            strongest = strongest.max(towards(across) - 2.0 * towards(along));
            busiest = busiest.max(towards(along));
        }
        line.evidence += weight * (strongest / FULL_STEP).min(1.0).sqrt();
        line.clutter += weight * (busiest / FULL_CLUTTER).min(1.0);
    }
    line
}

/// The best span of each length. `corner` is the block's, if this card has one.
fn spans(slopes: &Grid<6>, frame: &Frame, axis: usize, corner: Option<Point>) -> Vec<Span> {
    let farthest = MOST_SIZE / 2 + MOST_SHIFT + OUTSIDE;
    let nearest = LEAST_SIZE / 2 - MOST_SHIFT;
    let lines: Vec<Line> = (-farthest..=farthest)
        .map(|at| if at.abs() < nearest { Line::default() } else { line(slopes, frame, axis, at) })
        .collect();
    let corner = corner.map(|corner| frame.coordinate(corner, axis) as f32);
    let side = |end: &isize| {
        let outside = end + OUTSIDE * end.signum();
        let [own, outer] = [*end, outside].map(|at| lines[(at + farthest) as usize]);
        own.evidence - CLUTTER_COST * outer.clutter
    };
    let span = |length: isize, shift: isize| {
        let ends = [shift - length / 2, shift - length / 2 + length];
        let seen: f32 = ends.iter().map(side).sum();
        let miss = corner.map_or(0.0, |at| (ends[usize::from(at > 0.0)] as f32 - at).abs());
        let shifted = SHIFT_COST * (shift as f32 / MOST_SHIFT as f32).powi(2);
        Span { ends, score: seen - shifted - MISS_COST * (miss / FULL_MISS).min(1.0) }
    };
    let best = |length| {
        best_of((-MOST_SHIFT..=MOST_SHIFT).map(|shift| span(length, shift)), |span| span.score)
    };
    (LEAST_SIZE..=MOST_SIZE).map(best).collect()
}

fn best_of<T>(all: impl Iterator<Item = T>, score: impl Fn(&T) -> f32) -> T {
    all.max_by(|a, b| score(a).total_cmp(&score(b))).expect("every range here has a member")
}

/// The score and the corners of a card's best rectangle, if the cards share this `size`.
fn fitted(turns: &[Turned], size: isize) -> (f32, Corners) {
    let stretched = |span: &Span| {
        let stretch = (span.ends[1] - span.ends[0] - size).abs();
        Span { score: span.score - STRETCH_COST * stretch as f32, ..*span }
    };
    let rectangle = |Turned { frame, cost, spans }: &Turned| {
        let [x, y] =
            spans.each_ref().map(|spans| best_of(spans.iter().map(stretched), |span| span.score));
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
            .map(|[right, low]| frame.place([x.ends[right] as f64, y.ends[low] as f64]));
        (x.score + y.score - cost - SIZE_COST * size as f32, corners)
    };
    best_of(turns.iter().map(rectangle), |(score, _)| *score)
}

/// The corners of each card in the picture, in reading order.
pub(super) fn find(picture: &Picture, block: &Block) -> Vec<Corners> {
    let counts = [block.across, block.down];
    let lengths = counts.map(|cards| (cards * PITCH) as f64);
    let to_picture = perspective(block.corners);
    let place =
        |point: Point| to_picture([0, 1].map(|axis| (point[axis] - MARGIN as f64) / lengths[axis]));
    let size = counts.map(|cards| cards * PITCH + 2 * MARGIN);
    let straight = picture.resampled(size, place).blurred(0.7);
    let slopes = straight.like(|x, y| {
        let [[a, b, c], [d, e, f]] = straight.gradient(x, y);
        [a, b, c, d, e, f]
    });

    let turns_of = |card: usize| -> Vec<Turned> {
        let index = [card % block.across, card / block.across];
        let share = [0, 1].map(|axis| index[axis] as f64 / (counts[axis] - 1) as f64);
        let centre = [0, 1].map(|axis| {
            MARGIN as f64 + USUAL_SIZE / 2.0 + share[axis] * (lengths[axis] - USUAL_SIZE)
        });
        let is_corner = (0..2).all(|axis| index[axis] == 0 || index[axis] == counts[axis] - 1);
        let corner = [0, 1].map(|axis| MARGIN as f64 + share[axis] * lengths[axis]);
        let turned = |degrees: i32| {
            let frame = Frame::new(centre, degrees);
            let spans =
                [0, 1].map(|axis| spans(&slopes, &frame, axis, is_corner.then_some(corner)));
            Turned { frame, cost: TURN_COST * degrees.abs() as f32, spans }
        };
        (-MOST_DEGREES..=MOST_DEGREES).map(turned).collect()
    };
    let cards: Vec<Vec<Turned>> = (0..block.across * block.down).map(turns_of).collect();
    let totals = (LEAST_SIZE..=MOST_SIZE)
        .map(|size| (cards.iter().map(|turns| fitted(turns, size).0).sum::<f32>(), size));
    let (_, size) = best_of(totals, |(total, _)| *total);
    cards.iter().map(|turns| fitted(turns, size).1.map(place)).collect()
}
