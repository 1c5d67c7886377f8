//! A solution or its absence, as text and as JSON.

use std::io::{self, Write};

use rotamatch_core::tiles::{Placement, Shape};
use serde::Serialize;

use super::reasons::{Grounds, write_reasons};
use super::text_board;
use crate::draw::Ink;
use crate::json::write_json_line;
use crate::tiles::document::Document;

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

#[derive(Serialize)]
struct AnswerJson<'a> {
    status: &'static str,
    placements: Vec<PlacementJson<'a>>,
    #[serde(flatten)]
    grounds: Option<Grounds<'a>>,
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
            name: document.piece_name(placement.piece),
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
    let (status, placements, grounds) = match answer {
        Answer::Solved(placements) => ("solved", placements.iter().map(describe).collect(), None),
        Answer::NoSolution => ("none", Vec::new(), Some(Grounds::of(document))),
        Answer::NoneInShard | Answer::Unknown => ("unknown", Vec::new(), None),
    };
    write_json_line(out, &AnswerJson { status, placements, grounds })
}
