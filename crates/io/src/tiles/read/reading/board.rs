//! The board, the border and the order of sides, in a file that may not say.

use rotamatch_core::tiles::{self, Board, Label, Obstacle, Puzzle, Rules, Shape};

use crate::diagnostic::{Cure, Diagnostic};
use crate::text::Span;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::frame::{self, Marks};
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::Source;
use crate::tiles::read::table::Table;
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
        (Some(outline), _) => (outline, settings.board_span.as_ref()),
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
            frame::outline(shape, marks, turn).ok_or_else(|| none_obvious(source, marks.len()))?,
            None,
        ),
    };
    if !settings.states_board() {
        table.assumed.push(Assumption::Board(outline));
    }
    let board = outline.board_for(shape).map_err(|message| fault_at(source, span, message))?;
    Ok((board, Some(outline)))
}

fn none_obvious(source: &Source, pieces: usize) -> Diagnostic {
    let message =
        format!("no board is given, and none is obvious for {}", counted(pieces, "piece"));
    (source.fault_at_end(message))
        .help("add any missing pieces, or lines that give the `board` and any `border`")
        .cure(Cure::Rule("board", "WxH"))
        .cure(Cure::Rule("border", "LABEL"))
}

/// The one order of sides that makes a frame, if the corners cannot be clockwise as listed.
pub(super) fn side_order(board: &Board, pieces: &[Vec<Label>], rules: &Rules) -> Option<SideOrder> {
    let marks = marks_of(pieces, rules.border);
    let is_straight = |marks: &&Marks| [0b0101, 0b1010].contains(*marks);
    let straight = marks.iter().filter(is_straight).count();
    (straight > 0 && frame::makes_rim(board, &marks)).then_some(())?;
    // For each order: whether every piece has a place, and whether nothing at all is in the way.
    let [listed, others @ ..] = SideOrder::USUAL.map(|order| {
        let pieces = pieces.iter().map(|piece| order.clockwise(piece)).collect();
        let puzzle = Puzzle::new(board.clone(), pieces, rules.clone(), Vec::new()).ok()?;
        let obstacles = tiles::obstacles(&puzzle);
        let is_misplaced = |obstacle: &Obstacle| {
            matches!(obstacle, Obstacle::Homeless { .. } | Obstacle::RimPieces { .. })
        };
        (!obstacles.iter().any(is_misplaced)).then_some((order, obstacles.is_empty()))
    });
    match (listed, others) {
        (Some(_), _) => None,
        (
            _,
            [Some((order, true)), None | Some((_, false))]
            | [None | Some((_, false)), Some((order, true))],
        ) => Some(order),
        // One such corner alone is likelier a typo.
        (_, [Some((order, _)), None] | [None, Some((order, _))]) if straight > 1 => Some(order),
        _ => None,
    }
}
