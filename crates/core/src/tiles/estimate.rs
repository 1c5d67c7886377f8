//! Predicting a count: a short real run gives the speed, and samples of the trees give the size.

use fearless_simd::Level;

use super::model::merged::Model;
use super::model::obstacle::obstacles_in;
use super::puzzle::checked::Puzzle;
use super::schedule::choose::{Budget, choose};
use super::schedule::collect::{Collector, Count};
use super::schedule::cost::COSTS;
use super::schedule::ground::Ground;
use super::schedule::parts::{Part, Task, Workshop};
use super::schedule::run::Search;
use super::schedule::scope::Scope;
use crate::control::Control;
use crate::random::Random;

const TRIAL_STEPS: u64 = 50_000_000;
const SAMPLING_STEPS: u64 = 400_000_000;

/// What a step is taken to last where there is no clock.
const USUAL_STEP_SECONDS: f64 = 1e-9;

/// A prediction of a full count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of the search, in [steps](Control).
    pub steps: f64,
    /// Its time on one thread: of this machine if the [`Control`] has a clock, else of a usual one.
    pub seconds: f64,
    /// The number of pictures; 0 if the sample met none.
    pub pictures: f64,
    /// The number of distinct solutions; 0 if the sample met none.
    pub distinct: f64,
    /// Whether the sample was the whole tree.
    pub exhaustive: bool,
    /// Whether a figure was cut down to [`MOST`](Self::MOST), and so is only a floor.
    pub overflowed: bool,
}

impl Estimate {
    /// The largest figure that an estimate gives.
    pub const MOST: f64 = 1e280;

    const NOTHING: Self = Self {
        steps: 0.0,
        seconds: 0.0,
        pictures: 0.0,
        distinct: 0.0,
        exhaustive: false,
        overflowed: false,
    };

    fn figures(&mut self) -> [&mut f64; 4] {
        [&mut self.steps, &mut self.seconds, &mut self.pictures, &mut self.distinct]
    }
}

/// Predicts a full count in a second or two, or `None` if `control` stops that.
pub fn estimate(puzzle: &Puzzle, control: &Control) -> Option<Estimate> {
    estimate_within(puzzle, Scope::default(), control)
}

/// As [`estimate`], for the average shard of `scope`. Its limit on solutions plays no part.
pub fn estimate_within(puzzle: &Puzzle, scope: Scope, control: &Control) -> Option<Estimate> {
    let (mut estimate, (_, shards)) = (of_whole(puzzle, control)?, scope.part());
    estimate.overflowed = estimate.figures().iter().any(|figure| **figure >= Estimate::MOST);
    for figure in estimate.figures() {
        *figure = (*figure / shards as f64).min(Estimate::MOST);
    }
    Some(Estimate { exhaustive: estimate.exhaustive && shards == 1, ..estimate })
}

fn of_whole(puzzle: &Puzzle, control: &Control) -> Option<Estimate> {
    let model = Model::new(puzzle);
    if !obstacles_in(&model).is_empty() {
        return Some(Estimate { exhaustive: true, ..Estimate::NOTHING });
    }
    let ground = &Ground::new(&model, Level::new(), COSTS);
    let parts = choose(ground, control, Budget::new(&COSTS, 1, false))?;
    // Cutting a vast search into tasks would take longer than the trial.
    let tasks: Vec<Task> = (0..parts.len()).map(|part| Task { part, path: Vec::new() }).collect();

    let trial = control.part().with_step_limit(TRIAL_STEPS);
    let collector = Collector::new(ground, &trial, None, false, None);
    let search = Search { ground, collector: &collector, control: &trial, restarts: false };
    let start = control.now();
    let exhaustive = search.work_through(&parts, &tasks, 1).is_continue();
    let steps = trial.progress().steps as f64;
    let seconds = (control.now().zip(start))
        .map_or(steps * USUAL_STEP_SECONDS, |(end, start)| end.saturating_sub(start).as_secs_f64());
    if exhaustive {
        let Count { pictures, distinct, .. } = collector.finish(true);
        let (pictures, distinct) = (pictures as f64, distinct as f64);
        return Some(Estimate {
            steps,
            seconds,
            pictures,
            distinct,
            exhaustive,
            overflowed: false,
        });
    }
    let sampled = sample(&model, &mut Workshop::new(ground), &parts, control)?;
    let is_vast = sampled.steps >= Estimate::MOST;
    let seconds = if is_vast { Estimate::MOST } else { sampled.steps / steps.max(1.0) * seconds };
    Some(Estimate { seconds, ..sampled })
}

fn sample(
    model: &Model,
    workshop: &mut Workshop,
    parts: &[Part],
    control: &Control,
) -> Option<Estimate> {
    let mut estimate = Estimate::NOTHING;
    let (first_width, stride) = COSTS.affordable_samples(model, parts.len(), SAMPLING_STEPS);
    let (random, sampled) = (&mut Random::new(1), parts.len().div_ceil(stride));
    for (index, Part { root, .. }) in parts.iter().enumerate().step_by(stride) {
        // Wider samples say more, and count for more in the mean.
        let (mut width, mut effort, mut widths, mut steps, mut pictures) =
            (first_width, 0, 0.0, 0.0, 0.0);
        while effort <= SAMPLING_STEPS / sampled as u64 {
            let forecast =
                workshop.with_engine(parts, index, |engine| engine.sample(width, random));
            steps += forecast.steps * width as f64;
            pictures += forecast.pictures * width as f64;
            widths += width as f64;
            effort += forecast.effort + 1000;
            control.spend(forecast.effort).continue_value()?;
            width = (2 * width).min(COSTS.widest_sample(model));
        }
        let scale = parts.len() as f64 / sampled as f64 / widths;
        estimate.steps += steps * scale;
        estimate.pictures += pictures * scale * root.weight as f64;
        estimate.distinct += root.distinct_among(pictures * scale);
    }
    Some(estimate)
}
