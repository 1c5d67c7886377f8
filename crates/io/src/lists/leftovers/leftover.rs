//! Values that no stage used, and what they belong to.

use std::fmt;

use crate::lists::source::{Source, Word, span_of};
use crate::lists::table::Table;
use crate::text::Span;
use crate::words::quoted;

/// The unused values of one line, key or column.
pub(in crate::lists) struct Leftover {
    pub(super) subject: Subject,
    pub(super) values: Vec<Word>,
    /// Whether the values come from several lists or keys, such as the pairs of a mapping.
    pub(super) is_gathered: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Subject {
    /// The values are the words of a line.
    Line,
    /// The values stand under these keys or callees, the outermost first. A bare list has none.
    Field(Vec<String>),
    /// Each piece has one of the values, under this head or key.
    Column(String),
    /// The values stand in the list of pieces, before the first.
    BeforePieces,
    /// The values stand in the list of pieces, after the first.
    AmongPieces,
    /// The values are an operator, a method or a subscript that works on the list of pieces.
    Operation,
}

/// A part of a file that was not read, and cannot change the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ignored {
    /// What stands under this key.
    Key(String),
    /// The column with this head or number.
    Column(String),
    /// Words on this line, which counts from 1.
    Line(u64),
}

impl Ignored {
    /// The name for JSON, where a key or a head is as the file spells it.
    pub(crate) fn to_plain(&self) -> String {
        match self {
            Self::Key(key) => key.clone(),
            Self::Column(head) => format!("column {head}"),
            Self::Line(line) => format!("line {line}"),
        }
    }
}

impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(&quoted(key)),
            Self::Column(head) => write!(f, "the column {}", quoted(head)),
            Self::Line(line) => write!(f, "line {line}"),
        }
    }
}

impl Leftover {
    pub(super) fn new(subject: Subject, values: Vec<Word>) -> Self {
        Self { subject, values, is_gathered: false }
    }

    pub(in crate::lists) fn span(&self) -> Span {
        span_of(&self.values)
    }

    /// The leftover as one line of text.
    pub(in crate::lists) fn text(&self, source: &Source) -> String {
        let texts: Vec<&str> = self.values.iter().map(|word| word.text.as_str()).collect();
        let values = texts.join(", ");
        match &self.subject {
            Subject::Line => source.text[self.span()].replace('\n', " "),
            Subject::Field(keys) => {
                keys.last().map_or(values.clone(), |key| format!("{key}: {values}"))
            }
            Subject::Column(head) => format!("column {head}: {values}"),
            _ => values,
        }
    }

    pub(in crate::lists) fn name(&self, source: &Source) -> Ignored {
        match &self.subject {
            Subject::Field(keys) if !keys.is_empty() => Ignored::Key(keys[0].clone()),
            Subject::Column(head) => Ignored::Column(head.clone()),
            _ => Ignored::Line(source.line_number(self.span().start)),
        }
    }
}

/// The stretches of the file that some stage has read. They are in order, and do not overlap.
pub(super) struct Used(Vec<Span>);

impl Used {
    pub(super) fn by(table: &Table) -> Self {
        let rows = table.rows.iter().chain(&table.header);
        let in_rows = rows.flat_map(|row| row.cells.iter().chain(&row.name));
        let in_asides = table.asides.iter().flat_map(|aside| &aside.values);
        let mut spans: Vec<Span> = in_rows.chain(in_asides).map(|word| word.span.clone()).collect();
        spans.extend(table.used.iter().cloned());
        spans.sort_unstable_by_key(|span| span.start);
        let mut merged: Vec<Span> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => merged.push(span),
            }
        }
        Self(merged)
    }

    pub(super) fn touches(&self, span: &Span) -> bool {
        let before_end = self.0.partition_point(|used| used.start < span.end);
        self.0[..before_end].last().is_some_and(|used| used.end > span.start)
    }
}
