//! Values that start with `#` and may or may not be comments: `#f00` and `#REF!`.

use crate::diagnostic::Diagnostic;
use crate::lists::assumption::Assumption;
use crate::lists::schema::Schema;
use crate::lists::source::{Source, is_spreadsheet_error, span_of};
use crate::lists::table::{Row, Table, commonest, is_full_set};
use crate::text::token::hex_colour_digits;
use crate::words::quoted;

/// In place of a label such a value is a fault. Beside a whole piece it is only pointed at.
pub(super) fn settle_spreadsheet_errors(
    table: &mut Table,
    source: &Source,
    schema: &dyn Schema,
) -> Result<(), Diagnostic> {
    let usual = table.usual_length();
    for row in &mut table.rows {
        let Some(at) = row.texts().position(is_spreadsheet_error) else { continue };
        let cell = &row.cells[at];
        let message = format!("{} is a spreadsheet's error value", quoted(&cell.text));
        if row.cells.len() == usual && (schema.is_piece_length(usual) || at + 1 < usual) {
            return Err(source.fault(&cell.span, message).expected("a label"));
        }
        if table.warnings.is_empty() {
            let warning = source.fault(&cell.span, message);
            table.warnings.push(warning.help("it is skipped, with the rest of its line"));
        }
        table.used.push(span_of(&row.cells.split_off(at)));
    }
    table.rows.retain(|row| !row.cells.is_empty());
    Ok(())
}

/// Whether the row starts with a short colour and has no other, so that it may be a comment.
fn is_doubtful(row: &Row) -> bool {
    hex_colour_digits(&row.cells[0].text).is_some_and(|digits| digits < 6)
        && row.name.is_none()
        && row.texts().skip(1).all(|text| hex_colour_digits(text).is_none())
}

/// `#bad idea` is a comment and `#f00 a a a` is a piece. Where the length of the line leaves that
/// open, the number of pieces decides.
pub(super) fn settle_colours(table: &mut Table, schema: &dyn Schema) {
    if !table.rows.iter().any(is_doubtful) {
        return;
    }
    let sure_rows = table.rows.iter().filter(|row| !is_doubtful(row));
    let usual = match commonest(sure_rows.clone().map(|row| row.cells.len())) {
        Some(usual) if schema.is_piece_length(usual.item) => usual.item,
        _ => table.usual_length(),
    };
    let is_piece_long = |row: &&Row| row.cells.len() == usual;
    let all_rows = table.rows.iter().filter(is_piece_long).map(|row| &row.cells[..]);
    let sure_rows = sure_rows.filter(is_piece_long).map(|row| &row.cells[..]);
    let are_pieces = is_full_set(schema, all_rows) || !is_full_set(schema, sure_rows);
    for row in std::mem::take(&mut table.rows) {
        if !is_doubtful(&row) || is_piece_long(&&row) && are_pieces {
            table.rows.push(row);
            continue;
        }
        if is_piece_long(&&row) {
            table.assumed.push(Assumption::Comment(row.line));
        }
        table.consume(row.span());
    }
}
