//! Pieces to print and cut out, and their answer key.

use std::fmt::Write;

use rotamatch_core::tiles::Placement;

use super::explain::cell_name;
use super::svg::{GAP, Painter, Style};
use crate::diagnostic::Diagnostic;
use crate::draw::{DARK, PAGE, Panel, Printing};
use crate::tiles::document::Document;
use crate::tiles::rules::Matching;
use crate::words::{counted, quoted};

/// In pixels: the page's margins, and the room for the lines above the pieces.
const MARGINS: f64 = 50.0;
const HEADING: f64 = 150.0;

/// The heading has room for this many hints.
const MOST_HINTS: usize = 5;

/// Sides from the longest that is handy to the shortest that is legible, in millimetres.
const SIDES: std::ops::RangeInclusive<u32> = 12..=50;

/// An SVG file of the pieces as the puzzle lists them, with sides of `side_mm` millimetres or
/// else as large as fit one page.
pub fn sheet(document: &Document, side_mm: Option<f64>) -> String {
    let (puzzle, style) = (&document.puzzle, Style::of(document.puzzle.board().shape()));
    let count = puzzle.pieces().len();
    let fitting = |side_mm: f64, axis: usize| {
        let room = PAGE[axis] * style.side / side_mm - MARGINS - [0.0, HEADING][axis];
        ((room + GAP) / (style.bounds[axis] + GAP)) as usize
    };
    let fits_page = |&side: &f64| {
        fitting(side, 0) * fitting(side, 1) >= count && PAGE[0] * style.side / side >= 480.0
    };
    let side_mm =
        side_mm.or(SIDES.rev().map(f64::from).find(fits_page)).unwrap_or(f64::from(*SIDES.start()));

    let mut panel = heading(document, false);
    panel.note(&format!("Printed at 100%, each side is {side_mm} mm, like this line:"));
    let y = panel.size[1] + 8.0;
    let _ = writeln!(
        panel.body,
        r#"<path d="M0,{:.1} v8 m0,-4 h{} m0,-4 v8" fill="none" stroke="{DARK}"/>"#,
        y - 4.0,
        style.side
    );
    panel.reach([style.side, y + 4.0]);
    Painter::new(document, true).loose(&mut panel, fitting(side_mm, 0).max(1));
    panel.into_file(side_mm / style.side, "mm")
}

/// The name of the board and the rules.
fn heading(document: &Document, low_ink: bool) -> Panel {
    let (puzzle, count) = (&document.puzzle, document.puzzle.pieces().len());
    let board =
        document.outline.map_or("their board".to_owned(), |outline| format!("the board {outline}"));
    let mut panel = Panel::headed(format!("{} for {board}", counted(count, "piece")));
    panel.note(match document.matching {
        Some(Matching::Same) if document.named_pairs.is_empty() => {
            "Touching edges show the same label."
        }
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
    let painter = Painter::new(document, true).with_low_ink(printing.low_ink);
    let pieces: Vec<Panel> =
        (0..document.puzzle.pieces().len()).map(|piece| painter.single(piece)).collect();
    printing.pages(heading(document, printing.low_ink), &pieces, painter.style.side)
}

/// The solved board, to go with [`pages`].
pub fn answer_key(document: &Document, solution: &[Placement], printing: Printing) -> Panel {
    let mut panel = Panel::headed("Answer key".to_owned());
    Painter::new(document, false).with_low_ink(printing.low_ink).board(&mut panel, solution, &[]);
    panel
}
