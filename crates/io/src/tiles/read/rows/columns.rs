//! Columns that hold no labels: the pieces' names, and anything else.

use std::collections::HashSet;

use crate::diagnostic::{Cure, Diagnostic};
use crate::text::token::looks_numeric;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::Source;
use crate::tiles::read::table::{Row, Table, arranged, shape_with};
use crate::tiles::read::topic::{is_aside, names_piece};
use crate::tiles::rules::{Outline, directions};

/// What each column of a table holds.
pub(super) struct Columns {
    /// One for each column, if only an empty one.
    heads: Vec<String>,
    /// The columns of labels, in the order of the sides.
    pub(super) labels: Vec<usize>,
    /// Whether the heads gave that order.
    pub(super) is_ordered: bool,
}

impl Columns {
    /// What `row` says, if it heads the rows `below`, which have `usual` cells: `N S W E`, or
    /// `id, a, b, c, count`.
    pub(super) fn headed_by(row: &Row, below: &[Row], usual: usize) -> Option<Self> {
        let mut heads = Vec::from_iter(row.texts().map(str::to_owned));
        if let Some(mut sides) = directions::places(&heads) {
            // Empty cells are gone: that over the names, or those of a last column of notes.
            if usual == heads.len() + 1 {
                heads.insert(0, "#".to_owned());
            }
            if usual == sides.len() {
                sides.sort_unstable();
                heads = arranged(&heads, &sides);
            }
            heads.truncate(usual);
            let labels = directions::places(&heads).filter(|_| heads.len() == usual)?;
            return Some(Self { heads, labels, is_ordered: true });
        }
        let labels = Vec::from_iter(
            (0..heads.len()).filter(|&at| !names_piece(&heads[at]) && !is_aside(&heads[at])),
        );
        if heads.len() != usual || labels.len() == usual || shape_with(labels.len()).is_none() {
            return None;
        }
        // A title such as `Card game from Spain` has such words too, and must not cost a side.
        let stem = |&at: &usize| heads[at].char_indices().last().map(|(end, _)| &heads[at][..end]);
        let is_series = labels.iter().all(|at| stem(at) == stem(&labels[0]));
        let has_names = || (0..usual).any(|at| names_piece(&heads[at]) && are_names(below, at));
        let is_list = heads[0].contains(['=', ':', '(', '[']);
        (is_series && !is_list || has_names()).then_some(Self { heads, labels, is_ordered: false })
    }

    /// Leaves only labels in the cells of the rows. What is no name stays in the accounts. Returns
    /// the column of names.
    pub(super) fn apply(&self, table: &mut Table) -> Option<usize> {
        let others = Vec::from_iter((0..self.heads.len()).filter(|at| !self.labels.contains(at)));
        let can_name = |&&at: &&usize| !is_aside(&self.heads[at]) && are_names(&table.rows, at);
        let names = others
            .iter()
            .find(|&&at| names_piece(&self.heads[at]))
            .or_else(|| others.iter().find(can_name))
            .copied();
        for row in &mut table.rows {
            // A row may lack its notes, or be too short or long, which is then counted in labels.
            let is_whole = (self.labels.iter().max().map_or(0, |last| last + 1)..=self.heads.len())
                .contains(&row.cells.len());
            if is_whole {
                let asides = others
                    .iter()
                    .filter(|&&at| Some(at) != names)
                    .filter_map(|&at| Some((row.cells.get(at)?, at)));
                asides
                    .for_each(|(cell, at)| table.accounts.file_under(&cell.span, &self.heads[at]));
                row.name = names.and_then(|at| row.cells.get(at).cloned()).or(row.name.take());
                row.cells = arranged(&row.cells, &self.labels);
            } else if names == Some(0) && row.cells.len() > 1 {
                row.name = Some(row.cells.remove(0));
            }
        }
        names
    }
}

/// Whether the column counts up by ones, perhaps after a word: `1, 2, 3` or `t0, t1, t2`.
fn counts_up(rows: &[Row], column: usize) -> bool {
    let number = |row: &Row| {
        let text = &row.cells.get(column)?.text;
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

fn are_names(rows: &[Row], column: usize) -> bool {
    let values: HashSet<_> = rows.iter().filter_map(|row| row.texts().nth(column)).collect();
    values.len() == rows.len()
        && (counts_up(rows, column) || 2 * own_values(rows, column) > rows.len())
}

/// Finds the columns that no heading announced.
pub(super) fn take_unheaded(
    table: &mut Table,
    source: &Source,
    settings: &Settings,
) -> Result<(), Diagnostic> {
    let (rows, usual) = (&table.rows, table.usual_length());
    let fills = |skipped: usize| {
        settings.is_filled_by(rows.iter().map(|row| &row.cells[skipped.min(row.cells.len())..]))
    };
    if rows.len() < 2 || table.order.is_some() || settings.states_board() && fills(0) {
        return Ok(());
    }
    // Whole columns of numbers, or of `x2`, beside columns without any, are no labels.
    let is_number = |text: &str| {
        looks_numeric(text.trim_start_matches(['x', '×'])) && !text.ends_with(char::is_alphabetic)
    };
    let numbers_in =
        |at: usize| rows.iter().filter(|row| row.texts().nth(at).is_some_and(is_number)).count();
    let words = Vec::from_iter((0..usual.min(16)).filter(|&at| numbers_in(at) == 0));
    let is_mixed = rows.len() > 3
        && words.len() < usual
        && (0..usual.min(17))
            .all(|at| words.contains(&at) || at < 16 && numbers_in(at) == rows.len());
    let is_nameless = rows.iter().all(|row| row.name.is_none());
    let names = match usual {
        5 | 7 => [0, usual - 1].into_iter().find(|&at| are_names(rows, at)),
        // Four columns are a square unless the first is plainly no label.
        4 => Some(0).filter(|_| {
            let stands_out =
                rows.len() >= 6 && (counts_up(rows, 0) || own_values(rows, 0) == rows.len());
            (settings.states_board() || stands_out) && are_names(rows, 0) && fills(1)
        }),
        _ => None,
    };
    let labels = match names.filter(|_| is_nameless) {
        _ if is_mixed && shape_with(words.len()).is_some() => words,
        Some(0)
            if usual == 4 && fills(0) && rows.iter().all(|row| row.texts().all(looks_numeric)) =>
        {
            return Err(squares_or_triangles(table, source));
        }
        Some(names) => (0..usual).filter(|&at| at != names).collect(),
        None => return Ok(()),
    };
    let heads = (0..usual)
        .map(|at| if is_nameless && names == Some(at) { "#" } else { "" }.to_owned())
        .collect();
    let names = Columns { heads, labels, is_ordered: false }.apply(table);
    table.assumed.extend(names.map(|names| Assumption::NameColumn { is_last: names > 0 }));
    Ok(())
}

fn squares_or_triangles(table: &Table, source: &Source) -> Diagnostic {
    let side = table.rows.len().isqrt();
    let [squares, triangles] =
        [Outline::Rectangle(side, side), Outline::Triangle(side)].map(|board| board.to_string());
    let help = format!(
        "add `board: {squares}` if they are squares, or `board: {triangles}` if they are numbered triangles"
    );
    let fault = source.fault(
        &table.rows[0].cells[0].span,
        "the first column may number the pieces, or be a label of each",
    );
    fault
        .having_read(table.as_read())
        .help(help)
        .cure(Cure::Rule("board", squares))
        .cure(Cure::Rule("board", triangles))
}
