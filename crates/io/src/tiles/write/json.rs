//! Answers, counts and estimates as lines of JSON.

use std::io::{self, Write};

use rotamatch_core::tiles::{Best, Count, Estimate, Placement, Shape, Verification};
use serde::Serialize;

use super::answer::Answer;
use super::reasons::reasons;
use super::score::faults;
use crate::json::write_json_line;
use crate::tiles::document::Document;
use crate::tiles::layout::Layout;
use crate::tiles::shard::Shard;

/// Writes the results of one search, each as a line of JSON. Its methods fail only if `out` does.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a> {
    document: Option<&'a Document>,
    shard: Option<&'a Shard>,
}

#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(flatten)]
    result: T,
    #[serde(flatten)]
    shard: Option<&'a Shard>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    assumptions: &'a [String],
}

#[derive(Serialize)]
struct PlacementJson<'a> {
    piece: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    row: usize,
    col: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<&'static str>,
    turn: usize,
    flipped: bool,
    edges: Vec<&'a str>,
}

impl<'a> Json<'a> {
    /// `document` is `None` if a stop came before it was read.
    pub fn new(document: Option<&'a Document>, shard: Option<&'a Shard>) -> Self {
        Self { document, shard }
    }

    /// A result that `found_none` also says what that rests on.
    fn write(
        self,
        out: &mut impl Write,
        result: impl Serialize,
        found_none: bool,
    ) -> io::Result<()> {
        let document = self.document.filter(|_| found_none);
        let (reasons, assumptions) = document
            .map(|document| (reasons(document), document.assumptions()))
            .unwrap_or_default();
        write_json_line(out, &Line { result, shard: self.shard, reasons, assumptions })
    }

    fn placements(self, placements: &[Placement]) -> Vec<PlacementJson<'a>> {
        let Some(document) = self.document else { return Vec::new() };
        let board = document.puzzle.board();
        let describe = |placement: &Placement| {
            let (cell, edges) = (board.cells()[placement.cell], document.puzzle.edges(placement));
            let points = if cell.points_up { "up" } else { "down" };
            PlacementJson {
                piece: placement.piece,
                name: document.piece_name(placement.piece),
                row: cell.row,
                col: cell.col,
                points: (board.shape() == Shape::Triangle).then_some(points),
                turn: placement.turn,
                flipped: placement.flipped,
                edges: edges.into_iter().map(|label| document.name(label)).collect(),
            }
        };
        placements.iter().map(describe).collect()
    }

    /// A solution, or that there is none.
    pub fn answer(self, out: &mut impl Write, answer: Answer) -> io::Result<()> {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'static str,
            placements: Vec<PlacementJson<'a>>,
        }
        let (status, placements) = match answer {
            Answer::Solved(placements) => ("solved", placements),
            Answer::NoSolution => ("none", &[][..]),
            Answer::NoneInShard | Answer::Unknown => ("unknown", &[][..]),
        };
        self.write(
            out,
            Fields { status, placements: self.placements(placements) },
            status == "none",
        )
    }

    /// The best board that was found; `None` if a stop came before the first.
    pub fn best(self, out: &mut impl Write, best: Option<&Best>) -> io::Result<()> {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'static str,
            matched: Option<usize>,
            seams: Option<usize>,
            optimal: bool,
            placements: Vec<PlacementJson<'a>>,
        }
        let solvable = best.and_then(|best| best.solvable);
        let fields = Fields {
            status: solvable.map_or("unknown", |solvable| if solvable { "solved" } else { "none" }),
            matched: best.map(|best| best.matched),
            seams: best.map(|best| best.seams),
            optimal: best.is_some_and(|best| best.optimal),
            placements: self.placements(best.map_or(&[], |best| &best.placements)),
        };
        self.write(out, fields, solvable == Some(false))
    }

    /// The score of a layout, and its faults.
    pub fn verification(self, out: &mut impl Write, layout: &Layout) -> io::Result<()> {
        #[derive(Serialize)]
        struct Fields {
            solution: bool,
            matched: usize,
            seams: usize,
            faults: Vec<String>,
        }
        let Verification { matched, seams, .. } = *layout.verification();
        let faults = self.document.map(|document| faults(document, layout)).unwrap_or_default();
        self.write(out, Fields { solution: layout.is_solution(), matched, seams, faults }, false)
    }

    /// Both counts.
    pub fn count(self, out: &mut impl Write, count: Count) -> io::Result<()> {
        #[derive(Serialize)]
        struct Fields {
            pictures: u64,
            distinct: u64,
            complete: bool,
        }
        let Count { pictures, distinct, complete, .. } = count;
        self.write(out, Fields { pictures, distinct, complete }, distinct == 0)
    }

    /// An estimate for `threads` threads. Without one, its figures are `null`.
    pub fn estimate(
        self,
        out: &mut impl Write,
        estimate: Option<Estimate>,
        threads: usize,
    ) -> io::Result<()> {
        #[derive(Serialize)]
        struct Fields {
            steps: Option<f64>,
            seconds: Option<f64>,
            threads: usize,
            pictures: Option<f64>,
            distinct: Option<f64>,
            exact: bool,
            overflow: bool,
        }
        let fields = Fields {
            steps: estimate.map(|estimate| estimate.steps),
            seconds: estimate.map(|estimate| estimate.seconds / threads as f64),
            threads,
            pictures: estimate.map(|estimate| estimate.pictures),
            distinct: estimate.map(|estimate| estimate.distinct),
            exact: estimate.is_some_and(|estimate| estimate.exhaustive),
            overflow: estimate.is_some_and(|estimate| estimate.overflowed),
        };
        let found_none = fields.exact && fields.distinct == Some(0.0);
        self.write(out, fields, found_none)
    }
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
    Json::new(Some(document), None).answer(out, answer)
}

/// Both counts as one line of JSON.
///
/// # Errors
/// If `out` fails.
pub fn write_count_json(out: &mut impl Write, document: &Document, count: Count) -> io::Result<()> {
    Json::new(Some(document), None).count(out, count)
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
    Json::new(None, None).estimate(out, Some(estimate), threads)
}
