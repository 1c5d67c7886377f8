//! Values that start with `#` and may or may not be comments: `#f00` and `#REF!`.

use crate::diagnostic::Diagnostic;
use crate::text::token::hex_colour_digits;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::accounts::Role;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::{Source, is_spreadsheet_error};
use crate::tiles::read::table::{Row, Table, commonest, shape_with};
use crate::words::quoted;

/// In place of a label such a value is a fault; beside a whole piece it is only pointed at.
pub(super) fn settle_spreadsheet_errors(
    table: &mut Table,
    source: &Source,
) -> Result<(), Diagnostic> {
    let usual = table.usual_length();
    for row in &mut table.rows {
        let Some(at) = row.texts().position(is_spreadsheet_error) else { continue };
        let cell = &row.cells[at];
        let fault = || {
            source
                .fault(&cell.span, format!("{} is a spreadsheet's error value", quoted(&cell.text)))
        };
        if row.cells.len() == usual && (shape_with(usual).is_some() || at + 1 < usual) {
            return Err(fault().expected("a label"));
        }
        if table.warnings.is_empty() {
            table.warnings.push(fault().help("it is skipped, with the rest of its line"));
        }
        row.cells.truncate(at);
    }
    table.rows.retain(|row| !row.cells.is_empty());
    Ok(())
}

/// `#bad idea` is a comment and `#f00 a a a` a piece. Where the length of the line leaves that
/// open, the number of pieces decides.
pub(super) fn settle_colours(table: &mut Table, settings: &Settings) {
    let is_doubtful = |row: &Row| {
        hex_colour_digits(&row.cells[0].text).is_some_and(|digits| digits < 6)
            && row.name.is_none()
            && row.texts().skip(1).all(|text| hex_colour_digits(text).is_none())
    };
    if !table.rows.iter().any(is_doubtful) {
        return;
    }
    let sure = || table.rows.iter().filter(|row| !is_doubtful(row));
    let usual = commonest(sure().map(|row| row.cells.len()))
        .map(|(length, _)| length)
        .filter(|&length| shape_with(length).is_some())
        .unwrap_or(table.usual_length());
    let fills = |with_doubtful: bool| {
        let rows = table.rows.iter().filter(|row| with_doubtful || !is_doubtful(row));
        settings.is_filled_by(rows.map(|row| &row.cells[..]).filter(|cells| cells.len() == usual))
    };
    let are_pieces = fills(true) || !fills(false);
    let Table { rows, assumed, accounts, .. } = table;
    rows.retain(|row| {
        let is_piece_long = row.cells.len() == usual;
        if is_doubtful(row) && is_piece_long && !are_pieces {
            assumed.push(Assumption::Comment(row.line));
        }
        let is_kept = !is_doubtful(row) || is_piece_long && are_pieces;
        if !is_kept {
            accounts.assign(&row.span(), Role::Comment);
        }
        is_kept
    });
}
