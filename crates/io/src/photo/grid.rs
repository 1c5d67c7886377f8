//! Rectangles of samples, and what is done to any of them.

/// A sample has `N` channels. That of column `x` and row `y` covers the square from `(x, y)` to
/// `(x + 1, y + 1)`.
#[derive(Clone)]
pub(super) struct Grid<const N: usize> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) samples: Vec<[f32; N]>,
}

pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], sample: [f32; N], weight: f32) {
    for channel in 0..N {
        sum[channel] += weight * sample[channel];
    }
}

impl<const N: usize> Grid<N> {
    pub(super) fn from_fn(
        width: usize,
        height: usize,
        sample: impl Fn(isize, isize) -> [f32; N],
    ) -> Self {
        let mut samples = Vec::with_capacity(width * height);
        for y in 0..height as isize {
            samples.extend((0..width as isize).map(|x| sample(x, y)));
        }
        Self { width, height, samples }
    }

    /// A grid of the same size.
    pub(super) fn like<const M: usize>(
        &self,
        sample: impl Fn(isize, isize) -> [f32; M],
    ) -> Grid<M> {
        Grid::from_fn(self.width, self.height, sample)
    }

    /// Outside the grid, its nearest sample goes on.
    pub(super) fn at(&self, x: isize, y: isize) -> [f32; N] {
        let x = x.clamp(0, self.width as isize - 1) as usize;
        let y = y.clamp(0, self.height as isize - 1) as usize;
        self.samples[y * self.width + x]
    }

    /// The change per sample to the right, and that downwards.
    pub(super) fn gradient(&self, x: isize, y: isize) -> [[f32; N]; 2] {
        [[1, 0], [0, 1]].map(|[right, down]| {
            let mut slope = [0.0; N];
            add_scaled(&mut slope, self.at(x + right, y + down), 0.5);
            add_scaled(&mut slope, self.at(x - right, y - down), -0.5);
            slope
        })
    }

    /// A Gaussian blur.
    pub(super) fn blurred(&self, sigma: f32) -> Self {
        let reach = (3.0 * sigma).ceil() as isize;
        let bell = |step: isize| (-0.5 * (step as f32 / sigma).powi(2)).exp();
        let total: f32 = (-reach..=reach).map(bell).sum();
        let weights: Vec<f32> = (-reach..=reach).map(|step| bell(step) / total).collect();
        let along = |grid: &Self, [right, down]: [isize; 2]| {
            grid.like(|x, y| {
                let mut sum = [0.0; N];
                for (step, &weight) in (-reach..).zip(&weights) {
                    add_scaled(&mut sum, grid.at(x + step * right, y + step * down), weight);
                }
                sum
            })
        };
        along(&along(self, [1, 0]), [0, 1])
    }

    /// A square grid, turned so that its left side is on top.
    pub(super) fn turned(&self) -> Self {
        self.like(|x, y| self.at(y, self.height as isize - 1 - x))
    }
}

/// Brightness, red against green, and yellow against blue.
pub(super) fn opponents([red, green, blue]: [f32; 3]) -> [f32; 3] {
    [(red + green + blue) / 3.0, red - green, (red + green) / 2.0 - blue]
}

/// Shifts and scales `values` to the mean 0 and the length 1. Two such lists have the dot product 1 if one
/// is the other under another light. Equal values become zeros.
pub(super) fn standardise(values: &mut [f32]) {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let length = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt();
    for value in values {
        *value = (*value - mean) / length.max(1e-3);
    }
}

/// The middle one of `values`, of which there is at least one.
pub(super) fn median(mut values: Vec<f32>) -> f32 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}
