//! A solution as instructions, or the nearest miss where there is none.

use std::io::{self, Write};

use rotamatch_core::tiles::{Label, Partial, Placement};

use super::text_board;
use crate::draw::Ink;
use crate::tiles::document::Document;
use crate::words::{counted, listed, printable};

/// How to bring a piece from the way it is listed to the way it lies.
pub(crate) fn handling(document: &Document, placement: &Placement) -> String {
    let board = document.puzzle.board();
    let half_turn = if board.cells()[placement.cell].points_up { 180 } else { 0 };
    let turn = match (placement.turn * 360 / board.shape().sides() + half_turn) % 360 {
        0 => None,
        180 => Some("turn 180°".to_owned()),
        degrees @ ..180 => Some(format!("turn {degrees}° clockwise")),
        degrees => Some(format!("turn {}° anticlockwise", 360 - degrees)),
    };
    match (placement.flipped, turn) {
        (false, turn) => turn.unwrap_or("do not turn".to_owned()),
        (true, None) => "flip left to right".to_owned(),
        (true, Some(turn)) => format!("flip left to right, then {turn}"),
    }
}

fn as_listed(document: &Document, piece: usize) -> String {
    let labels: Vec<_> = document.puzzle.shown_pieces()[piece]
        .iter()
        .map(|&label| printable(document.name(label)))
        .collect();
    labels.join(if labels.iter().any(|label| label.contains(' ')) { ", " } else { " " })
}

pub(super) fn cell_name(document: &Document, cell: usize) -> String {
    let cell = document.puzzle.board().cells()[cell];
    format!("row {}, column {}", cell.row + document.first_number, cell.col + document.first_number)
}

/// The solved board, and for each piece where it goes and how far it turns.
pub(in crate::tiles) fn write_explanation(
    out: &mut impl Write,
    document: &Document,
    placements: &[Placement],
    ink: Ink,
) -> io::Result<()> {
    writeln!(out, "{}", text_board::draw(document, placements, ink))?;
    let counted = if document.piece_names.is_empty() { "Pieces, rows" } else { "Rows" };
    writeln!(
        out,
        "Hold each piece with its first label on top. {counted} and columns count from 0."
    )?;
    placements
        .iter()
        .try_for_each(|placement| writeln!(out, "  {}", instruction(document, placement)))
}

/// Where one piece goes, and how to turn it from the way it is listed.
pub(in crate::tiles) fn instruction(document: &Document, placement: &Placement) -> String {
    let cell = cell_name(document, placement.cell);
    let piece = placement.piece;
    let called = document.called(piece);
    let listed = as_listed(document, piece);
    format!("{cell}: {called} ({listed}), {}", handling(document, placement))
}

/// The fullest board that was found, and the pieces to check first.
pub(in crate::tiles) fn write_partial(
    out: &mut impl Write,
    document: &Document,
    partial: &Partial,
    ink: Ink,
) -> io::Result<()> {
    writeln!(out, "\n{}:\n", describe_partial(document, partial))?;
    writeln!(out, "{}", text_board::draw(document, &partial.placements, ink))?;
    left_over(document, partial).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(
        out,
        "If the puzzle should have a solution, check what is left over and the pieces round the holes first."
    )
}

pub(in crate::tiles) fn describe_partial(document: &Document, partial: &Partial) -> String {
    let claim = if partial.most_possible {
        "The most that can be laid is"
    } else {
        "The fullest board that was found has"
    };
    format!(
        "{claim} {} of {}",
        partial.placements.len(),
        counted(document.puzzle.board().cells().len(), "piece")
    )
}

/// A sentence for each piece that was not laid, and one on how the last would fit.
pub(in crate::tiles) fn left_over(document: &Document, partial: &Partial) -> Vec<String> {
    let sentence = |piece: usize| {
        format!("Left over: {}: {}", document.located(piece), as_listed(document, piece))
    };
    let mut lines: Vec<_> =
        document.left_over(&partial.placements).into_iter().map(sentence).collect();
    if let Some(misfit) = &partial.misfit {
        let mut faults = misfit.faults.clone();
        faults.sort_unstable();
        let fault = |alike: &[(Label, Label)]| {
            let [shown, wanted] = [alike[0].0, alike[0].1].map(|label| document.any_of(label));
            let edges =
                if alike.len() == 1 { String::new() } else { format!(" on {} edges", alike.len()) };
            format!("its {shown}{edges} were {wanted}")
        };
        let cell = cell_name(document, misfit.placement.cell);
        let piece = if lines.len() == 1 {
            "It".to_owned()
        } else {
            format!("Of these, {}", document.called(misfit.placement.piece))
        };
        lines.push(format!(
            "{piece} would fit in {cell} if {}.",
            listed(faults.chunk_by(|a, b| a == b).map(fault))
        ));
    }
    lines
}
