//! Answers as the judge's text and as JSON.

use std::io::{self, Write};

use rotamatch_core::hexagon::Layout;
use serde::Serialize;

use super::case::Case;
use crate::json::write_json_line;

/// The judge's line for `case`.
#[inline]
pub(crate) fn write_answer(
    out: &mut impl Write,
    case: &Case,
    layout: Option<Layout>,
) -> io::Result<()> {
    out.write_all(b"Case ")?;
    out.write_all(itoa::Buffer::new().format(case.number).as_bytes())?;
    let Some(layout) = layout else {
        return out.write_all(b": No solution\n");
    };
    let mut line = *b": 0 0 0 0 0 0 0\n";
    for (position, piece) in layout.order().into_iter().enumerate() {
        line[2 + 2 * position] += piece;
    }
    out.write_all(&line)
}

#[derive(Serialize)]
struct Answer {
    case: u64,
    solved: bool,
    placements: Vec<Placement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Vec<Placement>>>,
}

#[derive(Serialize)]
struct Placement {
    position: usize,
    piece: usize,
    turn: usize,
    edges: [u8; 6],
}

fn placements(case: &Case, layout: Layout) -> Vec<Placement> {
    let laid = layout.placements(&case.pieces).into_iter().enumerate();
    laid.map(|(position, laid)| Placement {
        position,
        piece: laid.piece,
        turn: laid.turn,
        edges: laid.edges,
    })
    .collect()
}

fn answer(case: &Case, layout: Option<Layout>) -> Answer {
    let placements = layout.map(|layout| placements(case, layout)).unwrap_or_default();
    Answer { case: case.number, solved: layout.is_some(), placements, solutions: None }
}

/// The answer to `case` as one line of JSON.
pub(crate) fn write_json(
    out: &mut impl Write,
    case: &Case,
    layout: Option<Layout>,
) -> io::Result<()> {
    write_json_line(out, &answer(case, layout))
}

/// As [`write_json`] for the first of `layouts`, with all of them under `solutions`.
pub(crate) fn write_json_all(
    out: &mut impl Write,
    case: &Case,
    layouts: &[Layout],
) -> io::Result<()> {
    let solutions = Some(layouts.iter().map(|&layout| placements(case, layout)).collect());
    write_json_line(out, &Answer { solutions, ..answer(case, layouts.first().copied()) })
}
