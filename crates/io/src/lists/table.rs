//! What every form of file is turned into: rows of labels, and what stood round them.

use std::collections::BTreeMap;

use super::assumption::Assumption;
use super::schema::Schema;
use super::source::{Word, span_of};
use super::syntax::Paste;
use crate::diagnostic::Diagnostic;
use crate::text::Span;
use crate::words::{counted, quoted};

/// A piece, or a heading that has not been recognised yet.
#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) name: Option<Word>,
    /// A row has at least one cell.
    pub(crate) cells: Vec<Word>,
}

/// The order of the sides, as the file itself gives it by keys, heads or a bare list.
#[derive(Clone)]
pub(crate) struct Order {
    /// For each side, its place among a piece's labels in the file.
    pub(crate) places: Vec<usize>,
    pub(crate) span: Span,
}

/// A column that holds neither labels nor names.
pub(super) struct Aside {
    /// Its head, or else its number from 1.
    pub(super) head: String,
    pub(super) values: Vec<Word>,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) rows: Vec<Row>,
    /// Whether the rows are known to be the pieces, as they stand.
    pub(crate) is_final: bool,
    /// The file as a tree, if it is a paste from a program.
    pub(crate) paste: Option<Paste>,
    /// The keys of the first piece, or the words over the columns, whether or not they were understood.
    pub(crate) heads: Vec<String>,
    /// If there is an order, the cells of the rows have been put into the puzzle's own.
    pub(crate) order: Option<Order>,
    /// The lines of numbers above the pieces, whose meaning only the puzzle knows.
    pub(crate) header: Vec<Row>,
    /// Why the rows may not be one puzzle. A rule that gives the puzzle's size settles that.
    pub(super) doubt_of_size: Option<Diagnostic>,
    /// Where the first rule line starts.
    pub(super) first_rule: Option<usize>,
    pub(super) asides: Vec<Aside>,
    /// What the stages have used beside the rows. All else is left over, so nothing can be lost.
    pub(super) used: Vec<Span>,
    pub(crate) assumed: Vec<Assumption>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Row {
    pub(crate) fn new(line: u64, cells: Vec<Word>) -> Self {
        Self { line, name: None, cells }
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    /// The cells, with a blank between each two.
    pub(crate) fn text(&self) -> String {
        Word::joined(&self.cells).text
    }

    pub(crate) fn span(&self) -> Span {
        span_of(&self.cells)
    }

    pub(crate) fn numbers(&self) -> Option<Vec<usize>> {
        self.cells.iter().map(Word::number).collect()
    }
}

impl Order {
    /// The order of sides that stand in these `columns`, among which there may be other columns.
    pub(super) fn of_columns(columns: &[usize], span: Span) -> Self {
        let rank = |column: &usize| columns.iter().filter(|&other| other < column).count();
        Self { places: columns.iter().map(rank).collect(), span }
    }
}

impl Table {
    pub(crate) fn of(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// Says that all which touches `span` has been read.
    pub(crate) fn consume(&mut self, span: Span) {
        self.used.push(span);
    }

    /// The stretch of the file that holds all rows.
    pub(crate) fn span(&self) -> Span {
        let start = self.rows.iter().map(|row| row.span().start).min().unwrap_or(0);
        start..self.rows.iter().map(|row| row.span().end).max().unwrap_or(0)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &Word> + Clone {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    /// The number of cells that most rows have.
    pub(crate) fn usual_length(&self) -> usize {
        commonest(self.rows.iter().map(|row| row.cells.len())).map_or(0, |usual| usual.item)
    }

    /// How the file was cut, for a fault that may come from that. There must be a row.
    pub(crate) fn as_read(&self, schema: &dyn Schema) -> String {
        let usual = self.usual_length();
        let pieces: Vec<&Row> = self.rows.iter().filter(|row| row.cells.len() == usual).collect();
        let amount = match schema.noun(usual) {
            Some(noun) => counted(pieces.len(), noun),
            None => format!("{} of {}", counted(pieces.len(), "row"), counted(usual, "value")),
        };
        let labels: Vec<String> = pieces[0].texts().take(8).map(quoted).collect();
        format!(
            "{amount}, the first as {}; each piece can also be a line such as `{}`",
            labels.join(" "),
            schema.example()
        )
    }
}

/// Whether `rows` make a whole puzzle.
pub(super) fn is_full_set<'r>(
    schema: &dyn Schema,
    rows: impl IntoIterator<Item = &'r [Word]>,
) -> bool {
    let rows: Vec<&[Word]> = rows.into_iter().collect();
    let length = rows.first().map_or(0, |row| row.len());
    schema.is_piece_length(length)
        && rows.iter().all(|row| row.len() == length)
        && schema.is_full_set(&rows)
}

pub(super) struct Commonest<T> {
    pub(super) item: T,
    pub(super) count: usize,
}

/// A tie goes to the item that comes last, since headings come first.
pub(super) fn commonest<T: Ord>(items: impl IntoIterator<Item = T>) -> Option<Commonest<T>> {
    let mut count_and_last = BTreeMap::new();
    for (at, item) in items.into_iter().enumerate() {
        let (count, last) = count_and_last.entry(item).or_insert((0, 0));
        *count += 1;
        *last = at;
    }
    let (item, (count, _)) = count_and_last.into_iter().max_by_key(|entry| entry.1)?;
    Some(Commonest { item, count })
}

/// What stands at `places` in `listed`.
pub(crate) fn arranged<T: Clone>(listed: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&at| listed[at].clone()).collect()
}
