//! Solutions, counts and estimates, as text and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use rotamatch_core::Progress;
use rotamatch_core::tiles::{Count, Estimate, Placement, Shape};
use serde::Serialize;

use super::{Document, reasons, text_board};
use crate::words::{counted, grouped};
use crate::{Ink, write_json_line};

/// What a search for solutions has to say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Answer<'a> {
    /// A solution.
    Solved(&'a [Placement]),
    /// There is none.
    NoSolution,
    /// There is none in the shard that was searched.
    NoneInShard,
    /// The search was stopped before it found one.
    Unknown,
}

/// The solved board, or why there is none.
///
/// # Errors
/// If `out` fails.
pub fn write_answer(
    out: &mut impl Write,
    document: &Document,
    answer: Answer,
    ink: Ink,
) -> io::Result<()> {
    match answer {
        Answer::Solved(placements) => {
            out.write_all(text_board::draw(document, placements, ink).as_bytes())
        }
        Answer::NoSolution => {
            writeln!(out, "No solution").and_then(|()| write_reasons(out, document))
        }
        Answer::NoneInShard => writeln!(out, "Nothing in this shard"),
        Answer::Unknown => {
            writeln!(out, "Unknown: stopped before the search found a solution or ruled one out")
        }
    }
}

fn write_reasons(out: &mut impl Write, document: &Document) -> io::Result<()> {
    reasons(document).iter().try_for_each(|reason| writeln!(out, "- {reason}"))
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    status: &'static str,
    placements: Vec<PlacementJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<String>,
}

#[derive(Serialize)]
struct PlacementJson<'a> {
    piece: usize,
    row: usize,
    col: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<&'static str>,
    turn: usize,
    flipped: bool,
    edges: Vec<&'a str>,
}

/// The answer as one line of JSON.
///
/// # Errors
/// If `out` fails.
pub fn write_answer_json(
    out: &mut impl Write,
    document: &Document,
    answer: Answer,
) -> io::Result<()> {
    let board = document.puzzle.board();
    let describe = |placement: &Placement| {
        let cell = board.cells()[placement.cell];
        PlacementJson {
            piece: placement.piece,
            row: cell.row,
            col: cell.col,
            points: (board.shape() == Shape::Triangle).then_some(if cell.points_up {
                "up"
            } else {
                "down"
            }),
            turn: placement.turn,
            flipped: placement.flipped,
            edges: document
                .puzzle
                .edges(placement)
                .into_iter()
                .map(|label| document.name(label))
                .collect(),
        }
    };
    let (status, placements, reasons) = match answer {
        Answer::Solved(placements) => {
            ("solved", placements.iter().map(describe).collect(), Vec::new())
        }
        Answer::NoSolution => ("none", Vec::new(), reasons(document)),
        Answer::NoneInShard | Answer::Unknown => ("unknown", Vec::new(), Vec::new()),
    };
    write_json_line(out, &AnswerJson { status, placements, reasons })
}

/// Both counts, marked if there may be more.
///
/// # Errors
/// If `out` fails.
pub fn write_count(out: &mut impl Write, document: &Document, count: Count) -> io::Result<()> {
    let mark = if count.complete { "" } else { " or more (incomplete)" };
    writeln!(out, "pictures: {}{mark}\ndistinct: {}{mark}", count.pictures, count.distinct)?;
    if count.distinct == 0 { write_reasons(out, document) } else { Ok(()) }
}

/// Both counts as one line of JSON.
///
/// # Errors
/// If `out` fails.
pub fn write_count_json(out: &mut impl Write, document: &Document, count: Count) -> io::Result<()> {
    #[derive(Serialize)]
    struct CountJson {
        pictures: u64,
        distinct: u64,
        complete: bool,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        reasons: Vec<String>,
    }
    let reasons = if count.distinct == 0 { reasons(document) } else { Vec::new() };
    write_json_line(
        out,
        &CountJson {
            pictures: count.pictures,
            distinct: count.distinct,
            complete: count.complete,
            reasons,
        },
    )
}

/// A sampled number, to two digits.
fn roughly(number: f64) -> String {
    match number {
        1e280.. => "1e280 or more".to_owned(),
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
    if seconds < 0.1 {
        "a moment".to_owned()
    } else {
        format!("about {} {name}", roughly(seconds / unit))
    }
}

/// What a full count on `threads` threads is expected to take and to find.
///
/// # Errors
/// If `out` fails.
pub fn write_estimate(out: &mut impl Write, estimate: Estimate, threads: usize) -> io::Result<()> {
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

/// The estimate as one line of JSON.
///
/// # Errors
/// If `out` fails.
pub fn write_estimate_json(
    out: &mut impl Write,
    estimate: Estimate,
    threads: usize,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct EstimateJson {
        steps: f64,
        seconds: f64,
        threads: usize,
        pictures: f64,
        distinct: f64,
        exact: bool,
    }
    let Estimate { steps, seconds, pictures, distinct, exhaustive: exact, .. } = estimate;
    write_json_line(
        out,
        &EstimateJson {
            steps,
            seconds: seconds / threads as f64,
            threads,
            pictures,
            distinct,
            exact,
        },
    )
}

/// A line on a search that has run for `elapsed`, and the fraction done if that is known.
pub fn describe_progress(progress: Progress, elapsed: Duration) -> (String, Option<f64>) {
    let found = format!("{} found", grouped(progress.solutions));
    let (Some(expected), done @ 1.0..) = (progress.expected_steps, progress.steps as f64) else {
        return (found, None);
    };
    let fraction = done / expected.max(done);
    let solutions = if progress.solutions >= 30 {
        progress.solutions as f64 / fraction
    } else {
        progress.expected_solutions
    };
    let of_all = if solutions > progress.solutions as f64 {
        format!(" of about {}", roughly(solutions))
    } else {
        String::new()
    };
    let left = span(elapsed.as_secs_f64() * (1.0 / fraction - 1.0));
    let left = if fraction < 1.0 { format!("{left} left") } else { "past the estimate".to_owned() };
    (format!("{found}{of_all}, {left}, {} steps in all", roughly(expected)), Some(fraction))
}
