//! The full stop that ends a line of labels as if it were a sentence.

use std::collections::HashSet;

use crate::tiles::read::source::Word;
use crate::tiles::read::table::Table;

/// A stop is part of a label only if one also stands inside a row, or if it is rare and leaves a
/// label that no other edge has.
pub(super) fn remove(table: &mut Table) {
    let has_stop =
        |cell: &Word| !cell.is_quoted && cell.text.ends_with('.') && !cell.text.ends_with("..");
    let usual = table.usual_length();
    let inner = || {
        table
            .rows
            .iter()
            .filter(|row| row.cells.len() == usual)
            .flat_map(|row| &row.cells[..usual - 1])
    };
    if inner().any(has_stop) {
        return;
    }
    let labels: HashSet<String> = inner().map(|cell| cell.text.clone()).collect();
    let are_usual =
        2 * table.rows.iter().filter(|row| row.cells.last().is_some_and(has_stop)).count()
            > table.rows.len();
    for row in &mut table.rows {
        let count = row.cells.len();
        match row.cells.last_mut().filter(|cell| has_stop(cell)) {
            Some(cell) if cell.text == "." => {
                row.cells.truncate(count - usize::from(are_usual && count > 4))
            }
            Some(cell) if are_usual || labels.contains(&cell.text[..cell.text.len() - 1]) => {
                cell.text.truncate(cell.text[..cell.text.len() - 1].trim_end().len())
            }
            _ => {}
        }
    }
}
