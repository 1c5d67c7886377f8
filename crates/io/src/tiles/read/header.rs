//! The headers of numbers that hobbyists' programs write. Each counts as one only if it agrees
//! with the pieces below it.

use std::collections::HashSet;

use rotamatch_core::tiles::{Board, Pose};

use super::marks::{self, Marks};
use super::settings::{Given, Settings};
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::{Row, Schema, Source, Table, Word};
use crate::tiles::document::assumption::Assumption;
use crate::tiles::document::rules::{Matching, Outline};
use crate::words::counted;

/// A judge's file has a count and then hexagon cases, or cubes and then another count.
pub(super) fn refuse_judge_file(table: &Table, source: &Source) -> Result<(), Diagnostic> {
    let is_count = |row: &Row| row.cells.len() == 1 && row.numbers().is_some();
    let [count, first, rest @ ..] = &table.rows[..] else { return Ok(()) };
    let puzzle = match first.cells.len() {
        _ if !is_count(count) => return Ok(()),
        42 => Cure::Hexagon,
        6 if rest.iter().any(is_count) => Cure::Cubes,
        _ => return Ok(()),
    };
    let fault = source.fault(&count.cells[0].span, "this is a judge's input, not a puzzle file");
    Err(fault.cure(puzzle))
}

fn zeros(rows: &[Row]) -> Vec<Marks> {
    marks::of_rows(rows.iter().map(|row| &row.cells[..]), "0")
}

fn numbers_in(row: &Row) -> Vec<usize> {
    match row.text().parse() {
        Ok(Outline::Rectangle(width, height)) => vec![width, height],
        _ => row.numbers().unwrap_or_default(),
    }
}

/// Gives the table's header its meaning. Some headers go on in rows that are as long as a piece.
pub(super) fn interpret(table: &mut Table, settings: &mut Settings) -> Result<(), Diagnostic> {
    let Some(first) = table.header.first() else {
        if !table.is_final {
            take_flags_and_size(table, settings);
        }
        return Ok(());
    };
    let line = first.line;
    let span = first.cells[0].span.clone();
    let lines = table.header.len();
    let numbers: Vec<usize> = table.header.iter().flat_map(numbers_in).collect();
    let pieces = table.rows.len();
    let are_squares = table.usual_length() == 4;
    let is_size =
        |width: usize, height: usize| are_squares && width.checked_mul(height) == Some(pieces);
    // Both halves may count as one label, the border may not count, and some labels may go unused.
    let shown = table.cells().map(|cell| &cell.text).collect::<HashSet<_>>().len();
    let counts_labels = |&labels: &usize| labels.saturating_add(1) >= shown / 2;

    if let [count] = numbers[..]
        && are_squares
        && let Some(hints) = heule_hints(count, &table.rows)
    {
        settings.header.hints = hints;
        settings.header.assumed = Some(Assumption::HintCount(line));
        table.header.extend(table.rows.drain(..count));
        return Ok(());
    }
    let size = match numbers[..] {
        [side] if is_size(side, side) => Some([side, side]),
        [count] if count == pieces || count.checked_mul(count) == Some(pieces) => None,
        [width, height] if is_size(width, height) => Some([width, height]),
        [width, height, labels] if is_size(width, height) && counts_labels(&labels) => {
            Some([width, height])
        }
        [labels, count] | [count, labels]
            if count == pieces && counts_labels(&labels) && (lines == 2 || !are_squares) =>
        {
            None
        }
        // Wrong or not, this is a size. What it contradicts is pointed out later.
        [width, height] if lines == 1 => Some([width, height]),
        _ => {
            let message = format!(
                "this header does not agree with the {} below it",
                counted(pieces, "piece")
            );
            let fault = settings.source.fault(&span, message).having_read(table.as_read(settings));
            return Err(fault.expected("`W H`, the side of the board, or the number of pieces"));
        }
    };
    match size {
        Some([width, height]) => {
            settings.header.options.board = Some(Outline::Rectangle(width, height));
            settings.header.size_span = Some(span);
        }
        None => settings.header.assumed = Some(Assumption::Counts(line)),
    }
    Ok(())
}

/// Marijn Heule lists `count` hints above pieces with a rim of 0. Each is `row column piece turns`,
/// and the first three count from 1.
fn heule_hints(count: usize, rows: &[Row]) -> Option<Vec<Given>> {
    let (hints, pieces) = rows.split_at_checked(count)?;
    let Some(Outline::Rectangle(width, height)) = marks::rimmed_oblongs(&zeros(pieces)).next()
    else {
        return (count == 0).then(Vec::new);
    };
    let given = |hint: &Row| {
        let [row, col, piece, turn @ 0..=3] = hint.numbers()?[..] else { return None };
        if row > height || col > width || piece > pieces.len() {
            return None;
        }
        Some(Given {
            piece: piece.checked_sub(1)?,
            row: row.checked_sub(1)?,
            col: col.checked_sub(1)?,
            pose: Some(Pose::turned(turn)),
            piece_span: hint.cells[2].span.clone(),
            cell_span: hint.cells[0].span.clone(),
        })
    };
    hints.iter().map(given).collect()
}

/// Takes a first row of `framed signed W H`, where the first two are 0 or 1.
fn take_flags_and_size(table: &mut Table, settings: &mut Settings) {
    let Some((first, pieces)) = table.rows.split_first() else { return };
    let Some(&[framed @ 0..=1, signed @ 0..=1, width, height]) = first.numbers().as_deref() else {
        return;
    };
    let Ok(board) = Board::rectangle(width, height) else { return };
    let has_signs = pieces.iter().flat_map(Row::texts).any(|text| text.starts_with('-'));
    if board.cells().len() != pieces.len() || has_signs != (signed == 1) {
        return;
    }
    let zeros = zeros(pieces);
    let all_rows: Vec<&[Word]> = table.rows.iter().map(|row| &row.cells[..]).collect();
    let could_be_piece = settings.is_full_set(&all_rows);
    let agrees = match (framed, could_be_piece) {
        (_, true) if settings.states_board() => false,
        (1, true) => marks::make_rim(&board, &zeros),
        (1, false) => marks::resemble_rim(&board, &zeros),
        (_, true) => zeros.iter().all(|&marks| marks == 0),
        (_, false) => true,
    };
    if !agrees {
        return;
    }
    let header = &mut settings.header;
    header.options.board = Some(Outline::Rectangle(width, height));
    header.options.matching = Some([Matching::Same, Matching::Sign][signed]);
    header.options.border = Some(["none", "0"][framed].to_owned());
    header.size_span = Some(first.cells[2].span.clone());
    header.assumed = Some(Assumption::FramedSignedSize(first.line));
    table.header.push(table.rows.remove(0));
}
