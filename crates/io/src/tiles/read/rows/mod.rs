//! The second stage: from a table's rows to pieces, with everything else taken out and noted.

mod columns;
mod counts;
mod hashes;
mod headings;
mod order;
mod packed;
mod stops;

use rotamatch_core::tiles::{MOST_PIECES, Shape};

use super::settings::{self, Settings};
use super::source::Source;
use super::table::{Table, shape_with};
use crate::diagnostic::Diagnostic;
use crate::words::counted;

/// Leaves only pieces in the table, and returns their shape.
pub(super) fn pieces(
    table: &mut Table,
    source: &Source,
    settings: &Settings,
) -> Result<Shape, Diagnostic> {
    let mut numbers = Vec::new();
    if !table.is_final {
        hashes::settle_spreadsheet_errors(table, source)?;
        hashes::settle_colours(table, settings);
        counts::refuse_judge_file(table, source)?;
        stops::remove(table);
        packed::unpack(table, source, settings);
        numbers = headings::take(table, settings);
        columns::take_unheaded(table, source, settings)?;
    }
    let shape = shape(table, source)?;
    // The keys may have been those of a row that turned out to be no piece.
    table.order.take_if(|(places, _)| places.len() != shape.sides());
    if !table.is_final {
        counts::interpret(&numbers, table, source, settings)?;
        order::take_from_remarks(table, source, settings);
    }
    if let Some(extra) = table.rows.get(MOST_PIECES) {
        return Err(source
            .fault(&extra.cells[0].span, "there are too many pieces")
            .expected("at most 1,024"));
    }
    table.pairs.iter().flatten().try_for_each(|word| settings::check(source, word))?;
    let mut words = table.rows.iter().flat_map(|row| row.cells.iter().chain(&row.name));
    words.try_for_each(|word| settings::check(source, word))?;
    Ok(shape)
}

/// The shape of most rows, which all must share.
fn shape(table: &Table, source: &Source) -> Result<Shape, Diagnostic> {
    let usual = table.usual_length();
    let shape = shape_with(usual);
    let odd = table.rows.iter().find(|row| (row.cells.len() != usual) == shape.is_some());
    match (shape, odd) {
        (Some(shape), None) => Ok(shape),
        (None, None) => {
            Err(source.fault_at_end("the file has no pieces").expected("one piece to a line"))
        }
        (_, Some(row)) => {
            let message = format!("this piece has {}", counted(row.cells.len(), "label"));
            let fault = source.fault(&row.cells[usual.min(row.cells.len() - 1)].span, message);
            Err(match shape {
                Some(_) => fault.expected(format!("{usual} labels, like the others")),
                None => (fault.expected("3, 4 or 6 labels"))
                    .help("list the labels clockwise from the top, and delete any other column"),
            }
            .having_read(table.as_read()))
        }
    }
}
