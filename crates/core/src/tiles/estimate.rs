//! Predicting a count: a short real run gives the speed, and samples of the trees give the size.

use fearless_simd::Level;

use super::model::merged::Model;
use super::puzzle::checked::Puzzle;
use super::schedule::choose::choose;
use super::schedule::collect::{Collector, Count};
use super::schedule::run::{Search, plan, prepare};
use super::schedule::sampler::{Budget, Planning, affordable_samples, widest_sample};
use super::schedule::scope::Scope;
use super::schedule::subproblems::{Engines, Subproblem, Task};
use super::stats::Stats;
use super::tuning::Tuning;
use crate::control::Control;
use crate::random::Random;

/// What a step is taken to last where there is no clock.
const USUAL_STEP_SECONDS: f64 = 1e-9;

/// The real search runs for this many steps first, so that its speed is known.
const TIMED_STEPS: u64 = 50_000_000;

/// The samples take this many steps.
const SAMPLING_STEPS: u64 = 400_000_000;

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

/// Predicts a full count of the average shard of `scope` in a second or two, or `None` if `control`
/// stops that. A limit on solutions is ignored.
pub fn estimate(puzzle: &Puzzle, scope: Scope, control: &Control) -> Option<Estimate> {
    let mut estimate = Estimate { exhaustive: true, ..Estimate::NOTHING };
    let (_, shards) = scope.shard_number();
    for variant in puzzle.feasible_variants() {
        let mut part = of_whole(&variant, control)?;
        estimate.exhaustive &= part.exhaustive;
        for (sum, figure) in estimate.figures().into_iter().zip(part.figures()) {
            *sum += *figure;
        }
    }
    estimate.overflowed = estimate.figures().iter().any(|figure| **figure >= Estimate::MOST);
    for figure in estimate.figures() {
        *figure = (*figure / shards as f64).min(Estimate::MOST);
    }
    Some(Estimate { exhaustive: estimate.exhaustive && shards == 1, ..estimate })
}

fn of_whole(puzzle: &Puzzle, control: &Control) -> Option<Estimate> {
    let model = Model::new(puzzle, Tuning::of(control));
    let Some(context) = &prepare(&model, Level::new(), control) else {
        return Some(Estimate { exhaustive: true, ..Estimate::NOTHING });
    };
    let subproblems =
        plan(context, control, &choose, Budget::new(model.tuning, 1, Planning::Thorough))?;
    // Cutting a vast search into tasks would take longer than the timed run.
    let tasks: Vec<Task> =
        (0..subproblems.len()).map(|subproblem| Task { subproblem, path: Vec::new() }).collect();

    let timed = control.part().with_step_limit(TIMED_STEPS);
    let collector = Collector::new(context, &timed, None, None);
    let search =
        Search { context, collector: &collector, control: &timed, luck: None, first_task: 0 };
    let start = control.now();
    let exhaustive = search.work_through(&subproblems, &tasks, 1, None).is_continue();
    control.post(|stats: &mut Stats| stats.add_nodes(&Stats::of(&timed).nodes));
    let steps = timed.steps() as f64;
    let seconds = (control.now().zip(start))
        .map_or(steps * USUAL_STEP_SECONDS, |(end, start)| end.saturating_sub(start).as_secs_f64());
    if exhaustive {
        let Count { pictures, distinct, .. } = collector.count();
        let pictures = pictures as f64;
        let distinct = distinct as f64;
        return Some(Estimate {
            steps,
            seconds,
            pictures,
            distinct,
            exhaustive,
            overflowed: false,
        });
    }
    let sampled = sample(&model, &mut Engines::new(context), &subproblems, control)?;
    let is_vast = sampled.steps >= Estimate::MOST;
    let seconds = if is_vast { Estimate::MOST } else { sampled.steps / steps.max(1.0) * seconds };
    Some(Estimate { seconds, ..sampled })
}

fn sample(
    model: &Model,
    engines: &mut Engines,
    subproblems: &[Subproblem],
    control: &Control,
) -> Option<Estimate> {
    let mut estimate = Estimate::NOTHING;
    let (first_width, stride) = affordable_samples(model, subproblems.len(), SAMPLING_STEPS);
    let random = &mut Random::new(1);
    let sampled = subproblems.len().div_ceil(stride);
    for (index, Subproblem { prefix, .. }) in subproblems.iter().enumerate().step_by(stride) {
        // Wider samples say more, and count for more in the mean.
        let mut width = first_width;
        let mut spent = 0;
        let mut widths = 0.0;
        let mut steps = 0.0;
        let mut pictures = 0.0;
        while spent <= SAMPLING_STEPS / sampled as u64 {
            let work = engines
                .with_engine(subproblems, index, |engine| engine.sample(width, random, control))?;
            steps += work.steps * width as f64;
            pictures += work.pictures * width as f64;
            widths += width as f64;
            spent += work.sampling_steps + 1000;
            control.spend(1000).continue_value()?;
            width = (2 * width).min(widest_sample(model));
        }
        let scale = subproblems.len() as f64 / sampled as f64 / widths;
        estimate.steps += steps * scale;
        estimate.pictures += pictures * scale * prefix.weight as f64;
        estimate.distinct += prefix.distinct_among(pictures * scale);
    }
    Some(estimate)
}
