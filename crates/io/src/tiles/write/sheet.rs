//! Pieces to print and cut out, and their answer key.

use rotamatch_core::tiles::Placement;

use super::explain::cell_name;
use super::svg::Painter;
use crate::diagnostic::Diagnostic;
use crate::draw::{self, Panel, Printing};
use crate::tiles::document::Document;
use crate::tiles::rules::Matching;
use crate::words::{counted, quoted};

/// The heading has room for this many hints.
const MOST_HINTS: usize = 5;

/// An SVG file of the pieces as the puzzle lists them, with sides of `side_mm` millimetres or
/// else as large as fit one page.
pub fn sheet(document: &Document, side_mm: Option<f64>) -> String {
    let (pieces, side) = loose_pieces(document, false);
    draw::sheet(&heading(document, false), &pieces, side, side_mm)
}

/// Each piece by itself, and the length of their sides in pixels.
fn loose_pieces(document: &Document, low_ink: bool) -> (Vec<Panel>, f64) {
    let painter = Painter::new(document, true).with_low_ink(low_ink);
    (
        (0..document.puzzle.pieces().len()).map(|piece| painter.single(piece)).collect(),
        painter.style.side,
    )
}

/// The name of the board and the rules.
fn heading(document: &Document, low_ink: bool) -> Panel {
    let (puzzle, count) = (&document.puzzle, document.puzzle.pieces().len());
    let board =
        document.outline.map_or("their board".to_owned(), |outline| format!("the board {outline}"));
    let mut panel = Panel::headed(format!("{} for {board}", counted(count, "piece")));
    panel.note(match document.matching {
        Matching::Same if document.named_pairs.is_empty() => "Touching edges show the same label.",
        _ if low_ink => "Touching edges join the round and the pointed half of one picture.",
        _ => "Touching edges join the two halves of a drop in one colour.",
    });
    if let Some(border) = puzzle.rules().border {
        panel.note(&format!(
            "Every edge on the rim shows {}.",
            quoted(document.name(border)).trim_matches('`')
        ));
    }
    if !puzzle.rules().turn {
        panel.note("Do not turn the pieces: their numbers stay upright.");
    }
    if puzzle.rules().flip {
        panel.note("Pieces may be flipped over.");
    }
    for hint in puzzle.hints().iter().take(MOST_HINTS) {
        panel.note(&format!(
            "Given: {} goes in {}, counted from 0.",
            document.called(hint.piece),
            cell_name(document, hint.cell)
        ));
    }
    panel
}

/// The pieces as SVG files, one for each page of A4 or US Letter.
///
/// # Errors
/// If a piece of that size does not fit a page, or is too small to read.
pub fn pages(document: &Document, printing: Printing) -> Result<Vec<String>, Diagnostic> {
    let (pieces, side) = loose_pieces(document, printing.low_ink);
    printing.pages(heading(document, printing.low_ink), &pieces, side)
}

/// The solved board, to go with [`pages`].
pub fn answer_key(document: &Document, solution: &[Placement], printing: Printing) -> Panel {
    let mut panel = Panel::headed("Answer key".to_owned());
    Painter::new(document, false).with_low_ink(printing.low_ink).board(&mut panel, solution, &[]);
    panel
}
