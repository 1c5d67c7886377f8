//! Predicting a count: a short real run gives the speed, and samples of the trees give the size.

use std::time::Instant;

use super::collect::{Collector, Count};
use super::fits::Tables;
use super::model::Model;
use super::obstacle::obstacles_in;
use super::parts::{self, Part, Tuning, Workshop};
use super::plan::{Planner, affordable_samples, widest_sample};
use super::puzzle::Puzzle;
use super::search::Search;
use super::symmetry::symmetries;
use crate::{Control, Random};

const TRIAL_STEPS: u64 = 50_000_000;
const SAMPLING_STEPS: u64 = 400_000_000;

/// A prediction of a full count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of the search, in [steps](Control).
    pub steps: f64,
    /// Its time on one thread of this machine.
    pub seconds: f64,
    /// The number of pictures; 0 if the sample met none.
    pub pictures: f64,
    /// The number of distinct solutions; 0 if the sample met none.
    pub distinct: f64,
    /// Whether the sample was the whole tree.
    pub exhaustive: bool,
}

/// Predicts a full count in a second or two, or `None` if `control` stops that.
pub fn estimate(puzzle: &Puzzle, control: &Control) -> Option<Estimate> {
    let (model, tuning) = (Model::new(puzzle), Tuning::default());
    if !obstacles_in(&model).is_empty() {
        return Some(Estimate {
            steps: 0.0,
            seconds: 0.0,
            pictures: 0.0,
            distinct: 0.0,
            exhaustive: true,
        });
    }
    let (tables, group) = (Tables::new(&model, tuning.level), symmetries(&model));
    let parts = Planner::new(&tables, tuning, control, 1).plan(&group)?;
    let mut workshop = Workshop::new(&tables, tuning);
    let tasks = parts::tasks(&mut workshop, &parts, tuning);

    let trial = control.sibling().with_step_limit(TRIAL_STEPS);
    let collector = Collector::new((&model, &group), &trial, None, false, None);
    let search = Search {
        tables: &tables,
        group: &group,
        collector: &collector,
        control: &trial,
        tuning,
        restarts: false,
    };
    let start = Instant::now();
    let exhaustive = search.work_through(&parts, &tasks, 1).is_continue();
    let (seconds, steps) = (start.elapsed().as_secs_f64(), trial.progress().steps as f64);
    if exhaustive {
        let Count { pictures, distinct, .. } = collector.finish(true);
        return Some(Estimate {
            steps,
            seconds,
            pictures: pictures as f64,
            distinct: distinct as f64,
            exhaustive,
        });
    }
    let sampled = sample(&model, &mut workshop, &parts, control)?;
    Some(Estimate { seconds: sampled.steps / steps.max(1.0) * seconds, ..sampled })
}

fn sample(
    model: &Model,
    workshop: &mut Workshop,
    parts: &[Part],
    control: &Control,
) -> Option<Estimate> {
    let mut estimate =
        Estimate { steps: 0.0, seconds: 0.0, pictures: 0.0, distinct: 0.0, exhaustive: false };
    let (first_width, stride) = affordable_samples(model, parts.len(), SAMPLING_STEPS);
    let (random, sampled) = (&mut Random::new(1), parts.len().div_ceil(stride));
    for (index, Part { root, .. }) in parts.iter().enumerate().step_by(stride) {
        // Wider samples say more, and count for more in the mean.
        let (mut width, mut effort, mut widths, mut steps, mut pictures) =
            (first_width, 0, 0.0, 0.0, 0.0);
        while effort <= SAMPLING_STEPS / sampled as u64 {
            (!control.is_stopped()).then_some(())?;
            let forecast = workshop.engine(parts, index).sample(width, random);
            steps += forecast.steps * width as f64;
            pictures += forecast.pictures * width as f64;
            widths += width as f64;
            effort += forecast.effort + 1000;
            width = (2 * width).min(widest_sample(model));
        }
        let scale = parts.len() as f64 / sampled as f64 / widths;
        estimate.steps += steps * scale;
        estimate.pictures += pictures * scale * root.weight as f64;
        estimate.distinct += root.distinct_among(pictures * scale);
    }
    Some(estimate)
}
