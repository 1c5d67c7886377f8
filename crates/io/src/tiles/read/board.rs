//! The board, in a file that may not say.

use rotamatch_core::tiles::{Board, Shape};

use super::marks::{self, Marks};
use super::settings::Settings;
use crate::diagnostic::{Cure, Diagnostic};
use crate::tiles::document::rules::Outline;
use crate::words::counted;

/// The board's name, or `None` if it is drawn. `marks` are those of the label that may be the border.
pub(super) fn outline(
    settings: &Settings,
    shape: Shape,
    marks: &[Marks],
) -> Result<Option<Outline>, Diagnostic> {
    if settings.states_board() {
        return Ok(settings.options.board);
    }
    let may_turn = settings.options.no_turn != Some(true);
    let unturned = marks::unturned_oblong(marks).filter(|_| !may_turn && shape == Shape::Square);
    let outline = match settings.header.options.board {
        // Some programs mean rows and columns, which shows if the pieces cannot turn.
        Some(Outline::Rectangle(width, height))
            if unturned == Some(Outline::Rectangle(height, width)) =>
        {
            unturned
        }
        Some(outline) => Some(outline),
        None if may_turn => marks::obvious_outline(shape, marks),
        None => unturned.or_else(|| marks::regular_outline(shape, marks.len())),
    };
    outline.map(Some).ok_or_else(|| none_obvious(settings, shape, marks.len()))
}

/// The board with this `outline`, or else the one that is drawn.
pub(super) fn build(
    settings: &Settings,
    shape: Shape,
    outline: Option<Outline>,
) -> Result<Board, Diagnostic> {
    let Some(outline) = outline else { return settings.drawn_board(shape) };
    let span = match settings.options.board {
        Some(_) => settings.spans.get("board"),
        None => settings.header.size_span.as_ref(),
    };
    outline.board_for(shape).map_err(|message| settings.fault_at(span, message))
}

/// The board that is given, or else every named one with this number of cells, strips aside.
pub(super) fn possible(settings: &Settings, shape: Shape, cells: usize) -> Vec<Board> {
    if settings.states_board() {
        return build(settings, shape, settings.options.board).into_iter().collect();
    }
    let mut outlines = Outline::with_cells(shape, cells);
    outlines.retain(|outline| !matches!(outline, Outline::Rectangle(_, 1)));
    if let Some(outline) = settings.header.options.board {
        outlines = vec![outline];
    }
    outlines.into_iter().filter_map(|outline| outline.board_for(shape).ok()).collect()
}

fn none_obvious(settings: &Settings, shape: Shape, pieces: usize) -> Diagnostic {
    let message =
        format!("no board is given, and none is obvious for {}", counted(pieces, "piece"));
    let mut fault = settings.source.fault_at_end(message);
    let mut lines = Vec::new();
    for board in Outline::with_cells(shape, pieces).into_iter().take(3) {
        lines.push(format!("`board: {board}`"));
        fault = fault.cure(Cure::Rule("board", board.to_string()));
    }
    if lines.is_empty() {
        lines.push("`row` lines that draw the board".to_owned());
    }
    fault.help(format!("add any missing pieces, or {}", lines.join(" or ")))
}

/// The boards that the file could mean instead of the one that was assumed: the same one upright, and
/// the squarest other oblong if only the number of pieces chose it.
pub(super) fn others(settings: &Settings, outline: Option<Outline>) -> Vec<Outline> {
    let Some(Outline::Rectangle(width, height)) = outline else { return Vec::new() };
    let mut others = Vec::new();
    if settings.states_board() {
        return others;
    }
    if settings.options.no_turn == Some(true) && width != height {
        others.push(Outline::Rectangle(height, width));
    }
    let cells = width * height;
    if settings.header.options.board.is_none()
        && let Some(rows) = (2..width.min(height)).rev().find(|&rows| cells.is_multiple_of(rows))
    {
        others.push(Outline::Rectangle(cells / rows, rows));
    }
    others
}
