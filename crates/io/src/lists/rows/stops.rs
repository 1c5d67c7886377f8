//! The full stop that ends a line of labels as if it were a sentence.

use std::collections::HashSet;

use crate::lists::source::Word;
use crate::lists::table::Table;

fn has_stop(cell: &Word) -> bool {
    !cell.is_quoted && cell.text.ends_with('.') && !cell.text.ends_with("..")
}

/// A stop is part of a label only if one also stands inside a row, or if it is rare and leaves a
/// label that no other edge has.
pub(super) fn remove(table: &mut Table) {
    let usual = table.usual_length();
    // The first row may be a title, which may have any stops.
    let first_piece = usize::from(table.rows.len() > 2);
    let pieces = table.rows[first_piece..].iter().filter(|row| row.cells.len() == usual);
    let inner_cells = pieces.flat_map(|row| &row.cells[..usual - 1]);
    if inner_cells.clone().any(has_stop) {
        return;
    }
    let labels: HashSet<String> = inner_cells.map(|cell| cell.text.clone()).collect();
    let stopped = table.rows.iter().filter(|row| row.cells.last().is_some_and(has_stop)).count();
    let are_usual = 2 * stopped > table.rows.len();
    for row in &mut table.rows {
        let length = row.cells.len();
        let Some(last) = row.cells.last_mut().filter(|cell| has_stop(cell)) else { continue };
        let label = last.text[..last.text.len() - 1].trim_end();
        if label.is_empty() {
            if are_usual && length > 4 {
                row.cells.pop();
            }
        } else if are_usual || labels.contains(label) {
            last.text.truncate(label.len());
        }
    }
}
