//! Estimates and progress, as text.

use std::io::{self, Write};
use std::time::Duration;

use rotamatch_core::Control;
use rotamatch_core::tiles::{Estimate, Progress};

use crate::report::ProgressLine;
use crate::words::{counted, grouped, score};

/// A sampled number, to two digits.
pub(super) fn roughly(number: f64) -> String {
    match number {
        Estimate::MOST.. => format!("{:e} or more", Estimate::MOST),
        1e12.. => format!("{number:.1e}"),
        100.0.. => grouped(format!("{number:.1e}").parse().unwrap_or(number)),
        10.0.. => format!("{number:.0}"),
        _ => format!("{number:.1}"),
    }
}

fn span(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (unit, name) =
        UNITS.into_iter().find(|&(unit, _)| seconds >= 2.0 * unit).unwrap_or((1.0, "seconds"));
    if seconds >= Estimate::MOST / 1e6 {
        "too long to figure".to_owned()
    } else if seconds < 0.1 {
        "a moment".to_owned()
    } else {
        format!("about {} {name}", roughly(seconds / unit))
    }
}

/// What a full count on `threads` threads is expected to take and to find.
pub(in crate::tiles) fn write_estimate(
    out: &mut impl Write,
    estimate: Estimate,
    threads: usize,
) -> io::Result<()> {
    writeln!(out, "size: about {} steps", roughly(estimate.steps))?;
    writeln!(
        out,
        "time: {} on {}",
        span(estimate.seconds / threads as f64),
        counted(threads, "thread")
    )?;
    match estimate {
        Estimate { exhaustive: true, pictures, distinct, .. } => {
            writeln!(out, "solutions: exactly {distinct} distinct, {pictures} pictures")
        }
        Estimate { distinct: 0.0, .. } => {
            writeln!(out, "solutions: the sample met none, so they are rare or absent")
        }
        Estimate { pictures, distinct, .. } => writeln!(
            out,
            "solutions: about {} distinct, {} pictures",
            roughly(distinct),
            roughly(pictures)
        ),
    }
}

/// A line on the search under `control`, which has run for `elapsed`.
pub fn describe_progress(control: &Control, elapsed: Duration) -> ProgressLine {
    let progress = Progress::of(control);
    if let Some(matched) = progress.matched {
        return format!("{}; looking for a better board", score(matched, progress.seams)).into();
    }
    if let Some(laid) = progress.laid {
        return format!("laying as many pieces as possible: {laid} so far").into();
    }
    let so_far = progress.solutions + progress.earlier_solutions;
    let found = format!("{} found", grouped(so_far));
    let steps = control.steps() as f64;
    let Some(expected) = progress.expected_steps.filter(|_| steps > 0.0) else {
        return found.into();
    };
    let done = steps + progress.earlier_steps;
    let fraction = done / expected.max(done);
    let solutions =
        if so_far >= 30 { so_far as f64 / fraction } else { progress.expected_solutions };
    let of_all = if solutions > so_far as f64 {
        format!(" of about {}", roughly(solutions))
    } else {
        String::new()
    };
    let left = span(elapsed.as_secs_f64() * (expected - done) / steps);
    let left = if fraction < 1.0 { format!("{left} left") } else { "past the estimate".to_owned() };
    let text = format!("{found}{of_all}, {left}, {} steps in all", roughly(expected));
    ProgressLine { text, fraction: Some(fraction) }
}
