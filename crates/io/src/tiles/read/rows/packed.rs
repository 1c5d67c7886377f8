//! Pieces written as one value: `ABCa`, or a program's string `"RH GT BH YT"`.

use unicode_width::UnicodeWidthChar;

use crate::text::token;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::source::Word;
use crate::tiles::read::table::{Row, Table, commonest, shape_with};

/// The value's words, or else its characters, each with its accents and primes.
fn labels(value: &Word) -> Vec<Word> {
    let label = |text: &str| Word::bare(text, value.span.clone());
    if value.text.contains(token::is_separator) {
        return value
            .text
            .split(token::is_separator)
            .filter(|text| !text.is_empty())
            .map(label)
            .collect();
    }
    let mut labels: Vec<Word> = Vec::new();
    // A value of any length has said enough after this many.
    for c in value.text.chars().take(64) {
        match labels.last_mut() {
            Some(last) if c.width() == Some(0) || matches!(c, '\'' | '′' | '’') => {
                last.text.push(c)
            }
            _ => labels.push(label(c.encode_utf8(&mut [0; 4]))),
        }
    }
    labels
}

pub(super) fn unpack(table: &mut Table) {
    // A name may stand before the value.
    let Some(columns @ 1..=2) = Some(table.usual_length()) else { return };
    let sides_of =
        |row: &Row| (row.cells.len() == columns).then(|| labels(&row.cells[columns - 1]).len());
    let Some((sides, count)) = commonest(table.rows.iter().filter_map(sides_of)) else { return };
    if shape_with(sides).is_none()
        || count < 2
        || 3 * count < 2 * table.rows.len().saturating_sub(3)
    {
        return;
    }
    let mut is_packed = false;
    for row in table.rows.iter_mut().skip_while(|row| sides_of(row) != Some(sides)) {
        if row.cells.len() == columns {
            is_packed |= !row.cells[columns - 1].text.contains(token::is_separator);
            let cells = labels(&row.cells[columns - 1]);
            if !cells.is_empty() {
                row.name = row.name.take().or_else(|| (columns == 2).then(|| row.cells[0].clone()));
                row.cells = cells;
            }
        }
    }
    table.assumed.extend(is_packed.then_some(Assumption::Packed));
}
