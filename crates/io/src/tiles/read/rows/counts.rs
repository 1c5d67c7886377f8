//! The headers of numbers that hobbyists' programs write. Each counts as one only if it agrees
//! with the pieces below it.

use std::collections::HashSet;

use rotamatch_core::tiles::Board;

use crate::diagnostic::{Cure, Diagnostic};
use crate::tiles::assumption::{Assumption, Header};
use crate::tiles::read::accounts::Role;
use crate::tiles::read::frame::{self, Marks};
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::Source;
use crate::tiles::read::table::{Given, Row, Table};
use crate::tiles::rules::{Matching, Outline};
use crate::words::counted;

/// A count, and then hexagon cases; or cubes, and then another count.
pub(super) fn refuse_judge_file(table: &Table, source: &Source) -> Result<(), Diagnostic> {
    let is_count = |row: &Row| row.cells.len() == 1 && row.numbers().is_some();
    let [count, first, rest @ ..] = &table.rows[..] else { return Ok(()) };
    let puzzle = match first.cells.len() {
        _ if !is_count(count) => return Ok(()),
        42 => Cure::Hexagon,
        6 if rest.iter().any(is_count) => Cure::Cubes,
        _ => return Ok(()),
    };
    Err(source
        .fault(&count.cells[0].span, "this is a judge's input, not a puzzle file")
        .cure(puzzle))
}

fn zeros(rows: &[Row]) -> Vec<Marks> {
    frame::marked(rows.iter().map(|row| &row.cells[..]), "0")
}

/// Gives `lines` of numbers their meaning. Some headers go on in rows as long as a piece.
pub(super) fn interpret(
    lines: &[Row],
    table: &mut Table,
    source: &Source,
    settings: &Settings,
) -> Result<(), Diagnostic> {
    let Some(first) = lines.first() else {
        take_flags_and_size(table, settings);
        return Ok(());
    };
    let (pieces, are_squares) = (table.rows.len(), table.usual_length() == 4);
    let span = first.cells[0].span.clone();
    let numbers = |row: &Row| match Vec::from_iter(row.texts()).join(" ").parse() {
        Ok(Outline::Rectangle(width, height)) => vec![width, height],
        _ => row.numbers().unwrap_or_default(),
    };
    let numbers: Vec<usize> = lines.iter().flat_map(numbers).collect();
    let is_size =
        |width: usize, height: usize| are_squares && width.checked_mul(height) == Some(pieces);
    // Both halves may count as one label, the border may not count, and some may go unused.
    let shown = HashSet::<&str>::from_iter(table.rows.iter().flat_map(Row::texts)).len();
    let counts_labels = |&labels: &usize| labels.saturating_add(1) >= shown / 2;
    let mut size = None;
    let header = match numbers[..] {
        [hints] if are_squares && take_hints(hints, table) => Some(Header::Hints),
        [side] if is_size(side, side) => {
            size = Some((side, side));
            None
        }
        [count] if count == pieces || count.checked_mul(count) == Some(pieces) => {
            Some(Header::Counts)
        }
        [width, height, ref labels @ ..]
            if is_size(width, height) && labels.len() <= 1 && labels.iter().all(counts_labels) =>
        {
            size = Some((width, height));
            None
        }
        [labels, count] | [count, labels]
            if count == pieces && counts_labels(&labels) && (lines.len() == 2 || !are_squares) =>
        {
            Some(Header::Counts)
        }
        // Wrong or not, this is a size: what it contradicts is pointed out later.
        [width, height] if lines.len() == 1 => {
            size = Some((width, height));
            None
        }
        _ => {
            let message = format!(
                "this header does not agree with the {} below it",
                counted(pieces, "piece")
            );
            return Err(source
                .fault(&span, message)
                .expected("`W H`, the side of the board, or the number of pieces")
                .having_read(table.as_read()));
        }
    };
    lines.iter().for_each(|line| table.accounts.assign(&line.span(), Role::Rule));
    table.assumed.extend(header.map(|header| Assumption::Header(first.line, header)));
    if let Some((width, height)) = size {
        (table.header.board, table.size_span) =
            (Some(Outline::Rectangle(width, height)), Some(span));
    }
    Ok(())
}

/// Marijn Heule's `row column piece turns`, the first three from 1, above framed pieces.
fn take_hints(count: usize, table: &mut Table) -> bool {
    let Some((hints, pieces)) = table.rows.split_at_checked(count) else { return false };
    let Some(Outline::Rectangle(width, height)) = frame::framed_oblong(&zeros(pieces), true) else {
        return count == 0;
    };
    let given = |hint: &Row| match hint.numbers()?[..] {
        [row, col, piece, turn @ 0..=3]
            if (1..=height).contains(&row)
                && (1..=width).contains(&col)
                && (1..=pieces.len()).contains(&piece) =>
        {
            let spans = [2, 0].map(|at| hint.cells[at].span.clone());
            Some(Given {
                piece: piece - 1,
                row: row - 1,
                col: col - 1,
                pose: Some((turn, false)),
                spans,
            })
        }
        _ => None,
    };
    let Some(hints) = hints.iter().map(given).collect() else { return false };
    table.hints = hints;
    table.rows.drain(..count).for_each(|hint| table.accounts.assign(&hint.span(), Role::Rule));
    true
}

/// `framed signed W H`, the first two 0 or 1.
fn take_flags_and_size(table: &mut Table, settings: &Settings) {
    let Some((first, pieces)) = table.rows.split_first() else { return };
    let Some(&[framed @ 0..=1, signed @ 0..=1, width, height]) = first.numbers().as_deref() else {
        return;
    };
    let Some(board) =
        Board::rectangle(width, height).ok().filter(|board| board.cells().len() == pieces.len())
    else {
        return;
    };
    let (zeros, has_signs) =
        (zeros(pieces), pieces.iter().flat_map(Row::texts).any(|text| text.starts_with('-')));
    let could_be_piece = settings.is_filled_by(table.rows.iter().map(|row| &row.cells[..]));
    let agrees = has_signs == (signed == 1)
        && !(could_be_piece && settings.states_board())
        && match framed {
            1 if could_be_piece => frame::makes_rim(&board, &zeros),
            1 => frame::resembles_rim(&board, &zeros),
            _ => !could_be_piece || zeros.iter().all(|&marks| marks == 0),
        };
    if agrees {
        table.header.board = Some(Outline::Rectangle(width, height));
        table.header.matching = Some([Matching::Same, Matching::Sign][signed]);
        table.header.border = Some(["none", "0"][framed].to_owned());
        table.size_span = Some(first.cells[2].span.clone());
        table.assumed.push(Assumption::Header(first.line, Header::FramedSignedSize));
        table.accounts.assign(&table.rows.remove(0).span(), Role::Rule);
    }
}
