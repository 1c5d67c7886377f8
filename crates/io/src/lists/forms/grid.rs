//! A table ruled with bars, as Markdown, wikis and databases print one.

use super::cells;
use crate::diagnostic::Diagnostic;
use crate::lists::assumption::{Assumption, Form};
use crate::lists::listing::Listing;
use crate::lists::schema::Schema;
use crate::lists::source::Word;
use crate::lists::table::{Row, Table};

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

pub(super) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '=' | '+' | ':' | '_' | '\u{2500}'..='\u{257f}') || is_bar(c)
}

/// Whether the line is a horizontal ruling, and not a row of labels such as `+` and `-`.
fn is_ruling(line: &str) -> bool {
    line.chars().all(|c| is_stroke(c) || c.is_whitespace())
        && ["--", "==", "─", "━", "═", ":-", "-:"].iter().any(|stroke| line.contains(stroke))
}

fn is_barred(line: &str) -> bool {
    line.matches(is_bar).nth(1).is_some()
}

fn is_walled(line: &str) -> bool {
    line.trim().starts_with(is_bar) && line.trim().ends_with(is_bar)
}

pub(super) fn read(listing: &Listing, schema: &dyn Schema) -> Result<Option<Table>, Diagnostic> {
    let texts: Vec<&str> =
        listing.lines.iter().map(|line| &listing.source.text[line.whole.clone()]).collect();
    let count = |test: fn(&str) -> bool| texts.iter().filter(|text| test(text)).count();
    let is_mostly_ruled = 2 * count(|text| is_barred(text) || is_ruling(text)) > texts.len();
    let states_rim = schema.states_size() && schema.states("border");
    let outweighs_words = |pieces: usize| count(is_walled) >= pieces && !states_rim;
    if count(is_barred) == 0
        || !is_mostly_ruled
        || !listing.plain_pieces.is_none_or(outweighs_words)
    {
        return Ok(None);
    }

    let mut table = Table { assumed: vec![Assumption::Form(Form::Grid)], ..Table::default() };
    for (line, text) in listing.lines.iter().zip(texts) {
        let mut cells = if is_barred(text) {
            cells::cut(listing.source, line.whole.clone(), is_bar)
        } else {
            line.words.clone()
        };
        cells.iter_mut().for_each(remove_emphasis);
        if !cells.is_empty() && !is_ruling(text) {
            table.rows.push(Row::new(line.number, cells));
        }
    }
    Ok(Some(table))
}

fn remove_emphasis(cell: &mut Word) {
    for mark in ["**", "`"] {
        if let Some(inner) = cell.text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark))
            && !inner.trim().is_empty()
        {
            cell.text = inner.trim().to_owned();
        }
    }
}
