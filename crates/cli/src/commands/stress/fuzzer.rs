//! Feeding a program files until one fails, as large as its speed allows.

use std::time::{Duration, Instant};

use anyhow::Result;
use rotamatch_io::contest::{Sample, TestPlan};

use super::program::End;
use super::trial::{Judge, Trial};

/// A file of one case would hide what a program forgets between cases.
const FEWEST_CASES: usize = 2;
const MOST_CASES: usize = 512;
const MOST_GROWTH: f64 = 8.0;

/// A file should take about this share of the time-out.
const AIM: f64 = 0.6;

pub(super) struct Fuzzer<'a> {
    judge: &'a Judge<'a>,
    pub(super) test_plan: TestPlan,
    /// Cases and runs that passed, and the most cases in one of those runs.
    pub(super) cases: usize,
    pub(super) runs: usize,
    pub(super) largest: usize,
    /// The quickest run, which is about what the program needs to start.
    quickest: Duration,
}

impl<'a> Fuzzer<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, test_plan: TestPlan) -> Self {
        Self { judge, test_plan, cases: 0, runs: 0, largest: 0, quickest: judge.program.timeout }
    }

    /// The first run that does not pass, if one comes within `duration`.
    pub(super) fn run(&mut self, duration: Duration) -> Result<Option<Trial>> {
        let start = Instant::now();
        let mut size = self.test_plan.opening().max(FEWEST_CASES);
        loop {
            let samples: Vec<_> = self.test_plan.by_ref().take(size).collect();
            let is_opening = self.runs == 0;
            let took = match self.try_all(&samples)? {
                Ok(took) => took,
                Err(failure) => return Ok(Some(*failure)),
            };
            if start.elapsed() >= duration {
                return Ok(None);
            }
            let start_up = 0.9 * self.quickest.as_secs_f64();
            let room = AIM * self.judge.program.timeout.as_secs_f64() - start_up;
            let growth = (room / (took.as_secs_f64() - start_up)).clamp(0.0, MOST_GROWTH);
            // The opening's cases are small, so their time says little about the next ones.
            size = if is_opening {
                2 * FEWEST_CASES
            } else {
                ((size as f64 * growth) as usize).clamp(FEWEST_CASES, MOST_CASES)
            };
        }
    }

    /// How long the samples took, or a run that did not pass. A slow program that is given too much
    /// has not failed: it gets the halves, and the time-out counts only if those are quick.
    fn try_all(&mut self, samples: &[Sample]) -> Result<Result<Duration, Box<Trial>>> {
        let trial = self.judge.try_on(&self.test_plan.file(samples))?;
        if trial.passed() {
            self.cases += samples.len();
            self.runs += 1;
            self.largest = self.largest.max(samples.len());
            self.quickest = self.quickest.min(trial.run.took);
            return Ok(Ok(trial.run.took));
        }
        if trial.run.end != End::TimedOut || samples.len() < 2 * FEWEST_CASES - 1 {
            return Ok(Err(Box::new(trial)));
        }
        let mut took = Duration::ZERO;
        for half in samples.chunks(samples.len().div_ceil(2)) {
            match self.try_all(half)? {
                Ok(part) => took += part,
                failure => return Ok(failure),
            }
        }
        Ok(if took < self.judge.program.timeout / 2 { Err(Box::new(trial)) } else { Ok(took) })
    }
}
