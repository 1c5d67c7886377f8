//! What every form of file is turned into: rows of labels, and what stood round them.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use rotamatch_core::tiles::Shape;

use super::accounts::{Accounts, Role};
use super::leftover::{self, Facts, Leftover};
use super::source::{Source, Word};
use crate::diagnostic::Diagnostic;
use crate::text::{LetterCase, Span, token};
use crate::tiles::assumption::Assumption;
use crate::tiles::rules::Options;
use crate::words::{counted, quoted};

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
    /// Whether the rows are known to be the pieces, as they stand.
    pub(super) is_final: bool,
    pub(super) accounts: Accounts,
    /// The comments that the form itself found, such as those after `//`.
    pub(super) remarks: Vec<Span>,
    /// The rules that keys in the data give. They count as rule lines do.
    pub(super) stated: Options,
    pub(super) pairs: Vec<[Word; 2]>,
    /// A word for each edge of the rim, if there is a frame.
    pub(super) frame: Vec<Word>,
    /// The rules that a header suggests. Stated ones go before them.
    pub(super) header: Options,
    /// Where the header gives the board's size.
    pub(super) size_span: Option<Span>,
    /// The places at which the file said that it lists the sides, and where it said so. The cells of
    /// the rows are clockwise then.
    pub(super) order: Option<(Vec<usize>, Span)>,
    pub(super) hints: Vec<Given>,
    pub(super) assumed: Vec<Assumption>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// A table of nothing but pieces, whose accounts are closed. Only such a one is read as a puzzle.
pub(super) struct Pieces(Table);

impl Deref for Pieces {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.0
    }
}

impl DerefMut for Pieces {
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.0
    }
}

impl Row {
    pub(super) fn new(line: u64, cells: Vec<Word>) -> Self {
        Self { line, name: None, cells }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    pub(super) fn span(&self) -> Span {
        self.cells[0].span.start..self.cells[self.cells.len() - 1].span.end
    }

    pub(super) fn numbers(&self) -> Option<Vec<usize>> {
        self.cells.iter().map(Word::number).collect()
    }
}

impl Table {
    pub(super) fn of(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// The frame's labels, without its free edges.
    pub(super) fn printed(&self) -> impl Iterator<Item = &Word> {
        self.frame.iter().filter(|word| !word.is_free())
    }

    /// The number of cells that most rows have.
    pub(super) fn usual_length(&self) -> usize {
        commonest(self.rows.iter().map(|row| row.cells.len())).map_or(0, |(length, _)| length)
    }

    /// How the file was cut, for a fault that may come from that. There must be a row.
    pub(super) fn as_read(&self) -> String {
        let usual = self.usual_length();
        let mut pieces = self.rows.iter().filter(|row| row.cells.len() == usual);
        let (count, first) = (pieces.clone().count(), pieces.next().unwrap_or(&self.rows[0]));
        let noun = match shape_with(usual) {
            Some(shape) => counted(count, &format!("{shape:?}").to_lowercase()),
            None => format!("{} of {}", counted(count, "row"), counted(usual, "value")),
        };
        let labels = Vec::from_iter(first.texts().take(8).map(quoted)).join(" ");
        format!(
            "{noun}, the first as {labels}; each piece can also be a line such as `RH GT BH YT`"
        )
    }

    /// Gives the rows' values their roles, and judges all that has none.
    pub(super) fn close_accounts(
        mut self,
        source: &Source,
        options: &Options,
    ) -> (Pieces, Vec<Leftover>) {
        let mut accounts = std::mem::take(&mut self.accounts);
        let cells = || self.rows.iter().flat_map(|row| &row.cells);
        cells().for_each(|cell| accounts.assign(&cell.span, Role::Label));
        self.rows
            .iter()
            .flat_map(|row| &row.name)
            .for_each(|name| accounts.assign(&name.span, Role::Name));
        let with_parts =
            cells().flat_map(|cell| cell.text.split(token::is_separator).chain([&*cell.text]));
        let facts = Facts {
            labels: with_parts.map(|text| LetterCase::Ignored.key(text).into_owned()).collect(),
            pieces: self.rows.len(),
            sides: self.usual_length(),
            options: &options.clone().or(self.header.clone()),
        };
        let leftovers = leftover::find(accounts.without_role(), &facts, source);
        (Pieces(self), leftovers)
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

/// What stands at `places` in `listed`.
pub(super) fn arranged<T: Clone>(listed: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&at| listed[at].clone()).collect()
}
