//! A case explained and drawn, as the edge-matching puzzle that it is.

use std::io::{self, Write};

use rotamatch_core::hexagon::{self, Clash, DeadEnd, Layout};
use rotamatch_core::tiles::{Board, Placement, Puzzle, Rules, Shape};

use super::case::Case;
use super::write::write_answer;
use crate::draw::{Ink, Panel};
use crate::tiles;
use crate::tiles::document::Document;
use crate::tiles::write::explain::handling;
use crate::tiles::write::{score, svg, text_board};
use crate::words::listed;

const DEAD_ENDS: &str = "The centre fixes how each neighbour is turned. The longest run round each centre, from the top:";

/// Each position's name, and its cell on the board.
const POSITIONS: [(&str, usize); 7] = [
    ("centre", 3),
    ("top", 0),
    ("upper right", 2),
    ("lower right", 5),
    ("bottom", 6),
    ("lower left", 4),
    ("upper left", 1),
];

/// The case as a puzzle of tiles, and the layout as its solution.
pub fn to_tiles(case: &Case, layout: Option<Layout>) -> (Document, Option<[Placement; 7]>) {
    let pieces = case.pieces.iter().map(|piece| piece.edges().map(u32::from).to_vec()).collect();
    let puzzle = Board::hexagon(Shape::Hexagon, 2)
        .and_then(|board| Puzzle::new(board, pieces, Rules::default(), Vec::new()));
    let placements = layout.map(|layout| {
        let laid = layout.placements(&case.pieces);
        std::array::from_fn(|at| {
            Placement::new(laid[at].piece, POSITIONS[at].1, laid[at].turn, false)
        })
    });
    (Document::numbered(puzzle.expect("seven hexagons fill this board"), 6), placements)
}

/// The solved board or, without a `layout`, the loose pieces.
pub(crate) fn panel(case: &Case, layout: Option<Layout>) -> Panel {
    let mut title = Vec::new();
    let _ = write_answer(&mut title, case, layout);
    let (document, placements) = to_tiles(case, layout);
    svg::titled_panel(
        String::from_utf8_lossy(title.trim_ascii_end()).into_owned(),
        &document,
        placements.as_ref().map(|all| &all[..]),
    )
}

pub(crate) fn describe(Clash { pieces: [a, b], values: [x, y], .. }: Clash) -> String {
    format!("pieces {a} and {b} meet with {x} against {y}")
}

/// The judge's line, then the board and how to turn each piece; or, without a `layout`, how far
/// each centre gets.
pub(crate) fn write_explanation(
    out: &mut impl Write,
    case: &Case,
    layout: Option<Layout>,
    ink: Ink,
) -> io::Result<()> {
    write_answer(out, case, layout)?;
    match to_tiles(case, layout) {
        (document, Some(placements)) => {
            writeln!(out, "{}", text_board::draw(&document, &placements, ink))?
        }
        _ => writeln!(out, "{DEAD_ENDS}")?,
    }
    reasons(case, layout).iter().try_for_each(|reason| writeln!(out, "  {reason}"))?;
    writeln!(out)
}

/// How to turn each piece or, without a `layout`, why the run round each centre ends.
pub(crate) fn reasons(case: &Case, layout: Option<Layout>) -> Vec<String> {
    let (document, Some(placements)) = to_tiles(case, layout) else {
        return (0..7)
            .filter_map(|centre| hexagon::dead_end(&case.pieces, centre))
            .map(dead_end)
            .collect();
    };
    let instruction = |(placement, (position, _)): (&Placement, (&str, usize))| {
        let edges = case.pieces[placement.piece].edges().map(|value| value.to_string()).join(" ");
        format!(
            "{:<12} piece {} ({edges}), {}",
            format!("{position}:"),
            placement.piece,
            handling(&document, placement)
        )
    };
    placements.iter().zip(POSITIONS).map(instruction).collect()
}

fn dead_end(end: DeadEnd) -> String {
    let run: Vec<String> = end.laid[1..].iter().map(|laid| laid.piece.to_string()).collect();
    let why = match (POSITIONS.get(end.laid.len()), &end.clashes[..]) {
        (None, [clash, ..]) => format!("the ring does not close: {}", describe(*clash)),
        (Some((position, _)), clashes @ [first, ..]) => {
            let offers = listed(
                clashes
                    .iter()
                    .map(|clash| format!("piece {} shows {}", clash.pieces[1], clash.values[1])),
            );
            format!(
                "piece {} needs {} at the {position}, but {offers}",
                first.pieces[0], first.values[0]
            )
        }
        (_, []) => String::new(),
    };
    format!("centre {}: {} of 6 laid ({}); {why}", end.laid[0].piece, run.len(), run.join(" "))
}

/// For a case without a solution: the longest run round any centre.
pub(crate) fn dead_end_panel(case: &Case) -> Panel {
    let ends = (0..7).rev().filter_map(|centre| hexagon::dead_end(&case.pieces, centre));
    let laid = ends.map(|end| end.laid).max_by_key(Vec::len).unwrap_or_default();
    let place = |(laid, (_, cell)): (&hexagon::Placement, (&str, usize))| {
        Placement::new(laid.piece, cell, laid.turn, false)
    };
    let (document, _) = to_tiles(case, None);
    let placements: Vec<Placement> = laid.iter().zip(POSITIONS).map(place).collect();
    score::layout_panel(&document, &tiles::Layout::new(&document, &placements))
}
