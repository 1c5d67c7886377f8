//! The plain form: a piece to a line, with its labels between blanks, commas or semicolons.

use std::collections::HashSet;

use super::caption;
use crate::lists::assumption::Assumption;
use crate::lists::listing::Listing;
use crate::lists::schema::Schema;
use crate::lists::source::{Line, Word};
use crate::lists::table::{Row, Table, is_full_set};

/// Only this many titles are weighed against the pieces, which keeps the time linear.
const MOST_TITLES_WEIGHED: usize = 100;

pub(super) fn read(listing: &Listing, schema: &dyn Schema) -> Table {
    Table::of(caption::rows(listing, schema, |span| listing.source.words(span)))
}

/// A design, or a file that states every rule, needs no guess if it has a line for each piece below
/// its first line. All that was put above that is a title.
pub(super) fn as_written_by_us(listing: &Listing, schema: &dyn Schema) -> Option<Table> {
    let start = match &listing.own_header {
        Some(header) => header.start,
        None if schema.states_all() => listing.first_rule?,
        None => return None,
    };
    let titles = listing.lines.partition_point(|line| line.whole.start < start);
    let (titles, lines) = listing.lines.split_at(titles);
    let mut rows: Vec<Row> = lines.iter().map(named_row).collect::<Option<_>>()?;
    let has_count = rows.len() > 1 && rows[0].numbers() == Some(vec![rows.len() - 1]);
    let header = rows.drain(..usize::from(has_count)).collect();
    let mut table = Table { header, is_final: true, ..Table::of(rows) };

    let has_bracket = |cell: &Word| !cell.is_quoted && cell.text.contains(['(', '[', '{', '|']);
    let labels: HashSet<&str> = table.cells().map(|cell| cell.text.as_str()).collect();
    let is_piece = |row: &Row| row.texts().all(|text| labels.contains(text));
    // Where there is room for one more piece, a line of labels above the header may be one.
    let may_have_more = |line: &Line| {
        let Some(more) = named_row(line).filter(is_piece) else { return false };
        let rows = table.rows.iter().chain([&more]);
        !has_count && is_full_set(schema, rows.map(|row| &row.cells[..]))
    };
    if !is_full_set(schema, table.rows.iter().map(|row| &row.cells[..]))
        || table.cells().any(has_bracket)
        || titles.iter().take(MOST_TITLES_WEIGHED).any(may_have_more)
    {
        return None;
    }
    for title in titles {
        table.assumed.push(Assumption::Title(title.number));
        table.consume(title.whole.clone());
    }
    Some(table)
}

/// The line's words as a row, whose name ends at the first colon.
fn named_row(line: &Line) -> Option<Row> {
    let ends_name = |word: &Word| !word.is_quoted && word.text.ends_with(':');
    let Some(last) = line.words.iter().position(ends_name) else {
        return Some(Row::new(line.number, line.words.clone()));
    };
    let (name, cells) = line.words.split_at(last + 1);
    if cells.is_empty() {
        return None;
    }
    let mut name = Word::joined(name);
    name.text.pop();
    name.text.truncate(name.text.trim_end().len());
    Some(Row { line: line.number, name: Some(name), cells: cells.to_vec() })
}
