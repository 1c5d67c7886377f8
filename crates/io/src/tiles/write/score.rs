//! A board that may break the rules: its score and its faults, as text and as a drawing.

use std::io::{self, Write};

use rotamatch_core::tiles::{Best, Flaw, Verification};

use super::explain::cell_name;
use super::{svg, text_board};
use crate::draw::{Ink, Panel};
use crate::tiles::document::Document;
use crate::tiles::read::layout::Layout;
use crate::words::{counted, listed, printable, quoted, score};

impl Layout {
    /// The cell and side of each edge that fails its seam or the border.
    pub fn misfits(&self) -> Vec<(usize, usize)> {
        let edge = |flaw: &Flaw| match *flaw {
            Flaw::Seam { cell, side } | Flaw::Border { cell, side } => Some((cell, side)),
            _ => None,
        };
        self.verification().flaws.iter().filter_map(edge).collect()
    }
}

/// All that is wrong with `layout`, a sentence each.
pub(in crate::tiles) fn faults(document: &Document, layout: &Layout) -> Vec<String> {
    let puzzle = &document.puzzle;
    let place = |cell| cell_name(document, cell);
    let label = |cell: usize, side: usize| {
        let laid = layout.placements().iter().find(|placement| placement.cell == cell);
        laid.map(|laid| quoted(document.name(puzzle.shown(laid)[side]))).unwrap_or_default()
    };
    let word = |flaw: &Flaw| match *flaw {
        Flaw::PieceRepeated { piece } => {
            format!("{} is laid more than once", document.called(piece))
        }
        Flaw::PieceMissing { piece } => format!("{} is not laid", document.called(piece)),
        Flaw::CellRepeated { cell } => format!("{} has more than one piece", place(cell)),
        Flaw::CellEmpty { cell } => format!("{} is empty", place(cell)),
        Flaw::Pose { cell } => {
            format!("{}: the piece may not be turned or flipped like that", place(cell))
        }
        Flaw::Hint { hint } => {
            let hint = &puzzle.hints()[hint];
            format!(
                "{}: the hint for {} does not hold",
                place(hint.cell),
                document.called(hint.piece)
            )
        }
        Flaw::Border { cell, side } => {
            let printed = puzzle
                .frame_at(cell, side)
                .map(|printed| format!("meets {} of the frame", quoted(document.name(printed))));
            format!(
                "{}: {} {}",
                place(cell),
                label(cell, side),
                printed.as_deref().unwrap_or("is on the rim")
            )
        }
        Flaw::Seam { cell, side } => {
            let (other, facing) = puzzle.board().neighbour(cell, side).unwrap_or((cell, side));
            format!(
                "{}: {} meets {} of {}",
                place(cell),
                label(cell, side),
                label(other, facing),
                place(other)
            )
        }
        _ => "a placement names a piece or a cell that does not exist".to_owned(),
    };
    layout
        .false_claims
        .iter()
        .cloned()
        .chain(layout.verification().flaws.iter().map(word))
        .collect()
}

/// The score and the faults.
pub(in crate::tiles) fn write_verification(
    out: &mut impl Write,
    document: &Document,
    layout: &Layout,
) -> io::Result<()> {
    let Verification { matched, seams, .. } = layout.verification();
    let faults = faults(document, layout);
    let verdict =
        if faults.is_empty() { "a solution".to_owned() } else { counted(faults.len(), "fault") };
    writeln!(out, "{}: {verdict}", score(*matched, *seams))?;
    if !layout.renamed.is_empty() {
        let names =
            layout.renamed.iter().map(|(letter, name)| format!("{letter} = {}", printable(name)));
        writeln!(
            out,
            "  the link names its motifs otherwise, and was read with the renaming {}",
            listed(names)
        )?;
    }
    faults.iter().try_for_each(|fault| writeln!(out, "  {fault}"))
}

/// The board, with `*` at each edge that does not fit, and its score.
pub(in crate::tiles) fn write_best(
    out: &mut impl Write,
    document: &Document,
    best: &Best,
    ink: Ink,
) -> io::Result<()> {
    let misfits = Layout::new(document, &best.placements).misfits();
    let across =
        misfits.iter().filter_map(|&(cell, side)| document.puzzle.board().neighbour(cell, side));
    let marks: Vec<_> = misfits.iter().copied().chain(across).collect();
    let key = if marks.is_empty() { "" } else { ". * marks the edges that do not fit" };
    let board = text_board::draw_marked(document, &best.placements, &marks, ink);
    writeln!(out, "{board}\n{}{key}", describe_best(best))
}

/// The score, and what is known of it.
pub(in crate::tiles) fn describe_best(best: &Best) -> String {
    let verdict = match best {
        Best { solvable: Some(true), .. } => "a solution",
        Best { optimal: true, .. } => "no board has more",
        _ => "the best that was found",
    };
    format!("{}: {verdict}", score(best.matched, best.seams))
}

/// The board under its score, with a cross at each edge that does not fit.
pub(crate) fn layout_panel(document: &Document, layout: &Layout) -> Panel {
    let Verification { matched, seams, .. } = *layout.verification();
    let laid = layout.placements().len();
    let all = document.puzzle.board().cells().len();
    let title = if laid < all {
        format!("{laid} of {} laid", counted(all, "piece"))
    } else {
        score(matched, seams)
    };
    svg::marked_panel(title, document, layout.placements(), &layout.misfits())
}
