//! The board and the order of sides, in a file that may not say.

use std::collections::BTreeSet;

use rotamatch_core::tiles::{self, Board, Label, Obstacle, Puzzle, Rules, Shape};

use crate::diagnostic::{Cure, Diagnostic};
use crate::text::Span;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::frame::{self, Marks};
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::Source;
use crate::tiles::read::table::{Table, arranged};
use crate::tiles::rules::{Outline, SideOrder};
use crate::words::counted;

pub(super) fn fault_at(source: &Source, span: Option<&Span>, message: String) -> Diagnostic {
    match span {
        Some(span) => source.fault(span, message),
        None => Diagnostic::new(message),
    }
}

pub(super) fn marks_of(pieces: &[Vec<Label>], rim: Option<Label>) -> Vec<Marks> {
    pieces.iter().map(|piece| frame::marks(piece, |&label| Some(label) == rim)).collect()
}

/// The board and its name. `marks` are those of the label that may be the border.
pub(super) fn choose(
    table: &mut Table,
    source: &Source,
    settings: &Settings,
    shape: Shape,
    marks: &[Marks],
) -> Result<(Board, Option<Outline>), Diagnostic> {
    let turn = settings.options.no_turn != Some(true);
    let (outline, span) = match (settings.options.board, table.header.board) {
        (Some(outline), _) => (outline, settings.spans.get("board")),
        (None, _) if settings.states_board() => return Ok((settings.drawn_board(shape)?, None)),
        (None, Some(Outline::Rectangle(width, height))) => {
            // Some programs mean rows and columns, which shows if the pieces cannot turn.
            let upright = Outline::Rectangle(height, width);
            let is_upright = !turn && frame::framed_oblong(marks, turn) == Some(upright);
            (
                if is_upright { upright } else { Outline::Rectangle(width, height) },
                table.size_span.as_ref(),
            )
        }
        _ => (
            frame::outline(shape, marks, turn)
                .ok_or_else(|| none_obvious(source, shape, marks.len()))?,
            None,
        ),
    };
    if !settings.states_board() {
        table.assumed.push(Assumption::Board(outline));
    }
    let board = outline.board_for(shape).map_err(|message| fault_at(source, span, message))?;
    Ok((board, Some(outline)))
}

fn none_obvious(source: &Source, shape: Shape, pieces: usize) -> Diagnostic {
    let fault = source.fault_at_end(format!(
        "no board is given, and none is obvious for {}",
        counted(pieces, "piece")
    ));
    let boards = Vec::from_iter(
        Outline::with_cells(shape, pieces).into_iter().take(3).map(|board| board.to_string()),
    );
    let lines = Vec::from_iter(boards.iter().map(|board| format!("`board: {board}`"))).join(" or ");
    let lines = if boards.is_empty() { "`row` lines that draw the board" } else { &lines };
    let fault = fault.help(format!("add any missing pieces, or {lines}"));
    boards.into_iter().fold(fault, |fault, board| fault.cure(Cure::Rule("board", board)))
}

/// What a frame says of the order in which squares list their sides.
pub(super) enum Verdict {
    /// Nothing against clockwise.
    AsListed,
    Only(SideOrder),
    /// It cannot be clockwise, but no other order is proven.
    Unclear,
}

/// Another order counts only if that could hardly be chance, or a typo: with few labels on a small
/// board, some order nearly always makes a frame.
pub(super) fn side_order(board: &Board, pieces: &[Vec<Label>], rules: &Rules) -> Verdict {
    let marks = marks_of(pieces, rules.border);
    if rules.border.is_none() || rules.spare || !frame::makes_rim(board, &marks) {
        return Verdict::AsListed;
    }
    // For each order that gives every piece a place: whether the frame's count passes too.
    let fitting = |order: SideOrder| {
        let pieces = pieces
            .iter()
            .map(|piece| Some(arranged(piece, &order.places(4)?)))
            .collect::<Option<_>>()?;
        let obstacles =
            tiles::obstacles(&Puzzle::new(board.clone(), pieces, rules.clone(), Vec::new()).ok()?);
        let is_misplaced = |obstacle: &Obstacle| {
            matches!(obstacle, Obstacle::Homeless { .. } | Obstacle::RimPieces { .. })
        };
        let closes = !obstacles.iter().any(|obstacle| matches!(obstacle, Obstacle::Frame { .. }));
        (!obstacles.iter().any(is_misplaced)).then_some((order, closes))
    };
    let [listed, others @ ..] = SideOrder::USUAL;
    if fitting(listed).is_some_and(|(_, closes)| closes) {
        return Verdict::AsListed;
    }
    let others = Vec::from_iter(others.into_iter().filter_map(fitting));
    let closing = Vec::from_iter(others.iter().filter(|(_, closes)| *closes));
    let straight = marks.iter().filter(|marks| [0b0101, 0b1010].contains(*marks)).count();
    let (labels, is_large) =
        (BTreeSet::from_iter(pieces.iter().flatten()).len() - 1, pieces.len() >= 9);
    let is_proof = match straight {
        0 => labels >= 4 && is_large,
        1 => labels >= 3,
        _ => labels >= 3 || is_large,
    };
    match (&closing[..], &others[..]) {
        ([(order, _)], _) if is_proof => Verdict::Only(*order),
        ([], [(order, _)]) if is_proof && straight > 1 => Verdict::Only(*order),
        (_, [_, ..]) if straight > 1 => Verdict::Unclear,
        _ => Verdict::AsListed,
    }
}
