//! Pieces written as one value: `ABCa`, or a program's string `"RH GT BH YT"`.

use std::collections::HashSet;

use unicode_width::UnicodeWidthChar;

use crate::text::token;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::accounts::{Owner, Role};
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::{Source, Word};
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

/// Gives each value a row of its own, if the values are pieces and not labels. Labels repeat, since
/// each must meet its like, whereas pieces hardly do.
fn spread(table: &mut Table, settings: &Settings) -> Option<()> {
    let sides = labels(table.rows.last()?.cells.first()?).len();
    let is_packed =
        |row: &Row| row.name.is_none() && row.cells.iter().all(|cell| labels(cell).len() == sides);
    let first = table.rows.len() - table.rows.iter().rev().take_while(|row| is_packed(row)).count();
    let values = Vec::from_iter(
        table.rows[first..]
            .iter()
            .flat_map(|row| row.cells.iter().map(move |cell| (row.line, cell))),
    );
    let pieces = Vec::from_iter(values.iter().map(|(_, cell)| labels(cell)));
    let different = HashSet::<&str>::from_iter(values.iter().map(|(_, cell)| &*cell.text)).len();
    // Halves may all differ too, but one of their characters is a mark.
    let varies = |side: usize| {
        HashSet::<&str>::from_iter(pieces.iter().map(|piece| &*piece[side].text)).len() > 2
    };
    let is_several =
        values.len() >= 7.max(table.rows.len() - first + 1) && settings.pairs.is_empty();
    (is_several && 5 * different >= 4 * values.len() && (0..sides).all(varies)).then_some(())?;
    settings.is_filled_by(pieces.iter().map(Vec::as_slice)).then_some(())?;
    let rows =
        Vec::from_iter(values.into_iter().map(|(line, cell)| Row::new(line, vec![cell.clone()])));
    table.rows.splice(first.., rows);
    Some(())
}

/// Gives each of a value's `parts` its own place in the file, so that each is accounted for.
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

pub(super) fn unpack(table: &mut Table, source: &Source, settings: &Settings) {
    if table.order.is_none() {
        spread(table, settings);
    }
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
    let (mut is_packed, mut parts) = (false, Vec::new());
    for row in table.rows.iter_mut().skip_while(|row| sides_of(row) != Some(sides)) {
        if row.cells.len() == columns {
            is_packed |= !row.cells[columns - 1].text.contains(token::is_separator);
            let mut cells = labels(&row.cells[columns - 1]);
            if !cells.is_empty() {
                table.accounts.assign(&row.cells[columns - 1].span, Role::Syntax);
                locate(&mut cells, source);
                parts.extend(cells.iter().map(|cell| (cell.clone(), Owner::Line(row.line))));
                row.name = row.name.take().or_else(|| (columns == 2).then(|| row.cells[0].clone()));
                row.cells = cells;
            }
        }
    }
    table.accounts.enter(parts);
    table.assumed.extend(is_packed.then_some(Assumption::Packed));
}
