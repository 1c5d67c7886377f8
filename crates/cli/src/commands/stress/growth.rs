//! How a program's time grows with the cubes and with the cases.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use rotamatch_io::contest::{Load, Problem};
use rotamatch_io::counted;

use super::program::End;
use super::trial::{Judge, Slowdown, Trial};

/// Cases of three cubes are quick in any language, and still bring 18 names each.
const CUBES: usize = 3;
const CASES: [usize; 4] = [8, 32, 128, 512];

/// A program slows down if its time with new names is at least
/// `SLOWDOWN * (its time with the same names) + CLEAR_DIFFERENCE`.
const SLOWDOWN: u32 = 4;
const CLEAR_DIFFERENCE: Duration = Duration::from_millis(150);

/// A busy machine can slow any one run, so a slowdown must show in this many runs.
const REPEATS: usize = 3;

pub(super) const SLOWDOWN_ADVICE: &str = "The program slows from case to case. It seems to keep its colours, \
    and so has ever more to search or to clear. Empty the table of names at the start of each case.";

/// The colours' names in each case of a file, compared with those of the cases before it.
#[derive(PartialEq)]
enum Names {
    New,
    Same,
}

fn try_load(judge: &Judge, cases: usize, cubes: usize, names: Names) -> Result<Trial> {
    let has_new_names = names == Names::New;
    judge.try_on(&judge.problem.input_with(Load { cases, cubes, has_new_names }))
}

/// A run on many new names that went wrong, or that was much slower than one on the same names.
pub(super) fn find_slowdown(judge: &Judge) -> Result<Option<Trial>> {
    if judge.problem != Problem::Cubes {
        return Ok(None);
    }
    let start_up = try_load(judge, 1, 1, Names::Same)?.run.took;
    for cases in CASES {
        let trial = try_load(judge, cases, CUBES, Names::New)?;
        if !trial.passed() && trial.run.end != End::TimedOut {
            return Ok(Some(trial));
        }
        let work = trial.run.took.saturating_sub(start_up);
        if !trial.passed() || work > 2 * CLEAR_DIFFERENCE || Some(&cases) == CASES.last() {
            return confirm(judge, trial, cases, start_up);
        }
    }
    Ok(None)
}

fn confirm(
    judge: &Judge,
    mut trial: Trial,
    cases: usize,
    start_up: Duration,
) -> Result<Option<Trial>> {
    let mut slowdown =
        Slowdown { cases, with_new_names: trial.run.took, with_same_names: Duration::ZERO };
    for repeat in 0..REPEATS {
        if repeat > 0 {
            let again = try_load(judge, cases, CUBES, Names::New)?.run.took;
            slowdown.with_new_names = slowdown.with_new_names.min(again);
        }
        let same = try_load(judge, cases, CUBES, Names::Same)?;
        slowdown.with_same_names = slowdown.with_same_names.max(same.run.took);
        let new_work = slowdown.with_new_names.saturating_sub(start_up);
        let same_work = slowdown.with_same_names.saturating_sub(start_up);
        if !same.passed() || new_work < SLOWDOWN * same_work + CLEAR_DIFFERENCE {
            return Ok(None);
        }
    }
    trial.slowdown = Some(slowdown);
    Ok(Some(trial))
}

/// The times of a program that has timed out, on inputs of growing size, and what follows from them.
pub(super) struct Growth {
    /// `None` stands for a time-out.
    times: Vec<(String, Option<Duration>)>,
    pub(super) advice: String,
}

impl Growth {
    pub(super) fn measure(judge: &Judge) -> Result<Self> {
        let mut growth = Self { times: Vec::new(), advice: String::new() };
        let is_cubes = judge.problem == Problem::Cubes;
        let by_cubes: Vec<[usize; 2]> =
            (1..=if is_cubes { 4 } else { 1 }).map(|cubes| [1, cubes]).collect();
        let of_one_case = growth.add_series(judge, &by_cubes)?;
        let Some(&start_up) = of_one_case.first() else {
            growth.advice = "Even the smallest input takes that long. The program may loop for ever, or miss the \
                end of its input. If it is only slow to start, allow more with `--timeout`."
                .to_owned();
            return Ok(growth);
        };
        let of_many = growth.add_series(judge, &[[10, CUBES], [100, CUBES]])?;
        let slowdown = find_slowdown(judge)?.and_then(|trial| trial.slowdown);
        let is_slow = |took: &Duration| took.saturating_sub(start_up) > judge.program.timeout / 10;
        growth.advice = if let Some(slowdown) = slowdown {
            format!("{}. {SLOWDOWN_ADVICE}", slowdown.reason())
        } else if is_cubes && of_one_case.get(3).is_none_or(is_slow) {
            "The time goes to the cubes, each of which multiplies it by about 24. Four cubes need 13,824 \
             combinations of poses, as the first may stay as it is. A program that turns the first cube too \
             is 24 times slower than it need be."
                .to_owned()
        } else if of_many.get(1).is_none_or(is_slow) || start_up > judge.program.timeout / 2 {
            "The program is slow on these inputs too. Make it quicker, or allow more with `--timeout`.".to_owned()
        } else {
            "These are quick, so it is not the size of the input above that takes the time. Look for a loop \
             that never ends on it."
                .to_owned()
        };
        Ok(growth)
    }

    /// Times inputs whose `sizes` are their cases and cubes, up to the first that does not end. Returns the times before that.
    fn add_series(&mut self, judge: &Judge, sizes: &[[usize; 2]]) -> Result<Vec<Duration>> {
        let mut times = Vec::new();
        for &[cases, cubes] in sizes {
            let run = try_load(judge, cases, cubes, Names::New)?.run;
            let mut size = counted(cases, "case");
            if judge.problem == Problem::Cubes {
                write!(size, " of {}", counted(cubes, "cube"))?;
            }
            if matches!(run.end, End::TimedOut | End::Interrupted) {
                self.times.push((size, None));
                break;
            }
            self.times.push((size, Some(run.took)));
            times.push(run.took);
        }
        Ok(times)
    }

    /// A line for each input.
    pub(super) fn table(&self) -> String {
        let line = |(size, took): &(String, Option<Duration>)| match took {
            Some(took) => format!("{size:<22}{:>8.3} s\n", took.as_secs_f64()),
            None => format!("{size:<22}{:>10}\n", "stopped"),
        };
        self.times.iter().map(line).collect()
    }
}
