//! From a table's rows to pieces, with everything else taken out and noted.

mod columns;
mod hashes;
mod headings;
mod packed;
mod stops;
mod titles;

use super::schema::Schema;
use super::source::Source;
use super::table::{Row, Table};
use crate::diagnostic::Diagnostic;
use crate::words::{counted, listed, quoted};

/// Leaves only pieces in the table, which all have one number of labels.
pub(crate) fn keep_pieces(
    table: &mut Table,
    source: &Source,
    schema: &dyn Schema,
) -> Result<(), Diagnostic> {
    if let Some(doubt) = table.doubt_of_size.take().filter(|_| !schema.states_size()) {
        return Err(doubt.having_read(table.as_read(schema)));
    }
    if !table.is_final {
        hashes::settle_spreadsheet_errors(table, source, schema)?;
        hashes::settle_colours(table, schema);
        stops::remove(table);
        packed::unpack(table, source, schema);
        headings::take(table, source, schema)?;
        columns::take_unheaded(table, source, schema)?;
    }
    check_lengths(table, source, schema)?;
    // The keys may have been those of a row that turned out to be no piece.
    let labels = table.usual_length();
    table.order.take_if(|order| order.places.len() != labels);
    let mut words = table.rows.iter().flat_map(|row| row.cells.iter().chain(&row.name));
    words.try_for_each(|word| source.check(word))
}

fn check_lengths(table: &Table, source: &Source, schema: &dyn Schema) -> Result<(), Diagnostic> {
    if table.rows.is_empty() {
        return Err(source.fault_at_end("the file has no pieces").expected("one piece to a line"));
    }
    let usual = table.usual_length();
    let fault_at = |row: &Row| {
        let mut labels: Vec<String> = row.texts().take(8).map(quoted).collect();
        if row.cells.len() > labels.len() {
            labels.push("more".to_owned());
        }
        let count = counted(row.cells.len(), "label");
        let marked = &row.cells[usual.min(row.cells.len() - 1)];
        let fault =
            source.fault(&marked.span, format!("this piece has {count}: {}", listed(labels)));
        fault.having_read(table.as_read(schema))
    };
    let is_piece_length = schema.is_piece_length(usual);
    match table.rows.iter().find(|row| (row.cells.len() == usual) != is_piece_length) {
        None => Ok(()),
        Some(odd) if is_piece_length => {
            let fault = fault_at(odd).expected(format!("{usual} labels, like the others"));
            Err(fault.help("put `#` before what is no label"))
        }
        Some(first) => Err(schema.wrong_length(fault_at(first), usual)),
    }
}
