//! What every form of file is turned into: rows of labels, and what stood round them.

use std::collections::BTreeMap;

use rotamatch_core::tiles::Shape;

use super::source::Word;
use crate::diagnostic::Diagnostic;
use crate::text::Span;
use crate::tiles::assumption::Assumption;
use crate::tiles::rules::Options;

/// A piece, or a heading that has not been recognised yet.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) name: Option<Word>,
    /// Never empty.
    pub(super) cells: Vec<Word>,
}

/// A piece in a cell, all counted from 0.
#[derive(Clone)]
pub(super) struct Given {
    pub(super) piece: usize,
    pub(super) row: usize,
    pub(super) col: usize,
    pub(super) pose: Option<(usize, bool)>,
    /// Where the piece is named, and where its cell is.
    pub(super) spans: [Span; 2],
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    /// The rules that a header gives. Rule lines and the caller's options go before them.
    pub(super) header: Options,
    /// Where the header gives the board's size.
    pub(super) size_span: Option<Span>,
    pub(super) hints: Vec<Given>,
    pub(super) assumed: Vec<Assumption>,
    pub(super) typos: Vec<Diagnostic>,
}

impl Row {
    pub(super) fn new(line: u64, cells: Vec<Word>) -> Self {
        Self { line, name: None, cells }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    pub(super) fn numbers(&self) -> Option<Vec<usize>> {
        self.cells.iter().map(Word::number).collect()
    }
}

impl Table {
    pub(super) fn of(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// The number of cells that most rows have.
    pub(super) fn usual_length(&self) -> usize {
        commonest(self.rows.iter().map(|row| row.cells.len())).map_or(0, |(length, _)| length)
    }
}

/// The commonest of `items` and its count. A tie goes to the later one, as headings come first.
pub(super) fn commonest<T: Ord>(items: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut tally = BTreeMap::new();
    for (at, item) in items.into_iter().enumerate() {
        let (count, last) = tally.entry(item).or_insert((0, 0));
        (*count, *last) = (*count + 1, at);
    }
    tally.into_iter().max_by_key(|entry| entry.1).map(|(item, (count, _))| (item, count))
}

pub(super) fn shape_with(sides: usize) -> Option<Shape> {
    [Shape::Triangle, Shape::Square, Shape::Hexagon]
        .into_iter()
        .find(|shape| shape.sides() == sides)
}
