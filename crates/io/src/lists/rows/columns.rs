//! Columns that hold no labels: the pieces' names, and anything else.

use std::collections::HashSet;

use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::assumption::Assumption;
use crate::lists::keys::{names_piece, names_rule, series};
use crate::lists::schema::Schema;
use crate::lists::source::Source;
use crate::lists::table::{Aside, Row, Table, arranged, is_full_set};
use crate::text::token::{divides_cells, is_amount, looks_numeric};
use crate::words::parts_of;

/// A table with more columns than this is no list of pieces.
const MOST_COLUMNS: usize = 32;

/// What each column of a table holds.
pub(super) struct Columns {
    /// There is one head for each column, if only an empty one.
    pub(super) heads: Vec<String>,
    /// The columns of labels, in the order of the sides.
    pub(super) labels: Vec<usize>,
    /// Whether the heads gave that order.
    pub(super) is_ordered: bool,
}

impl Columns {
    /// What `row` says, if it heads the rows `below`, which have `usual` cells: `N S W E`, or
    /// `id, a, b, c, count`.
    pub(super) fn headed_by(
        row: &Row,
        below: &[Row],
        usual: usize,
        source: &Source,
        schema: &dyn Schema,
    ) -> Option<Self> {
        if usual > MOST_COLUMNS || row.cells.len() > MOST_COLUMNS {
            return None;
        }
        let mut heads: Vec<&str> = row.texts().collect();
        let Some(mut sides) = (schema.side_names().places)(&heads) else {
            return Self::with_other_heads(&heads, below, usual, schema);
        };
        // Empty cells are gone: the one over the names, or those of a column of notes.
        if usual == heads.len() + 1 && are_names(below, 0) {
            heads.insert(0, "#");
        } else if usual < heads.len() {
            if !has_empty_cells(row, below, source) {
                return None;
            }
            if usual == sides.len() && sides.iter().any(|&side| side >= usual) {
                sides.sort_unstable();
                heads = arranged(&heads, &sides);
            }
        }
        let labels = (schema.side_names().places)(&heads)?;
        if heads.len() < usual || labels.iter().any(|&label| label >= usual) {
            return None;
        }
        // A title such as `Top left is right` has such words too, and must not cost a side.
        let costs_side = |at: usize| {
            // Numbers of turns or of copies may well be labels too.
            let is_known = parts_of(heads[at]).len() <= 2
                && names_rule(heads[at], schema)
                && below.iter().all(|row| row.texts().nth(at).is_none_or(is_amount));
            !labels.contains(&at) && !is_known && shares_labels(below, at)
        };
        if schema.is_piece_length(usual) && (0..usual).any(costs_side) {
            return None;
        }
        Some(Self { heads: owned(&heads), labels, is_ordered: true })
    }

    /// Heads that name no sides count if they make a series, or head a column of names.
    fn with_other_heads(
        heads: &[&str],
        below: &[Row],
        usual: usize,
        schema: &dyn Schema,
    ) -> Option<Self> {
        let is_list = heads[0].contains(['=', ':', '(', '[']);
        if heads.len() != usual || is_list {
            return None;
        }
        let has_names = (0..usual).any(|at| names_piece(heads[at]) && are_names(below, at));
        let is_other = |at: &usize| !names_piece(heads[*at]) && !names_rule(heads[*at], schema);
        let others: Vec<usize> = (0..usual).filter(is_other).collect();
        let sharing: Vec<usize> =
            others.iter().copied().filter(|&at| shares_labels(below, at)).collect();
        let is_piece = |columns: &Vec<usize>| has_names && schema.is_piece_length(columns.len());
        let labels =
            series(heads, schema).or_else(|| [sharing, others].into_iter().find(is_piece))?;
        (labels.len() < usual).then(|| Self { heads: owned(heads), labels, is_ordered: false })
    }

    /// Leaves only labels in the cells of the rows, and returns the column of names.
    pub(super) fn apply(&self, table: &mut Table, schema: &dyn Schema) -> Option<usize> {
        let others: Vec<usize> =
            (0..self.heads.len()).filter(|at| !self.labels.contains(at)).collect();
        let is_headed_as_names = |&at: &usize| names_piece(&self.heads[at]);
        let can_name = |&at: &usize| {
            let is_at_an_end = at == 0 || self.heads[at].is_empty();
            is_at_an_end && !names_rule(&self.heads[at], schema) && are_names(&table.rows, at)
        };
        let names = others.iter().copied().find(is_headed_as_names);
        let names = names.or_else(|| others.iter().copied().find(can_name));

        // A row may lack its notes. One that is too short or too long is counted in labels later.
        let shortest = self.labels.iter().max().map_or(0, |last| last + 1);
        let is_whole = |row: &Row| (shortest..=self.heads.len()).contains(&row.cells.len());
        for &at in others.iter().filter(|&&at| Some(at) != names) {
            let whole_rows = table.rows.iter().filter(|row| is_whole(row));
            let values = whole_rows.filter_map(|row| row.cells.get(at).cloned()).collect();
            let head = match self.heads[at].as_str() {
                "" => (at + 1).to_string(),
                head => head.to_owned(),
            };
            table.asides.push(Aside { head, values });
        }
        for row in &mut table.rows {
            if is_whole(row) {
                if let Some(name) = names.and_then(|at| row.cells.get(at)) {
                    row.name = Some(name.clone());
                }
                row.cells = arranged(&row.cells, &self.labels);
            } else if names == Some(0) && row.cells.len() > 1 {
                row.name = Some(row.cells.remove(0));
            }
        }
        names
    }
}

