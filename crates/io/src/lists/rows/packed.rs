//! Pieces written as one value: `ABCa`, or a program's string `"RH GT BH YT"`.

use std::collections::HashSet;

use unicode_width::UnicodeWidthChar;

use crate::lists::assumption::Assumption;
use crate::lists::schema::Schema;
use crate::lists::source::{Source, Word};
use crate::lists::table::{Row, Table, commonest, is_full_set};
use crate::text::token;

/// A value of any length has shown that it is no piece after this many characters.
const MOST_CHARACTERS: usize = 64;

/// Fewer values than this could be the labels of one or two pieces.
const FEWEST_SPREAD: usize = 7;

/// The value's words, or else its characters, each with its accents and primes.
fn labels(value: &Word) -> Vec<Word> {
    let label = |text: &str| Word::bare(text, value.span.clone());
    if value.text.contains(token::is_separator) {
        let words = value.text.split(token::is_separator).filter(|text| !text.is_empty());
        return words.map(label).collect();
    }
    let mut labels: Vec<Word> = Vec::new();
    for c in value.text.chars().take(MOST_CHARACTERS) {
        let is_mark = c.width() == Some(0) || matches!(c, '\'' | '′' | '’');
        match labels.last_mut() {
            Some(last) if is_mark => last.text.push(c),
            _ => labels.push(label(c.encode_utf8(&mut [0; 4]))),
        }
    }
    labels
}

/// Gives each value a row of its own, if the values are pieces and not labels. Labels repeat, since
/// each must meet its like, whereas pieces hardly do.
fn spread(table: &mut Table, schema: &dyn Schema) {
    let Some(last) = table.rows.last() else { return };
    let sides = labels(&last.cells[0]).len();
    let is_packed =
        |row: &&Row| row.name.is_none() && row.cells.iter().all(|cell| labels(cell).len() == sides);
    let packed_rows = table.rows.iter().rev().take_while(is_packed).count();
    let first = table.rows.len() - packed_rows;
    let values: Vec<&Word> = table.rows[first..].iter().flat_map(|row| &row.cells).collect();
    let different: HashSet<&str> = values.iter().map(|value| value.text.as_str()).collect();
    let is_several = values.len() >= FEWEST_SPREAD && values.len() > packed_rows;
    if !is_several || 5 * different.len() < 4 * values.len() || schema.names_labels() {
        return;
    }
    let pieces: Vec<Vec<Word>> = values.iter().map(|value| labels(value)).collect();
    // Halves may all differ too, but one of their characters is a mark.
    let varies = |side: usize| {
        let shown: HashSet<&str> = pieces.iter().map(|piece| piece[side].text.as_str()).collect();
        shown.len() > 2
    };
    if !(0..sides).all(varies) || !is_full_set(schema, pieces.iter().map(Vec::as_slice)) {
        return;
    }
    for row in table.rows.split_off(first) {
        table.rows.extend(row.cells.into_iter().map(|cell| Row::new(row.line, vec![cell])));
    }
}

/// Gives each of a value's `parts` its own place in the file.
fn locate(parts: &mut [Word], source: &Source) {
    let mut from = 0;
    for part in parts {
        from = from.max(part.span.start);
        // An escape is spelled otherwise in the file, and keeps the place of the whole value.
        if let Some(at) = source.text[from..part.span.end].find(&part.text) {
            part.span = from + at..from + at + part.text.len();
            from = part.span.end;
        }
    }
}

pub(super) fn unpack(table: &mut Table, source: &Source, schema: &dyn Schema) {
    if table.order.is_none() {
        spread(table, schema);
    }
    // A name may stand before the value.
    let columns = table.usual_length();
    if !(1..=2).contains(&columns) {
        return;
    }
    let sides_of =
        |row: &Row| (row.cells.len() == columns).then(|| labels(&row.cells[columns - 1]).len());
    let Some(sides) = commonest(table.rows.iter().filter_map(sides_of)) else { return };
    let is_most = sides.count >= 2 && 3 * sides.count >= 2 * table.rows.len().saturating_sub(3);
    if !schema.is_piece_length(sides.item) || !is_most {
        return;
    }
    let mut is_packed = false;
    let rows = table.rows.iter_mut().skip_while(|row| sides_of(row) != Some(sides.item));
    for row in rows.filter(|row| row.cells.len() == columns) {
        let value = &row.cells[columns - 1];
        let mut cells = labels(value);
        if cells.is_empty() {
            continue;
        }
        is_packed |= !value.text.contains(token::is_separator);
        locate(&mut cells, source);
        if columns == 2 && row.name.is_none() {
            row.name = Some(row.cells[0].clone());
        }
        row.cells = cells;
    }
    if is_packed {
        table.assumed.push(Assumption::Packed);
    }
}
