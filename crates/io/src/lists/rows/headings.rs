//! What stands above the pieces: titles, the heads of columns, and lines of numbers.

use super::columns::Columns;
use super::titles::{Evidence, Vocabulary};
use crate::diagnostic::Diagnostic;
use crate::lists::assumption::Assumption;
use crate::lists::schema::Schema;
use crate::lists::source::Source;
use crate::lists::table::{Order, Row, Table, is_full_set};
use crate::text::token;

/// Each heading is weighed against all the rows, so their number is bounded to keep the time linear.
const MOST_HEADINGS: usize = 100;

enum Heading {
    /// Counts or a size, which mean something only once the pieces are known.
    Numbers,
    Title,
    Columns(Columns),
}

struct Rows<'a> {
    rows: &'a [Row],
    usual: usize,
    first_rule: Option<usize>,
    vocabulary: Vocabulary<'a>,
    source: &'a Source,
    schema: &'a dyn Schema,
}

/// Takes the headings out of the table's rows.
pub(super) fn take(
    table: &mut Table,
    source: &Source,
    schema: &dyn Schema,
) -> Result<(), Diagnostic> {
    let usual = table.usual_length();
    let vocabulary = Vocabulary::of(table);
    let rows =
        Rows { rows: &table.rows, usual, first_rule: table.first_rule, vocabulary, source, schema };
    let mut headings = Vec::new();
    while headings.len() < MOST_HEADINGS.min(table.rows.len().saturating_sub(1))
        && let Some(heading) = rows.heading(headings.len())?
    {
        headings.push(heading);
    }

    let taken: Vec<Row> = table.rows.drain(..headings.len()).collect();
    // Only the heads nearest to the pieces are theirs.
    let nearest = headings.iter().rposition(|heading| matches!(heading, Heading::Columns(_)));
    for (at, (row, heading)) in taken.into_iter().zip(headings).enumerate() {
        match heading {
            Heading::Numbers => table.header.push(row),
            Heading::Columns(columns) if Some(at) == nearest => {
                table.consume(row.span());
                table.assumed.push(Assumption::SideNames(row.line));
                columns.apply(table, schema);
                table.order =
                    columns.is_ordered.then(|| Order::of_columns(&columns.labels, row.span()));
                table.heads = columns.heads;
            }
            _ => {
                table.assumed.push(Assumption::Title(row.line));
                if row.cells.len() == usual && table.heads.is_empty() {
                    table.heads = row.texts().map(String::from).collect();
                }
            }
        }
    }
    Ok(())
}

impl Rows<'_> {
    /// `None` if the row is a piece.
    fn heading(&self, at: usize) -> Result<Option<Heading>, Diagnostic> {
        let row = &self.rows[at];
        let is_piece_long = row.cells.len() == self.usual;
        let is_needed = is_piece_long && self.schema.states_size() && self.is_full_from(at);
        if self.is_numbers(row) && !is_needed {
            return Ok(Some(Heading::Numbers));
        }
        if let Some(columns) = self.heads(at) {
            return Ok(Some(Heading::Columns(columns)));
        }
        if self.heads(at + 1).is_some_and(|columns| columns.is_ordered) && !is_needed {
            return Ok(Some(Heading::Title));
        }
        let is_title = if is_piece_long {
            self.is_title_as_long_as_a_piece(at)?
        } else {
            !self.vocabulary.is_damaged_piece(at)
        };
        Ok(is_title.then_some(Heading::Title))
    }

    /// What the row says of the columns, unless it is likelier to be a piece with such labels.
    fn heads(&self, at: usize) -> Option<Columns> {
        let below = self.rows.get(at + 1..).filter(|below| !below.is_empty())?;
        let columns =
            Columns::headed_by(&self.rows[at], below, self.usual, self.source, self.schema)?;
        let is_heads = match (self.is_full_from(at), self.is_full_from(at + 1)) {
            (false, true) => true,
            (true, false) if self.schema.states_size() => false,
            _ => self.vocabulary.foreign_words(at).len() >= 2,
        };
        is_heads.then_some(columns)
    }

    /// Whether the row is up to three numbers and no piece, or a size such as `6x4`.
    fn is_numbers(&self, row: &Row) -> bool {
        let is_short = row.cells.len() != self.usual && row.cells.len() <= 3;
        let is_size = token::size(&row.text()).is_ok_and(|(rest, _)| rest.is_empty());
        row.name.is_none() && (is_short && row.numbers().is_some() || is_size)
    }

    fn is_title_as_long_as_a_piece(&self, at: usize) -> Result<bool, Diagnostic> {
        let evidence = self.vocabulary.evidence(at);
        let pieces = self.rows[at..].iter().filter(|row| row.cells.len() == self.usual).count();
        let is_counted = at > 0 && self.rows[at - 1].numbers() == Some(vec![pieces]);
        if evidence == Evidence::None || is_counted {
            return Ok(false);
        }
        let foreign = self.vocabulary.foreign_words(at).len();
        let is_above_numbers = self.is_numbers(&self.rows[at + 1]);
        let is_mostly_foreign = 2 * foreign > self.usual;
        // A spare piece may well have labels of its own, and a title stands above the rules.
        let is_under_rules = self.schema.states_size()
            && self.first_rule.is_some_and(|rule| rule < self.rows[at].span().start);
        let is_strong = evidence >= Evidence::Strong;
        let is_title = match (self.is_full_from(at), self.is_full_from(at + 1)) {
            _ if is_above_numbers && foreign > 1 => Some(true),
            (true, false) => Some(false),
            _ if evidence == Evidence::Certain => Some(true),
            (false, true) if is_strong && is_mostly_foreign || foreign == self.usual => Some(true),
            (false, true) => None,
            (false, false) if is_strong && is_mostly_foreign => Some(true),
            (true, true) if is_under_rules || self.rows[at].name.is_some() => Some(false),
            _ if is_strong => None,
            _ => Some(false),
        };
        is_title.ok_or_else(|| {
            let fault = self.source.fault(&self.rows[at].span(), "this line may be a title or a piece");
            fault.help(format!(
                "put `#` before it if it is a title, or the line `{pieces}` above it if it is the first of {pieces} pieces"
            ))
        })
    }

    /// Whether the rows from `first` on, as far as they are as long as pieces, make a whole puzzle.
    fn is_full_from(&self, first: usize) -> bool {
        let names = usize::from(!self.schema.is_piece_length(self.usual));
        let rows = self.rows[first..].iter().filter(|row| row.cells.len() == self.usual);
        is_full_set(self.schema, rows.map(|row| &row.cells[names..]))
    }
}