fn owned(heads: &[&str]) -> Vec<String> {
    heads.iter().map(|&head| head.to_owned()).collect()
}

/// Whether the rows `below` have a cell for each of the `heads`, if only an empty one. Otherwise the
/// longer line is prose.
fn has_empty_cells(heads: &Row, below: &[Row], source: &Source) -> bool {
    let Some(first) = below.first() else { return false };
    let dividers = |row: &Row| {
        let line = source.line_at(row.cells[0].span.start);
        line.matches(|c| divides_cells(c) || c == '|').count()
    };
    below.iter().any(|row| row.cells.len() == heads.cells.len())
        || dividers(heads) + 1 >= heads.cells.len() && dividers(heads) == dividers(first)
}

/// Whether the column counts up by ones, perhaps after a word: `1, 2, 3` or `t0, t1, t2`.
fn counts_up(rows: &[Row], column: usize) -> bool {
    let number = |row: &Row| {
        let text = &row.cells.get(column)?.text;
        text.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ').parse::<usize>().ok()
    };
    (0..2).any(|first| rows.iter().zip(first..).all(|(row, due)| number(row) == Some(due)))
}

/// The values of the column that are no label in another one, whatever their sign.
fn own_values(rows: &[Row], column: usize) -> Vec<&str> {
    let unsigned = |text| str::trim_start_matches(text, ['-', '+']);
    let cells = rows.iter().flat_map(|row| row.texts().enumerate());
    let labels: HashSet<&str> =
        cells.filter(|&(at, _)| at != column).map(|(_, text)| unsigned(text)).collect();
    let values = rows.iter().filter_map(|row| row.texts().nth(column)).map(unsigned);
    values.filter(|value| !labels.contains(value)).collect()
}

fn different_own_values(rows: &[Row], column: usize) -> usize {
    own_values(rows, column).into_iter().collect::<HashSet<&str>>().len()
}

fn shares_labels(rows: &[Row], column: usize) -> bool {
    2 * own_values(rows, column).len() < rows.len() && !counts_up(rows, column)
}

fn are_names(rows: &[Row], column: usize) -> bool {
    let values: HashSet<&str> = rows.iter().filter_map(|row| row.texts().nth(column)).collect();
    values.len() == rows.len()
        && (counts_up(rows, column) || 2 * different_own_values(rows, column) > rows.len())
}

/// Finds the columns that no heading announced.
pub(super) fn take_unheaded(
    table: &mut Table,
    source: &Source,
    schema: &dyn Schema,
) -> Result<(), Diagnostic> {
    let rows = &table.rows;
    let usual = table.usual_length();
    let is_full_without = |columns: usize| {
        is_full_set(schema, rows.iter().map(|row| &row.cells[columns.min(row.cells.len())..]))
    };
    let is_settled = table.order.is_some() || schema.states_size() && is_full_without(0);
    if rows.len() < 2 || usual > MOST_COLUMNS || is_settled {
        return Ok(());
    }
    let names = if rows.iter().any(|row| row.name.is_some()) || !schema.is_piece_length(usual - 1) {
        None
    } else if schema.is_piece_length(usual) {
        // The rows are pieces as they stand, unless the first column is plainly no label.
        let is_own = counts_up(rows, 0) || different_own_values(rows, 0) == rows.len();
        let stands_out = schema.states_size() || rows.len() >= 6 && is_own;
        (stands_out && are_names(rows, 0) && is_full_without(1)).then_some(0)
    } else {
        [0, usual - 1].into_iter().find(|&at| are_names(rows, at))
    };
    let is_numeric = || rows.iter().all(|row| row.texts().all(looks_numeric));
    let labels = match (word_columns(rows, usual), names) {
        (Some(words), _) if schema.is_piece_length(words.len()) => words,
        (_, Some(_)) if is_full_without(0) && is_numeric() => {
            return Err(names_or_labels(table, source, schema));
        }
        (_, Some(names)) => (0..usual).filter(|&at| at != names).collect(),
        (_, None) => return Ok(()),
    };
    let mut heads = vec![String::new(); usual];
    if let Some(names) = names {
        heads[names].push('#');
    }
    match (Columns { heads, labels, is_ordered: false }).apply(table, schema) {
        Some(0) => table.assumed.push(Assumption::FirstColumnNames),
        Some(_) => table.assumed.push(Assumption::LastColumnNames),
        None => {}
    }
    Ok(())
}

/// The columns without any number, if all others have only numbers, which are then no labels.
fn word_columns(rows: &[Row], columns: usize) -> Option<Vec<usize>> {
    let mut words = Vec::new();
    for at in 0..columns {
        match rows.iter().filter(|row| row.texts().nth(at).is_some_and(is_amount)).count() {
            0 => words.push(at),
            numbers if numbers == rows.len() => {}
            _ => return None,
        }
    }
    (rows.len() > 3 && words.len() < columns).then_some(words)
}

fn names_or_labels(table: &Table, source: &Source, schema: &dyn Schema) -> Diagnostic {
    let message = "the first column may number the pieces, or be a label of each";
    let mut fault = source.fault(&table.rows[0].cells[0].span, message);
    let mut choices = Vec::new();
    let usual = table.usual_length();
    for (labels, adjective) in [(usual, ""), (usual - 1, "numbered ")] {
        let board = schema.obvious_board(labels, table.rows.len()).unwrap_or("BOARD".to_owned());
        let noun = schema.noun(labels).unwrap_or("piece");
        choices.push(format!("`board: {board}` if they are {adjective}{noun}s"));
        fault = fault.cure(Cure::Rule("board", board));
    }
    fault.having_read(table.as_read(schema)).help(format!("add {}", choices.join(", or ")))
}
