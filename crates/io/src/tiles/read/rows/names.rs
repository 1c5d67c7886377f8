//! A column that names the pieces.

use std::collections::HashSet;

use crate::tiles::assumption::Assumption;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::Word;
use crate::tiles::read::table::{Row, Table};

/// Makes `column` the names of the rows of the usual length.
pub(super) fn take(table: &mut Table, column: usize) {
    let usual = table.usual_length();
    // A row of another length loses its name too, so that its fault counts only labels.
    for row in table.rows.iter_mut().filter(|row| row.cells.len() > column.max(1)) {
        if row.cells.len() == usual || column == 0 {
            let mut name = row.cells.remove(column);
            name.text = without_stop(&name).to_owned();
            row.name = Some(name);
        }
    }
}

/// `3.` and `3)` as in a numbered list.
fn without_stop(name: &Word) -> &str {
    name.text
        .strip_suffix(['.', ')'])
        .filter(|stem| stem.parse::<u32>().is_ok())
        .unwrap_or(&name.text)
}

/// Whether the column counts up by ones, perhaps after a word: `1, 2, 3` or `t0, t1, t2`.
fn counts_up(rows: &[Row], column: usize) -> bool {
    let number = |row: &Row| {
        let text = without_stop(row.cells.get(column)?);
        text.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ').parse::<usize>().ok()
    };
    (0..2).any(|first| rows.iter().zip(first..).all(|(row, due)| number(row) == Some(due)))
}

/// How many different values of the column are no label in another one.
fn own_values(rows: &[Row], column: usize) -> usize {
    let unsigned = |text: &'_ str| text.trim_start_matches(['-', '+']).to_owned();
    let others =
        rows.iter().flat_map(|row| row.texts().enumerate()).filter(|cell| cell.0 != column);
    let labels: HashSet<String> = others.map(|cell| unsigned(cell.1)).collect();
    let values = rows.iter().filter_map(|row| Some(unsigned(&row.cells.get(column)?.text)));
    values.filter(|value| !labels.contains(value)).collect::<HashSet<_>>().len()
}

/// Finds names that no heading announced.
pub(super) fn take_column(table: &mut Table, settings: &Settings) {
    let (rows, usual) = (&table.rows, table.usual_length());
    if rows.len() < 2 || rows.iter().any(|row| row.name.is_some()) {
        return;
    }
    let are_names = |&column: &usize| {
        let values: HashSet<_> = rows.iter().filter_map(|row| row.texts().nth(column)).collect();
        values.len() == rows.len()
            && (counts_up(rows, column) || 2 * own_values(rows, column) > rows.len())
    };
    let fills = |skipped: usize| {
        settings.is_filled_by(rows.iter().map(|row| &row.cells[skipped.min(row.cells.len())..]))
    };
    let column = match usual {
        5 | 7 => [0, usual - 1].into_iter().find(are_names),
        // Four columns are a square unless the first is plainly no label.
        4 => Some(0).filter(|first| {
            let is_listed = rows.iter().all(|row| without_stop(&row.cells[0]) != row.cells[0].text);
            let is_plain = is_listed
                || !fills(0) && settings.states_board()
                || !settings.states_board()
                    && rows.len() >= 6
                    && (counts_up(rows, 0) || own_values(rows, 0) == rows.len());
            is_plain && are_names(first) && fills(1)
        }),
        _ => None,
    };
    if let Some(column) = column {
        take(table, column);
        table.assumed.push(Assumption::NameColumn { is_last: column > 0 });
    }
}
