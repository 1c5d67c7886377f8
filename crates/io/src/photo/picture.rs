//! The pixels of a photograph.

use super::grid::{Grid, add_scaled};
use crate::diagnostic::Diagnostic;
use crate::draw::Point;

/// An upright picture. Places in it are counted in pixels from its top left corner.
pub struct Picture {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
    /// The pixels of the original along one of ours.
    reduction: f64,
}

impl Picture {
    /// A longer side than this adds time, and nothing to a reading.
    pub const AMPLE_SIDE: usize = 1600;

    /// `rgb` has three bytes for each pixel, row by row.
    ///
    /// # Errors
    /// If those are no whole rows of this `width`.
    pub fn new(width: usize, rgb: Vec<u8>) -> Result<Self, Diagnostic> {
        let row = width.saturating_mul(3);
        if rgb.is_empty() || !rgb.len().is_multiple_of(row) {
            return Err(Diagnostic::new(format!("the bytes are no rows of {width} pixels")));
        }
        Ok(Self { width, height: rgb.len() / row, rgb, reduction: 1.0 })
    }

    /// Takes the picture for a smaller copy of one that is `width` pixels wide, in which places are counted.
    #[must_use]
    pub fn standing_for(self, width: usize) -> Self {
        Self { reduction: width as f64 / self.width as f64, ..self }
    }

    pub(super) fn size(&self) -> Point {
        [self.width, self.height].map(|length| length as f64 * self.reduction)
    }

    /// The colour at a place, between the four nearest pixels.
    fn colour_at(&self, [x, y]: Point) -> [f32; 3] {
        let between = |place: f64, length: usize| {
            let place = (place / self.reduction - 0.5).clamp(0.0, (length - 1) as f64);
            let first = place as usize;
            let share = (place - first as f64) as f32;
            [(first, 1.0 - share), ((first + 1).min(length - 1), share)]
        };
        let mut colour = [0.0; 3];
        for (row, row_share) in between(y, self.height) {
            for (column, share) in between(x, self.width) {
                let pixel = self.rgb.as_chunks::<3>().0[row * self.width + column];
                add_scaled(&mut colour, pixel.map(f32::from), row_share * share);
            }
        }
        colour
    }

    /// A grid in which each point shows the picture at `place(point)`. A sample is the mean of the pixels
    /// that it covers, so that fine patterns leave no stripes.
    pub(super) fn resampled(
        &self,
        [width, height]: [usize; 2],
        place: impl Fn(Point) -> Point,
    ) -> Grid<3> {
        let middle = [width as f64 / 2.0, height as f64 / 2.0];
        let [from, to] = [middle, [middle[0] + 1.0, middle[1]]].map(&place);
        let covered = (to[0] - from[0]).hypot(to[1] - from[1]) / self.reduction;
        // Each look at the picture mixes two pixels each way, so half as many looks see them all.
        let steps = ((covered / 2.0).ceil() as usize).clamp(1, 4);
        let within = |step: usize| (step as f64 + 0.5) / steps as f64;
        Grid::from_fn(width, height, |x, y| {
            let mut mean = [0.0; 3];
            for step in 0..steps * steps {
                let point = [x as f64 + within(step % steps), y as f64 + within(step / steps)];
                add_scaled(&mut mean, self.colour_at(place(point)), 1.0 / (steps * steps) as f32);
            }
            mean
        })
    }
}
